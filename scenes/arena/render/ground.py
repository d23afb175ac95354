"""Draws what lies under the balls: the map, the zone, particles and spores."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect, Surface

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour
from games.arena.drills import RING_RADIUS
from games.arena.geometry import Integers, Points, Reals
from games.arena.measures import FLIGHT_RATE, PARTICLE_RADIUS, spore_radius
from games.arena.options import COLOURS
from games.arena.terrain import Terrain
from games.arena.world import Spores, Viruses, World
from games.arena.zone import Zone
from scenes.arena.camera import Lens
from scenes.arena.looks import Look
from scenes.arena.render import shapes

_GRID = 64
_FINEST_GRID = 16  # pixels
_STRIPE_GAP = 96
_STRIP = 16  # pixels of height
_MOST_PARTICLES = 4000


def draw_map(canvas: Canvas, lens: Lens, terrain: Terrain, zone: Zone | None = None) -> None:
    surface, colours, area = canvas.surface, canvas.theme.palette("arena"), lens.area
    line = max(round(5 * lens.scale), 1)
    middle, height = lens.pixel(0), terrain.half_height * lens.scale
    corner = complex(terrain.half_width * lens.scale, height)
    inside = Rect(shapes.xy(middle - corner), shapes.xy(2 * corner))
    ground = area.clip(inside.inflate(8, 8))  # the void will cover the rest
    with canvas.clipped(ground):
        _draw_floor(surface, lens, colours["floor"], colours["grid"])
    for centre, radius in _circles(lens, *terrain.scaled(terrain.map.feeding_grounds)):
        pygame.draw.circle(surface, colours["rich"], shapes.xy(centre), radius)
    if zone:
        centre, radius = lens.pixel(zone.centre), zone.radius * lens.scale
        shapes.fill_outside(surface, ground, centre, radius, colours["zone"])
        shapes.arc(surface, centre, radius, colours["zone_edge"], line)

    if terrain.is_round:
        shapes.fill_outside(surface, area, middle, height, colours["void"])
        _hatch_outside(surface, lens, height, colours["stripe"])
        shapes.arc(surface, middle, height, colours["edge"], line)
    else:
        _hatch_around(surface, lens, inside, colours["void"], colours["stripe"])
        wall = area.clip(inside.inflate(2 * line, 2 * line))
        images.fill_around(surface, wall, inside, colours["edge"])
    for centre, radius in _circles(lens, terrain.rocks, terrain.rock_radii):
        pygame.draw.circle(surface, colours["rock"], shapes.xy(centre), radius)
        shapes.arc(surface, centre, radius, colours["edge"], line)


def particle_colours(places: Points) -> Integers:
    """Indexes of `COLOURS`. They follow from the place, so that the rules need not keep them."""
    return (places.real * 7 + places.imag * 13).astype(np.int64) % (len(COLOURS) - 1)


def draw_particles(canvas: Canvas, lens: Lens, places: Points) -> None:
    places = places[lens.shows(places, PARTICLE_RADIUS)]
    if len(places) > _MOST_PARTICLES:  # they are specks by then, and a sample looks the same
        places = places[places.real % (len(places) // _MOST_PARTICLES + 1) == 0]
    colours, radius = canvas.theme.palette("arena"), max(PARTICLE_RADIUS * lens.scale, 1)
    # Sizes go in quarters of a pixel, and each colour takes its step at a different zoom.
    discs = [
        images.disc(int(4 * radius + turn / len(COLOURS)) / 4, colours[name])
        for turn, name in enumerate(COLOURS)
    ]
    kinds = particle_colours(places)
    corners = lens.pixels(places) - np.array([disc.width * (0.5 + 0.5j) for disc in discs])[kinds]
    pictures = map(discs.__getitem__, kinds.tolist())
    spots = zip(corners.real.astype(int).tolist(), corners.imag.astype(int).tolist(), strict=True)
    canvas.surface.fblits(zip(pictures, spots, strict=True))


def draw_spores(
    canvas: Canvas, lens: Lens, world: World, looks: Sequence[Look], blend: float
) -> None:
    if not len(world.spores):
        return
    colours, radius = canvas.theme.palette("arena"), spore_radius(world.tuning)
    places = flying(world.spores, blend)
    shown = lens.shows(places, radius)
    pixels, owners = lens.pixels(places[shown]).tolist(), world.spores.owner[shown].tolist()
    for pixel, owner in zip(pixels, owners, strict=True):
        colour = colours[looks[owner].colour]
        rim = shapes.rim_colour(colour, colours["outline"])
        shapes.rimmed(canvas.surface, pixel, radius * lens.scale, colour, rim)


def draw_ring(canvas: Canvas, lens: Lens, world: World) -> None:
    """The place that a drill is to be taken to."""
    if (drill := world.options.drill) and drill.goal == "reach":
        pixel, colour = lens.pixel(complex(*drill.ring)), canvas.theme.palette("arena")["prey"]
        size = RING_RADIUS * lens.scale
        shapes.arc(canvas.surface, pixel, size, colour, max(round(7 * lens.scale), 2))
        shapes.stamp(canvas.surface, images.icon("flag", max(round(size), 4), colour), pixel)


def flying(things: Spores | Viruses, blend: float) -> Points:
    return things.place - things.flight * (FLIGHT_RATE / (1 - FLIGHT_RATE) * (1 - blend))


def _circles(lens: Lens, centres: Points, radii: Reals) -> list[tuple[complex, float]]:
    circles = zip(centres.tolist(), radii.tolist(), strict=True)
    return [(lens.pixel(at), size * lens.scale) for at, size in circles if lens.sees(at, size)]


def _draw_floor(surface: Surface, lens: Lens, colour: Colour, grid: Colour) -> None:
    step, area, origin = _GRID * lens.scale, lens.area, lens.pixel(0)
    if step < _FINEST_GRID:
        surface.fill(colour, area)
        return
    strip = _strip(surface, area.width, colour)
    for x in _every(step, origin.real - area.left, area.width):
        strip.fill(grid, (x, 0, 1, _STRIP))
    surface.fblits([(strip, (area.left, y)) for y in range(area.top, area.bottom, _STRIP)])
    line = _strip(surface, area.width, grid, 1)
    rows = _every(step, origin.imag - area.top, area.height)
    surface.fblits([(line, (area.left, area.top + y)) for y in rows])


def _hatch_around(surface: Surface, lens: Lens, hole: Rect, colour: Colour, ink: Colour) -> None:
    """What is out of a rectangle's bounds. Along each stripe, x + y is constant."""
    area, origin = lens.area, lens.pixel(0)
    if hole.contains(area) or _GRID * lens.scale < _FINEST_GRID:
        images.fill_around(surface, area, hole, colour)
        return
    strip, width = _strip(surface, area.w + area.h, colour), max(round(5 * lens.scale), 2)
    start = origin.real + origin.imag - area.left - area.top
    for x in _every(_STRIPE_GAP * lens.scale, start, strip.width + _STRIP):
        pygame.draw.line(strip, ink, (x + width, -width), (x - 2 * _STRIP, 2 * _STRIP), width)
    for left, top, wide, tall in filter(None, images.around(area, hole)):
        along, bottom = left - area.left - area.top, top + tall
        rows = range(top, bottom, _STRIP)
        bands = [(strip, (left, y), (along + y, 0, wide, min(_STRIP, bottom - y))) for y in rows]
        surface.blits(bands, False)


