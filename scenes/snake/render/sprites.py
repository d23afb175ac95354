"""The small pictures on the board. Each is drawn large and scaled down, once for each size."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, TypeAlias

import pygame
from pygame import Surface, Vector2

from engine.shell.theme import Colour, Theme, mix
from games.snake.grid import Direction
from games.snake.state import Kind

Mood: TypeAlias = Literal["calm", "hungry", "tasting", "dazed"]
_Point: TypeAlias = tuple[float, float]
_SPAN = 1.6
"""A sprite's side, in cells."""


class _Pen:
    """Takes lengths in cells, from the middle of the sprite."""

    def __init__(self, cell: int, edge: Colour, degrees: float = 0) -> None:
        self._side = 2 * math.ceil(cell * _SPAN / 2)
        fineness = 4 if cell < 40 else 2
        self._unit, self._degrees = cell * fineness, degrees
        self._surface = Surface((self._side * fineness,) * 2, pygame.SRCALPHA)
        self._surface.fill((*edge, 0))  # what the edges blend with

    def circle(self, colour: Colour, centre: _Point, radius: float) -> None:
        pygame.draw.circle(self._surface, colour, self._at(centre), radius * self._unit)

    def polygon(self, colour: Colour, points: Iterable[_Point]) -> None:
        pygame.draw.polygon(self._surface, colour, [self._at(point) for point in points])

    def oval(self, colour: Colour, centre: _Point, radii: _Point, degrees: float = 0) -> None:
        rim = (_on_circle(turn * 10, 1).elementwise() * Vector2(radii) for turn in range(36))
        self.polygon(colour, (_pair(point.rotate(degrees) + centre) for point in rim))

    def stroke(self, colour: Colour, start: _Point, end: _Point, width: float) -> None:
        aside = (Vector2(end) - start).rotate(90).normalize() * width / 2
        self.polygon(colour, map(_pair, (start + aside, end + aside, end - aside, start - aside)))
        self.circle(colour, start, width / 2)
        self.circle(colour, end, width / 2)

    def star(self, colour: Colour, points: int, outer: float, inner: float) -> None:
        corners = range(2 * points)
        self.polygon(
            colour,
            (_pair(_on_circle(180 * at / points, inner if at % 2 else outer)) for at in corners),
        )

    def finish(self) -> Surface:
        return pygame.transform.smoothscale(self._surface, (self._side, self._side))

    def _at(self, point: _Point) -> Vector2:
        return Vector2(point).rotate(self._degrees) * self._unit + self._surface.get_rect().center


def _on_circle(degrees: float, radius: float) -> Vector2:
    """Clockwise from the top."""
    return Vector2(0, -radius).rotate(degrees)


def _pair(vector: Vector2) -> _Point:
    return vector.x, vector.y


@lru_cache(128)
def food(kind: Kind, cell: int, theme: Theme) -> Surface:
    """An apple, a toadstool or a star: the shape alone tells them apart."""
    colours = theme.palette("snake")
    colour, shine = colours[kind.name.lower()], colours["shine"]
    pen = _Pen(cell, colour)
    if kind == Kind.APPLE:
        for side in (-1, 1):
            pen.oval(colour, (0.11 * side, 0.05), (0.25, 0.31), 12 * side)
        pen.stroke(mix(colour, colours["pupil"], 0.5), (0, -0.2), (-0.03, -0.36), 0.06)
        pen.oval(colours["leaf"], (0.14, -0.33), (0.14, 0.07), -25)
        pen.oval(mix(colour, shine, 0.65), (-0.18, -0.05), (0.05, 0.1), 22)
    elif kind == Kind.POISON:
        pen.stroke(mix(colour, shine, 0.6), (0, 0.05), (0, 0.3), 0.26)
        cap = (_on_circle(turn, 0.46) for turn in range(-90, 91, 10))
        pen.polygon(colour, ((point.x, point.y + 0.04) for point in cap))
        pen.stroke(colour, (-0.4, 0.04), (0.4, 0.04), 0.12)
        for spot, radius in (((-0.24, -0.08), 0.07), ((0, -0.25), 0.085), ((0.23, -0.06), 0.06)):
            pen.circle(shine, spot, radius)
    else:
        pen.star(colour, 5, 0.48, 0.23)
        pen.star(mix(colour, shine, 0.5), 5, 0.22, 0.11)
    return pen.finish()


