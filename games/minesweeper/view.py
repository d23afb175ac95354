"""What a bot is shown. Nothing in a view leads to the mines, or changes the game."""

from games.minesweeper.board import BoardPosition
from games.minesweeper.commands import Point
from games.minesweeper.state import State


class View:
    """The side of the board that faces the player."""

    wait_ms = 0
    """In a race, for how long the countdown or a penalty still stops this seat."""
    partners: tuple[Point, ...] = ()
    """In co-op, the others' pointers."""

    def __init__(self, state: State) -> None:
        board = state.board
        self._position = board.position()
        self.grid, _, self.covered, self.numbers = self._position
        self.flags = board.flags
        self.marked = state.marked
        self.pointer = state.pointer
        self.clock_ms = state.clock_ms
        self.awaiting_deal = state.awaiting_deal
        self.is_over = state.is_over

    def position(self) -> BoardPosition:
        return self._position
