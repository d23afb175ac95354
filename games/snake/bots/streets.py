"""One-way streets, on which a snake can neither be trapped nor kept from its food.

Rows run right and left in turn, and columns down and up. On a board with two even sides, the
cells then meet in junctions: two cells lead in, and both lead to the same two cells out. (Along a
wall, one leads in and one out.)

    a → c
    ↓   ↑
    d ← b

*No trap.* Say the head is at `a`, and the body has kept to the streets. Every body cell but the
tail was entered from the body cell behind it, and the head is behind nothing. So only `b` can have
led into `c` or `d`, and only into one. The other is free, or is the tail, which is about to leave.
This holds however the snake has grown.

*No hunger.* By the same count, a walk over free cells can only end at the tail. From there it can
follow the body, which clears ahead of it, to any junction that the snake touches, and each patch
of free cells is open to such a junction. So `paths.shortest` always finds the food.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.snake.grid import DOWN, LEFT, OUTSIDE, RIGHT, UP, Cell, Direction, Grid

_WALL = (-1, -1)


class Move(NamedTuple):
    """One way through a junction. Sets of cells are bit masks."""

    choice: int
    """Which of its cell's moves this is."""
    cell: Cell
    bit: int
    other: Cell
    """The junction's other way out."""
    other_bit: int
    block: int
    """The block that the snake comes alongside."""
    block_bits: int


@dataclass(frozen=True, slots=True, eq=False)
class Streets:
    clockwise: bool
    ways: tuple[tuple[Direction, Direction], ...]
    """The direction of each cell's row, and of its column."""
    exits: tuple[tuple[Cell, ...], ...]
    entrances: tuple[tuple[Cell, ...], ...]
    moves: tuple[tuple[Move, ...], ...]
    blocks: tuple[tuple[int, int], ...]
    """The two blocks beside each cell. A block is what a ring of streets runs round: the point
    between four cells, or the board's whole wall."""
    block_count: int

    def kept(self, body: Iterable[Cell], headings: Iterable[Direction]) -> int:
        """How many cells of a body, from the head, have kept to these streets."""
        count = 0
        for cell, heading in zip(body, headings, strict=True):
            if heading not in self.ways[cell]:
                break
            count += 1
        return count


def has_streets(grid: Grid) -> bool:
    return grid.width % 2 == 0 and grid.height % 2 == 0


def both_streets(grid: Grid) -> list[Streets]:
    """Those that run clockwise and those that do not, if the board has any."""
    return [make_streets(grid, clockwise) for clockwise in (True, False) if has_streets(grid)]


@lru_cache(maxsize=8)
def make_streets(grid: Grid, clockwise: bool) -> Streets:
    """The streets whose outer ring runs this way round."""
    places = [grid.place(cell) for cell in grid.cells]
    ways = tuple(
        (LEFT if y % 2 == clockwise else RIGHT, DOWN if x % 2 == clockwise else UP)
        for x, y in places
    )
    exits = tuple(_beside(grid, cell, ways[cell]) for cell in grid.cells)
    entrances = tuple(
        _beside(grid, cell, [way.opposite for way in ways[cell]]) for cell in grid.cells
    )

    numbers: dict[tuple[int, int], int] = {}
    blocks = tuple(
        (
            numbers.setdefault(_block(grid, x, y, 0), len(numbers)),
            numbers.setdefault(_block(grid, x, y, 1), len(numbers)),
        )
        for x, y in places
    )
    bits = [1 << cell for cell in grid.cells] + [0]
    block_bits = [0] * len(numbers)
    for cell in grid.cells:
        for block in blocks[cell]:
            block_bits[block] |= bits[cell]

    def move(start: Cell, choice: int, cell: Cell) -> Move:
        other = exits[start][1 - choice] if len(exits[start]) == 2 else OUTSIDE
        block = blocks[cell][blocks[cell][0] in blocks[start]]
        return Move(choice, cell, bits[cell], other, bits[other], block, block_bits[block])

    moves = tuple(
        tuple(move(start, choice, cell) for choice, cell in enumerate(exits[start]))
        for start in grid.cells
    )
    return Streets(clockwise, ways, exits, entrances, moves, blocks, len(numbers))


def _beside(grid: Grid, cell: Cell, ways: Iterable[Direction]) -> tuple[Cell, ...]:
    return tuple(side for way in ways if (side := grid.neighbours[cell][way]) != OUTSIDE)


def _block(grid: Grid, x: int, y: int, parity: int) -> tuple[int, int]:
    """The top left cell of the 2×2 square, at even or odd coordinates, that holds a cell."""
    left, top = x - (x - parity) % 2, y - (y - parity) % 2
    if grid.wraps or (0 <= left < grid.width - 1 and 0 <= top < grid.height - 1):
        return left % grid.width, top % grid.height
    return _WALL
