"""What a player has played in rooms, and with whom. Others are known by their names."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from engine.recording import Moment, Word
from engine.store.entry import TOGETHER
from engine.store.store import Store
from games.protocol import Model
from games.setups import Setup
from games.text import Name


class Entrant(Model):
    name: Name
    place: int
    look: dict[str, str]
    points: int | None = None
    is_me: bool = False
    is_bot: bool = False
    """Someone's own bot, which has joined as a guest."""


class Contest(Model):
    """A match, or a cup."""

    date: Moment
    entrants: tuple[Entrant, ...]
    game: Word | None = None
    setup: Setup | None = None
    rounds: tuple[str, ...] = ()
    """A cup's. A match that was one of them has its own."""

    @property
    def is_cup(self) -> bool:
        return self.game is None

    @property
    def place(self) -> int:
        return next((one.place for one in self.entrants if one.is_me), 0)

    @property
    def is_won(self) -> bool:
        """It is no win where everyone is level."""
        return self.place == 1 and any(one.place > 1 for one in self.rivals)

    @property
    def rivals(self) -> list[Entrant]:
        return [one for one in self.entrants if not (one.is_me or one.is_bot)]


class Rivalry(NamedTuple):
    """The matches in which the player finished ahead of someone, and behind them."""

    rival: Entrant
    ahead: int
    behind: int


class Evenings:
    """The current player's. They are notes, and so go into backups and merges."""

    def __init__(self, store: Store) -> None:
        self._notes = store.notes(TOGETHER)

    def contests(self) -> list[Contest]:
        """The latest first, and a cup before its last round."""
        found = self._notes.items("", Contest).values()
        return sorted(found, key=lambda each: (each.date, each.is_cup), reverse=True)

    def add(self, key: str, entrants: Iterable[Entrant], **what: object) -> None:
        """Unless the player had no place in it, or has it already."""
        now = datetime.now().astimezone()
        contest = Contest.model_validate({"date": now, "entrants": tuple(entrants), **what})
        if contest.place and not self._notes.get(key, Contest):
            self._notes.put(key, contest)

    def of_seed(self, game: str, seed: int) -> Contest | None:
        """The match behind one of the player's results."""
        return next(iter(self._notes.items(match_key(game, seed, ""), Contest).values()), None)


def match_key(game: str, seed: int, match: str) -> str:
    return f"match/{game}/{seed}/{match}"


def rivalries(contests: Iterable[Contest]) -> dict[str, Rivalry]:
    """By name in small letters, those met most often first."""
    rivals: dict[str, Entrant] = {}
    met, ahead, behind = Counter[str](), Counter[str](), Counter[str]()
    for match in (each for each in contests if not each.is_cup):
        for rival in match.rivals:
            rivals.setdefault(name := rival.name.casefold(), rival)
            met[name] += 1
            ahead[name] += match.place < rival.place
            behind[name] += match.place > rival.place
    return {name: Rivalry(rivals[name], ahead[name], behind[name]) for name, _ in met.most_common()}
