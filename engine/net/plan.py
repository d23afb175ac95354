"""What a room is going to play."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.net.messages import BOARD_PART_BYTES, BoardPart, RoomSetup
from engine.options import board_options, options_for
from engine.problem import ArcadeError, cause
from games.catalog import GAMES, TOGETHER
from games.modes import Mode
from games.protocol import BoardFile, Model
from games.setups import OWN_BOARD

MOST_BOARD_BYTES = 64 << 10
"""Of a file that an owner sends to a room."""
_NAME_LENGTH = 100


class Schedule(NamedTuple):
    people: int = 1
    """A room without an owner starts once this many players are there."""
    ticks: int | None = None
    """It ends its first match here, and closes."""
    seed: int | None = None


class Plan(NamedTuple):
    setup: RoomSetup
    """What the lobby shows."""
    options: Model
    """With the fewest seats. More are added for the people who come."""
    most_people: int
    board: BoardFile | None

    @staticmethod
    def of(setup: RoomSetup, board: BoardFile | None = None) -> "Plan":
        """`board` counts if the set-up names one. Raises ArcadeError."""
        values = dict(setup.values)
        is_wanted = board is not None and values.pop(OWN_BOARD, None) is not None
        return Plan.make(setup.game, setup.preset, values, board if is_wanted else None)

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
        setup = RoomSetup(game=game, preset=mode.name, values=shown)
        return Plan(setup, options, TOGETHER[game].most_people_in(options), board)


def room_modes(game: str) -> dict[str, Mode]:
    """Those that a room can play, with its own defaults. The first is the usual one."""
    modes = GAMES[game].modes if game in TOGETHER else ()
    in_order = sorted(modes, key=lambda mode: not mode.is_usual_in_a_room)
    return {mode.name: mode.in_room for mode in in_order if mode.room is not None}


def board_parts(board: BoardFile) -> list[BoardPart]:
    """A guest's messages are small. Raises ArcadeError for a file that is past the limit."""
    if len(board.data) > MOST_BOARD_BYTES:
        raise ArcadeError("together.problem.large-board", size=MOST_BOARD_BYTES >> 10)
    name = short_name(board.name)
    return [
        BoardPart(name=name, offset=at, data=board.data[at : at + BOARD_PART_BYTES])
        for at in range(0, len(board.data) or 1, BOARD_PART_BYTES)
    ]


def short_name(file: str) -> str:
    """As much of a file's name as a message takes, with its suffix."""
    return file if len(file) <= _NAME_LENGTH else file[: _NAME_LENGTH - 10] + file[-10:]


def with_part(board: BoardFile | None, part: BoardPart) -> BoardFile | None:
    """None if an earlier part was lost. Raises ValueError past the limit."""
    if part.offset + len(part.data) > MOST_BOARD_BYTES:
        raise ValueError("too large a board")
    before = board.data if board and part.offset else b""
    return BoardFile(part.name, before + part.data) if len(before) == part.offset else None
