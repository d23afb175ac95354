"""The first three of a finished match, on their steps."""

from typing import NamedTuple

from pygame import Rect

from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas
from engine.shell.theme import mix
from games.arena.standings import ranking, team_masses
from scenes.arena.hud.panes import draw_pane
from scenes.arena.looks import Look
from scenes.arena.render.balls import draw_body
from scenes.arena.text import short_mass, winner
from scenes.arena.viewpoint import Viewpoint

RISE_SECONDS = 0.9
_WIDTH, _HEIGHT, _FOOT = 372, 216, 54
_STEPS = ((0, 60, 27), (-1, 46, 21), (1, 36, 19))
"""For each place: its side, its step's height and its ball's radius."""


class _Medallist(NamedTuple):
    look: Look
    score: str


def draw_podium(canvas: Canvas, room: Rect, viewpoint: Viewpoint, seconds: float) -> None:
    """Low in the room, under the ball that is followed. The steps rise, third place first."""
    theme, px = canvas.theme, canvas.px
    pane = Rect(0, 0, min(px(_WIDTH), room.width), px(_HEIGHT))
    pane.midbottom = (room.centerx, room.bottom - px(_FOOT))
    draw_pane(canvas, pane)
    title = Rect(pane.x + px(10), pane.y + px(8), pane.width - px(20), px(32))
    canvas.text(winner(viewpoint), title, HEADING, theme.gold, "center", elide=True)
    width = (pane.width - px(24)) // 3
    for place, ((side, height, size), (look, score)) in enumerate(
        zip(_STEPS, _medallists(viewpoint), strict=False), 1
    ):
        risen = min(max(2 * seconds / RISE_SECONDS - (3 - place) / 2, 0), 1)
        step = Rect(0, 0, width - px(4), px(8 + (height - 8) * (1 - (1 - risen) ** 3)))
        step.midbottom = (pane.centerx + side * width, pane.bottom - px(10))
        canvas.box(step, mix(theme.panel, theme.medal(place), 0.16), 6)
        canvas.box(step.move_to(height=px(3)), theme.medal(place), 1)
        if risen == 1:
            text = f"#{place}   {score}".strip()
            canvas.text(text, step, STRONG if place == 1 else CAPTION, align="center")
        name = Rect(step.x, step.y - px(21), step.width, px(20))
        canvas.text(look.name, name, CAPTION if place == 1 else SMALL, align="center", elide=True)
        draw_body(canvas, complex(step.centerx, name.y - px(size + 1)), px(size), look)
        if place == 1 and risen == 1:
            canvas.icon("arena/royale", (step.centerx, name.y - px(2 * size + 10)), 22, theme.gold)


def _medallists(viewpoint: Viewpoint) -> list[_Medallist]:
    t, world = viewpoint.context.t, viewpoint.world
    if world.options.teams:
        totals = team_masses(world)

        def key(team: int) -> str:
            return "arena.end.own-team" if team == viewpoint.own_team else "arena.end.team"

        return [
            _Medallist(
                Look(t(key(team), number=team + 1), "", f"team{team}", ""),
                short_mass(totals[team]),
            )
            for team in (-totals).argsort(kind="stable")[:3].tolist()
        ]
    is_by_mass = world.options.mode != "royale"
    return [
        _Medallist(viewpoint.looks[seat], short_mass(world.tally.mass[seat]) * is_by_mass)
        for seat in ranking(world)[:3].tolist()
    ]
