"""Smooth shapes at complex pixel positions, and the pictures that are made once for each size."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import pygame
from pygame import Rect, Surface

from engine.shell import images
from engine.shell.theme import Colour, mix
from games.arena.geometry import Points

_SKIN_SOURCE = 256
_LARGEST_SKIN = 420
_FLAG_PART = (0.62, 0.48)  # of an emoji's square: inside the outline, and squeezed only a little
_SPIKES = 18
_RIM_SHADE = 0.32
_LEAST_DIFFERENCE = 95  # between two colours, as points in RGB
_LARGEST_KEPT_DISC, _SMALLEST_SKINNED = 88, 5

Skin: TypeAlias = tuple[str, float]
"""An emoji, and its width in radii of the ball."""


def xy(pixel: complex) -> tuple[float, float]:
    return pixel.real, pixel.imag


def pairs(pixels: Points) -> list[list[float]]:
    found: list[list[float]] = pixels.view(np.float64).reshape(-1, 2).tolist()
    return found


@lru_cache(1024)
def stepped(size: float, ratio: float = 1.07) -> int:
    """The next size down on a ladder, so that something that grows is seldom drawn afresh."""
    return max(int(ratio ** math.floor(math.log(max(size, 1), ratio))), 1)


def stamp(surface: Surface, image: Surface, centre: complex) -> None:
    surface.blit(image, (int(centre.real) - image.width // 2, int(centre.imag) - image.height // 2))


def in_runs(image: Surface) -> Surface:
    """SDL then copies its solid runs and skips its clear ones, in half the time of blending all."""
    image.set_alpha(255, pygame.RLEACCEL)
    return image


def rim_colour(colour: Colour, ink: Colour) -> Colour:
    return mix(colour, ink, _RIM_SHADE)


@lru_cache(64)
def threat_rim(colour: Colour, usual: Colour, warning: Colour, other: Colour) -> Colour:
    """The warning colour, unless it would be lost on this ball or pass for its usual rim."""
    is_lost = min(math.dist(warning, colour), math.dist(warning, usual)) < _LEAST_DIFFERENCE
    return other if is_lost else warning


def rim_width(radius: float) -> float:
    return 0.5 + 0.55 * math.sqrt(radius)


def blob(surface: Surface, outline: Points, colour: Colour) -> None:
    """A filled shape with a smooth edge."""
    points = pairs(outline)
    # A polygon cuts its corners down to whole pixels, and a smooth line does not.
    pygame.draw.polygon(surface, colour, pairs(outline + (0.5 + 0.5j)))
    pygame.draw.aalines(surface, colour, True, points)


def rimmed(
    surface: Surface,
    centre: complex,
    radius: float,
    colour: Colour,
    rim: Colour,
    skin: Skin | None = None,
) -> None:
    """A bright disc inside a rim."""
    if radius <= _LARGEST_KEPT_DISC:
        stamp(surface, _small_rimmed(max(round(radius), 2), colour, rim, skin), centre)
    else:
        _draw_rimmed(surface, centre, round(radius), colour, rim, skin)


@lru_cache(384)
def _small_rimmed(radius: int, colour: Colour, rim: Colour, skin: Skin | None) -> Surface:
    disc = Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    disc.fill((*rim, 0))
    _draw_rimmed(disc, (radius + 1) * (1 + 1j), radius, colour, rim, skin)
    return in_runs(disc)


def _draw_rimmed(
    surface: Surface, centre: complex, radius: int, colour: Colour, rim: Colour, skin: Skin | None
) -> None:
    pygame.draw.aacircle(surface, rim, xy(centre), radius)
    pygame.draw.aacircle(surface, colour, xy(centre), radius - int(rim_width(radius)))
    draw_skin(surface, centre, radius, skin)


def arc(
    surface: Surface, centre: complex, radius: float, colour: Colour, width: int, part: float = 1
) -> None:
    """Part of a ring, clockwise from the top. It may be far larger than the screen."""
    if part == 1 and radius < 150:
        pygame.draw.aacircle(surface, colour, xy(centre), radius + width / 2, width)
        return
    count = int(part * (12 + 3.5 * math.sqrt(radius))) + 2
    points = centre - 1j * radius * np.exp(2j * np.pi * np.linspace(0, part, count))
    clip, ends = surface.get_clip().inflate(2 * width, 2 * width), pairs(points)
    for start, end in pairwise(ends):
        if clip.clipline(start, end):
            pygame.draw.aaline(surface, colour, start, end, width)


def fill_outside(
    surface: Surface, area: Rect, centre: complex, radius: float, colour: Colour
) -> None:
    """Paint all of an area but a circle. A thick `draw.circle` visits pixels off the screen."""
    corners = [area.topleft, area.topright, area.bottomright, area.bottomleft, area.topleft]
    if all(abs(complex(*corner) - centre) < radius for corner in corners):
        return
    box = Rect(xy(centre - (radius + 2) * (1 + 1j)), (2 * radius + 5,) * 2).clip(area)
    images.fill_around(surface, area, box, colour)  # several times as fast as a polygon
    down, before = np.linspace(0, math.pi, 100), surface.get_clip()
    surface.set_clip(before.clip(box))
    # Points are pulled in to spare rows and edges, but not so near that what shows would bend.
    near = box.inflate(radius / 15 + 4, radius / 15 + 4)
    y = (centre.imag - radius * np.cos(down)).clip(near.top, near.bottom)
    for side, edge in ((-1, near.left), (1, near.right)) if box else ():
        x = (centre.real + side * radius * np.sin(down)).clip(near.left, near.right)
        half = x + 1j * y
        half = half[np.diff(half, prepend=np.inf) != 0]
        frame = [(x[0], near.bottom), (edge, near.bottom), (edge, near.top), (x[0], near.top)]
        pygame.draw.polygon(surface, colour, [*pairs(half), *frame])
    surface.set_clip(before)


@lru_cache(96)
def virus(radius: int, colour: Colour, ink: Colour) -> Surface:
    """A little see-through, so that whoever hides under it can be made out."""
    size = 3 * (radius + 2 + radius // 6)
    large = Surface((2 * size, 2 * size), pygame.SRCALPHA)
    large.fill((*mix(colour, ink, 0.35), 0))
    turns = np.arange(2 * _SPIKES)
    star = np.exp(1j * np.pi * turns / _SPIKES) * np.where(turns % 2, 0.9, 1.14) * 3 * radius
    pygame.draw.polygon(large, mix(colour, ink, 0.35), pairs(star + size * (1 + 1j)))
    pygame.draw.polygon(large, colour, pairs(star * 0.87 + size * (1 + 1j)))
    pygame.draw.circle(large, (*mix(colour, ink, 0.2), 170), (size, size), 1.9 * radius)
    return pygame.transform.smoothscale_by(large, 1 / 3)


@lru_cache(96)
def skin_source(emoji: str) -> Surface | None:
    """An emoji in a clear square, or a flag cut to a disc."""
    if not "\U0001f1e6" <= emoji[0] <= "\U0001f1ff":
        return images.emoji(emoji, _SKIN_SOURCE)
    if (flag := images.emoji(emoji, _SKIN_SOURCE)) is None:
        return None
    middle = Rect((0, 0), [_SKIN_SOURCE * part for part in _FLAG_PART])
    middle.center = flag.get_rect().center
    disc = pygame.transform.smoothscale(flag.subsurface(middle), flag.size)
    disc.blit(images.disc(_SKIN_SOURCE // 2, (255, 255, 255)), special_flags=pygame.BLEND_RGBA_MULT)
    return disc


def draw_skin(surface: Surface, centre: complex, radius: float, skin: Skin | None) -> None:
    if skin and radius > _SMALLEST_SKINNED:
        emoji, width = skin
        if picture := _sized_skin(emoji, stepped(min(round(width * radius), _LARGEST_SKIN))):
            stamp(surface, picture, centre)


@lru_cache(96)
def _sized_skin(emoji: str, diameter: int) -> Surface | None:
    source = skin_source(emoji)
    return source and in_runs(pygame.transform.smoothscale(source, (diameter, diameter)))
