"""Where the board goes. Room is kept for the results from the start, so the board never moves."""

from pygame import Rect

from engine.shell.context import Context
from engine.widgets import Column, Row, Space, Widget
from games.minesweeper.grid import Grid
from scenes.minesweeper import preferences
from scenes.minesweeper.camera import Camera
from scenes.stage import RESULTS_WIDTH

PAD, GAP = 10, 8
BAR_HEIGHT, ROW_HEIGHT, STRIP_HEIGHT = 46, 50, 56


class Layout:
    """A narrow board has the results card beside it, and a wide one a row of results below."""

    def __init__(self, context: Context, grid: Grid) -> None:
        self._context, self._grid = context, grid

    @property
    def has_row(self) -> bool:
        canvas, limit = self._context.canvas, preferences.cell_size(self._context)
        width = canvas.area.width - canvas.px(2 * PAD)
        height = canvas.area.height - canvas.px(2 * PAD + 2 * GAP + BAR_HEIGHT + STRIP_HEIGHT)
        narrower = Rect(0, 0, width - canvas.px(RESULTS_WIDTH + GAP), height)
        lower = Rect(0, 0, width, height - canvas.px(ROW_HEIGHT + GAP))
        beside, above = Camera(self._grid), Camera(self._grid)
        beside.fit(canvas, narrower, limit=limit)
        above.fit(canvas, lower, limit=limit)
        return beside.can_zoom or beside.size < above.size

    def with_row(self, bar: Widget, field: Widget, row: Widget | None, strip: Widget) -> Widget:
        return Column(
            bar.sized(height=BAR_HEIGHT),
            field,
            (row or Space()).sized(height=ROW_HEIGHT),
            strip.sized(height=STRIP_HEIGHT),
            gap=GAP,
            pad=PAD,
        )

    def with_side(
        self, bar: Widget, field: Widget, side: Widget | None, strip: Widget, results: Widget | None
    ) -> Widget:
        """The results take the place of the side, and the end of the strip under it."""
        bar, strip = bar.sized(height=BAR_HEIGHT), strip.sized(height=STRIP_HEIGHT)
        if results is None:
            body = Row(field, (side or Space()).sized(RESULTS_WIDTH), gap=GAP).sized(grow=1)
            return Column(bar, body, strip, gap=GAP, pad=PAD)
        body = Row(Column(field, strip, gap=GAP).sized(grow=1), results, gap=GAP).sized(grow=1)
        return Column(bar, body, gap=GAP, pad=PAD)