@lru_cache(128)
def ring(share: float, cell: int, colour: Colour) -> Surface:
    """This share of a ring round a cell, clockwise from the top."""
    pen = _Pen(cell, colour)
    turns = [360 * share * part / 48 for part in range(49)]
    outer = [_pair(_on_circle(turn, 0.62)) for turn in turns]
    inner = [_pair(_on_circle(turn, 0.55)) for turn in reversed(turns)]
    pen.polygon(colour, outer + inner)
    return pen.finish()


@lru_cache(128)
def head(
    cell: int, colour: Colour, facing: Direction, gaze: Direction, mood: Mood, theme: Theme
) -> Surface:
    colours = theme.palette("snake")
    white, black = colours["shine"], colours["pupil"]
    pen = _Pen(cell, colour, degrees=90 * facing)
    if mood == "tasting":
        pen.stroke(colours["apple"], (0, -0.4), (0, -0.66), 0.06)
        for side in (-1, 1):
            pen.stroke(colours["apple"], (0, -0.66), (0.07 * side, -0.76), 0.045)
    pen.oval(colour, (0, 0.02), (0.46, 0.44))
    pen.oval(colour, (0, -0.15), (0.36, 0.35))
    if mood == "hungry":
        pen.oval(mix(colour, black, 0.8), (0, -0.33), (0.2, 0.12))
    for side in (-1, 1):
        x = 0.22 * side
        if mood != "hungry":
            pen.circle(mix(colour, black, 0.55), (0.09 * side, -0.37), 0.028)
        pen.circle(mix(colour, black, 0.25), (x, 0.02), 0.19)
        pen.circle(white, (x, 0.01), 0.165)
        if mood == "dazed":
            for lean in (-0.07, 0.07):
                pen.stroke(black, (x - lean, -0.06), (x + lean, 0.08), 0.05)
        else:
            pupil = _on_circle(90 * (gaze - facing), 0.06) + Vector2(x, 0.01)
            pen.circle(black, _pair(pupil), 0.095)
            pen.circle(white, (pupil.x + 0.03, pupil.y - 0.035), 0.03)
    return pen.finish()


@lru_cache(512)
def marking(seat: int, cell: int, skin: Colour, tint: Colour) -> Surface:
    """Each seat has a pattern down its back, so that colour is not all that tells them apart."""
    colour = mix(skin, tint, 0.36)
    pen = _Pen(cell, colour)
    if seat == 0:
        pen.circle(colour, (0, 0), 0.1)
    elif seat == 1:
        pen.star(colour, 2, 0.22, 0.22)
    elif seat == 2:
        pen.stroke(colour, (-0.14, -0.14), (0.14, 0.14), 0.09)
        pen.stroke(colour, (-0.14, 0.14), (0.14, -0.14), 0.09)
    else:
        for turn in (0, 120, 240):
            pen.circle(colour, _pair(_on_circle(turn, 0.14)), 0.07)
    image = pen.finish()
    trim = -2 * (cell * 11 // 20)
    return image.subsurface(image.get_rect().inflate(trim, trim))


@lru_cache(16)
def gate(cell: int, colour: Colour, across: bool) -> Surface:
    """The mouth of a portal, seen edge on."""
    pen = _Pen(cell, colour, degrees=90 * across)
    pen.oval(colour, (0, 0), (0.56, 0.13))
    return pen.finish()


@lru_cache(8)
def impact(cell: int, theme: Theme) -> Surface:
    colours = theme.palette("snake")
    pen = _Pen(cell, colours["crash"])
    pen.star(colours["crash"], 8, 0.46, 0.24)
    pen.star(colours["shine"], 8, 0.26, 0.13)
    return pen.finish()
