"""Draws the balls, with their skins, labels and timers."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.theme import Colour
from games.arena.measures import UNIT, merge_ticks, virus_radius
from games.arena.options import TICK_RATE
from games.arena.world import World
from scenes.arena.camera import Lens
from scenes.arena.looks import Look
from scenes.arena.render import labels, rims, shapes, softness
from scenes.arena.render.bodies import Bodies
from scenes.arena.render.marks import LARGER_BY, Marks
from scenes.arena.render.softness import Body, Softness
from scenes.arena.render.viruses import Viruses

_SMALLEST_SOFT, _SMALLEST_WEIGHED, _SMALLEST_WOBBLING = 11, 18, 28  # layout units of radius
_SMALLEST_LABELLED = 7  # pixels of radius
_Style: TypeAlias = tuple[Look, Colour, Colour, shapes.Skin | None]
"""An owner's look, fill, rim and skin."""
_DIAL = shapes.pairs(-1j * softness.TURNS[::3])


class Shown(NamedTuple):
    """What is shown on balls."""

    names: bool = True
    masses: bool = True
    skins: bool = True
    badges: bool = True
    """Without them there are no labels either."""


def draw_body(canvas: Canvas, pixel: complex, size: float, look: Look) -> None:
    colours = canvas.theme.palette("arena")
    fill = colours[look.colour]
    edge = shapes.rim_colour(fill, colours["outline"])
    shapes.rimmed(canvas.surface, pixel, size, fill, edge, _skin(look))


