"""Draws the viruses. They pulse, and faster as they swell with spores."""

import math

from engine.shell.canvas import Canvas
from games.arena.measures import virus_radius
from games.arena.world import World
from scenes.arena.camera import Lens, eased
from scenes.arena.render import shapes
from scenes.arena.render.ground import flying

_MOST_SWELLING, _SWELL_SECONDS = 0.35, 0.09
_PULSE = 0.035


class Viruses:
    def __init__(self) -> None:
        self._seconds = self._since_drawn = 0.0
        self._fullness: dict[complex, float] = {}
        """As last drawn, by place: a virus has no id, and one that is being fed lies still."""

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        self._since_drawn += seconds

    def draw(
        self, canvas: Canvas, lens: Lens, world: World, blend: float, *, is_soft: bool
    ) -> None:
        colours, radius = canvas.theme.palette("arena"), virus_radius(world.tuning)
        places = flying(world.viruses, blend)
        shown = lens.shows(places, 1.7 * radius)
        lag = (1 - eased(self._since_drawn, _SWELL_SECONDS)) * is_soft
        earlier, self._fullness, self._since_drawn = self._fullness, {}, 0
        for place, fed in zip(
            places[shown].tolist(), world.viruses.fed[shown].tolist(), strict=True
        ):
            full = fed / world.tuning.virus_feeds
            self._fullness[place] = swollen = full + (earlier.get(place, full) - full) * lag
            beat = math.sin(self._seconds * (3 + 9 * full) + (place.real + place.imag) / 200)
            size = radius * lens.scale * (1 + _MOST_SWELLING * swollen + _PULSE * beat * is_soft)
            picture = shapes.virus(max(round(size), 2), colours["virus"], colours["outline"])
            shapes.stamp(canvas.surface, picture, lens.pixel(place))
