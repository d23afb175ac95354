"""One game's history by level, and the things that can be measured in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.language import Translator
from engine.shell.canvas import BODY
from engine.shell.context import Context
from engine.store import history
from engine.store.history import Played, Totals
from games.protocol import CUSTOM
from games.scores import Score
from scenes.cabinet import AnyCabinet, Statistic
from scenes.names import setup_name

NOTHING = "—"
_LONG_NAME = 220
"""In layout units: wider than a list's column in the smallest window."""


class Measure(NamedTuple):
    """The score, or one of a cabinet's statistics."""

    key: str
    name: Callable[[], str]
    of: Callable[[Played], float | None]
    show: Callable[[float], str]
    statistic: Statistic | None = None

    def text(self, game: Played | None) -> str:
        value = game and self.of(game)
        return NOTHING if value is None else self.show(value)


class Readings(NamedTuple):
    """The games that ended or earned a score and have a value for a measure, with those values."""

    measure: Measure
    games: Sequence[Played]
    values: Sequence[float]
    best: int | None
    """The index of the best, if any of them can be that."""


class Record:
    def __init__(self, context: Context, cabinet: AnyCabinet) -> None:
        self.cabinet, self._context, self._game = cabinet, context, context.games[cabinet.id]
        self.games = history.played(context.store.results, cabinet.id)
        found: dict[str, list[Played]] = {}
        for game in self.games:
            found.setdefault(game.category, []).append(game)
        boards = [level for level in self._game.boards if level in found]
        others = sorted(found.keys() - boards, key=lambda each: self._order(found[each][-1]))
        self.levels = {level: found[level] for level in boards + others}
        """Those that have been played. Each custom set-up is one of its own."""
        self.totals = {
            level: history.totals(games, self.scoring(level))
            for level, games in self.levels.items()
        }
        self.statistics = [self._measure(statistic) for statistic in cabinet.statistics]

    def overall(self) -> Totals:
        """The levels that are played only for a score have no part in the win rate."""
        contests = {level for level, totals in self.totals.items() if totals.win_rate is not None}
        won = history.totals([game for game in self.games if game.category in contests])
        return history.totals(self.games)._replace(contests=won.contests, win_streak=won.win_streak)

    def level_name(self, level: str) -> str:
        latest = self.levels[level][-1]
        is_custom = latest.level == CUSTOM
        setup = latest.played_as if is_custom else self._game.setup_at(latest.level)
        name, t = setup_name(self._context.t, self._game, setup), self._context.t
        return f"{name} · {t('cup.against-people')}" if latest.is_against_people else name

    def has_long_names(self) -> bool:
        canvas = self._context.canvas
        widths = (canvas.text_width(self.level_name(level), BODY) for level in self.levels)
        return any(width > canvas.px(_LONG_NAME) for width in widths)

    def scoring(self, level: str) -> Score:
        return self._game.mode(self.levels[level][-1].played_as.preset).score

    def score(self, level: str) -> Measure:
        context, score = self._context, self.scoring(level)
        return Measure(
            "score",
            lambda: context.t(f"{self._game.id}.{score.name}"),
            score.of,
            lambda value: score.show(context.t, round(value)),
        )

    def measures(self, level: str) -> list[Measure]:
        """The score, then each statistic that applies at this level and is not the score."""
        score, latest = self.score(level), self.levels[level][-1]

        def applies(measure: Measure) -> bool:
            if measure.statistic and measure.statistic.wins_only:
                return measure.key in latest.figures
            return measure.of(latest) is not None and measure.name() != score.name()

        return [score, *filter(applies, self.statistics)]

    def readings(self, level: str) -> dict[str, Readings]:
        """For each of the level's measures, by its key."""
        played = self.levels[level]
        ended = [game for game in played if game.outcome != "unfinished" or game.merit is not None]
        return {each.key: self._readings(level, ended, each) for each in self.measures(level)}

    def _readings(self, level: str, ended: Sequence[Played], measure: Measure) -> Readings:
        found = list(map(measure.of, ended))
        games = [game for game, value in zip(ended, found, strict=True) if value is not None]
        values = [value for value in found if value is not None]
        if measure.statistic is None:
            champion = self.totals[level].best
            best = next((at for at, game in enumerate(games) if game is champion), None)
        else:
            pick = min if measure.statistic.lowest_is_best else max
            contenders = [at for at, game in enumerate(games) if game.can_be_best]
            best = pick(contenders, key=values.__getitem__, default=None)
        return Readings(measure, games, values, best)

    def _order(self, game: Played) -> tuple[bool, int, int, str]:
        """By mode, a ladder's steps in their order, and custom games last."""
        mode = self._game.mode(game.played_as.preset)
        step = mode.ladder and mode.ladder.step_at(game.level)
        return game.level == CUSTOM, self._game.modes.index(mode), step or 0, game.category

    def _measure(self, statistic: Statistic) -> Measure:
        key, wins_only = statistic.key, statistic.wins_only

        def of(game: Played) -> float | None:
            return None if wins_only and game.outcome != "won" else game.figures.get(key)

        text = f"{self.cabinet.id}.figure.{key}"
        return Measure(key, lambda: self._context.t(text), of, statistic.show, statistic)


def duration(t: Translator, ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    unit = "hours" if hours else "minutes" if minutes else "seconds"
    return t(f"statistics.duration.{unit}", hours=hours, minutes=minutes, seconds=seconds)


def win_rate(totals: Totals) -> str:
    """It says 0% or 100% only when that is exactly so."""
    if (rate := totals.win_rate) is None:
        return NOTHING
    return f"{rate if rate in (0, 1) else max(0.001, min(rate, 0.999)):.1%}".replace(".0%", "%")
