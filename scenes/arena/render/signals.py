"""A team's signals: over their callers, at the edge for one who is out of sight, and on the map."""

from collections.abc import Iterator

import pygame
from pygame import Rect

from engine.shell.canvas import CAPTION, Canvas
from engine.shell.theme import Colour
from games.arena.measures import radius
from games.arena.options import TICK_RATE
from games.arena.signals import Call, Signal
from scenes.arena.camera import Lens, ball_places
from scenes.arena.render import labels, shapes
from scenes.arena.viewpoint import Viewpoint

_INKS = {Call.FEED: "prey", Call.COME: "mate", Call.RUN: "threat"}
_CLEAR_OF_PANELS = (30, 150)


def icon_of(call: Call) -> str:
    return f"arena/{call.name.lower()}"


def draw_in_world(canvas: Canvas, viewpoint: Viewpoint, blend: float) -> None:
    world, lens, t = viewpoint.world, viewpoint.lens, viewpoint.context.t
    room = lens.area.inflate(*(-2 * canvas.px(margin) for margin in _CLEAR_OF_PANELS))
    for signal, ink in _standing(canvas, viewpoint):
        rows = world.rows_of(signal.seat)
        row = rows[world.balls.mass[rows].argmax()]
        pixel = lens.pixel(ball_places(world, blend)[row])
        size = float(radius(world.balls.mass[row])) * lens.scale
        text = t(f"arena.action.{signal.call.name.lower()}")
        if lens.area.collidepoint(shapes.xy(pixel)):
            above = lens.area
            if labels.is_named_at_foot(canvas, size, viewpoint.looks[signal.seat]):
                above = above.move_to(height=round(pixel.imag + size) - above.top - 1)
            with canvas.clipped(above):
                _ring(canvas, viewpoint, signal, pixel, size + canvas.px(4), ink)
            spot, within = pixel - 1j * (size + canvas.px(46)), lens.area
        else:
            text = t("arena.hud.signal", name=viewpoint.looks[signal.seat].name, call=text)
            spot, within = _pointer(canvas, room, pixel, ink), room
        icon = canvas.px(24)
        box = Rect(0, 0, canvas.text_width(text, CAPTION) + icon + canvas.px(18), canvas.px(28))
        box = box.move_to(center=shapes.xy(spot)).clamp(within)
        canvas.box(box, canvas.theme.palette("arena")["pane"], 14)
        canvas.outline(box, ink, 14, 2)
        canvas.icon(icon_of(signal.call), (box.x + canvas.px(17), box.centery), 16, ink)
        canvas.text(
            text, box.move_to(x=box.x + icon + canvas.px(6), w=box.w - icon), CAPTION, elide=True
        )


def draw_on_map(canvas: Canvas, viewpoint: Viewpoint, lens: Lens) -> None:
    for signal, ink in _standing(canvas, viewpoint):
        pixel = lens.pixel(viewpoint.world.tally.centre[signal.seat])
        _ring(canvas, viewpoint, signal, pixel, canvas.px(4), ink)
        canvas.icon(
            icon_of(signal.call), (round(pixel.real), round(pixel.imag) - canvas.px(11)), 13, ink
        )


def _standing(canvas: Canvas, viewpoint: Viewpoint) -> Iterator[tuple[Signal, Colour]]:
    world, colours = viewpoint.world, canvas.theme.palette("arena")
    if world.signals and not world.is_over:
        for signal in world.signals_of(int(world.team[viewpoint.side])):
            yield signal, colours[_INKS[signal.call]]


def _ring(
    canvas: Canvas, viewpoint: Viewpoint, signal: Signal, pixel: complex, size: float, ink: Colour
) -> None:
    """It spreads once a second."""
    if not viewpoint.context.settings.reduced_motion:
        size += canvas.px(10) * ((viewpoint.world.tick - signal.tick) / TICK_RATE % 1)
    pygame.draw.aacircle(canvas.surface, ink, shapes.xy(pixel), size, canvas.px(2))


def _pointer(canvas: Canvas, room: Rect, towards: complex, ink: Colour) -> complex:
    """An arrow just outside the room, on the way to a pixel. Returns where it leaves the room."""
    centre = complex(*room.center)
    way = towards - centre
    edge = centre + way / max(2 * abs(way.real) / room.w, 2 * abs(way.imag) / max(room.h, 1))
    step = canvas.px(8) * way / abs(way)
    corners = [edge + step * part for part in (2.6, 1 + 1j, 1 - 1j)]
    pygame.draw.polygon(canvas.surface, ink, [shapes.xy(corner) for corner in corners])
    return edge
