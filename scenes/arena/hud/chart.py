"""A seat's mass over time, for the results."""

import pygame
from pygame import Rect

from engine.language import clock
from engine.shell.canvas import SMALL, Canvas
from engine.shell.theme import mix
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.standings import ticks_alive
from games.arena.world import World


def draw_chart(world: World, seat: int, title: str, canvas: Canvas, area: Rect) -> None:
    """Mass over time, with the peak of its axis and its length written at the ends."""
    theme, accent = canvas.theme, canvas.theme.palette("arena")["accent"]
    masses = [
        world.tuning.start_mass,
        *world.charts[seat].masses,
        int(world.tally.mass[seat]) // UNIT,
    ]
    top, line = max(*masses, int(world.players.peak[seat]) // UNIT), canvas.font(SMALL).height
    gutter = canvas.text_width(f"{top:,}", SMALL) + canvas.px(6)
    plot = Rect(area.x + gutter, area.y + 2, area.w - gutter - 2, area.h - line - 3)
    points = [
        (plot.x + plot.w * step / (len(masses) - 1), plot.bottom - plot.h * mass / top)
        for step, mass in enumerate(masses)
    ]
    under = [*points, plot.bottomright, plot.bottomleft]
    pygame.draw.polygon(canvas.surface, mix(theme.panel, accent, 0.25), under)
    pygame.draw.aalines(canvas.surface, accent, False, points)
    pygame.draw.lines(canvas.surface, theme.line, False, [plot.topleft, *under[:-3:-1]])
    canvas.text(f"{top:,}", Rect(area.x, area.y, gutter, line), SMALL, theme.muted)
    foot = Rect(plot.x, area.bottom - line, plot.w, line)
    ticks = world.tick if world.options.mode in ("timed", "teams") else ticks_alive(world, seat)
    canvas.text(title, foot.inflate(-canvas.px(76), 0), SMALL, theme.muted, "center", elide=True)
    canvas.text(clock(0), foot, SMALL, theme.muted)
    canvas.text(clock(1000 * ticks // TICK_RATE), foot, SMALL, theme.muted, "right")
