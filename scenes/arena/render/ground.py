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
        _draw_stripes(surface, lens, terrain, colours["stripe"])
        shapes.arc(surface, middle, height, colours["edge"], line)
    else:
        images.fill_around(surface, area, inside, colours["void"])
        _draw_stripes(surface, lens, terrain, colours["stripe"])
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
    colours, radius = canvas.theme.palette("arena"), max(round(PARTICLE_RADIUS * lens.scale), 1)
    discs = [images.disc(radius, colours[name]) for name in COLOURS]
    corners = lens.pixels(places) - radius * (1 + 1j)
    pictures = map(discs.__getitem__, particle_colours(places).tolist())
    spots = zip(corners.real.tolist(), corners.imag.tolist(), strict=True)
    canvas.surface.fblits(zip(pictures, spots, strict=True))


def draw_spores(
    canvas: Canvas, lens: Lens, world: World, looks: Sequence[Look], blend: float
) -> None:
    colours, radius = canvas.theme.palette("arena"), spore_radius(world.tuning)
    places = flying(world.spores, blend)
    shown = lens.shows(places, radius)
    for pixel, owner in zip(lens.pixels(places[shown]), world.spores.owner[shown], strict=True):
        colour = colours[looks[owner].colour]
        shapes.rimmed(canvas.surface, pixel, radius * lens.scale, colour, colours["outline"])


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
    shown = lens.shows(centres, radii)
    return list(zip(lens.pixels(centres[shown]), radii[shown] * lens.scale, strict=True))


def _draw_floor(surface: Surface, lens: Lens, colour: Colour, grid: Colour) -> None:
    step, area, origin = _GRID * lens.scale, lens.area, lens.pixel(0)
    if step < _FINEST_GRID:
        surface.fill(colour, area)
        return
    # Copying a strip down the screen is quicker than drawing lines down it. With an odd width SDL
    # copies through the processor's cache, so the pixels are at hand for all that goes on top.
    strip = Surface((area.width | 1, 16), 0, surface).subsurface((0, 0, area.width, 16))
    strip.fill(colour)
    for x in np.arange((origin.real - area.left) % step, area.width, step).tolist():
        strip.fill(grid, (x, 0, 1, strip.height))
    surface.fblits([(strip, (area.left, y)) for y in range(area.top, area.bottom, strip.height)])
    for y in np.arange(area.top + (origin.imag - area.top) % step, area.bottom, step).tolist():
        surface.fill(grid, (area.left, y, area.width, 1))


def _draw_stripes(surface: Surface, lens: Lens, terrain: Terrain, colour: Colour) -> None:
    """Hatch what is out of bounds. Along each stripe, x + y is constant."""
    if _GRID * lens.scale < _FINEST_GRID:
        return
    reach = complex(*lens.area.size) / 2 / lens.scale
    first, last = lens.centre - reach, lens.centre + reach
    start = math.floor((first.real + first.imag) / _STRIPE_GAP) * _STRIPE_GAP
    width = max(round(5 * lens.scale), 2)
    for total in range(start, math.ceil(last.real + last.imag), _STRIPE_GAP):
        left, right = max(first.real, total - last.imag), min(last.real, total - first.imag)
        enters, leaves = _crossing(terrain, total)
        for ends in ((left, min(enters, right)), (max(leaves, left), right)):
            if ends[0] < ends[1]:
                tail, head = (shapes.xy(lens.pixel(complex(x, total - x))) for x in ends)
                pygame.draw.line(surface, colour, tail, head, width)


def _crossing(terrain: Terrain, total: float) -> tuple[float, float]:
    """The x at which the line x + y = total enters the world, and the x at which it leaves."""
    width, height = terrain.half_width, terrain.half_height
    if terrain.is_round:
        half_chord = math.sqrt(max(height**2 / 2 - total**2 / 4, 0))
        return total / 2 - half_chord, total / 2 + half_chord
    return max(-width, total - height), min(width, total + height)
