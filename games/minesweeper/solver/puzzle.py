"""A position as a problem in logic: sets of cells, each with the number of mines in it."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import DIRECTIONS, Cell, Cells, Grid, members

Clue: TypeAlias = tuple[Cells, int]

_BINARY_DIGITS = [bytes(b"01"[value >> bit & 1] for value in range(256)) for bit in range(4)]
"""For each bit of a number, a table that translates the number to that digit."""


class ContradictionError(ValueError):
    """No layout of mines fits."""


class Puzzle(NamedTuple):
    """What is still undecided after every deduction from a single number."""

    grid: Grid
    unknown: Cells
    mines_left: int
    """Among the unknown cells."""
    clues: dict[Cells, int]
    safe: Cells = 0
    """Covered cells that are proved safe."""
    mines: Cells = 0

    @staticmethod
    def of(position: BoardPosition, mines: Cells = 0) -> "Puzzle":
        """Passing the mines that were proved earlier saves proving them again."""
        grid, count, covered, numbers = position
        edge = grid.spread(covered & ~mines) & ~covered
        clues = [(grid.around(cell) & covered, numbers[cell]) for cell in members(edge)]
        return Puzzle(grid, covered, count, {}).given(clues, mines=mines)

    @property
    def interior(self) -> Cells:
        """The unknown cells that touch no number."""
        cells = self.unknown
        for seen in self.clues:
            cells &= ~seen
        return cells

    def given(self, clues: Iterable[Clue] = (), safe: Cells = 0, mines: Cells = 0) -> "Puzzle":
        """The puzzle with more facts. Raises ContradictionError if a single clue rules them out."""
        pending: Iterable[Clue] = (*self.clues.items(), *clues)
        known, before = safe | mines, -1
        while known != before:
            before = known
            undecided: dict[Cells, int] = {}
            for cells, need in pending:
                if cells & known:
                    need -= (cells & mines).bit_count()
                    cells &= ~known
                if need == 0:
                    known |= cells
                elif need == (size := cells.bit_count()):
                    known |= cells
                    mines |= cells
                elif not 0 < need < size or undecided.setdefault(cells, need) != need:
                    raise ContradictionError
            pending = undecided.items()
        return Puzzle(
            self.grid,
            self.unknown & ~known,
            self.mines_left - (mines & self.unknown).bit_count(),
            undecided,
            self.safe | known & ~mines,
            self.mines | mines,
        )

    def opened(self, cell: Cell, mines_around: int) -> "Puzzle":
        """The puzzle once a cell has shown how many of its unknown neighbours are mines."""
        after = self.given([(self.grid.around(cell) & self.unknown, mines_around)], safe=1 << cell)
        return after._replace(safe=after.safe & ~(1 << cell))

    def regions(self) -> list[tuple[Cells, list[Clue]]]:
        """The clues in groups that share no cell, each with the cells that it covers."""
        regions: list[tuple[Cells, list[Clue]]] = []
        frontier = 0
        for clue in self.clues.items():
            cells, clues = clue[0], [clue]
            shared = cells & frontier
            frontier |= cells
            index = len(regions)
            while shared:  # the latest regions are the likeliest to be touched
                index -= 1
                if regions[index][0] & shared:
                    joined, earlier = regions.pop(index)
                    cells, clues, shared = cells | joined, earlier + clues, shared & ~joined
            regions.append((cells, clues))
        return regions


def by_single_numbers(position: BoardPosition, mines: Cells = 0) -> tuple[Cells, Cells]:
    """The safe cells and the mines that `Puzzle.of` proves, found for the whole board at once.

    On a large board this is far quicker, but it does not notice a contradiction.
    """
    grid, _, covered, numbers = position
    shown = [int(numbers.translate(table)[::-1], 2) for table in _BINARY_DIGITS]

    def around_matches(cells: Cells) -> Cells:
        """The covered neighbours of each number that touches exactly as many of these cells."""
        digits = [0] * len(shown)  # a binary counter for every cell, a set for each digit
        for dx, dy in DIRECTIONS:
            carry = grid.moved(cells, dx, dy)
            for place, digit in enumerate(digits):
                digits[place], carry = digit ^ carry, digit & carry
        matches = grid.everything ^ covered
        for counted, wanted in zip(digits, shown, strict=True):
            matches &= ~(counted ^ wanted)
        return grid.spread(matches) & covered

    safe = 0
    while True:
        mines |= around_matches(covered ^ safe) & ~safe
        if not (found := around_matches(mines) & ~mines & ~safe):
            return safe, mines
        safe |= found
