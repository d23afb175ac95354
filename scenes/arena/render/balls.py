"""Draws the balls, with their skins, labels and timers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.theme import Colour
from games.arena.measures import UNIT, merge_ticks, radius, virus_radius
from games.arena.options import TICK_RATE
from games.arena.world import World
from scenes.arena.camera import Lens
from scenes.arena.looks import Look
from scenes.arena.render import labels, shapes, softness
from scenes.arena.render.bodies import Bodies
from scenes.arena.render.softness import Body
from scenes.arena.render.viruses import Viruses

_SMALLEST_SOFT, _SMALLEST_LABELLED = 10, 7  # pixels of radius
_FRINGE = 0.6  # pixels that a rim leaves to a smooth line, which its corners would otherwise cover


class Shown(NamedTuple):
    """What is shown on balls."""

    names: bool = True
    masses: bool = True
    skins: bool = True
    badges: bool = True
    """Without them there are no labels either."""


def draw_body(canvas: Canvas, pixel: complex, size: float, look: Look) -> None:
    colours = canvas.theme.palette("arena")
    shapes.rimmed(canvas.surface, pixel, size, colours[look.colour], colours["outline"])
    _draw_skin(canvas, pixel, size, look)


class BallPainter:
    def __init__(self) -> None:
        self.bodies, self._viruses = Bodies(), Viruses()
        self.drawn: dict[int, tuple[complex, float, int]] = {}
        """Each ball on the screen by its id, bottom first: its pixel, its size and its owner."""
        self._seconds = 0.0
        self._frame: Frame | None = None

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        self.bodies.advance(seconds)
        self._viruses.advance(seconds)

    def draw(self, frame: "Frame", blend: float, *, is_soft: bool) -> None:
        """Lightest first, with the viruses over those that can hide under them."""
        world, lens, self._frame = frame.world, frame.lens, frame
        bodies = self.bodies.in_view(world, lens, blend)
        self.drawn = {
            body.id: (lens.pixel(body.place), body.radius * lens.scale, body.owner)
            for body in bodies
            if body.row is not None
        }
        soft = [body for body in bodies if body.radius * lens.scale >= _SMALLEST_SOFT]
        if soft and is_soft:
            softness.soften(soft, world.terrain, self._seconds)
        frame.largest = {body.owner: body for body in bodies if body.row is not None}
        clusters, hider = _clusters(bodies), virus_radius(world.tuning)
        hiders = sum(cluster[-1].radius <= hider for cluster in clusters)
        for cluster in clusters[:hiders]:
            frame.draw(cluster)
        self._viruses.draw(frame.canvas, lens, world, blend, is_soft=is_soft)
        for cluster in clusters[hiders:]:
            frame.draw(cluster)

    def draw_threats_over(self, panels: Sequence[Rect]) -> None:
        """Draw them again where they lie under a panel, so that none can creep up there."""
        if frame := self._frame:
            for body in [*frame.threats]:
                pixel, size, _ = self.drawn[body.id]
                box = Rect(0, 0, 2.3 * size, 2.3 * size).move_to(center=shapes.xy(pixel))
                for panel in box.collidelistall(panels):
                    with frame.canvas.clipped(panels[panel]):
                        frame.draw([body])


class Frame:
    """Draws the balls of one frame."""

    def __init__(
        self,
        canvas: Canvas,
        lens: Lens,
        world: World,
        looks: Sequence[Look],
        viewer: int | None,
        shown: Shown,
    ) -> None:
        self.canvas, self.lens, self.world = canvas, lens, world
        self._looks, self._viewer, self._shown = looks, viewer, shown
        self._cues, self._shields = labels.Cues(world, viewer), world.shield_ticks().tolist()
        self._radii = radius(world.balls.mass)
        self.largest: dict[int, Body] = {}
        self.threats: list[Body] = []

    def draw(self, cluster: Sequence[Body]) -> None:
        """One ball, or several that are joined by necks and share one rim."""
        canvas, lens, look = self.canvas, self.lens, self._looks[cluster[0].owner]
        colours = canvas.theme.palette("arena")
        fill, ink = colours[look.colour], colours["outline"]
        if cluster[0].outline is None:
            pixel, size = lens.pixel(cluster[0].place), cluster[0].radius * lens.scale
            shapes.rimmed(canvas.surface, pixel, size, fill, ink)
        else:
            self._draw_soft(cluster, _FRINGE, shapes.rim_colour(fill, ink))
            self._draw_soft(cluster, shapes.rim_width(cluster[0].radius * lens.scale), fill)
        if not self._shown.skins:
            look = look._replace(skin="")
        faces = [self._face(body) for body in cluster]
        for pixel, size in faces:
            _draw_skin(canvas, pixel, size, look)
        for body, (pixel, size) in zip(cluster, faces, strict=True):
            if body.row is not None and not body.is_covered:
                self._annotate(body, body.row, pixel, size, look)

    def _draw_soft(self, cluster: Sequence[Body], inset: float, colour: Colour) -> None:
        surface, lens = self.canvas.surface, self.lens
        for body in cluster:
            if body.outline is not None:
                size = body.radius * lens.scale
                outline = lens.pixels(body.outline[:: 1 if size > 60 else 2 if size > 22 else 3])
                shapes.blob(surface, softness.inset(outline, inset), colour)
                if inset == _FRINGE:
                    pygame.draw.aalines(surface, colour, True, shapes.pairs(outline))
            if body.joined_to in cluster and body.joined_to:
                neck = softness.neck(body, body.joined_to, inset / lens.scale)
                if neck is not None:
                    shapes.blob(surface, lens.pixels(neck), colour)

    def _draw_timer(self, body: Body, part: float) -> None:
        """A fine line along the rim, clockwise from the top."""
        rim = body.place + softness.TURNS * body.radius if body.outline is None else body.outline
        line = softness.inset(self.lens.pixels(np.roll(rim, len(rim) // 4)), self.canvas.px(1.5))
        points = shapes.pairs(line[: max(round(part * len(line)), 2)])
        ink = self.canvas.theme.palette("arena")["name"]
        pygame.draw.aalines(self.canvas.surface, ink, False, points)

    def _face(self, body: Body) -> tuple[complex, float]:
        """The disc that its skin and label keep to: a smaller one, if it is squashed."""
        place, size = body.place, body.radius
        if body.is_squashed and body.outline is not None:
            place = complex(body.outline.mean())
            size = min(size, 1.15 * float(np.abs(body.outline - place).min()))
        return self.lens.pixel(place), size * self.lens.scale

    def _annotate(self, body: Body, row: int, pixel: complex, size: float, look: Look) -> None:
        canvas, world, shown = self.canvas, self.world, self._shown
        shield, mass = self._shields[body.owner], world.balls.mass[row]
        if shield:
            part = shield / (world.tuning.shield_seconds * TICK_RATE)
            ink = canvas.theme.palette("arena")["mate"]
            shapes.arc(canvas.surface, pixel, size + canvas.px(5), ink, canvas.px(2), min(part, 1))
        elif body.owner == self._viewer and not body.may_merge and not world.options.drill:
            part = (world.balls.merges_at[row] - world.tick) / merge_ticks(world.tuning, mass)
            self._draw_timer(body, min(part, 1))
        if size < _SMALLEST_LABELLED or not shown.badges:
            return
        look = look if shown.names else look._replace(name="")
        figures = f"{mass // UNIT:,}" if shown.masses else ""
        labels.draw_label(
            canvas, pixel, size, look, figures, insist=self.largest[body.owner] is body
        )
        cues = self._cues.of(body.owner, self._radii[row])
        if "threat" in cues and body not in self.threats:
            self.threats.append(body)
        labels.draw_badges(canvas, pixel, size, ["shield"] if shield else cues)


def _clusters(bodies: Sequence[Body]) -> list[list[Body]]:
    """Bodies that are joined go together, in the place of the largest."""
    joined: defaultdict[Body, list[Body]] = defaultdict(list)
    clusters = []
    for body in bodies:
        cluster = [*joined.pop(body, ()), body]
        if body.joined_to:
            joined[body.joined_to] += cluster
        else:
            clusters.append(cluster)
    return clusters


def _draw_skin(canvas: Canvas, pixel: complex, size: float, look: Look) -> None:
    """In a team it is smaller, so that a wide band of the team's colour shows round it."""
    width = size * (1.2 if look.colour.startswith("team") else 1.62)
    if look.skin and size > 5 and (picture := shapes.skin(look.skin, width)):
        shapes.stamp(canvas.surface, picture, pixel)
