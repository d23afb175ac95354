"""The pictures beside the rules."""

from functools import partial

from engine.shell.context import Context
from scenes.cabinet import Sketch
from scenes.minesweeper.render.scraps import draw_scrap

_SCRAPS = ("01*# 012* 0011", "+F10 +110 ++10", "F%%F F33F 1111", "0000 1110 1F10")


def sketches(context: Context) -> list[Sketch]:
    return [partial(draw_scrap, context, scrap.split()) for scrap in _SCRAPS]
