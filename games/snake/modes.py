"""Snake's modes. Each rule is also a mode, so that it has hero boards and a `--preset`."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from games.ladders import Ladder, Step
from games.modes import Mode
from games.options import AnyOf, Number, OneOf, Option, Values
from games.scores import Score, Scored, as_stopwatch
from games.setups import setup
from games.snake.layout import usual_length
from games.snake.options import (
    COLOURS,
    GOALS,
    MAX_FOODS,
    MAX_HUMANS,
    MAX_SEATS,
    MAX_SIDE,
    MIN_SIDE,
    OWN_ENDINGS,
    RULE_NAMES,
    SKILLS,
    TOP_SPEED,
    Options,
)

SIZES: Mapping[str, tuple[int, int]] = MappingProxyType(
    {"small": (12, 10), "normal": (22, 20), "large": (32, 28)}
)
FIXED_SPEEDS = range(1, TOP_SPEED + 1)
SPEEDS = ("auto", *FIXED_SPEEDS)
"""By the number that the options hold."""
LEVEL_COUNT = 30
PUZZLE_COUNT = 20


def _time(result: Scored) -> int | None:
    return int(result.figures.get("time_ms") or 0) if result.outcome == "won" else None


POINTS = Score(merit=lambda result: result.score or None, can_be_lost=False)
"""They count even if the game was given up."""
TIME = Score(
    "time",
    "ms",
    as_stopwatch,
    lowest_is_best=True,
    of=_time,
    merit=lambda result: None if (ms := _time(result)) is None else -ms,
)
LEVEL_TIME = replace(TIME, merit=lambda result: int(result.figures.get("stars") or 0) or None)
MOVES = Score(
    "moves",
    "moves",
    lambda t, moves: t("snake.move-count", count=moves),
    lowest_is_best=True,
    merit=LEVEL_TIME.merit,
)
ROUNDS = Score(
    "rounds-won",
    "rounds",
    merit=lambda result: None,
    limits=lambda options: (0, options.tuning.rounds_to_win),
)


def _steps(mode: str, count: int) -> tuple[Step, ...]:
    numbers = range(1, count + 1)
    return tuple(Step(str(at), (f"{mode}/{at}",), setup(mode, level=at)) for at in numbers)


CAMPAIGN = Ladder("campaign", _steps("campaign", LEVEL_COUNT), is_locked=True)
PUZZLES = Ladder("puzzles", _steps("puzzle", PUZZLE_COUNT))
"""All are open, so that one hard puzzle stops nobody."""


def _level(count: int) -> Option:
    return Number("level", 1, count, default=1, names_board=True, shown="never")


def _side(key: str, axis: int) -> Option:
    return Number(
        key,
        MIN_SIDE,
        MAX_SIDE,
        default=lambda values: SIZES[values["size"]][axis],
        steps=range(MIN_SIDE, MAX_SIDE + 1),
        shown="more",
        replaces="size",
    )


def _usual_length(values: Values) -> int:
    seats = values.get("humans", 1) + values.get("bots", 0)
    return usual_length(values["width"], values["height"], seats)


_SIZE = OneOf("size", tuple(SIZES), default="normal", names_board=True)
_SIDES = (_side("width", 0), _side("height", 1))
_SPEED = OneOf("speed", SPEEDS, is_free=True)
_FOODS = Number.of(Options, "foods", steps=range(1, MAX_FOODS + 1))
_RULES = AnyOf("rules", RULE_NAMES, nothing="classic")
_OPEN_RULES = replace(_RULES, values=[name for name in RULE_NAMES if name not in OWN_ENDINGS])
_COLOUR = OneOf("colour", COLOURS, is_free=True)
_LENGTH = Number("start_length", 1, MAX_SIDE * MAX_SIDE, default=_usual_length, shown="never")
_ALONE = (*_SIDES, _FOODS, _LENGTH, _COLOUR)
_HUMANS = Number.of(Options, "humans", steps=range(1, MAX_HUMANS + 1), is_free=True)
_BOTS = Number.of(
    Options,
    "bots",
    default=lambda values: max(0, 2 - values["humans"]),
    steps=range(MAX_SEATS),
    is_free=True,
)


def _for_points(name: str) -> Mode:
    if name == "peaceful":  # large cells and a slow snake, for a small child
        gentle = (replace(_SIZE, default="small"), replace(_SPEED, default=1))
        return Mode(name, (*gentle, _RULES, *_ALONE), score=POINTS, has_boards=False)
    return Mode(name, (_SIZE, _SPEED, _RULES, *_ALONE), score=POINTS)


MODES = (
    *map(_for_points, ("classic", *RULE_NAMES)),
    Mode(
        "time-attack",
        (
            _SIZE,
            OneOf("goal", GOALS, names_board=True),
            OneOf("speed", FIXED_SPEEDS, default=3, names_board=True),
            _OPEN_RULES,
            *_ALONE,
        ),
        score=TIME,
        is_saved=False,
        has_autopilot=False,
    ),
    Mode(
        "campaign",
        (
            _level(LEVEL_COUNT),
            replace(_SPEED, shown="never"),  # auto leaves the level its own
            _COLOUR,
        ),
        score=LEVEL_TIME,
        has_boards=False,
        ladder=CAMPAIGN,
        own_board=("preset", "level"),
    ),
    Mode(
        "puzzle",
        (replace(_level(PUZZLE_COUNT), names="puzzle"), _COLOUR),
        score=MOVES,
        has_boards=False,
        has_autopilot=False,
        ladder=PUZZLES,
        own_board=("preset", "level"),
    ),
    Mode(
        "versus",
        (
            _HUMANS,
            _BOTS,
            OneOf("skill", SKILLS, ("bots", "level"), default="normal", is_free=True),
            _SIZE,
            _SPEED,
            _OPEN_RULES,
            *_SIDES,
            replace(_FOODS, default=3, shown="more"),
            _LENGTH,
            _COLOUR,
        ),
        score=ROUNDS,
        has_boards=False,
        room=(
            replace(_HUMANS, shown="never"),
            replace(_BOTS, steps=range(1, MAX_SEATS)),
            replace(_COLOUR, shown="never"),
        ),
        own_board=("size", "width", "height", "foods", "start_length", "rules"),
    ),
)
