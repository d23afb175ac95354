"""Modes, options and set-ups in the player's language, the same on every screen.

| Text | Names |
|---|---|
| `<game>.level.<mode>` | a mode |
| `<game>.option.<key>` | an option |
| `<game>.<key>.<value>`, or else `<game>.level.<value>` | a value |
| `<game>.named.<key>-<value>`, or else `<game>.named.<key>` | a value within a set-up's name |
| `<game>.named.<mode>-<key>` | the same in one mode, even for an option that is free |
| `<game>.about.<mode or value>` | what it is, in a line |
| `<game>.about.<mode>-<key>` | a line under an option, in one mode's form |
| `<game>.board.<name>` | a game on one of the game's own fixed boards |
"""

from collections.abc import Iterable
from typing import Any

from engine.language import Translator
from games.modes import Mode
from games.options import AnyOf, Number, Option, Values
from games.protocol import AnyGame, Model
from games.setups import CUSTOM, OWN_BOARD, Setup


def mode_name(t: Translator, game: str, mode: Mode) -> str:
    return t(f"{game}.level.{mode.name}")


def option_name(t: Translator, game: str, option: Option) -> str:
    """One that no form shows may have no text, and goes by its key."""
    return _first(t, [f"{game}.option.{option.key}"]) or option.key


def value_name(t: Translator, game: str, option: Option, value: Any) -> str:
    if isinstance(option, AnyOf) and not isinstance(value, str):
        return " + ".join(value_name(t, game, option, each) for each in value)
    text = value if isinstance(value, str) else option.write(value)
    tables = [option.key, "level"] if isinstance(value, str) else [option.names or option.key]
    return _first(t, [f"{game}.{table}.{text}" for table in tables]) or text


def about(t: Translator, game: str, name: object) -> str:
    return _first(t, [f"{game}.about.{name}"])


def phrase(t: Translator, game: str, option: Option, values: Values, *first: str) -> str:
    """An option's value in words that stand alone, such as "Speed 3". Texts in `first` win."""
    value = values[option.key]
    shown, key = value_name(t, game, option, value), f"{game}.named.{option.key}"
    keys = [*first, f"{key}-{value}", key]
    if named := _first(t, keys, **{**values, "value": shown, "count": value}):
        return named
    return f"{option_name(t, game, option)} {shown}" if isinstance(option, Number) else shown


def setup_name(t: Translator, game: AnyGame, setup: Setup) -> str:
    """Such as "Time attack · Normal · 25 apples · Speed 3": all that makes it what it is."""
    texts, mode = dict(setup.values), game.mode(setup.preset)
    board = texts.pop(OWN_BOARD, None)
    if CUSTOM in texts:
        known = [] if mode is game.modes[0] else [mode_name(t, game.id, mode)]
        return " · ".join([*known, t("common.custom")])
    if fixed := _first(t, [f"{game.id}.board.{board}"] if board else []):
        return fixed
    values = mode.read(texts)
    own = {option: f"{game.id}.named.{mode.name}-{option.key}" for option in mode.options}
    changed = [each for each in mode.changed(values) if not each.is_free or t.has(own[each])]
    replaced = {option.replaces for option in changed}
    replaced.update(() if board is None else mode.own_board)
    parts = [] if "preset" in replaced else [mode_name(t, game.id, mode)]
    parts += [
        phrase(t, game.id, option, values, own[option])
        for option in mode.options
        if (option.names_board or option in changed)
        and option.key not in replaced
        and option.when(values)
    ]
    if board is not None:
        parts.append(board or t("common.own-board"))
    return " · ".join(dict.fromkeys(parts))


def level_name(t: Translator, game: AnyGame, level: str) -> str:
    return setup_name(t, game, game.setup_at(level))


def game_name(t: Translator, game: AnyGame, options: Model) -> str:
    return setup_name(t, game, game.setup(options))


def _first(t: Translator, keys: Iterable[str], /, **values: object) -> str:
    return next((t(key, **values) for key in keys if t.has(key)), "")
