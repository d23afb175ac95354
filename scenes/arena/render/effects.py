"""Short-lived things that only decorate: food drawn into its eater, and shock rings."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pygame

from engine.shell.canvas import Canvas
from games.arena.events import Burst, Grazed, VirusFired
from games.arena.measures import PARTICLE_RADIUS, spore_radius
from games.arena.options import COLOURS, Tuning
from games.protocol import Event
from scenes.arena.camera import Lens
from scenes.arena.render import shapes
from scenes.arena.render.ground import particle_colours

_SECONDS = 0.2
_MOST = 150


@dataclass(slots=True)
class _Effect:
    place: complex
    radius: float
    colour: str
    eater: int | None = None
    """The id of the ball that it is drawn into. Without one, it is a ring."""
    progress: float = 0


class Effects:
    def __init__(self) -> None:
        self._effects: list[_Effect] = []

    def __bool__(self) -> bool:
        return bool(self._effects)

    def add(self, event: Event, lens: Lens, tuning: Tuning) -> None:
        match event:
            case Grazed(places, ball_ids, _, are_spores):
                shown = np.flatnonzero(lens.shows(places, 0))
                size = spore_radius(tuning) if are_spores else PARTICLE_RADIUS
                for row, colour in zip(shown, particle_colours(places[shown]), strict=True):
                    name = "silver" if are_spores else COLOURS[colour]
                    effect = _Effect(complex(places[row]), size, name, int(ball_ids[row]))
                    self._effects.append(effect)
            case Burst(_, place) | VirusFired(_, place):
                self._effects.append(_Effect(place, 150, "virus"))
        del self._effects[:-_MOST]

    def advance(self, seconds: float) -> None:
        for effect in self._effects:
            effect.progress += seconds / _SECONDS
        self._effects = [effect for effect in self._effects if effect.progress < 1]

    def draw(
        self, canvas: Canvas, lens: Lens, balls: Mapping[int, tuple[complex, float, int]]
    ) -> None:
        colours = canvas.theme.palette("arena")
        for effect in self._effects:
            pixel, size = lens.pixel(effect.place), effect.radius * lens.scale
            colour, done = colours[effect.colour], 1 - (1 - effect.progress) ** 2
            if effect.eater is None:
                width = round(canvas.px(5) * (1 - effect.progress)) + 1
                shapes.arc(canvas.surface, pixel, size * (0.3 + 0.7 * done), colour, width)
            elif effect.eater in balls:
                pixel += (balls[effect.eater][0] - pixel) * 0.8 * done
                size *= 1 - effect.progress**2
                pygame.draw.aacircle(canvas.surface, colour, shapes.xy(pixel), max(size, 1))
