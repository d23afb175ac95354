"""A map at its size in one game. The origin is its middle."""

import copy
import math
from collections.abc import Sequence

import numpy as np

from games.arena.geometry import Points, Reals, capped, length, unit
from games.arena.maps import Circle, Patch
from games.arena.options import Options, shares
from games.rng import Rng


class Terrain:
    def __init__(self, options: Options) -> None:
        self.map = options.map
        area = shares(options.players) * options.tuning.share_area
        self.half_height = math.sqrt(area / self.map.area)
        self.half_width = self.half_height * self.map.aspect
        self.is_round = self.map.shape == "circle"
        self.rocks, self.rock_radii = self.scaled(self.map.rocks)
        self.viruses = round(
            self.map.viruses * options.tuning.virus_density * shares(options.players)
        )

    def copy(self) -> "Terrain":
        """For a view: whatever is done to its arrays must not move the real rocks."""
        other = copy.copy(self)
        other.rocks, other.rock_radii = self.rocks.copy(), self.rock_radii.copy()
        return other

    @property
    def outer_radius(self) -> float:
        """Of the smallest circle round the whole world."""
        width, height = self.half_width, self.half_height
        return height if self.is_round else math.sqrt(width * width + height * height)

    def scaled(self, circles: Sequence[Circle]) -> tuple[Points, Reals]:
        """The centres and radii of some of the map's circles, in world units."""
        centres = np.array([complex(circle.x, circle.y) for circle in circles], np.complex128)
        radii = np.array([circle.radius for circle in circles], np.float64)
        return centres * self.half_height, radii * self.half_height

    def clearance(self, points: Points) -> Reals:
        """How far each point is from the nearest edge or rock. Beyond them it is negative."""
        room: Reals
        if self.is_round:
            room = self.half_height - length(points)
        else:
            room = np.minimum(
                self.half_width - abs(points.real), self.half_height - abs(points.imag)
            )
        if len(self.rocks):
            to_rocks = length(points[..., None] - self.rocks) - self.rock_radii
            room = np.minimum(room, to_rocks.min(axis=-1))
        return room

    def confine(self, points: Points) -> Points:
        """The nearest open points, so that whatever meets an edge or a rock slides along it.

        Only centres are confined. If whole balls were, a corner would shelter small ones for ever.
        """
        if self.is_round:
            points = capped(points, self.half_height)
        else:
            points = points.copy()
            points.real = np.minimum(np.maximum(points.real, -self.half_width), self.half_width)
            points.imag = np.minimum(np.maximum(points.imag, -self.half_height), self.half_height)
        if len(self.rocks):
            offset = points[:, None] - self.rocks
            stuck, rock = np.nonzero(length(offset) < self.rock_radii)
            if len(stuck):
                outward = unit(offset[stuck, rock], otherwise=1 + 0j)
                points[stuck] = self.rocks[rock] + outward * self.rock_radii[rock]
        return points

    def scatter(self, rng: Rng, count: int, patches: Sequence[Patch] = ()) -> Points:
        """Random open points with whole coordinates. Each patch gets its share of them."""
        points = np.empty(0, np.complex128)
        # A patch may lie under a rock, so one that fails is tried again anywhere.
        while missing := count - len(points):
            tried = np.array([self._draw(rng, patches) for _ in range(missing)], complex)
            points = np.concatenate([points, tried[self.clearance(tried) > 0]])
            patches = ()
        return points

    def _draw(self, rng: Rng, patches: Sequence[Patch]) -> complex:
        luck = rng.fraction() if patches else 1
        for patch in patches:
            luck -= patch.share
            if luck < 0:
                x, y = _in_unit_shape(rng, True)
                x, y = patch.x + x * patch.radius, patch.y + y * patch.radius
                break
        else:
            x, y = _in_unit_shape(rng, self.is_round)
            x *= self.map.aspect
        return complex(int(x * self.half_height), int(y * self.half_height))


def _in_unit_shape(rng: Rng, is_round: bool) -> tuple[float, float]:
    """In the circle or the square that reaches 1 from the origin."""
    while True:
        bits = rng.bits()
        x, y = (bits >> 32) / (1 << 31) - 1, (bits & 0xFFFF_FFFF) / (1 << 31) - 1
        if not is_round or x * x + y * y <= 1:
            return x, y
