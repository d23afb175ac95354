"""The pictures beside the rules: scraps of board, laid from the real tiles."""

from functools import partial

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.context import Context
from scenes.cabinet import Sketch
from scenes.minesweeper.render import tiles

_KINDS = {
    **{str(number): number for number in range(9)},
    **{"#": tiles.COVERED, "*": tiles.MINE, "F": tiles.FLAG},
    **{"+": tiles.ODDS, "%": tiles.ODDS + 50},
}
_SCRAPS = ("01*# 012* 0011", "+F10 +110 ++10", "F%%F F33F 1111", "0000 1110 1F10")


def sketches(context: Context) -> list[Sketch]:
    return [partial(_draw, context, scrap.split()) for scrap in _SCRAPS]


def _draw(context: Context, rows: list[str], canvas: Canvas, area: Rect) -> None:
    side = min(area.width // len(rows[0]), area.height // len(rows))
    kit = tiles.tiles_for(context, side)
    board = Rect(0, 0, side * len(rows[0]), side * len(rows)).move_to(center=area.center)
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            canvas.surface.blit(kit[_KINDS[sign]], board.move(x * side, y * side))
