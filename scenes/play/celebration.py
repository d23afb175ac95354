"""A moment of celebration: a jingle, and paper thrown over the game."""

import math

import pygame
from pygame import Rect, Vector2

from engine.shell import sounds
from engine.shell.canvas import STRONG, Canvas
from engine.shell.context import Context
from engine.store.players import COLOURS
from engine.ticker import SECOND
from games.rng import Rng
from scenes.stage import Feat

_SECONDS = 3.0
_KINDS = {
    "best": (sounds.BEST, 70),
    "first": (sounds.FIRST, 110),
    "promotion": (sounds.PROMOTION, 110),
    "ladder": (sounds.LADDER, 200),
}
"""Each one's jingle, and how many pieces of paper it gets."""


class Celebration:
    def __init__(self, context: Context, feat: Feat) -> None:
        self._context, self.feat, self._age = context, feat, 0.0
        jingle, self._pieces = _KINDS[feat]
        context.audio.play(jingle)

    def goes_on(self, elapsed: int) -> bool:
        self._age += elapsed / SECOND
        return self._age < _SECONDS

    def draw(self, canvas: Canvas, field: Rect, caption: str) -> None:
        """`caption` is for a window that has no room for the results card."""
        if not self._context.settings.reduced_motion:
            with canvas.clipped(field):
                self._throw_paper(canvas, field)
        if caption:
            theme = canvas.theme
            canvas.badge(
                caption,
                STRONG,
                theme.gold,
                fill=theme.panel,
                pad=(14, 6),
                max_width=field.width,
                wrap=True,
                center=field.center,
            )

    def _throw_paper(self, canvas: Canvas, field: Rect) -> None:
        age, rng = self._age, Rng(1)
        colours = [canvas.theme.palette("players")[name] for name in COLOURS]
        size = canvas.px(7) * min(1, 2 * (_SECONDS - age))
        for piece in range(self._pieces):
            side = 1 if piece % 2 else -1
            throw = Vector2(0, -0.4 - 0.9 * rng.fraction()).rotate(side * (5 + 50 * rng.fraction()))
            flown = throw * (1 - math.exp(-3 * age)) + (0, 0.1 * age * age)
            corner = field.bottomleft if side > 0 else field.bottomright
            centre = flown.elementwise() * Vector2(field.size) + corner
            long = Vector2(size, 0).rotate(360 * rng.fraction() + 400 * age * side)
            short = long.rotate(90) * 0.6 * math.sin(piece + 9 * age)
            points = [centre + long + short, centre + long - short]
            points += [centre - long - short, centre - long + short]
            pygame.draw.polygon(canvas.surface, colours[piece % len(colours)], points)
