"""Where the board is on the screen: fitted to its area, or zoomed and panned if too large."""

from pygame import Rect, Vector2

from engine.shell.canvas import Canvas
from engine.shell.events import Point as Pixel
from games.minesweeper.commands import FINE, OUTSIDE, Point, cell_at
from games.minesweeper.grid import Cell, Cells, Grid, set_of

MARGIN = 8
_LARGEST_CELL = 60
_SMALLEST_PLAYABLE = 14
_ZOOMED_CELL = 26
_ZOOM_STEP = 1.25


class Camera:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.area = Rect()
        self.board = Rect()
        """All of the board, also what is out of sight."""
        self.size = 1
        """A cell's side in pixels."""
        self.can_zoom = False
        self._sizes = range(1, 2)
        self._zoom: float | None = None
        self._middle = Vector2(grid.width, grid.height) / 2
        """The point of the board that is in the middle of the area, in cells."""
        self._window = Rect(0, 0, grid.width, grid.height)
        """The cells that can be looked at."""

    def fit(
        self, canvas: Canvas, area: Rect, *, whole: bool = False, limit: int | None = None
    ) -> None:
        """`whole` shows all of the board, however small, until the viewer zooms in.

        The cells of a board that fits grow to `limit` pixels at most.
        """
        self.area = area.inflate(-2 * canvas.px(MARGIN), -2 * canvas.px(MARGIN))
        fitting = max(min(self.area.w // self.grid.width, self.area.h // self.grid.height), 1)
        largest = canvas.px(_LARGEST_CELL)
        self._window = Rect(0, 0, self.grid.width, self.grid.height)
        self.can_zoom = fitting < canvas.px(_SMALLEST_PLAYABLE)
        self._sizes = range(min(fitting, largest), largest + 1)
        wanted = self._zoom or (fitting if whole else canvas.px(_ZOOMED_CELL))
        self.size = self._allowed(wanted) if self.can_zoom else min(fitting, limit or largest)
        self.pan((0, 0))

    def frame(self, canvas: Canvas, area: Rect, window: Rect) -> None:
        """Show only a window of the board, given in cells, as large as it fits."""
        room = area.inflate(-2 * canvas.px(MARGIN), -2 * canvas.px(MARGIN))
        fitting = max(min(room.w // window.w, room.h // window.h), 1)
        size = self.size = min(fitting, canvas.px(_LARGEST_CELL))
        self.area = Rect(0, 0, window.w * size, window.h * size).move_to(center=room.center)
        self.can_zoom, self._window = False, window
        self.look_at(self._middle)

    def centre_on(self, x: int) -> None:
        """Centre a board with room to spare on a pixel column, or as near to it as it can go."""
        if not self.can_zoom and self.size < self.area.width // self.grid.width:
            self.board = self.board.move_to(centerx=x).clamp(self.area)

    @property
    def view(self) -> Rect:
        return self.board.clip(self.area)

    def visible(self) -> tuple[range, range]:
        """The columns and the rows in sight."""
        seen = self.view.move(-Vector2(self.board.topleft))
        return (
            range(seen.left // self.size, -(-seen.right // self.size)),
            range(seen.top // self.size, -(-seen.bottom // self.size)),
        )

    def in_sight(self) -> Cells:
        columns, rows = self.visible()
        return set_of(columns) * set_of([y * self.grid.width for y in rows])

    def rect(self, cell: Cell) -> Rect:
        (x, y), board, size = self.grid.place(cell), self.board, self.size
        return Rect(board.x + x * size, board.y + y * size, size, size)

    def point(self, pixel: Pixel) -> Point:
        if not self.view.collidepoint(pixel):
            return OUTSIDE
        board = self.board
        return (pixel[0] - board.x) * FINE // self.size, (pixel[1] - board.y) * FINE // self.size

    def cell(self, pixel: Pixel) -> Cell | None:
        return cell_at(self.grid, self.point(pixel))

    def pixel(self, point: Point) -> Vector2:
        return self.board.topleft + Vector2(point) * self.size / FINE

    def zoom(self, steps: float, around: Pixel | None = None) -> None:
        if self.can_zoom:
            offset = Vector2(around or self.area.center) - self.area.center
            before = self.size
            self._zoom = (self._zoom or before) * _ZOOM_STEP**steps
            self._zoom = min(max(self._zoom, self._sizes[0]), self._sizes[-1])
            self.size = self._allowed(self._zoom)
            self.look_at(self._middle + offset / before - offset / self.size)

    def pan(self, pixels: tuple[float, float]) -> None:
        self.look_at(self._middle + Vector2(pixels) / self.size)

    def look_at(self, middle: Vector2) -> None:
        for axis, first in enumerate(self._window.topleft):
            cells = self._window.size[axis]
            half = min(self.area.size[axis] / self.size, cells) / 2
            self._middle[axis] = min(max(middle[axis], first + half), first + cells - half)
        corner = self.area.center - self._middle * self.size
        size = (self.grid.width * self.size, self.grid.height * self.size)
        self.board = Rect((round(corner.x), round(corner.y)), size)

    def cell_nearest(self, x: int, y: int) -> Cell:
        """Of those that can be looked at."""
        place = Rect(x, y, 1, 1).clamp(self._window)
        return place.y * self.grid.width + place.x

    def reveal(self, cell: Cell) -> None:
        """Pan just enough to show a cell with its surroundings."""
        wanted = self.rect(cell).inflate(4 * self.size, 4 * self.size)
        placed = wanted.clamp(self.area)
        self.pan((wanted.x - placed.x, wanted.y - placed.y))

    def _allowed(self, size: float) -> int:
        return min(max(round(size), self._sizes[0]), self._sizes[-1])
