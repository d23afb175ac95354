"""The arrow on the player's ball. It answers the controls at once, where the rules wait a tick."""

import pygame

from engine.shell.canvas import Canvas
from scenes.arena.render import shapes

_FLARE_SECONDS = 0.15
_CORNERS = (1, -0.5 + 0.9j, -0.15, -0.5 - 0.9j)


class Aim:
    def __init__(self) -> None:
        self._flare = 0.0

    def flare(self) -> None:
        """A split or a throw has been asked for."""
        self._flare = _FLARE_SECONDS

    def advance(self, seconds: float) -> None:
        self._flare = max(self._flare - seconds, 0)

    def draw(self, canvas: Canvas, ball: complex, size: float, heading: complex) -> None:
        """Outside the rim and the shield's ring. `heading` has a length of 1."""
        length = canvas.px(6) * (1 + 0.7 * (self._flare > 0))
        middle = ball + heading * (size + canvas.px(9) + length / 2)
        points = [shapes.xy(middle + corner * length * heading) for corner in _CORNERS]
        colour = canvas.theme.text if self._flare else canvas.theme.muted
        pygame.draw.polygon(canvas.surface, colour, points)
        pygame.draw.aalines(canvas.surface, colour, True, points)
