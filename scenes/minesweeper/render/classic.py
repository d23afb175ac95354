"""The classic skin's bevels, segment counters and face."""

from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour

CELL = 16
"""The skin is laid out in sixteenths of a cell."""
_DIGIT = (13, 23)
_SEGMENTS = {
    "a": ((2.6, 2), (10.2, 2), (8.4, 3.8), (4.4, 3.8)),
    "b": ((10.8, 2.6), (10.8, 10.2), (10, 11), (9, 10), (9, 4.4)),
    "c": ((10.8, 20.2), (10.8, 12.6), (10, 11.8), (9, 12.8), (9, 18.4)),
    "d": ((2.6, 20.8), (10.2, 20.8), (8.4, 19), (4.4, 19)),
    "e": ((2, 20.2), (2, 12.6), (2.8, 11.8), (3.8, 12.8), (3.8, 18.4)),
    "f": ((2, 2.6), (2, 10.2), (2.8, 11), (3.8, 10), (3.8, 4.4)),
    "g": ((3.4, 11.4), (4.3, 10.5), (8.5, 10.5), (9.4, 11.4), (8.5, 12.3), (4.3, 12.3)),
}
_LIT = {
    **{"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg"},
    **{"6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g"},
}
_SUPERSAMPLE = 4


def bevel(canvas: Canvas, rect: Rect, width: int, *, is_raised: bool = False) -> None:
    """The edge just inside a rectangle, lit from the top left."""
    colours = _colours(canvas)
    light, dark = colours["classic_highlight"], colours["classic_shadow"]
    first, second = (light, dark) if is_raised else (dark, light)

    def draw(surface: Surface) -> None:
        for inset in range(width):
            edge = rect.inflate(-2 * inset, -2 * inset)
            sides = (
                (first, (edge.topleft, (edge.w - 1, 1))),
                (first, (edge.topleft, (1, edge.h - 1))),
                (second, (edge.x + 1, edge.bottom - 1, edge.w - 1, 1)),
                (second, (edge.right - 1, edge.y + 1, 1, edge.h - 1)),
            )
            for colour, side in sides:
                surface.fill(colour, Rect(side).clip(canvas.area))

    canvas.paint(rect, draw, (*rect, width, first, second))


def plate(canvas: Canvas, rect: Rect, hole: Rect | None = None) -> None:
    """Plain grey."""
    area, grey = rect.clip(canvas.area), _colours(canvas)["classic_covered"]
    gap = hole or Rect()
    canvas.paint(area, lambda surface: images.fill_around(surface, area, gap, grey), (*gap, grey))


def counter(canvas: Canvas, area: Rect, value: int) -> None:
    """Three digits, or as many as the value needs, in the middle of an area."""
    signs, colours, edge = f"{value:03}", _colours(canvas), max(area.height // 25, 1)
    room = area.inflate(-2 * edge, -2 * edge)
    size = (min(round(room.h * _DIGIT[0] / _DIGIT[1]), room.w // len(signs)), room.h)
    window = Rect(0, 0, size[0] * len(signs), room.h).move_to(center=room.center)
    bevel(canvas, window.inflate(2 * edge, 2 * edge), edge)
    look = (colours["classic_lamp"], colours["classic_unlit"], colours["classic_ink"])
    for index, sign in enumerate(signs):
        canvas.blit(_digit(sign, size, *look), (window.x + index * size[0], window.y))


def face(canvas: Canvas, area: Rect, mood: str, *, is_held: bool = False) -> None:
    colours, side = _colours(canvas), min(area.size)
    button, line = Rect(0, 0, side, side).move_to(center=area.center), max(side // 26, 1)
    canvas.rounded(button, colours["classic_shadow"])
    plate(canvas, top := button.inflate(-2 * line, -2 * line))
    if not is_held:
        bevel(canvas, top, 2 * line, is_raised=True)
    middle, radius = top.move(line * is_held, line * is_held).center, round(side * 0.34)
    for image in (
        images.disc(radius, colours["classic_ink"]),
        images.disc(radius - line, colours["classic_smiley"]),
        images.icon(f"minesweeper/face-{mood}", 2 * radius, colours["classic_ink"]),
    ):
        canvas.stamp(image, middle)


def _colours(canvas: Canvas) -> Mapping[str, Colour]:
    return canvas.theme.palette("minesweeper")


@lru_cache(64)
def _digit(sign: str, size: tuple[int, int], lit: Colour, unlit: Colour, ground: Colour) -> Surface:
    large = Surface((size[0] * _SUPERSAMPLE, size[1] * _SUPERSAMPLE))
    large.fill(ground)
    across, down = large.width / _DIGIT[0], large.height / _DIGIT[1]
    for name, corners in _SEGMENTS.items():
        outline = [(x * across, y * down) for x, y in corners]
        pygame.draw.polygon(large, lit if name in _LIT[sign] else unlit, outline)
    return pygame.transform.smoothscale(large, size)
