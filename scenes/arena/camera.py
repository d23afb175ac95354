"""Which part of the world is shown, and where on the screen it lands."""

import math
from operator import mul
from typing import NamedTuple

import numpy as np
from pygame import Rect

from games.arena.drills import RING_RADIUS
from games.arena.geometry import Mask, Points, Reals
from games.arena.measures import radius
from games.arena.terrain import Terrain
from games.arena.view import ASPECT, extent, sight
from games.arena.world import World

_CLOSEST, USUAL_ZOOM, _WIDEST = 55, 77, 100  # percent of the sight that bots have
_NEWCOMER_RADIUS = 21
_GIANT_CLOSENESS = 0.5
_PAN_SECONDS, _ZOOM_SECONDS = 0.07, 0.45
_DRILL_HEIGHT = 0.62  # the part of the screen between the clock and the hint
_MARGIN = 30  # world units, between a ball that is followed and the edge of the screen


class Lens(NamedTuple):
    area: Rect
    centre: complex
    scale: float
    """Pixels to a world unit."""

    @staticmethod
    def on_all_of(terrain: Terrain, area: Rect) -> "Lens":
        scale = min(area.width / terrain.half_width, area.height / terrain.half_height) / 2
        return Lens(area, 0j, scale * 0.96)

    def spread_over(self, area: Rect) -> "Lens":
        """The same picture, continued over a larger area."""
        shift = complex(*area.center) - complex(*self.area.center)
        return Lens(area, self.centre + shift / self.scale, self.scale)

    def pixels(self, places: Points) -> Points:
        return (places - self.centre) * self.scale + complex(*self.area.center)

    def pixel(self, place: complex) -> complex:
        return (place - self.centre) * self.scale + complex(*self.area.center)

    def sees(self, place: complex, radius: float) -> bool:
        """As `shows`, for one circle. For a few dozen, this is the quicker."""
        offset, scale = place - self.centre, 2 * self.scale
        across, down = abs(offset.real) - radius, abs(offset.imag) - radius
        return across * scale <= self.area.width and down * scale <= self.area.height

    def shows(self, places: Points, radii: Reals | float) -> Mask:
        """Whether any part of each circle may be on the screen, even if its centre is not."""
        offset = places - self.centre
        across = abs(offset.real) - radii <= self.area.width / 2 / self.scale
        shown: Mask = across & (abs(offset.imag) - radii <= self.area.height / 2 / self.scale)
        return shown


def ball_places(world: World, blend: float) -> Points:
    return world.balls.before + (world.balls.place - world.balls.before) * blend


def drill_layout(world: World, blend: float) -> tuple[Points, Reals]:
    """The places and radii of all that a drill's picture must hold."""
    places, radii = ball_places(world, blend), radius(world.balls.mass)
    if (drill := world.options.drill) and drill.goal == "reach":
        return np.append(places, complex(*drill.ring)), np.append(radii, RING_RADIUS)
    return places, radii


def _middle(places: Points) -> complex:
    x, y = places.real, places.imag
    return complex(x.min() + x.max(), y.min() + y.max()) / 2


def eased(seconds: float, time_constant: float) -> float:
    """The part of the way to a target that is covered in this time, at any frame rate."""
    return 1 - math.exp(-seconds / time_constant)


class Camera:
    def __init__(self) -> None:
        self.zoom_level: float = USUAL_ZOOM
        self._centre = 0j
        self._height: float = 600  # half of what a 16:9 window shows; others show the same area
        self._seconds = math.inf
        self._sight: tuple[object, float] = (None, 0)

    def advance(self, seconds: float) -> None:
        self._seconds += seconds

    def cut(self) -> None:
        """Go straight to the next target."""
        self._seconds = math.inf

    def zoom(self, steps: float) -> None:
        self.zoom_level = min(max(self.zoom_level - 5 * steps, _CLOSEST), _WIDEST)

    def follow(self, world: World, seat: int, area: Rect, blend: float) -> Lens:
        """Ease towards a seat's balls and hold all of them. If it has none, stay."""
        seconds, self._seconds = self._seconds, 0
        pixels = math.sqrt(area.width * area.height / ASPECT) / 2
        balls, rows = world.balls, world.rows_of(seat)
        if masses := balls.mass[rows].tolist():
            places, radii = (
                ball_places(world, blend)[rows].tolist(),
                radius(balls.mass[rows]).tolist(),
            )
            centre, height = sum(map(mul, places, masses)) / sum(masses), float(area.height)
            newcomers = max(radii) / _NEWCOMER_RADIUS
            if world.options.drill:
                everything, sizes = drill_layout(world, blend)
                centre, height = _middle(everything), height * _DRILL_HEIGHT
                places, radii = everything.tolist(), sizes.tolist()
            self._centre += (centre - self._centre) * eased(seconds, _PAN_SECONDS)
            if self._sight[0] != (made_for := (seat, world.tick, masses)):
                self._sight = made_for, float(sight(world, extent(world))[seat])
            # The view widens more slowly than the sight does, so that a giant fills the screen.
            grown = max(math.log(newcomers), 0)
            wanted = self._sight[1] * (self.zoom_level / 100) ** (1 + _GIANT_CLOSENESS * grown)
            self._height += (wanted - self._height) * eased(seconds, _ZOOM_SECONDS)
            for place, size in zip(places, radii, strict=True):
                offset, reach = place - self._centre, size + _MARGIN
                across, down = abs(offset.real) + reach, abs(offset.imag) + reach
                self._height = max(self._height, 2 * pixels * max(across / area.w, down / height))
        return Lens(area, self._centre, pixels / self._height)
