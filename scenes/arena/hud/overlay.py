"""What is shown at the edges of the field: ranking, minimap, clock, figures and who ate whom."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from engine.language import Translator, clock
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas
from engine.shell.events import Point
from engine.shell.theme import Colour
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.world import NOBODY
from scenes.arena.hud.minimap import Minimap
from scenes.arena.hud.panes import Kept, badge, columns, draw_pane
from scenes.arena.hud.ranking import Ranking
from scenes.arena.text import goal_line, team_totals
from scenes.arena.viewpoint import Viewpoint

MARGIN = 10
_NEWS_TICKS = 5 * TICK_RATE
_NEWS_SHOWN = 4
_PANE_WIDTH, _PANE_HEIGHT, _GAP = 150, 42, 6


class Hud:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint = viewpoint
        self._ranking, self._minimap = Ranking(viewpoint), Minimap(viewpoint)
        self._figures, self._clock = Kept(), Kept()
        self._news = [Kept() for _ in range(_NEWS_SHOWN)]
        self.has_ranking = True
        self.bar = Rect()
        """Buttons at the bottom, for the minimap to keep clear of."""

    def seat_at(self, point: Point) -> int | None:
        """Whose row of the ranking is at a point."""
        return self._ranking.seat_at(point) if self.has_ranking else None

    def draw(self, canvas: Canvas, area: Rect, indent: float = 0) -> list[Rect]:
        """Returns the panels. `indent` leaves room for a button."""
        viewpoint, room = (
            self._viewpoint,
            area.inflate(-2 * canvas.px(MARGIN), -2 * canvas.px(MARGIN)),
        )
        if room.width < canvas.px(360) or room.height < canvas.px(300):
            return []
        is_narrow, gap = room.width <= canvas.px(600), canvas.px(_GAP)
        panels = [self._draw_figures(canvas, room.move(canvas.px(indent), 0))]
        under = room.move(0, panels[0].height + gap)
        if not (is_narrow and viewpoint.world.is_over):
            panels += self._draw_clock(
                canvas, under if is_narrow else room, is_centred=not is_narrow
            )
        if viewpoint.world.options.drill:
            return panels
        if self.has_ranking:
            beside = room.clip(room.move(max(panel.right for panel in panels) + gap - room.left, 0))
            panels.append(self._ranking.draw(canvas, beside, is_short=is_narrow))
        is_needed = not (viewpoint.shows_whole_map or viewpoint.world.is_over)
        if is_needed and (viewpoint.shows_name or not is_narrow):
            panels.append(self._minimap.draw(canvas, room, panels[-1], self.bar))
        return panels if is_narrow else [*panels, *self._draw_news(canvas, under)]

    def _draw_figures(self, canvas: Canvas, room: Rect) -> Rect:
        """Those of whoever is followed, with the name if that is somebody else."""
        viewpoint = self._viewpoint
        world, seat = viewpoint.world, viewpoint.followed
        kills = world.players.kills[seat] - world.players.earlier_kills[seat]
        is_named = viewpoint.shows_name or seat != viewpoint.own
        title, mass = viewpoint.looks[seat].title * is_named, world.tally.mass[seat] // UNIT
        height = canvas.px(_PANE_HEIGHT) + (canvas.font(SMALL).height + canvas.px(4)) * is_named
        make = partial(_figures, viewpoint.context.t, title, int(mass), int(kills))
        size = (canvas.px(_PANE_WIDTH), height)
        return self._figures.draw(canvas, make.args, size, make, topleft=room.topleft)

    def _draw_clock(self, canvas: Canvas, room: Rect, *, is_centred: bool) -> list[Rect]:
        world, t, theme = self._viewpoint.world, self._viewpoint.context.t, canvas.theme
        if (last_tick := world.options.last_tick) is None:
            return []
        seconds = math.ceil((last_tick - world.tick) / TICK_RATE)
        lines: list[tuple[str, Colour | None]] = []
        if world.options.mode == "royale":
            lines = [(t("arena.hud.alive", count=np.count_nonzero(world.tally.balls)), None)]
        elif world.options.teams:
            totals, colours = team_totals(self._viewpoint), theme.palette("arena")
            lines = [(text, colours[f"team{team}"]) for team, text in totals.items()]
        elif goal := goal_line(t, world):
            lines = [(goal, None)]
        width = canvas.px(_PANE_WIDTH if lines else 96)
        if world.options.teams:
            longest = t("arena.hud.own-team", place=world.options.teams, mass="8,888")
            width = max(width, canvas.text_width(longest, CAPTION) + canvas.px(36))
        rows = len(lines) * canvas.font(SMALL).height + canvas.px(4) * bool(lines)
        make, size = partial(_clock, seconds, lines), (width, canvas.px(_PANE_HEIGHT) + rows)
        corner = (room.centerx - width // 2 if is_centred else room.left, room.top)
        return [self._clock.draw(canvas, make.args, size, make, topleft=corner)]

    def _draw_news(self, canvas: Canvas, room: Rect) -> Iterator[Rect]:
        viewpoint, theme, own = self._viewpoint, canvas.theme, self._viewpoint.own
        fresh = [
            news.death for news in viewpoint.news if viewpoint.world.tick - news.tick < _NEWS_TICKS
        ]
        # In a crowd, the player's own news is not pushed out by everybody else's.
        fresh.sort(key=lambda death: own in (death.seat, death.killer))
        pane, top, widest = theme.palette("arena")["pane"], room.y, room.w // 2 - canvas.px(84)
        for kept, death in zip(self._news, reversed(fresh), strict=False):
            key = "arena.hud.zone-took" if death.killer == NOBODY else "arena.hud.ate"
            eater, prey = viewpoint.looks[death.killer].name, viewpoint.looks[death.seat].name
            text = viewpoint.context.t(key, eater=eater, prey=prey)
            ink = theme.good if own == death.killer else theme.muted
            ink = theme.danger if own == death.seat else ink
            make = badge(text, SMALL, ink, fill=pane, max_width=widest)
            most = (widest, 2 * canvas.font(SMALL).height)
            row = kept.draw(canvas, (text, ink), most, make, topleft=(room.x, top))
            top = row.bottom + canvas.px(3)
            yield row


def _figures(t: Translator, title: str, mass: int, kills: int, canvas: Canvas) -> Rect:
    pane = canvas.area
    draw_pane(canvas, pane)
    left, right, _ = columns(canvas, pane, 92, 0)
    for box, key, value in ((left, "mass", mass), (right, "kills", kills)):
        top = Rect(box.x, canvas.px(3), box.w, canvas.px(21))
        canvas.text(f"{value:,}", top, STRONG, align="center")
        caption = Rect(box.x, top.bottom - canvas.px(1), box.w, canvas.px(16))
        canvas.text(t(f"arena.hud.{key}"), caption, SMALL, canvas.theme.muted, "center")
    name = Rect(0, canvas.px(_PANE_HEIGHT), pane.width, canvas.font(SMALL).height)
    canvas.text(title, name.inflate(-canvas.px(12), 0), SMALL, align="center", elide=True)
    return pane


def _clock(seconds: int, lines: Sequence[tuple[str, Colour | None]], canvas: Canvas) -> Rect:
    pane, height = canvas.area, canvas.font(SMALL).height
    draw_pane(canvas, pane)
    face = pane.move_to(height=canvas.px(_PANE_HEIGHT))
    ink = canvas.theme.danger if seconds <= 10 else canvas.theme.text
    canvas.text(clock(1000 * seconds), face, HEADING, ink, "center")
    for line, (text, colour) in enumerate(lines):
        row = Rect(0, face.bottom - canvas.px(4) + line * height, pane.w, height)
        dot, words, _ = columns(canvas, row, 28, 0)
        if colour:
            pygame.draw.aacircle(canvas.surface, colour, dot.center, canvas.px(5))
        canvas.text(text, words if colour else row, CAPTION, align="left" if colour else "center")
    return pane
