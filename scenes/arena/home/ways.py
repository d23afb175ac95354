"""The arena's ways to be played."""

from collections.abc import Mapping

import numpy as np
from pygame import Rect

import assets
from engine.shell.canvas import CAPTION, SMALL, Canvas
from engine.shell.scene import Push
from engine.widgets import Column, Drawing, Label, Row, Screen, Still, Tile, Widget
from games.arena import rules
from games.arena.drills import PUPIL
from games.arena.entry import GAME
from games.arena.modes import DRILL_LADDER, at_one_screen
from games.arena.options import Options
from games.arena.world import World
from games.ladders import Step
from games.protocol import Model
from scenes.arena.camera import Lens, drill_layout
from scenes.arena.home.league import LeagueWay
from scenes.arena.home.look import LookScreen, own_look
from scenes.arena.home.maps import MapsWay, map_sketch
from scenes.arena.looks import Look
from scenes.arena.render import ground
from scenes.arena.render.balls import draw_body
from scenes.arena.render.viruses import Viruses
from scenes.arena.text import drill_hint
from scenes.cabinet import AnyCabinet, Sketch, Way
from scenes.home.ladder import LadderWay
from scenes.home.play import PlayWay, TogetherWay


def ways(screen: Screen, cabinet: AnyCabinet) -> list[Way]:
    modes = [mode for mode in GAME.modes if mode.has_boards]
    return [
        _Alone(screen, cabinet, modes),
        LeagueWay(screen, cabinet.id),
        _Drills(screen, cabinet, DRILL_LADDER),
        MapsWay(screen, cabinet.id),
        _ForTwo(screen, cabinet, [*map(at_one_screen, modes)]),
    ]


class _OnAMap(PlayWay):
    def picture(self, options: Model) -> Widget:
        assert isinstance(options, Options)
        return Still(map_sketch(options, with_players=True))

    def own_boards(self) -> Mapping[str, str]:
        return {file: file for file in self.context.library.own_names("arena")}


class _Alone(_OnAMap):
    def extras(self) -> list[Widget | None]:
        context, look = self.context, own_look(self.context)

        def draw(canvas: Canvas, area: Rect) -> None:
            draw_body(canvas, complex(*area.center), area.width / 2 - 1, look)

        words = Column(
            Label(look.title, CAPTION, elide=True),
            Label(context.t("arena.look.title"), SMALL, context.canvas.theme.muted),
            gap=0,
        )
        content = Row(Drawing(draw).sized(36, 36), words.sized(grow=1), gap=10, pad=6)
        tile = Tile(content, lambda: self.screen.go(Push(LookScreen(context))), raised=True)
        tile.name, tile.tip = "look", context.t("arena.look.change")
        return [tile]


class _ForTwo(_OnAMap, TogetherWay):
    def headcount(self) -> int:
        return 2


class _Drills(LadderWay):
    def sketch(self, step: Step) -> Sketch:
        def draw(canvas: Canvas, area: Rect) -> None:
            world = rules.start(GAME.configure("drill", {"drill": step.name}, assets), 0)
            _draw_start(world, own_look(self.context).colour, canvas, area)

        return draw

    def about(self, step: Step) -> str:
        return drill_hint(self.context, step.name)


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
            look = Look(
                "", "", own_colour if world.team[owner] == world.team[PUPIL] else other_colour, ""
            )
            draw_body(canvas, lens.pixel(place), size * scale, look)
        Viruses().draw(canvas, lens, world, 1, is_soft=False)
