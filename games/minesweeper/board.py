"""The minefield, and what opening, flagging and chording do to it."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from games.minesweeper.grid import Cell, Cells, Grid, first_of, has, members


class BoardPosition(NamedTuple):
    """All that a player knows. Flags are left out: they are opinions."""

    grid: Grid
    mine_count: int
    covered: Cells
    numbers: bytes
    """What each cell shows, and 0 for a covered one."""


class Board:
    def __init__(self, grid: Grid, mine_count: int) -> None:
        self.grid = grid
        self.mine_count = mine_count
        self.covered: Cells = grid.everything
        self.flags: Cells = 0
        self.questions: Cells = 0
        self.hit: Cells = 0
        """The mines that have gone off in a race. They stay covered, under flags."""
        self.shown = bytearray(grid.size)
        self._position: BoardPosition | None = None
        self.lay(0)

    def lay(self, mines: Cells) -> None:
        self.mines = mines
        self.numbers = self.grid.counts(mines)
        self.zeros = self.grid.everything & ~self.grid.spread(mines)
        self._numbered = self.grid.everything & ~self.zeros & ~mines
        self._set_covered(self.covered)

    def copy(self) -> "Board":
        twin = copy(self)
        twin.shown = self.shown.copy()
        return twin

    @property
    def is_untouched(self) -> bool:
        return self.covered == self.grid.everything

    @property
    def share_cleared(self) -> float:
        """The part of the safe cells that is open."""
        opened = self.grid.size - self.covered.bit_count() - self.exploded.bit_count()
        return opened / (self.grid.size - self.mine_count)

    @property
    def mines_left(self) -> int:
        """What the counter shows. It believes every flag, so it can fall below zero."""
        return self.mine_count - self.flags.bit_count()

    def position(self) -> BoardPosition:
        if self._position is None:
            self._position = BoardPosition(
                self.grid, self.mine_count, self.covered, bytes(self.shown)
            )
        return self._position

    def can_open(self, cell: Cell) -> bool:
        return has(self.covered, cell) and not has(self.flags, cell)

    def chord(self, cell: Cell) -> Cells:
        """A chord opens a number's other neighbours, once it has as many flags as it shows."""
        if has(self.covered, cell):
            return 0
        around = self.grid.around(cell)
        if (around & self.flags).bit_count() != self.shown[cell]:
            return 0
        return around & self.covered & ~self.flags

    def reach(self, chosen: Cells) -> Cells:
        """All that opens with these cells: a zero opens its neighbours, unless they are flagged."""
        if not chosen & self.zeros:
            return chosen
        return self._flood(chosen, self.zeros, self.covered & ~self.flags)

    def uncover(self, cells: Cells) -> None:
        self._set_covered(self.covered ^ self.covered & cells)
        self.questions ^= self.questions & cells
        for cell in members(cells & self._numbered):
            self.shown[cell] = self.numbers[cell]

    def cover(self, cells: Cells) -> None:
        self._set_covered(self.covered | cells)
        for cell in members(cells):
            self.shown[cell] = 0

    def mark(self, cell: Cell, question_marks: bool) -> None:
        """Go round from nothing to a flag, to a question mark if they are in use, and back."""
        bit = 1 << cell
        if self.questions & bit:
            self.questions ^= bit
            return
        if self.flags & bit and question_marks:
            self.questions ^= bit
        self.flags ^= bit

    @property
    def lone_numbers(self) -> Cells:
        """Those that no opening opens."""
        return self._numbered & ~self.grid.spread(self.zeros)

    def openings(self) -> Iterator[Cells]:
        """The zeros of each."""
        return self._groups(self.zeros)

    def islands(self) -> Iterator[Cells]:
        """The groups of lone numbers that touch."""
        return self._groups(self.lone_numbers)

    def bbbv(self) -> tuple[int, int]:
        """The 3BV that is done, and all of it: a click per opening and per number beside none."""
        lone = self.lone_numbers
        are_done = [not opening & self.covered for opening in self.openings()]
        return (lone & ~self.covered).bit_count() + sum(are_done), lone.bit_count() + len(are_done)

    def _set_covered(self, covered: Cells) -> None:
        """Every tick asks whether the game is over, which is slow to work out on a large board."""
        self.covered = covered
        self._position = None
        hidden = self.mines & covered
        self.exploded: Cells = 0 if hidden == self.mines else self.mines ^ hidden
        self.is_cleared = covered == self.mines

    def _groups(self, cells: Cells) -> Iterator[Cells]:
        width, dropped = self.grid.width, 0
        top_row = (1 << width) - 1
        while cells:
            while not cells & top_row:  # drop finished rows, so that the floods stay small
                cells, dropped = cells >> width, dropped + width
            group = self._flood(1 << first_of(cells & top_row), cells, cells)
            cells ^= group
            yield group << dropped

    def _flood(self, reached: Cells, zeros: Cells, within: Cells) -> Cells:
        newest = reached
        while newest := newest & zeros:
            newest = self.grid.spread(newest) & within & ~reached
            reached |= newest
        return reached
