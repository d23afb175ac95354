"""Smooth little pictures: each is drawn large and scaled down."""

import math
from collections.abc import Iterable

import pygame
from pygame import Surface, Vector2

from engine.shell.theme import Colour
from scenes.snake.camera import Point

_SPAN = 1.6
"""A sprite's side, in cells."""


class Pen:
    """Takes lengths in cells, from the middle of the sprite."""

    def __init__(self, cell: int, edge: Colour, degrees: float = 0) -> None:
        self._side = 2 * math.ceil(cell * _SPAN / 2)
        fineness = 4 if cell < 40 else 2
        self._unit, self._degrees = cell * fineness, degrees
        self._surface = Surface((self._side * fineness,) * 2, pygame.SRCALPHA)
        self._surface.fill((*edge, 0))  # what the edges blend with

    def circle(self, colour: Colour, centre: Point, radius: float) -> None:
        pygame.draw.circle(self._surface, colour, self._at(centre), radius * self._unit)

    def polygon(self, colour: Colour, points: Iterable[Point]) -> None:
        pygame.draw.polygon(self._surface, colour, [self._at(point) for point in points])

    def oval(self, colour: Colour, centre: Point, radii: Point, degrees: float = 0) -> None:
        rim = (on_circle(turn * 10, 1).elementwise() * Vector2(radii) for turn in range(36))
        self.polygon(colour, (pair(point.rotate(degrees) + centre) for point in rim))

    def stroke(self, colour: Colour, start: Point, end: Point, width: float) -> None:
        aside = (Vector2(end) - start).rotate(90).normalize() * width / 2
        self.polygon(colour, map(pair, (start + aside, end + aside, end - aside, start - aside)))
        self.circle(colour, start, width / 2)
        self.circle(colour, end, width / 2)

    def block(self, colour: Colour, centre: Point, size: Point, radius: float) -> None:
        """A rounded rectangle, which stays upright."""
        box = pygame.FRect((0, 0), Vector2(size) * self._unit).move_to(center=self._at(centre))
        pygame.draw.rect(self._surface, colour, box, border_radius=round(radius * self._unit))

    def arc(self, colour: Colour, centre: Point, radii: Point, start: float, end: float) -> None:
        """The part of a ring between two radii, clockwise from the top in degrees."""
        turns = [start + (end - start) * part / 48 for part in range(49)]
        rims = [(turn, radii[1]) for turn in turns] + [(turn, radii[0]) for turn in turns[::-1]]
        self.polygon(colour, (pair(on_circle(*point) + centre) for point in rims))

    def star(self, colour: Colour, points: int, outer: float, inner: float) -> None:
        corners = range(2 * points)
        self.polygon(
            colour,
            (pair(on_circle(180 * at / points, inner if at % 2 else outer)) for at in corners),
        )

    def finish(self) -> Surface:
        return pygame.transform.smoothscale(self._surface, (self._side, self._side))

    def _at(self, point: Point) -> Vector2:
        return Vector2(point).rotate(self._degrees) * self._unit + self._surface.get_rect().center


def on_circle(degrees: float, radius: float) -> Vector2:
    """Clockwise from the top."""
    return Vector2(0, -radius).rotate(degrees)


def pair(vector: Vector2) -> Point:
    return vector.x, vector.y
