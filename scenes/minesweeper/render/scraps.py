"""Scraps of board for illustrations, laid from the real tiles."""

from collections.abc import Sequence

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.context import Context
from scenes.minesweeper.render import tiles

_KINDS = {
    **{str(number): number for number in range(9)},
    **{"#": tiles.COVERED, "*": tiles.MINE, "F": tiles.FLAG, "?": tiles.QUESTION},
    **{"+": tiles.ODDS, "o": tiles.ODDS + 12, "%": tiles.ODDS + 50, "!": tiles.ODDS + 100},
}


def draw_scrap(context: Context, rows: Sequence[str], canvas: Canvas, area: Rect) -> None:
    """A `.` leaves its place empty."""
    side = max(min(area.width // len(rows[0]), area.height // len(rows)), 1)
    kit = tiles.tiles_for(context, side)
    board = Rect(0, 0, side * len(rows[0]), side * len(rows)).move_to(center=area.center)
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if sign != ".":
                canvas.surface.blit(kit[_KINDS[sign]], board.move(x * side, y * side))
