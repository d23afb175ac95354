"""A game in progress, and the events that it reports."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.minesweeper.board import Board
from games.minesweeper.commands import OUTSIDE, Point
from games.minesweeper.grid import Cell
from games.minesweeper.mouse import Mouse
from games.minesweeper.options import Options

MAX_CLOCK_MS = 200 * 3_600_000
"""The clock stops here, which leaves a command room for any time that is added to it."""


class Move(NamedTuple):
    """A click or a chord that opened something. It is also the event that says so."""

    ms: int
    cell: Cell
    chosen: tuple[Cell, ...]
    """The cell itself, or what a chord on it opened directly."""
    opened: tuple[Cell, ...]

    @property
    def is_chord(self) -> bool:
        return self.cell not in self.chosen


class Marked(NamedTuple):
    cell: Cell
    flagged: bool


class Ended(NamedTuple):
    won: bool


class Undone(NamedTuple):
    move: Move


@dataclass(slots=True)
class Clicks:
    left: int = 0
    right: int = 0
    double: int = 0
    right_was_idle: bool = False
    """The right button went down on nothing to flag. If a chord follows, it was part of that."""

    @property
    def total(self) -> int:
        return self.left + self.right + self.double


@dataclass(slots=True)
class State:
    options: Options
    board: Board
    mouse: Mouse = field(default_factory=Mouse)
    clicks: Clicks = field(default_factory=Clicks)
    moves: list[Move] = field(default_factory=list)
    pointer: Point = OUTSIDE
    clock_ms: int = 0
    """The time of the latest command."""
    awaiting_deal: Cell | None = None
    """The first click, until the mines have been laid around it."""
    left_chords: bool = False
    question_marks: bool = False
    flags_placed: int = 0
    """Those that stood when the clock started, and all since. With none, the game is NF."""
    path: float | None = 0
    """How far the pointer has gone since then. A save from before format 3 did not measure it."""
    last_on_board: Point = OUTSIDE

    @property
    def marked(self) -> Cell | None:
        """The cell that has to be opened first, if one has."""
        return self.options.marked

    @property
    def is_lost(self) -> bool:
        return bool(self.board.exploded)

    @property
    def is_won(self) -> bool:
        return self.board.is_cleared

    @property
    def is_over(self) -> bool:
        return self.is_won or self.is_lost

    def time_ms(self, now_ms: int = 0) -> int:
        """The timer, which runs from the first opened cell to the last."""
        if not self.moves:
            return 0
        end = self.moves[-1].ms if self.is_over else max(now_ms, self.clock_ms)
        return end - self.moves[0].ms
