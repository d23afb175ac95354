"""The pictures beside the rules, drawn with the game's own shapes."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from engine.shell import images
from engine.shell.canvas import Canvas
from scenes.arena.render import shapes
from scenes.cabinet import Sketch


class _Thing(NamedTuple):
    """In hundredths of the picture's height, from its middle."""

    place: complex
    radius: float
    colour: str
    icon: str = ""


def _particles(*places: complex) -> list[_Thing]:
    colours = ("lime", "yellow", "pink", "cyan")
    return [_Thing(place, 4, colour) for place, colour in zip(places, colours, strict=False)]


_SCENES = (
    [
        *_particles(-50 - 32j, 48 - 28j, 52 + 30j),
        _Thing(22 + 8j, 17, "cyan"),
        _Thing(-14, 34, "violet"),
    ],
    [
        *(_Thing(-26 + 16j, 28, "red"), _Thing(-26 - 28j, 13, "threat", "threat")),
        *(_Thing(36 + 28j, 13, "cyan"), _Thing(36 + 0j, 10, "prey", "prey")),
    ],
    [
        _Thing(-36 + 12j, 22, "violet"),
        _Thing(50 - 20j, 10, "orange"),
        _Thing(18 - 8j, 22, "violet"),
    ],
    [_Thing(26 + 0j, 30, "virus"), _Thing(-44 + 0j, 17, "violet"), _Thing(-16 + 0j, 6, "violet")],
    [_Thing(-32 + 0j, 29, "violet"), _Thing(20 + 9j, 20, "violet"), _Thing(53 + 19j, 10, "violet")],
)


def sketches() -> list[Sketch]:
    return [partial(_draw, things) for things in _SCENES]


def _draw(things: list[_Thing], canvas: Canvas, area: Rect) -> None:
    colours, scale = canvas.theme.palette("arena"), area.height / 100
    canvas.box(area, colours["floor"])
    for place, radius, colour, icon in things:
        pixel, size = complex(*area.center) + place * scale, round(radius * scale)
        if icon:
            picture = images.icon(f"arena/{icon}", 2 * size, colours[colour])
            shapes.stamp(canvas.surface, picture, pixel)
        elif colour == "virus":
            picture = shapes.virus(size, colours[colour], colours["outline"])
            shapes.stamp(canvas.surface, picture, pixel)
        else:
            rim = shapes.rim_colour(colours[colour], colours["outline"])
            shapes.rimmed(canvas.surface, pixel, size, colours[colour], rim)
