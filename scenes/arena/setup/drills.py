"""The list of drills, each with a picture of how it starts and the stars earned."""

from functools import partial

import numpy as np
from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.widgets import (
    Column,
    Icon,
    Label,
    Row,
    Screen,
    Space,
    Still,
    Tile,
    Widget,
    page,
    rows_of,
)
from games.arena import rules
from games.arena.drills import DRILLS, PUPIL
from games.arena.world import World
from scenes.arena.camera import Lens, drill_layout
from scenes.arena.looks import Look
from scenes.arena.progress import drill_options, drill_stars, new_drill
from scenes.arena.render import ground
from scenes.arena.render.balls import draw_body
from scenes.arena.render.viruses import Viruses
from scenes.arena.setup.look import own_look

_ACROSS = 4


class DrillsScreen(Screen):
    game = "arena"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stars = {name: drill_stars(context, name) for name in DRILLS}
        colour = own_look(context).colour
        self._pictures = {
            name: Still(partial(_draw_start, rules.start(drill_options(name), 0), colour))
            for name in DRILLS
        }

    def build(self) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        rows = [Row(*map(self._tile, row)).sized(grow=1) for row in rows_of(_ACROSS, DRILLS)]
        total = Label(f"{sum(self._stars.values())} / {3 * len(DRILLS)}", CAPTION)
        return page(
            self,
            t("arena.drills.title"),
            *rows,
            Label(t("arena.drills.about"), SMALL, theme.muted, "center", wrap=True),
            beside=Row(Icon("star-filled", 18, theme.gold), total, gap=6),
        )

    def _tile(self, name: str) -> Widget:
        caption = Label(self.context.t(f"arena.level.{name}"), CAPTION, align="center")
        stars = star_row(self.context, self._stars[name], 18)
        content = Column(self._pictures[name], caption, stars, gap=4, pad=8)
        tile = Tile(content, lambda: self.go(Home(new_drill(name))))
        return tile.sized(grow=1).focus_first(name == min(DRILLS, key=self._stars.__getitem__))


def star_row(context: Context, stars: int, size: float) -> Widget:
    theme = context.canvas.theme
    icons = [
        Icon("star-filled", size, theme.gold) if star < stars else Icon("star", size, theme.muted)
        for star in range(3)
    ]
    return Row(Space(), *icons, Space(), gap=size / 6)


def _draw_start(world: World, own_colour: str, canvas: Canvas, area: Rect) -> None:
    places, radii = drill_layout(world, 1)
    corners = np.concatenate([places - radii * (1 + 1j), places + radii * (1 + 1j)])
    x, y = corners.real, corners.imag
    low, high = complex(x.min(), y.min()), complex(x.max(), y.max())
    scale = 0.84 * min(area.width / (high - low).real, area.height / (high - low).imag)
    lens, other_colour = Lens(area, (low + high) / 2, scale), "orange"
    if own_colour == other_colour:
        other_colour = "blue"
    canvas.box(area, canvas.theme.palette("arena")["floor"], 8)
    with canvas.clipped(area):
        ground.draw_ring(canvas, lens, world)
        for place, size, owner in zip(places, radii, world.balls.owner, strict=False):
            look = Look("", "", own_colour if owner == PUPIL else other_colour, "")
            draw_body(canvas, lens.pixel(place), size * scale, look)
        Viruses().draw(canvas, lens, world, 1, is_soft=False)