class BallPainter:
    def __init__(self) -> None:
        self.bodies, self._viruses = Bodies(), Viruses()
        self._softness, self.marks = Softness(), Marks()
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
        origin, scale = lens.pixel(0), lens.scale
        self.drawn = {
            body.id: (origin + body.place * scale, body.radius * scale, body.owner)
            for body in bodies
            if body.row is not None
        }
        least = frame.canvas.px(_SMALLEST_SOFT) / lens.scale
        soft = [body for body in bodies if body.radius >= least]
        if soft and is_soft:
            wobbles_from = frame.canvas.px(_SMALLEST_WOBBLING) / lens.scale
            frame.rims = rims.trace(
                self._softness.outlines(soft, world, self._seconds, wobbles_from), lens
            )
        if frame.shown.badges:
            self.marks.choose(bodies, world, frame.viewer, frame.shields)
            frame.named, frame.threats = self.marks.named, set(self.marks.threats)
        hider, named = virus_radius(world.tuning), {*frame.named.values()}
        # Of twins, the one that bears the name goes on top, or the other would cover it.
        clusters = sorted(
            _clusters(bodies), key=lambda its: its[-1].radius + LARGER_BY * (its[-1] in named)
        )
        for cluster in clusters:
            if cluster[-1].radius <= hider:
                frame.draw(cluster)
        self._viruses.draw(frame.canvas, lens, world, blend, is_soft=is_soft)
        for cluster in clusters:
            if cluster[-1].radius > hider:
                frame.draw(cluster)
        if frame.shown.badges:
            self.marks.draw(frame.canvas, lens)

    def draw_threats_over(self, panels: Sequence[Rect]) -> None:
        """Outline them where they lie under a panel, so that none can creep up there."""
        if frame := self._frame:
            canvas, ink = frame.canvas, frame.canvas.theme.palette("arena")["threat"]
            for body in self.marks.threats:
                pixel, size, _ = self.drawn[body.id]
                box = Rect(pixel.real - size - 2, pixel.imag - size - 2, *(2 * size + 4,) * 2)
                for panel in box.collidelistall(panels):
                    with canvas.clipped(panels[panel]):
                        shapes.arc(canvas.surface, pixel, size - 1, ink, canvas.px(2))
            self.marks.draw_warnings(canvas, panels)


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
        self._looks, self.viewer, self.shown = looks, viewer, shown
        self.shields, self._masses = world.shield_ticks().tolist(), world.balls.mass.tolist()
        self._surface, self._smallest_weighed = canvas.surface, canvas.px(_SMALLEST_WEIGHED)
        self._smallest_soft = canvas.px(_SMALLEST_SOFT)
        self._timed = None if world.options.drill else viewer
        self._origin, self._scale = lens.pixel(0), lens.scale
        self._colours = canvas.theme.palette("arena")
        self._styles: dict[int, _Style] = {}
        self._feet: list[Rect] = []
        self.rims: dict[Body, rims.Rim] = {}
        self.named: dict[int, Body] = {}
        self.threats: set[Body] = set()

    def draw(self, cluster: Sequence[Body]) -> None:
        """One ball, or several that are joined by necks and share one rim."""
        largest = cluster[-1]
        look, fill, edge, skin = self._styles.get(largest.owner) or self._style(largest.owner)
        if largest in self.threats:
            edge = shapes.threat_rim(fill, edge, self._colours["threat"], self._colours["name"])
        faces = [*map(self._face, cluster)]
        if largest in self.rims:
            self._draw_soft(cluster, fill, edge)
            for pixel, size in faces:
                shapes.draw_skin(self._surface, pixel, size, skin)
        else:
            shapes.rimmed(self._surface, *faces[0], fill, edge, skin)
        for body, (pixel, size) in zip(cluster, faces, strict=True):
            if body.row is not None and not body.is_covered:
                self._annotate(body, body.row, pixel, size, look)

    def _style(self, owner: int) -> _Style:
        look = self._looks[owner] if self.shown.skins else self._looks[owner]._replace(skin="")
        fill = self._colours[look.colour]
        edge = shapes.rim_colour(fill, self._colours["outline"])
        return self._styles.setdefault(owner, (look, fill, edge, _skin(look)))

    def _draw_soft(self, cluster: Sequence[Body], fill: Colour, dark: Colour) -> None:
        surface, own = self._surface, [self.rims[body].tolist() for body in cluster]
        for edge, outside, corners, _, _ in own:
            pygame.draw.polygon(surface, dark, corners)
            pygame.draw.aalines(surface, dark, True, outside)
            pygame.draw.aalines(surface, dark, True, edge)
        self._draw_necks(cluster, rims.FRINGE, dark)
        for _, _, _, inside, corners in own:
            pygame.draw.polygon(surface, fill, corners)
            pygame.draw.aalines(surface, fill, True, inside)
        self._draw_necks(cluster, shapes.rim_width(cluster[0].radius * self.lens.scale), fill)

    def _draw_necks(self, cluster: Sequence[Body], inset: float, colour: Colour) -> None:
        for body in cluster[:-1]:  # the last is the largest
            if body.joined_to:
                neck = softness.neck(body, body.joined_to, inset / self.lens.scale)
                if neck is not None:
                    shapes.blob(self.canvas.surface, self.lens.pixels(neck), colour)

    def _draw_timer(self, body: Body, part: float) -> None:
        """A fine line along the rim, clockwise from the top."""
        if body in self.rims:
            line = self.rims[body][rims.INSIDE].tolist()
            top = 3 * len(line) // 4
            points = [*line[top:], *line[:top]][: max(round(part * len(line)), 2)]
        else:
            pixel, size = self._face(body)
            x, y, size = pixel.real, pixel.imag, size - shapes.rim_width(size)
            dial = _DIAL[: max(round(part * len(_DIAL)), 2)]
            points = [(x + size * across, y + size * down) for across, down in dial]
        pygame.draw.aalines(self._surface, self._colours["name"], False, points)

    @cached_property
    def _waits(self) -> list[float]:
        """The part of its time until it may merge that each ball has left."""
        world = self.world
        left = (world.balls.merges_at - world.tick) / merge_ticks(world.tuning, world.balls.mass)
        waits: list[float] = left.tolist()
        return waits

    @cached_property
    def _mates(self) -> set[int]:
        if self.viewer is None:
            return set()
        teams = self.world.team
        return {*(teams == teams[self.viewer]).nonzero()[0].tolist()} - {self.viewer}

    def _face(self, body: Body) -> tuple[complex, float]:
        place, size = body.face or (body.place, body.radius)
        return self._origin + place * self._scale, size * self._scale

    def _annotate(self, body: Body, row: int, pixel: complex, size: float, look: Look) -> None:
        canvas, world, shown = self.canvas, self.world, self.shown
        shield, mass = self.shields[body.owner], self._masses[row]
        if shield:
            part = shield / (world.tuning.shield_seconds * TICK_RATE)
            ink = self._colours["mate"]
            shapes.arc(canvas.surface, pixel, size + canvas.px(5), ink, canvas.px(2), min(part, 1))
        elif body.owner == self._timed and not body.may_merge and size >= self._smallest_soft:
            self._draw_timer(body, min(self._waits[row], 1))
        if size < _SMALLEST_LABELLED or not shown.badges:
            return
        is_main = self.named[body.owner] is body
        # Whoever feeds a teammate needs to see it grow.
        is_fed = is_main and body.owner in self._mates
        is_named = is_main and shown.names
        least = self._smallest_soft if is_fed else self._smallest_weighed
        is_weighed = shown.masses and size >= least
        if is_named or is_weighed:
            figures = f"{mass // UNIT:,}" if is_weighed else ""
            look = look if is_named else look._replace(name="")
            labels.draw_label(canvas, pixel, size, look, figures, self._feet)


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


def _skin(look: Look) -> shapes.Skin | None:
    """In a team it is smaller, so that a wide band of the team's colour shows round it."""
    return (look.skin, 1.2 if look.colour.startswith("team") else 1.62) if look.skin else None
