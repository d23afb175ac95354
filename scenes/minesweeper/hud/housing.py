"""The classic skin's grey case, which holds the counters and the face right above the board."""

from collections.abc import Callable
from math import ceil

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.widgets import Widget
from games.minesweeper.grid import Grid
from scenes.minesweeper.camera import MARGIN, Camera
from scenes.minesweeper.hud.gauges import Gauges
from scenes.minesweeper.render import classic

# In sixteenths of a cell.
_BORDER, _HEADER, _ABOVE, _LEAST_WIDTH = 12, 37, 55, 128
_COUNTER, _FACE = (41, 25), (26, 26)


def housing_size(grid: Grid, cell: int) -> tuple[int, int]:
    """In layout units, as `cell` is."""
    unit = _unit(cell, 1)
    width = max(grid.width * cell, _LEAST_WIDTH * unit) + 2 * ceil(_BORDER * unit)
    return ceil(width), grid.height * cell + ceil(_ABOVE * unit) + ceil(_BORDER * unit)


def _unit(cell: float, scale: float) -> float:
    """The case keeps its proportions, except round the smallest and the largest cells."""
    return min(max(cell / classic.CELL, scale), 2 * scale)


class Housing(Widget):
    grow = 1

    def __init__(
        self,
        field: Widget,
        gauges: Gauges,
        camera: Camera,
        fit: Callable[[], None],
        largest_cell: int | None,
    ) -> None:
        """`fit` puts the camera on the field."""
        super().__init__()
        self.children = [field, *gauges]
        self._field, self._gauges, self._camera, self._fit = field, gauges, camera, fit
        self._largest_cell = largest_cell
        self._unit, self._header = 1.0, Rect()

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect, grid = rect, self._camera.grid
        across = rect.width / (grid.width + 2 * _BORDER / classic.CELL)
        down = rect.height / (grid.height + (_ABOVE + _BORDER) / classic.CELL)
        self._unit = _unit(min(across, down, self._largest_cell or across), canvas.scale)
        border, above, margin = self._px(_BORDER), self._px(_ABOVE), 2 * canvas.px(MARGIN)
        room = Rect(rect.x + border, rect.y + above, rect.w - 2 * border, rect.h - above - border)
        self._field.place(canvas, room.inflate(margin, margin))
        self._follow_board(canvas)

    def draw(self, canvas: Canvas) -> None:
        self._follow_board(canvas)
        header, view, side = self._header, self._camera.view, self._px(_BORDER) - self._px(3)
        top = view.top - self._px(_ABOVE)
        bottom = view.bottom + self._px(_BORDER)
        case = Rect(header.x - side, top, header.w + 2 * side, bottom - top)
        classic.plate(canvas, case, hole=view)
        classic.bevel(canvas, case, self._px(3), is_raised=True)
        classic.bevel(canvas, header, self._px(2))
        super().draw(canvas)

    def _follow_board(self, canvas: Canvas) -> None:
        self._fit()
        px, view = self._px, self._camera.view
        width = max(view.width, px(_LEAST_WIDTH)) + 2 * px(3)
        header = self._header = Rect(0, view.top - px(9 + _HEADER), width, px(_HEADER))
        header.centerx = view.centerx
        inside, counter = header.inflate(-2 * px(7), 0), Rect(0, 0, *map(px, _COUNTER))
        mines, face, timer = self._gauges
        mines.place(canvas, counter.move_to(midleft=inside.midleft))
        face.place(canvas, Rect(0, 0, *map(px, _FACE)).move_to(center=header.center))
        timer.place(canvas, counter.move_to(midright=inside.midright))

    def _px(self, sixteenths: int) -> int:
        return round(sixteenths * self._unit)
