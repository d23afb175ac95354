"""From a preset and `--set` values, typed or chosen on a screen, to a game's options."""

from collections.abc import Mapping
from typing import Any

import assets
from engine.problem import ArcadeError, cause
from games.protocol import Game, Options


def options_for(game: Game[Options, Any, Any], preset: str, values: Mapping[str, str]) -> Options:
    """Raises ArcadeError, naming what is wrong."""
    try:
        if preset not in game.presets:
            raise ValueError(f"preset: {preset!r} is not one of {', '.join(game.presets)}")
        return game.configure(preset, values, assets)
    except ValueError as error:
        raise ArcadeError("bad-options", cause=cause(error)) from error
