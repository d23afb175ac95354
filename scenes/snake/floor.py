"""Where the board lies on the screen, and the parts of it that do not move."""

from collections.abc import Set
from typing import NamedTuple, TypeAlias

from pygame import Rect, Surface

from engine.shell import images
from engine.shell.theme import Colour, Theme
from games.snake.grid import DOWN, RIGHT, Cell, Grid

Point: TypeAlias = tuple[float, float]
_WALL = 0.36
"""In cells."""


class Frame(NamedTuple):
    """A grid's place on the screen."""

    grid: Grid
    left: int
    top: int
    cell: int
    """A cell's side in pixels. It is even, so that a cell's middle falls between pixels."""

    @staticmethod
    def fitting(grid: Grid, room: Rect) -> "Frame":
        fit = min(room.width / (grid.width + 2 * _WALL), room.height / (grid.height + 2 * _WALL))
        largest = max(128, room.height // 9)  # a tiny board is not blown up to fill the window
        cell = max(2, min(int(fit), largest) // 2 * 2)
        left, top = room.centerx - cell * grid.width // 2, room.centery - cell * grid.height // 2
        return Frame(grid, left, top, cell)

    @property
    def inside(self) -> Rect:
        return Rect(self.left, self.top, self.cell * self.grid.width, self.cell * self.grid.height)

    @property
    def wall(self) -> int:
        return max(1, int(self.cell * _WALL))

    @property
    def outside(self) -> Rect:
        return self.inside.inflate(2 * self.wall, 2 * self.wall)

    def centre(self, cell: Cell) -> tuple[int, int]:
        y, x = divmod(cell, self.grid.width)
        return self.left + x * self.cell + self.cell // 2, self.top + y * self.cell + self.cell // 2

    def square(self, cell: Cell) -> Rect:
        x, y = self.centre(cell)
        return Rect(x - self.cell // 2, y - self.cell // 2, self.cell, self.cell)


def draw_floor(frame: Frame, theme: Theme, behind: Colour) -> Surface:
    """A picture for `frame.outside`: walls, or a dashed edge where there are none."""
    colours, wall = theme.palette("snake"), frame.wall
    surface = Surface(frame.outside.size)
    frame = frame._replace(left=wall, top=wall)
    surface.fill(behind)
    if not frame.grid.wraps:
        images.rounded(surface, surface.get_rect(), colours["wall"], round(1.3 * wall))
    surface.fill(colours["floor"], frame.inside)
    tile = Surface((frame.cell, frame.cell))
    tile.fill(colours["floor_alternate"])
    odd = [cell for cell in frame.grid.cells if sum(frame.grid.place(cell)) % 2]
    surface.fblits((tile, frame.square(cell)) for cell in odd)
    if frame.grid.wraps:
        _draw_open_edge(surface, frame, colours["wall"])
    return surface


def add_rocks(floor: Surface, frame: Frame, theme: Theme, rocks: Set[Cell]) -> None:
    colours, frame = theme.palette("snake"), frame._replace(left=frame.wall, top=frame.wall)
    _draw_rocks(floor, frame, rocks, colours["wall"], inset=frame.cell // 24)
    _draw_rocks(floor, frame, rocks, colours["wall_top"], inset=frame.cell // 6)


def _draw_open_edge(surface: Surface, frame: Frame, colour: Colour) -> None:
    """A dash at each end of every line between cells, which leaves each row and column open."""
    thick, long = max(2, frame.wall // 3), max(2, frame.cell // 3)
    edge = frame.inside.inflate(thick, thick)
    for x in range(frame.left, frame.inside.right + 1, frame.cell):
        for y in (edge.top, edge.bottom):
            images.rounded(surface, Rect(0, 0, long, thick).move_to(center=(x, y)), colour, thick)
    for y in range(frame.top, frame.inside.bottom + 1, frame.cell):
        for x in (edge.left, edge.right):
            images.rounded(surface, Rect(0, 0, thick, long).move_to(center=(x, y)), colour, thick)


def _draw_rocks(
    surface: Surface, frame: Frame, rocks: Set[Cell], colour: Colour, inset: int
) -> None:
    """Rocks that lie side by side are drawn as one wall."""
    grid = frame.grid
    for cell in rocks:
        x, y = grid.place(cell)
        right = x + 1 < grid.width and grid.neighbours[cell][RIGHT] in rocks
        down = y + 1 < grid.height and grid.neighbours[cell][DOWN] in rocks
        shapes = [(1 + right, 1), (1, 1 + down)]
        if right and down and grid.cell(x + 1, y + 1) in rocks:
            shapes = [(2, 2)]
        for wide, tall in shapes:
            block = Rect(frame.square(cell).topleft, (wide * frame.cell, tall * frame.cell))
            block.inflate_ip(-2 * inset, -2 * inset)
            images.rounded(surface, block, colour, max(0, frame.cell // 4 - inset // 2))
