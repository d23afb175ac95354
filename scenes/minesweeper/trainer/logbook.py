"""What the trainer keeps about a player. No pygame."""

from collections.abc import Iterable
from datetime import datetime

from engine.store import history
from engine.store.entry import Entry
from engine.store.history import Played
from engine.store.store import Store
from games.ladders import Progress
from games.minesweeper.entry import GAME
from games.minesweeper.options import LESSON
from games.minesweeper.trainer.advice import Drilled
from games.minesweeper.trainer.findings import Findings
from games.minesweeper.trainer.ladder import COURSE
from games.minesweeper.trainer.mistakes import Card, Mistake
from games.protocol import Model

_GAME, _CARD, _DRILL = "game/", "mistake/", "drill/"
_NOT_ONES_OWN = frozenset({"together", "bot", "taken-over"})


class _Finished(Model):
    """A lesson's note. That it is there says all."""


def now() -> datetime:
    return datetime.now().astimezone()


def is_own(game: Played | Entry) -> bool:
    """Whether a game says anything about its player."""
    return _NOT_ONES_OWN.isdisjoint(game.unranked) and not game.level.startswith(LESSON)


class Logbook:
    """It stays that player's, whoever takes over the window, and any thread may use it."""

    def __init__(self, store: Store) -> None:
        self._store, self._notes = store, store.notes(GAME.id)
        self._player = store.players.current.id

    def progress(self) -> Progress:
        return self._store.progress(GAME.id, COURSE)

    def done(self) -> set[str]:
        """The names of the course's steps that are behind the player."""
        earned = zip(COURSE.steps, self.progress().earned, strict=True)
        return {step.name for step, held in earned if held}

    def finish(self, lesson: str) -> None:
        self._notes.put(LESSON + lesson, _Finished())

    def drilled(self, skill: str) -> Drilled:
        return self._notes.get(_DRILL + skill, Drilled) or Drilled()

    def keep_drill(self, skill: str, record: Drilled) -> None:
        self._notes.put(_DRILL + skill, record)

    def card(self, mistake: Mistake) -> Card | None:
        return self._notes.get(_CARD + mistake.id, Card)

    def cards(self) -> dict[str, Card]:
        cards = self._notes.items(_CARD, Card)
        return {key.removeprefix(_CARD): card for key, card in cards.items()}

    def keep_card(self, mistake: Mistake, card: Card) -> None:
        self._notes.put(_CARD + mistake.id, card)

    def games(self) -> list[Played]:
        """The player's own, oldest first."""
        played = history.played(self._store.results, GAME.id, self._player)
        return [game for game in played if is_own(game)]

    def searched(self) -> set[str]:
        """The ids of the games that have findings."""
        return {key.removeprefix(_GAME) for key in self._notes.keys(_GAME)}

    def findings(self, games: Iterable[Played]) -> list[Findings]:
        """Notes outlast an import that was undone, so only those of `games` are given."""
        found = self._notes.items(_GAME, Findings)
        return [found[key] for game in games if (key := _GAME + game.id) in found]

    def keep_findings(self, game: Played | Entry, findings: Findings) -> None:
        self._notes.put(_GAME + game.id, findings)
