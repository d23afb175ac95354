"""The minimap. It shows friends and no rival bots, since they cannot see across the map either."""

import math

import pygame
from pygame import Rect

from engine.shell.canvas import Canvas
from games.arena.measures import radius
from games.arena.zone import zone
from scenes.arena.camera import Lens
from scenes.arena.hud.panes import Kept
from scenes.arena.render import ground, shapes, signals
from scenes.arena.viewpoint import Viewpoint

_SIDE, _RIM = 112, 5


class Minimap:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint = viewpoint
        self._map = Kept()

    def draw(self, canvas: Canvas, room: Rect, ranking: Rect, bar: Rect) -> Rect:
        """At the bottom right of the room, or at the left if the ranking reaches that far down.

        It rises over a bar of buttons that is in its way.
        """
        terrain, rim = self._viewpoint.world.terrain, 2 * canvas.px(_RIM)
        stretch = math.sqrt(terrain.map.aspect)
        box = Rect(0, 0, canvas.px(_SIDE * stretch), canvas.px(_SIDE / stretch))
        frame = box.inflate(rim, rim).move_to(bottomright=room.bottomright)
        for left in (frame.left, room.left):
            frame.bottomleft = left, room.bottom
            if frame.colliderect(bar.inflate(rim, 0)):
                frame.bottom = bar.top - rim
            if not frame.colliderect(ranking):
                break
        lens = Lens.on_all_of(terrain, box.move_to(center=frame.center))
        safe = zone(self._viewpoint.world)

        def draw_map(own: Canvas) -> Rect:
            own.box(own.area, own.theme.palette("arena")["void"])
            own.outline(own.area, own.theme.raised)
            inside = lens.area.move(-frame.x, -frame.y)
            with own.clipped(inside):
                ground.draw_map(own, lens._replace(area=inside), terrain, safe)
            return own.area

        # Only a closing zone changes it, and then a pixel at a time.
        look = safe and round(safe.radius * lens.scale)
        self._map.draw(canvas, look, frame.size, draw_map, topleft=frame.topleft)
        with canvas.clipped(lens.area):
            self._draw_view(canvas, lens)
            self._draw_friends(canvas, lens)
            signals.draw_on_map(canvas, self._viewpoint, lens)
        return frame

    def _draw_view(self, canvas: Canvas, lens: Lens) -> None:
        view = self._viewpoint.lens
        size = complex(*view.area.size) * lens.scale / view.scale
        outline = Rect(shapes.xy(lens.pixel(view.centre) - size / 2), shapes.xy(size))
        pygame.draw.rect(canvas.surface, canvas.theme.line, outline, 1)

    def _draw_friends(self, canvas: Canvas, lens: Lens) -> None:
        """Each in their colour. A person has a ring, and the viewer is plain and on top."""
        viewpoint, theme, surface = self._viewpoint, canvas.theme, canvas.surface
        tally, looks, seat = viewpoint.world.tally, viewpoint.looks, viewpoint.side
        colours, people = theme.palette("arena"), viewpoint.people
        for friend in (*sorted(viewpoint.friends_of(seat) - {seat}), seat):
            if tally.alive[friend]:
                size = max(float(radius(tally.mass[friend])) * lens.scale, canvas.px(2.5))
                spot = shapes.xy(lens.pixel(complex(tally.centre[friend])))
                if friend != seat and friend in people:
                    size += canvas.px(0.5)
                    pygame.draw.aacircle(surface, theme.text, spot, size + canvas.px(1))
                colour = theme.text if friend == seat else colours[looks[friend].colour]
                pygame.draw.aacircle(surface, colour, spot, size)
