"""Cells, sets of cells, and what is next to what.

A set of cells is an integer with one bit for each cell, so `a & b` is an intersection and
`a & ~b` a difference. A shift then moves a whole set at once, which is what lets plain Python
open 40,000 cells within a frame and try a board in a fraction of a millisecond.
"""

from collections.abc import Collection
from itertools import compress, count
from typing import TypeAlias

Cell: TypeAlias = int
"""Counted in reading order, from 0 at the top left."""
Cells: TypeAlias = int

DIRECTIONS = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_ONE = ord("1")
_FEW, _MANY, _LONG = 48, 500, 2000


def members(cells: Cells) -> list[Cell]:
    """The cells of a set, in reading order."""
    last = cells.bit_length() - 1
    if last < 0 or cells == 1 << last:
        return [last] if cells else []
    if last > _LONG and (first := first_of(cells)):  # so that the cost follows the set's extent
        return [first + cell for cell in members(cells >> first)]
    if cells.bit_count() > _FEW:
        return list(compress(count(), f"{cells:b}".encode().translate(_DIGIT_VALUES)[::-1]))
    found = []
    while cells:
        last = cells.bit_length() - 1
        found.append(last)
        cells ^= 1 << last
    return found[::-1]


def set_of(cells: Collection[Cell]) -> Cells:
    if len(cells) > _MANY:  # each `|` copies the whole set, so write its digits instead
        digits = bytearray(b"0") * (max(cells) + 1)
        for cell in cells:
            digits[cell] = _ONE
        return int(digits[::-1], 2)
    found = 0
    for cell in cells:
        found |= 1 << cell
    return found


def has(cells: Cells, cell: Cell) -> bool:
    return bool(cells >> cell & 1)


def first_of(cells: Cells) -> Cell:
    return (cells ^ cells - 1).bit_length() - 1 if cells else -1


def widened(cells: Cells) -> int:
    """With a byte for each cell in place of a bit, one addition counts for the whole board."""
    return int.from_bytes(f"{cells:b}".encode().translate(_DIGIT_VALUES))


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.size = width * height
        self.everything: Cells = (1 << self.size) - 1
        self._left_column = self.everything // ((1 << width) - 1)
        # The cells that are still on the board after moving sideways by so many columns.
        self._movable = {
            dx: self._left_column * set_of([x for x in range(width) if 0 <= x + dx < width])
            for dx in range(-2, 3)
        }
        self._second_row_rings = tuple(
            set_of([(1 + dy) * width + x + dx for dx, dy in DIRECTIONS if 0 <= x + dx < width])
            for x in range(width)
        )

    def cell(self, x: int, y: int) -> Cell | None:
        """The cell in a column and a row, or None outside the board."""
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def place(self, cell: Cell) -> tuple[int, int]:
        """A cell's column and row."""
        return cell % self.width, cell // self.width

    def distance(self, cell: Cell, other: Cell) -> int:
        """The square of the distance, which is enough to find the nearest."""
        width = self.width
        return (cell % width - other % width) ** 2 + (cell // width - other // width) ** 2

    def nearest(self, cells: Cells, origin: Cell) -> Cell:
        """The first in reading order among equals. It looks in ever larger squares."""
        (x, y), width, reach = self.place(origin), self.width, 2
        while True:
            top, left = max(y - reach, 0), max(x - reach, 0)
            rows = (1 << (min(y + reach + 1, self.height) - top) * width) - 1
            columns = (1 << min(x + reach + 1, width)) - (1 << left)
            seen = cells >> top * width & (self._left_column & rows) * columns
            found = [(self.distance(at, origin - top * width), at) for at in members(seen)]
            if reach > width + self.height or (found and min(found)[0] <= reach * reach):
                return min(found)[1] + top * width
            reach *= 2

    def around(self, cell: Cell) -> Cells:
        """A cell's neighbours."""
        x = cell % self.width
        return self._second_row_rings[x] << (cell - x) >> self.width & self.everything

    def spread(self, cells: Cells) -> Cells:
        """The cells together with all their neighbours."""
        rows = cells | (cells & self._movable[1]) << 1 | (cells & self._movable[-1]) >> 1
        return (rows | rows << self.width | rows >> self.width) & self.everything

    def moved(self, cells: Cells, dx: int, dy: int) -> Cells:
        """The cells, up to two columns and any number of rows further on."""
        cells &= self._movable[dx]
        distance = dy * self.width + dx
        return cells << distance & self.everything if distance > 0 else cells >> -distance

    def counts(self, cells: Cells) -> bytes:
        """For every cell, how many of its neighbours are in the set."""
        total = sum(widened(self.moved(cells, dx, dy)) for dx, dy in DIRECTIONS)
        return total.to_bytes(self.size, "little")
