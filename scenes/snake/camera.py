"""Where the board lies on the screen."""

from typing import NamedTuple, TypeAlias

from pygame import Rect

from games.snake.grid import Cell, Grid

Point: TypeAlias = tuple[float, float]
_WALL = 0.36
"""In cells."""


class Camera(NamedTuple):
    """A grid's place on the screen."""

    grid: Grid
    left: int
    top: int
    cell: int
    """A cell's side in pixels. It is even, so that a cell's middle falls between pixels."""

    @staticmethod
    def fitting(grid: Grid, room: Rect) -> "Camera":
        fit = min(room.width / (grid.width + 2 * _WALL), room.height / (grid.height + 2 * _WALL))
        largest = max(128, room.height // 9)  # a tiny board is not blown up to fill the window
        cell = max(2, min(int(fit), largest) // 2 * 2)
        left, top = room.centerx - cell * grid.width // 2, room.centery - cell * grid.height // 2
        return Camera(grid, left, top, cell)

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
