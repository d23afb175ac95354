"""From a preset and `--set` values, typed or chosen on a screen, to a game's options."""

from collections.abc import Mapping
from typing import Any

import assets
from engine.files.library import PlayerLibrary
from engine.problem import ArcadeError, cause
from games.protocol import BoardFile, Game, Options
from games.setups import OWN_BOARD


def options_for(
    game: Game[Options, Any, Any],
    preset: str,
    values: Mapping[str, str],
    library: PlayerLibrary | None = None,
) -> Options:
    """Raises ArcadeError, naming what is wrong. Only a `library` has the player's own files."""
    if library and OWN_BOARD in values:
        others = {key: value for key, value in values.items() if key != OWN_BOARD}
        return board_options(game, library.own(game.id, values[OWN_BOARD]), preset, others)
    try:
        return game.configure(preset, values, assets)
    except ValueError as error:
        raise ArcadeError("bad-options", cause=cause(error)) from error


def board_options(
    game: Game[Options, Any, Any], file: BoardFile, preset: str | None, values: Mapping[str, str]
) -> Options:
    """The options of a game on a player's own board, level or map. Raises ArcadeError."""
    try:
        return game.read_board(file, preset, values, assets)
    except ValueError as error:
        raise ArcadeError("bad-board", path=file.name, cause=cause(error)) from error
