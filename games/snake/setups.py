"""From what was chosen for a mode to a game's options, and back."""

from collections.abc import Mapping
from typing import Any

from games.errors import InputError
from games.modes import Mode
from games.options import Values, one_of
from games.protocol import BoardFile, Library
from games.setups import OWN_BOARD, tidy_key
from games.snake.layout import RIVAL_LENGTH
from games.snake.levels import PUZZLE_FOLDER, load_level, own_level
from games.snake.modes import MODES, SIZES, SPEEDS
from games.snake.options import AUTO, OWN_ENDINGS, RULE_NAMES, Options

_SET_BY_A_LEVEL = ("size", "width", "height", "start_length", "foods", "rules", "level")
_CAMPAIGN = next(mode for mode in MODES if mode.name == "campaign")
_PUZZLE_SPEED = 3
"""How fast the snake glides into its next cell."""


def build(mode: Mode, values: Values, library: Library) -> Options:
    if mode.name == "campaign":
        return _on_level(mode, values, load_level(values["level"], library))
    if mode.name == "puzzle":
        return _on_level(mode, values, load_level(values["level"], library, PUZZLE_FOLDER))
    rules = [name for name in RULE_NAMES if name == mode.name or name in values["rules"]]
    has_one_rule = mode.name == "classic" and len(rules) == 1  # and so that rule's hero board
    fields = {key: value for key, value in values.items() if key != "size"}
    fields |= {"mode": rules[0] if has_one_rule else mode.name, "rules": rules}
    return Options.model_validate(fields | {"speed": SPEEDS.index(values["speed"])})


def on_own_level(mode: Mode, typed: Mapping[str, str], file: BoardFile) -> Options:
    """It is played in versus, or as a level to which any other mode adds its rule."""
    if mode.name == "time-attack":
        raise InputError("snake.cause.timed-level")
    for key in map(tidy_key, typed):
        if key in _SET_BY_A_LEVEL and (key, mode.name) != ("level", "versus"):  # there, a skill
            raise InputError("snake.cause.set-by-level", key=key)
    return _on_level(mode, mode.read(typed), own_level(file))


def level_options(text: str) -> Options:
    """A nameless level, played as it stands. Raises ValueError, naming a fault."""
    return on_own_level(_CAMPAIGN, {}, BoardFile("", text.encode()))


def describe(options: Options) -> Values:
    if (stage := options.stage) and stage.number:
        return {"level": stage.number, "colour": options.colour}
    sides = (options.width, options.height)
    values = dict(options) | {"speed": SPEEDS[options.speed]}
    if stage:
        kept = {key: value for key, value in values.items() if key not in _SET_BY_A_LEVEL}
        return kept | {OWN_BOARD: stage.name}
    values["size"] = next((name for name in SIZES if SIZES[name] == sides), "normal")
    return values | {"rules": tuple(each for each in options.rules if each != options.mode)}


def _on_level(mode: Mode, values: Values, level: dict[str, Any]) -> Options:
    names = {one_of("rules", name, RULE_NAMES) for name in level["rules"]} | {mode.name}
    is_puzzle = mode.name == "puzzle" or level["stage"]["goal"] == "puzzle"
    fields = level | {"mode": "puzzle" if is_puzzle else "campaign", "colour": values["colour"]}
    if mode.name == "versus":
        names -= set(OWN_ENDINGS)
        fields |= {key: values[key] for key in ("humans", "bots", "skill", "foods")}
        fields |= {"mode": "versus", "start_length": min(level["start_length"], RIVAL_LENGTH)}
    fields["rules"] = [name for name in RULE_NAMES if name in names]
    if fields["mode"] == "puzzle":
        return Options.model_validate(fields | {"speed": _PUZZLE_SPEED, "foods": 1})
    options, speed = Options.model_validate(fields), SPEEDS.index(values["speed"])
    if mode.name != "versus" and speed > options.speed != AUTO:  # since its stars are times
        raise InputError("snake.cause.too-fast", most=options.speed)
    return options.model_copy(update={"speed": speed or options.speed})
