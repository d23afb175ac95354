"""What a player can do. A command is an action, the play clock's milliseconds, and its values."""

from enum import IntEnum
from typing import TypeAlias

from games.minesweeper.grid import Cell, Cells, Grid, members
from games.protocol import Command

TICK_MS = 10
TICK_RATE = 1000 // TICK_MS
FINE = 32
"""The pointer's units in the side of a cell."""

Point: TypeAlias = tuple[int, int]
OUTSIDE: Point = (-1, -1)


class Action(IntEnum):
    # These are followed by the pointer's x and y.
    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    OPEN = 8
    """A key that opens a covered cell or chords a number."""
    FLAG = 9

    DEAL = 10
    """The cells of the mines. With none, the first click is handed back: no board was found."""
    HABITS = 11
    """Whether a left click on a number chords, and whether question marks are in use."""
    UNDO = 12

    # In a race, with x and y. Each means the same whatever a partner did just before it.
    UNCOVER = 13
    CHORD = 14
    SET_FLAG = 15
    CLEAR_FLAG = 16


def centre(grid: Grid, cell: Cell) -> Point:
    x, y = grid.place(cell)
    return x * FINE + FINE // 2, y * FINE + FINE // 2


def cell_at(grid: Grid, point: Point) -> Cell | None:
    return grid.cell(point[0] // FINE, point[1] // FINE)


def open_cell(grid: Grid, cell: Cell, ms: int = 0) -> Command:
    """Opens a covered cell, or chords a number. The clock never goes back, so `ms` may stay 0."""
    return (Action.OPEN, ms, *centre(grid, cell))


def flag_cell(grid: Grid, cell: Cell, ms: int = 0) -> Command:
    """Puts a flag on a cell, or takes it off."""
    return (Action.FLAG, ms, *centre(grid, cell))


def deal(ms: int, mines: Cells) -> Command:
    return (Action.DEAL, ms, *members(mines))
