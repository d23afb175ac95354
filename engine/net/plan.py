"""What a room is going to play."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.net.messages import RoomSetup
from engine.options import board_options, options_for
from engine.problem import ArcadeError, cause
from games.catalog import GAMES, TOGETHER
from games.modes import Mode
from games.protocol import BoardFile, Model
from games.setups import OWN_BOARD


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
        modes = room_modes(game)
        if (mode := modes.get(preset or next(iter(modes)))) is None:
            presets = ", ".join(modes)
            raise ArcadeError("together.problem.preset", preset=preset, presets=presets)
        try:
            chosen = mode.read(values)
        except ValueError as error:
            raise ArcadeError("bad-options", cause=cause(error)) from error
        entry, shown = GAMES[game], mode.setup(chosen).values
        typed = entry.mode(mode.name).setup(chosen).values
        if board:
            options = board_options(entry, board, mode.name, typed)
            shown[OWN_BOARD] = entry.values(options)[OWN_BOARD]
        else:
            options = options_for(entry, mode.name, typed)
        return Plan(RoomSetup(game=game, preset=mode.name, values=shown), options)


def room_modes(game: str) -> dict[str, Mode]:
    """Those that a room can play, with its own defaults. The first is the usual one."""
    modes = GAMES[game].modes if game in TOGETHER else ()
    return {mode.name: mode.in_room for mode in modes if mode.room is not None}
