"""The three best people on a board, each with their face and their best."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from engine.shell.canvas import HEADING, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.theme import Colour, mix
from engine.store.players import Player
from engine.widgets import Column, Drawing, Icon, Label, Row, Space, Widget
from scenes.players.badge import Badge

_STEPS = ((2, 140), (1, 200), (3, 96))
"""From left to right, each step's rank and its height."""


class Hero(NamedTuple):
    player: Player
    best: str


def podium(context: Context, heroes: Sequence[Hero]) -> Widget:
    t, theme = context.t, context.canvas.theme

    def step(rank: int, height: float) -> Widget:
        hero = heroes[rank - 1] if rank <= len(heroes) else None

        def draw(canvas: Canvas, area: Rect) -> None:
            canvas.box(area, theme.medal(rank) if hero else mix(theme.panel, theme.raised, 0.6))
            number = area.move_to(height=min(area.height, canvas.px(52)))
            ink = theme.on_accent if hero else theme.muted
            canvas.text(str(rank), number, HEADING, ink, "center")

        above: list[Widget | None] = []
        if hero:
            above = [
                Icon("trophy", 34, theme.gold) if rank == 1 else None,
                Badge(hero.player, 56 if rank == 1 else 44),
                Label(hero.player.shown(t), STRONG, align="center", elide=True),
                Label(hero.best, SMALL, theme.medal(rank), "center", wrap=True),
            ]
        block = Drawing(draw).sized(height=height)
        return Column(Space(), *above, block, gap=4).sized(grow=1)

    return Row(*(step(*each) for each in _STEPS), gap=4, pad=14, panel=True)


def podium_strip(context: Context, heroes: Sequence[Hero]) -> Widget:
    """The same in one line, where there is no room for steps."""
    theme = context.canvas.theme

    def place(rank: int, hero: Hero) -> Widget:
        number = Label(str(rank), HEADING, theme.medal(rank))
        return Row(number, nameplate(context, hero, theme.medal(rank)), gap=8).sized(grow=1)

    return Row(*map(place, range(1, len(_STEPS) + 1), heroes), pad=10, panel=True)


def nameplate(context: Context, hero: Hero, colour: Colour) -> Widget:
    name = Label(hero.player.shown(context.t), STRONG, elide=True)
    words = Column(name, Label(hero.best, SMALL, colour), gap=0)
    return Row(Badge(hero.player, 38), words.sized(grow=1), gap=10).sized(grow=1)
