"""What a room is going to play, and the code that opens it."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from engine.net.messages import RoomSetup
from engine.options import board_options, options_for
from engine.problem import ArcadeError
from games.catalog import GAMES, TOGETHER
from games.protocol import BoardFile, Model

_CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"  # none that is easily misread or misheard
_CODE_LENGTH = 5


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return "".join(typed.upper().replace("-", " ").split())


class Plan(NamedTuple):
    setup: RoomSetup
    """What the lobby shows."""
    options: Model
    """With the fewest seats. More are added for the people who come."""

    @staticmethod
    def of(setup: RoomSetup) -> "Plan":
        return Plan.make(setup.game, setup.preset, setup.values)

    @staticmethod
    def make(
        game: str, preset: str | None, values: Mapping[str, str], board: BoardFile | None = None
    ) -> "Plan":
        """Raises ArcadeError, naming what is wrong."""
        if game not in TOGETHER:
            raise ArcadeError("unknown-game", game=game)
        together = TOGETHER[game]
        preset, values = preset or together.presets[0], {**together.defaults, **values}
        if preset not in together.presets:
            presets = ", ".join(together.presets)
            raise ArcadeError("together.problem.preset", preset=preset, presets=presets)
        if board:
            options = board_options(GAMES[game], board, preset, values)
        else:
            options = options_for(GAMES[game], preset, values)
        offered = together.choices(preset)
        shown = {key: value for key, value in values.items() if value in offered.get(key, ())}
        return Plan(RoomSetup(game=game, preset=preset, values=shown), options)