def _hatch_outside(surface: Surface, lens: Lens, radius: float, ink: Colour) -> None:
    """The same stripes, round a circle about the world's middle."""
    if _GRID * lens.scale < _FINEST_GRID:
        return
    area, (x, y) = lens.area, shapes.xy(lens.pixel(0))
    first, width = area.left + area.top, max(round(5 * lens.scale), 2)
    for step in _every(_STRIPE_GAP * lens.scale, x + y - first, area.width + area.height):
        total = first + step
        middle = (total + x - y) / 2
        half_chord = math.sqrt(max(radius**2 / 2 - (total - x - y) ** 2 / 4, 0))
        left, right = max(area.left, total - area.bottom), min(area.right, total - area.top)
        enters, leaves = min(middle - half_chord, right), max(middle + half_chord, left)
        for tail, head in ((left, enters), (leaves, right)):
            if tail < head:
                pygame.draw.line(surface, ink, (tail, total - tail), (head, total - head), width)


def _strip(like: Surface, width: int, colour: Colour, height: int = _STRIP) -> Surface:
    """Copying one down the screen is quicker than drawing lines down it.

    With an odd width SDL copies through the processor's cache, so the pixels are at hand for all
    that goes on top.
    """
    strip = Surface((width | 1, height), 0, like).subsurface((0, 0, width, height))
    strip.fill(colour)
    return strip


def _every(step: float, through: float, end: int) -> list[int]:
    """The pixels from 0 to an end that are whole steps from a given one."""
    first = through % step
    return [int(first + step * count) for count in range(math.ceil((end - first) / step))]
