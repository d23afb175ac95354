"""The compact window: the gauges, the board, and one line of small print."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from engine.shell.canvas import SMALL, Canvas
from engine.shell.context import Context
from engine.widgets import Button, Column, Drawing, Row, Space, Widget
from games.minesweeper.grid import Grid
from scenes.minesweeper import actions, preferences
from scenes.minesweeper.camera import MARGIN
from scenes.minesweeper.hud import gauges
from scenes.minesweeper.hud.housing import housing_size

_USUAL_CELL = 32
_PAD, _LINE_HEIGHT = 6, 28


def cell_size(context: Context) -> int:
    """In layout units. The window follows the cells, so they cannot follow the window."""
    return preferences.cell_size(context) or _USUAL_CELL


def window_size(context: Context, grid: Grid) -> tuple[int, int]:
    cell = cell_size(context)
    if preferences.is_classic(context):
        width, height = housing_size(grid, cell)
    else:
        width = max(grid.width * cell + 2 * MARGIN, gauges.WIDTH) + 2 * _PAD
        height = grid.height * cell + 2 * MARGIN + gauges.HEIGHT + 3 * _PAD
    return width, height + _LINE_HEIGHT


def build(
    context: Context,
    bar: Widget | None,
    board: Widget,
    phrases: Callable[[], Sequence[str]],
    expand: Callable[[], None],
) -> Widget:
    """The classic skin has no `bar`, since its housing holds the gauges."""
    if bar:
        top = Row(Space(), bar, Space(), gap=0).sized(height=gauges.HEIGHT)
        board = Column(top, board, gap=_PAD, pad=_PAD).sized(grow=1)
    tip = context.keys.tip(context.t("minesweeper.status.expand"), actions.COMPACT)
    button = Button("", expand, "minesweeper/expand", kind="quiet", tip=tip)
    button.focusable = False  # so that Enter after a game is the face's
    words = Drawing(partial(_draw_phrases, phrases))
    line = Row(Space().sized(_PAD), words, button.sized(_LINE_HEIGHT), gap=0)
    return Column(board, line.sized(height=_LINE_HEIGHT), gap=0)


def _draw_phrases(phrases: Callable[[], Sequence[str]], canvas: Canvas, area: Rect) -> None:
    """As many as there is room for."""
    first, *others = phrases()
    while others and canvas.text_width(" · ".join([first, *others]), SMALL) > area.width:
        others.pop()
    canvas.text(" · ".join([first, *others]), area, SMALL, canvas.theme.muted, elide=True)
