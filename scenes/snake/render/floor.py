"""The parts of the board that do not move."""

from collections.abc import Set

from pygame import Rect, Surface

from engine.shell import images
from engine.shell.theme import Colour, Theme
from games.snake.grid import DOWN, RIGHT, Cell
from scenes.snake.camera import Camera


def draw_floor(camera: Camera, theme: Theme, behind: Colour) -> Surface:
    """A picture for `camera.outside`: walls, or a dashed edge where there are none."""
    colours, wall = theme.palette("snake"), camera.wall
    surface = Surface(camera.outside.size)
    camera = camera._replace(left=wall, top=wall)
    surface.fill(behind)
    if not camera.grid.wraps:
        images.rounded(surface, surface.get_rect(), colours["wall"], round(1.3 * wall))
    surface.fill(colours["floor"], camera.inside)
    tile = Surface((camera.cell, camera.cell))
    tile.fill(colours["floor_alternate"])
    odd = [cell for cell in camera.grid.cells if sum(camera.grid.place(cell)) % 2]
    surface.fblits((tile, camera.square(cell)) for cell in odd)
    if camera.grid.wraps:
        _draw_open_edge(surface, camera, colours["wall"])
    return surface


def add_rocks(floor: Surface, camera: Camera, theme: Theme, rocks: Set[Cell]) -> None:
    colours, camera = theme.palette("snake"), camera._replace(left=camera.wall, top=camera.wall)
    _draw_rocks(floor, camera, rocks, colours["wall"], inset=camera.cell // 24)
    _draw_rocks(floor, camera, rocks, colours["wall_top"], inset=camera.cell // 6)


def _draw_open_edge(surface: Surface, camera: Camera, colour: Colour) -> None:
    """A dash at each end of every line between cells, which leaves each row and column open."""
    thick, long = max(2, camera.wall // 3), max(2, camera.cell // 3)
    edge = camera.inside.inflate(thick, thick)
    for x in range(camera.left, camera.inside.right + 1, camera.cell):
        for y in (edge.top, edge.bottom):
            images.rounded(surface, Rect(0, 0, long, thick).move_to(center=(x, y)), colour, thick)
    for y in range(camera.top, camera.inside.bottom + 1, camera.cell):
        for x in (edge.left, edge.right):
            images.rounded(surface, Rect(0, 0, thick, long).move_to(center=(x, y)), colour, thick)


def _draw_rocks(
    surface: Surface, camera: Camera, rocks: Set[Cell], colour: Colour, inset: int
) -> None:
    """Rocks that lie side by side are drawn as one wall."""
    grid = camera.grid
    for cell in rocks:
        x, y = grid.place(cell)
        right = x + 1 < grid.width and grid.neighbours[cell][RIGHT] in rocks
        down = y + 1 < grid.height and grid.neighbours[cell][DOWN] in rocks
        shapes = [(1 + right, 1), (1, 1 + down)]
        if right and down and grid.cell(x + 1, y + 1) in rocks:
            shapes = [(2, 2)]
        for wide, tall in shapes:
            block = Rect(camera.square(cell).topleft, (wide * camera.cell, tall * camera.cell))
            block.inflate_ip(-2 * inset, -2 * inset)
            images.rounded(surface, block, colour, max(0, camera.cell // 4 - inset // 2))
