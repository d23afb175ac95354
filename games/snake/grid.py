"""Cells, directions, and what lies next to what."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

Cell: TypeAlias = int
"""Cells are numbered row by row from the top left."""
OUTSIDE: Cell = -1


class Direction(IntEnum):
    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

    @property
    def opposite(self) -> "Direction":
        return DIRECTIONS[self ^ 2]

    @property
    def clockwise(self) -> "Direction":
        return DIRECTIONS[(self + 1) % 4]

    @property
    def offset(self) -> tuple[int, int]:
        return ((0, -1), (1, 0), (0, 1), (-1, 0))[self]


DIRECTIONS = UP, RIGHT, DOWN, LEFT = tuple(Direction)


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    width: int
    height: int
    wraps: bool
    neighbours: tuple[tuple[Cell, ...], ...]
    """`neighbours[cell][direction]`, which is OUTSIDE beyond a wall."""

    @property
    def cells(self) -> range:
        return range(self.width * self.height)

    def cell(self, x: int, y: int) -> Cell:
        return y * self.width + x

    def place(self, cell: Cell) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def direction(self, cell: Cell, neighbour: Cell) -> Direction:
        return DIRECTIONS[self.neighbours[cell].index(neighbour)]

    def ahead(self, cell: Cell, direction: Direction, reach: int) -> list[Cell]:
        """Up to `reach` cells in a straight line."""
        line: list[Cell] = []
        while len(line) < reach and (cell := self.neighbours[cell][direction]) != OUTSIDE:
            line.append(cell)
        return line

    def corner(self, cell: Cell, direction: Direction) -> Cell:
        """The diagonal neighbour between a direction and the next one clockwise."""
        side = self.neighbours[cell][direction]
        return side if side == OUTSIDE else self.neighbours[side][direction.clockwise]

    def apart(self, cell: Cell, other: Cell) -> tuple[int, int]:
        """How many columns and rows apart two cells are, by the shorter way round if it wraps."""
        (x, y), (other_x, other_y) = self.place(cell), self.place(other)
        across, down = abs(x - other_x), abs(y - other_y)
        if self.wraps:
            return min(across, self.width - across), min(down, self.height - down)
        return across, down

    def around(self, cell: Cell) -> set[Cell]:
        """The cells that touch this one at a side or a corner."""
        corners = [self.corner(cell, direction) for direction in DIRECTIONS]
        return {*self.neighbours[cell], *corners} - {OUTSIDE}


@lru_cache(maxsize=16)
def make_grid(width: int, height: int, wraps: bool = False) -> Grid:
    def cell_at(x: int, y: int) -> Cell:
        inside = 0 <= x < width and 0 <= y < height
        return y % height * width + x % width if inside or wraps else OUTSIDE

    offsets = [direction.offset for direction in DIRECTIONS]
    neighbours = tuple(
        tuple(cell_at(x + across, y + down) for across, down in offsets)
        for y in range(height)
        for x in range(width)
    )
    return Grid(width, height, wraps, neighbours)
