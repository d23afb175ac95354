"""The campaign's stars: how many a player holds, and how they are drawn."""

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.context import Context

MOST = 3


def stars_held(context: Context, levels: int) -> list[int]:
    """For each level of the campaign."""
    merits = context.store.results.best_merits("snake", "campaign/")
    return [merits.get(f"campaign/{number + 1}", 0) for number in range(levels)]


def draw_stars(canvas: Canvas, area: Rect, earned: int, size: float) -> None:
    for star in range(MOST):
        centre = (area.centerx + (star - 1) * canvas.px(size * 1.05), area.centery)
        if star < earned:
            canvas.icon("star-filled", centre, size, canvas.theme.palette("snake")["bonus"])
        else:
            canvas.icon("star", centre, size, canvas.theme.line)
