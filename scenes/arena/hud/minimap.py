"""The minimap. It shows a player's own side only, because bots cannot see across the map either."""

import copy
import math

import numpy as np
import pygame
from pygame import Rect, Surface

from engine.shell.canvas import Canvas
from games.arena.measures import radius
from games.arena.zone import zone
from scenes.arena.camera import Lens
from scenes.arena.render import ground, shapes, signals
from scenes.arena.viewpoint import Viewpoint

_SIDE, _RIM = 112, 5


class Minimap:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint = viewpoint
        self._map = Surface((0, 0))
        self._made_for: object = None

    def draw(self, canvas: Canvas, room: Rect, ranking: Rect) -> Rect:
        """At the bottom right of the room, or at the left if the ranking reaches that far down."""
        terrain, rim = self._viewpoint.world.terrain, 2 * canvas.px(_RIM)
        stretch = math.sqrt(terrain.map.aspect)
        box = Rect(0, 0, canvas.px(_SIDE * stretch), canvas.px(_SIDE / stretch))
        frame = box.inflate(rim, rim).move_to(bottomright=room.bottomright)
        if frame.colliderect(ranking):
            frame.left = room.left
        lens = Lens.on_all_of(terrain, box.move_to(center=frame.center))
        self._make_map(canvas, frame, lens)
        canvas.surface.blit(self._map, frame)
        with canvas.clipped(lens.area):
            self._draw_view(canvas, lens)
            self._draw_side(canvas, lens)
            signals.draw_on_map(canvas, self._viewpoint, lens)
        return frame

    def _make_map(self, canvas: Canvas, frame: Rect, lens: Lens) -> None:
        """Only a closing zone changes it, and then a pixel at a time."""
        world = self._viewpoint.world
        safe = zone(world)
        made_for = (canvas, safe and round(safe.radius * lens.scale))
        if made_for == self._made_for:
            return
        self._made_for, canvas = made_for, copy.copy(canvas)
        canvas.surface = self._map = Surface(frame.size, pygame.SRCALPHA)
        canvas.box(self._map.get_rect(), canvas.theme.palette("arena")["void"])
        canvas.outline(self._map.get_rect(), canvas.theme.raised)
        inside = lens.area.move(-frame.x, -frame.y)
        with canvas.clipped(inside):
            ground.draw_map(canvas, lens._replace(area=inside), world.terrain, safe)

    def _draw_view(self, canvas: Canvas, lens: Lens) -> None:
        view = self._viewpoint.lens
        size = complex(*view.area.size) * lens.scale / view.scale
        outline = Rect(shapes.xy(lens.pixel(view.centre) - size / 2), shapes.xy(size))
        pygame.draw.rect(canvas.surface, canvas.theme.line, outline, 1)

    def _draw_side(self, canvas: Canvas, lens: Lens) -> None:
        world, looks, seat = self._viewpoint.world, self._viewpoint.looks, self._viewpoint.side
        colours = canvas.theme.palette("arena")
        side = np.flatnonzero(world.tally.alive & (world.team == world.team[seat])).tolist()
        for member in sorted(side, key=lambda each: each == seat):
            size = max(float(radius(world.tally.mass[member])) * lens.scale, canvas.px(2.5))
            colour = canvas.theme.text if member == seat else colours[looks[member].colour]
            pixel = lens.pixel(world.tally.centre[member])
            pygame.draw.aacircle(canvas.surface, colour, shapes.xy(pixel), size)
