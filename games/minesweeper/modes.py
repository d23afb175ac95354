"""Minesweeper's modes: one for each level. Any of them can be a race or co-op."""

from dataclasses import replace
from functools import partial

from games.minesweeper.options import LEVELS, MAX_CELLS, MAX_PLAYERS, STARTS, Options, most_mines
from games.minesweeper.ranking import least_bbbv
from games.minesweeper.trainer.ladder import COURSE
from games.modes import Mode
from games.options import Number, OneOf, Span, Values
from games.scores import Score, Scored, as_seconds

RACES = ("race", "co-op")
WINS = Score(unit="wins", of=lambda result: int(result.outcome == "won"))
"""A bot's time is only its pace."""


def is_race(values: Values) -> bool:
    return values["mode"] in RACES


def _is_alone(values: Values) -> bool:
    return not is_race(values)


def _usual_start(values: Values) -> str:
    if is_race(values):
        return "no-guess"
    has_room = values["mines"] <= most_mines(values["width"], values["height"], "opening")
    return "opening" if has_room else "safe"


def _time_merit(least: int, result: Scored) -> int | None:
    is_too_easy = (result.figures.get("bbbv") or 0) < least
    return None if result.score is None or is_too_easy else -result.score


_MODE = OneOf("mode", ("solo", *RACES), shown="never")
_START = OneOf("start", STARTS, default=_usual_start, names_board=True, when=_is_alone)
_PENALTY = Number.of(Options, "penalty", steps=(2, 5, 10, 30), when=is_race, is_free=True)
_PLAYERS = Number.of(
    Options,
    "players",
    default=lambda values: 2 if is_race(values) else 1,
    steps=range(2, MAX_PLAYERS + 1),
    when=is_race,
    is_free=True,
)
_PACE = Number.of(
    Options,
    "pace",
    default=lambda values: 1 if is_race(values) else 10,
    steps=range(1, 6),
    when=is_race,
    is_free=True,
)
_IN_A_ROOM = (OneOf("mode", RACES),)


def _level(name: str) -> Mode:
    width, height, mines = LEVELS[name]
    sizes = (
        Number.of(Options, "width", default=width),
        Number.of(Options, "height", default=height),
        Number("mines", 1, MAX_CELLS - 1, default=mines),
    )
    return Mode(
        name,
        (
            _MODE,
            *(replace(size, shown="more", replaces="preset") for size in sizes),
            _START,
            Span("bbbv", 1, MAX_CELLS - 1, shown="more", when=_is_alone),
            _PLAYERS,
            _PACE,
            _PENALTY,
        ),
        score=Score(
            unit="ms",
            show=as_seconds,
            lowest_is_best=True,
            merit=partial(_time_merit, least_bbbv(name)),
        ),
        bot_score=WINS,
        ladder=COURSE if any(step.name == name for step in COURSE.steps) else None,
        room=_IN_A_ROOM,
        own_board=("start",),
    )


MODES = tuple(map(_level, LEVELS))
