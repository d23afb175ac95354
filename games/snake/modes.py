"""From a preset and its `--set` values to options, and from options to a hero board."""

import json
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from itertools import product
from types import MappingProxyType
from typing import Any

from games.errors import InputError
from games.protocol import CUSTOM, BoardFile, Library
from games.snake.layout import RIVAL_LENGTH, usual_length
from games.snake.levels import load_level, own_level
from games.snake.options import (
    AUTO,
    GOALS,
    MODES,
    OWN_ENDINGS,
    RULE_NAMES,
    SKILLS,
    TOP_SPEED,
    Options,
    Tuning,
)
from games.values import read_values

SIZES = MappingProxyType({"small": (12, 10), "normal": (22, 20), "large": (32, 28)})
SCORED_MODES = ("classic", *(name for name in RULE_NAMES if name != "peaceful"))
FIXED_SPEEDS = range(1, TOP_SPEED + 1)
BOARDS = (
    *(f"{mode}/{size}" for mode, size in product(SCORED_MODES, SIZES)),
    *("time-attack/{}/{}/{}".format(*parts) for parts in product(SIZES, GOALS, FIXED_SPEEDS)),
)
TIME_ATTACK_SPEED = 3
VERSUS_FOODS = 3
PEACEFUL_SIZE, PEACEFUL_SPEED = "small", 1
"""Large cells and a slow snake, for a small child."""

_SPEEDS = ("auto", *map(str, FIXED_SPEEDS))
_NUMBERS = ("width", "height", "foods", "start_length", "level", "humans", "bots")
_KEYS = (*_NUMBERS, "size", "speed", "rules", "skill", "colour", "goal")


def configure(
    preset: str, values: Mapping[str, str], library: Library, board: BoardFile | None = None
) -> Options:
    """A `board` is played in versus, or as a level to which any other preset adds its rule."""
    mode = one_of("preset", preset.strip().lower(), MODES)
    chosen = _read(values)
    fields: dict[str, Any] = {"mode": mode, "rules": [mode] if mode in RULE_NAMES else []}
    if board or mode == "campaign":
        for key in ("width", "height", "start_length", "foods", "rules"):
            if key in chosen:
                raise InputError("snake.cause.set-by-level", key=key)
        if board and "level" in chosen:
            raise InputError("snake.cause.level-unwanted")
        if mode == "time-attack":
            raise InputError("snake.cause.timed-level")
        level = own_level(board) if board else load_level(chosen.pop("level", 1), library)
        fields = level | {"mode": "campaign", "rules": fields["rules"] + level["rules"]}
        if mode == "versus":
            fields["rules"] = [name for name in level["rules"] if name not in OWN_ENDINGS]
            fields |= {"mode": mode, "start_length": min(level["start_length"], RIVAL_LENGTH)}
    elif "level" in chosen:
        raise InputError("snake.cause.level-unwanted")
    elif mode == "peaceful":
        fields["width"], fields["height"] = SIZES[PEACEFUL_SIZE]
        fields["speed"] = PEACEFUL_SPEED
    else:
        fields["width"], fields["height"] = SIZES["normal"]
    if mode == "time-attack":
        fields |= {"goal": GOALS[0], "speed": TIME_ATTACK_SPEED}
    if mode == "versus":
        fields |= {"foods": VERSUS_FOODS, "bots": max(0, 2 - chosen.get("humans", 1))}
    rules = {one_of("rules", name, RULE_NAMES) for name in fields["rules"]}
    rules.update(chosen.pop("rules", ()))
    fields |= chosen | {"rules": [name for name in RULE_NAMES if name in rules]}
    usual = usual_length(fields["width"], fields["height"], mode == "versus")
    return Options.model_validate({"start_length": max(usual, 1)} | fields)


def level_of(options: Options) -> str:
    """Colour is free, and so is speed outside a time attack. Any other change makes it custom."""
    mode, sides = options.mode, (options.width, options.height)
    if options.tuning != Tuning():
        return CUSTOM
    if options.stage is not None:
        return f"campaign/{options.stage.number}" if options.stage.number else CUSTOM
    size = next((name for name, standard in SIZES.items() if standard == sides), None)
    if (
        size is None
        or options.rules != ((mode,) if mode in RULE_NAMES else ())
        or options.foods != (VERSUS_FOODS if mode == "versus" else 1)
        or options.start_length != usual_length(*sides, mode == "versus")
    ):
        return CUSTOM
    return f"{mode}/{size}/{options.goal}/{options.speed}" if options.goal else f"{mode}/{size}"


def setup_of(options: Options) -> str:
    """A short text that is the same for all games whose results can be compared.

    As on the hero boards, the colour is free, and so is the speed outside a time attack.
    """
    stage = options.stage and options.stage.model_dump(exclude={"name", "star_seconds"})
    parts = (
        *(options.width, options.height, options.foods, options.start_length, options.rules),
        *(options.goal, stage, options.speed if options.goal else None),
        options.tuning.model_dump(exclude_defaults=True),
    )
    return blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def _read(values: Mapping[str, str]) -> dict[str, Any]:
    chosen: dict[str, Any] = {}
    for key, typed in read_values(values, _KEYS).items():
        value = typed.lower()
        if key in ("bots", "level") and value in SKILLS:
            chosen["skill"] = value
        elif key in _NUMBERS:
            if not value.isdecimal() or len(value) > 9:
                raise InputError("snake.cause.not-whole", key=key, value=value)
            chosen[key] = int(value)
        elif key == "size":
            width, height = SIZES[one_of(key, value, list(SIZES))]
            chosen = {"width": width, "height": height} | chosen
        elif key == "speed":
            chosen[key] = AUTO + _SPEEDS.index(one_of(key, value, _SPEEDS))
        elif key == "goal":
            goals = {str(goal): goal for goal in GOALS}
            chosen[key] = goals[one_of(key, value, list(goals))]
        elif key == "rules":
            names = [name for name in value.replace(",", " ").split() if name != "classic"]
            chosen[key] = [one_of(key, name, RULE_NAMES) for name in names]
        else:
            chosen[key] = value
    return chosen


def one_of(key: str, value: str, choices: Sequence[str]) -> str:
    if value not in choices:
        raise InputError("snake.cause.not-one-of", key=key, value=value, choices=", ".join(choices))
    return value
