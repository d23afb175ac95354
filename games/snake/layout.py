"""Where snakes and rocks are when a game starts."""

from collections.abc import Sequence, Set
from itertools import chain, pairwise, product
from typing import NamedTuple

from games.errors import InputError
from games.snake.grid import DIRECTIONS, DOWN, LEFT, OUTSIDE, RIGHT, UP, Cell, Direction, Grid

USUAL_LENGTH = 6
RIVAL_LENGTH = 3
"""The most that a snake starts with in versus on a level."""
CORNERS = 4
_RUN_UP = 2
HEADS = "^>v<"
"""In the order of `Direction`."""


class Body(NamedTuple):
    cells: list[Cell]
    """Head first."""
    headings: list[Direction]
    """The direction in which each cell was entered."""


def trace(grid: Grid, cells: list[Cell], facing: Direction) -> Body:
    """A body that lies along these cells."""
    headings = [grid.direction(behind, cell) for cell, behind in pairwise(cells)]
    return Body(cells, [*headings, headings[-1] if headings else facing])


def usual_length(width: int, height: int, seats: int = 1) -> int:
    return min(USUAL_LENGTH, longest_start(width, height, seats), max(2, width - 3))


def longest_start(width: int, height: int, seats: int = 1) -> int:
    side = min(width, height)
    if seats > CORNERS:  # two share a side of the ring, with a gap between them
        return max(1, (side - 1 - 2 * _margin(side)) // 2 - 1)
    return side // 2 if seats > 1 else width * (height - height % 2) - 1


def middle_start(grid: Grid, length: int) -> Body:
    """Left of the middle, facing right. A long snake is folded to and fro behind its head."""
    rows = range(grid.height - grid.height % 2)
    columns = range(1, grid.width)
    loop = [grid.cell(x, y) for y in rows for x in (reversed(columns) if y % 2 else columns)]
    loop += [grid.cell(0, y) for y in reversed(rows)]
    column = max(usual_length(grid.width, grid.height), grid.width // 3)
    head = loop.index(grid.cell(column, grid.height // 4 * 2))
    return trace(grid, [loop[head - behind] for behind in range(length)], RIGHT)


def ring_starts(grid: Grid, length: int, seats: int, round_number: int) -> list[Body]:
    """Clockwise on a ring, so that no two snakes start face to face: in its corners and, with
    more than four, halfway between those. Places pass round, so that none belongs to a seat.
    """
    near = _margin(min(grid.width, grid.height))
    right, bottom = grid.width - 1 - near, grid.height - 1 - near
    across, down = (right - near) // 2, (bottom - near) // 2
    ring = (
        *((near, near, RIGHT), (near + across, near, RIGHT)),
        *((right, near, DOWN), (right, near + down, DOWN)),
        *((right, bottom, LEFT), (right - across, bottom, LEFT)),
        *((near, bottom, UP), (near, bottom - down, UP)),
    )
    if seats > CORNERS:
        places = [seat * len(ring) // seats + round_number for seat in range(seats)]
    else:
        places = [(seat + round_number) * (4 if seats == 2 else 2) for seat in range(seats)]
    starts = []
    for x, y, facing in (ring[place % len(ring)] for place in places):
        tail = grid.cell(x, y)
        starts.append(trace(grid, [*reversed(grid.ahead(tail, facing, length - 1)), tail], facing))
    return starts


def _margin(side: int) -> int:
    return side // 6


def read_picture(rows: Sequence[str], grid: Grid) -> tuple[set[Cell], Body]:
    """Rocks are `#` and floor is `.`. The snake is one of `^>v<` with a line of `o` behind it."""
    if len(rows) != grid.height:
        raise InputError("snake.cause.rows", count=len(rows), due=grid.height)
    for number, row in enumerate(rows, 1):
        if len(row) != grid.width:
            raise InputError("snake.cause.row-width", row=number, count=len(row), due=grid.width)
        if unknown := sorted(set(row) - set(f"#.o{HEADS}")):
            raise InputError("snake.cause.sign", row=number, sign=unknown[0])
    signs = "".join(rows)
    heads = [cell for cell in grid.cells if signs[cell] in HEADS]
    if len(heads) != 1:
        raise InputError("snake.cause.heads")
    facing = DIRECTIONS[HEADS.index(signs[heads[0]])]
    cells = [heads[0]]
    while (behind := grid.neighbours[cells[-1]][facing.opposite]) != OUTSIDE:
        if signs[behind] != "o":
            break
        cells.append(behind)
    if len(cells) != signs.count("o") + 1:
        raise InputError("snake.cause.bent")
    return {cell for cell in grid.cells if signs[cell] == "#"}, trace(grid, cells, facing)


def walled_off(grid: Grid, rocks: Set[Cell], start: Cell) -> set[Cell]:
    """The floor that cannot be reached from a cell."""
    unreached, queue = set(grid.cells) - rocks - {start}, [start]
    for cell in queue:
        found = unreached.intersection(grid.neighbours[cell])
        unreached -= found
        queue += found
    return unreached


def rival_starts(grid: Grid, rocks: Set[Cell], first: Body, count: int) -> list[Body]:
    """Starts for versus on a level: its own and its mirror images, or else places far from those.

    Each has free floor ahead of it, and all can reach each other.
    """
    length, (x, y), way = (
        min(len(first.cells), RIVAL_LENGTH),
        grid.place(first.cells[0]),
        first.headings[0],
    )
    far_x, far_y = grid.width - 1 - x, grid.height - 1 - y
    across, down = (way.opposite, way) if way in (LEFT, RIGHT) else (way, way.opposite)
    mirrored = [(x, y, way), (far_x, far_y, way.opposite), (far_x, y, across), (x, far_y, down)]
    wishes = [(grid.cell(x, y), way) for x, y, way in mirrored]
    shut = {*rocks, *walled_off(grid, rocks, first.cells[0])}
    starts: list[Body] = []

    def lane(head: Cell, way: Direction) -> list[Cell]:
        """From the far end of the run-up to the tail, or nothing if there is no room."""
        cells = [*grid.ahead(head, way, _RUN_UP)[::-1], head]
        cells += grid.ahead(head, way.opposite, length - 1)
        return cells if len(set(cells) - shut) == _RUN_UP + length else []

    def remoteness(head: Cell) -> int:
        return min((sum(grid.apart(head, start.cells[0])) for start in starts), default=0)

    while len(starts) < count:
        remote_first = sorted(grid.cells, key=remoteness, reverse=True)
        places = chain(wishes, product(remote_first, DIRECTIONS))
        if (place := next((place for place in places if lane(*place)), None)) is None:
            raise InputError("snake.cause.no-room", count=count)
        starts.append(trace(grid, lane(*place)[_RUN_UP:], place[1]))
        shut.update(lane(*place))
    return starts
