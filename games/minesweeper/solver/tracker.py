"""Follows what can be proved as a game goes on, at a cost for each cell and not for the board.

The solver's sets of cells are as long as the board, so asking it after every move would make a
review grow with the square of the board.
"""

from collections.abc import Iterable
from contextlib import suppress

from games.minesweeper.grid import DIRECTIONS, Cell, Cells, Grid, members, widened
from games.minesweeper.solver.budget import SECOND, Budget, ExhaustedError
from games.minesweeper.solver.puzzle import Clue
from games.minesweeper.solver.tally import tally

_NEARBY = (8, 60)
"""How many numbers a local search takes in: a few at first, and then more."""


class Tracker:
    """It is given the mines, and uses them only to know when a number has found all of its own."""

    def __init__(self, grid: Grid, mines: Cells) -> None:
        self._width, self._size = grid.width, grid.size
        self._offsets = [
            [dy * grid.width + dx for dx, dy in DIRECTIONS if 0 <= x + dx < grid.width]
            for x in range(grid.width)
        ]
        self._is_mine = widened(mines).to_bytes(grid.size, "little")
        self._is_open = bytearray(grid.size)
        self.is_known = bytearray(grid.size)
        """Whether each cell is open, or proved to be a mine or safe."""
        self.mines: list[Cell] = []
        """Those that are proved."""
        self._unknown_safe = bytearray(grid.counts(grid.everything & ~mines))
        self._unknown_mines = bytearray(grid.counts(mines))

    def is_safe(self, cell: Cell) -> bool:
        """Whether it has been proved so."""
        return bool(self.is_known[cell]) and not self._is_mine[cell]

    def open(self, cells: Iterable[Cell]) -> None:
        numbers = []
        for cell in cells:
            self._is_open[cell] = True
            numbers += [cell, *self._mark(cell)]
        self._deduce(numbers)

    def learn(self, cells: Iterable[Cell]) -> None:
        """Take in cells that were proved in another way."""
        self._deduce([number for cell in cells for number in self._mark(cell)])

    def search_near(self, cell: Cell) -> None:
        """Learn what the numbers around a cell prove together."""
        for most in _NEARBY:
            if self.is_known[cell]:
                return
            cells, clues = self._clues_near(cell, most)
            with suppress(ExhaustedError):
                found = tally(clues, Budget(SECOND // 50))
                self.learn(cells[index] for index in members(found.safe | found.mines))

    def _around(self, cell: Cell) -> list[Cell]:
        offsets, size = self._offsets[cell % self._width], self._size
        return [other for offset in offsets if 0 <= (other := cell + offset) < size]

    def _mark(self, cell: Cell) -> list[Cell]:
        """Returns the cells whose numbers may now prove more."""
        if self.is_known[cell]:
            return []
        self.is_known[cell] = True
        counts = self._unknown_safe
        if self._is_mine[cell]:
            counts = self._unknown_mines
            self.mines.append(cell)
        around = self._around(cell)
        for other in around:
            counts[other] -= 1
        return [other for other in around if not counts[other]]

    def _deduce(self, numbers: list[Cell]) -> None:
        """A number decides its unknown neighbours once they are all mines or all safe."""
        while numbers:
            number = numbers.pop()
            has_safe, has_mines = self._unknown_safe[number] > 0, self._unknown_mines[number] > 0
            if self._is_open[number] and has_safe != has_mines:
                for cell in self._around(number):
                    numbers += self._mark(cell)

    def _clues_near(self, start: Cell, most: int) -> tuple[list[Cell], list[Clue]]:
        """The nearest numbers along the frontier. Bit n of a clue stands for the nth cell."""
        cells, clues = [start], dict[Cell, Clue]()
        for cell in cells:
            for number in self._around(cell):
                if self._is_open[number] and number not in clues and len(clues) < most:
                    unknown = [other for other in self._around(number) if not self.is_known[other]]
                    cells += [other for other in unknown if other not in cells]
                    bits = sum(1 << cells.index(other) for other in unknown)
                    clues[number] = (bits, self._unknown_mines[number])
        return cells, list(clues.values())
