"""What is shown at the edges of the field: ranking, minimap, clock, figures and who ate whom."""

import math
from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Rect

from engine.language import clock
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas
from engine.shell.events import Point
from engine.shell.theme import Colour
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.world import NOBODY
from scenes.arena.hud.minimap import Minimap
from scenes.arena.hud.panes import columns, draw_pane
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
        self.has_ranking = True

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
            panels.append(self._minimap.draw(canvas, room, panels[-1]))
        return panels if is_narrow else [*panels, *self._draw_news(canvas, under)]

    def _draw_figures(self, canvas: Canvas, room: Rect) -> Rect:
        """Those of whoever is followed, with the name if that is somebody else."""
        world, t, seat = self._viewpoint.world, self._viewpoint.context.t, self._viewpoint.followed
        kills = world.players.kills[seat] - world.players.earlier_kills[seat]
        panel = Rect(room.topleft, (canvas.px(_PANE_WIDTH), canvas.px(_PANE_HEIGHT)))
        left, right, _ = columns(canvas, panel, 92, 0)
        is_named = self._viewpoint.shows_name or seat != self._viewpoint.own
        name = Rect(panel.bottomleft, (panel.width, canvas.font(SMALL).height))
        if is_named:
            panel.height += name.height + canvas.px(4)
        draw_pane(canvas, panel)
        if is_named:
            title, box = self._viewpoint.looks[seat].title, name.inflate(-canvas.px(12), 0)
            canvas.text(title, box, SMALL, align="center", elide=True)
        figures = (
            (left, "mass", f"{world.tally.mass[seat] // UNIT:,}"),
            (right, "kills", str(kills)),
        )
        for box, key, value in figures:
            top = Rect(box.x, box.y + canvas.px(3), box.w, canvas.px(21))
            canvas.text(value, top, STRONG, align="center")
            caption = Rect(box.x, top.bottom - canvas.px(1), box.w, canvas.px(16))
            canvas.text(t(f"arena.hud.{key}"), caption, SMALL, canvas.theme.muted, "center")
        return panel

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
        height = canvas.font(SMALL).height
        panel = Rect(0, room.top, canvas.px(_PANE_WIDTH if lines else 96), canvas.px(_PANE_HEIGHT))
        if world.options.teams:
            longest = t("arena.hud.own-team", mass="8,888")
            panel.width = max(panel.width, canvas.text_width(longest, CAPTION) + canvas.px(36))
        panel.left = room.centerx - panel.width // 2 if is_centred else room.left
        face = panel.copy()
        panel.height += len(lines) * height + canvas.px(4) * bool(lines)
        draw_pane(canvas, panel)
        ink = theme.danger if seconds <= 10 else theme.text
        canvas.text(clock(1000 * seconds), face, HEADING, ink, "center")
        for line, (text, colour) in enumerate(lines):
            row = Rect(panel.x, face.bottom - canvas.px(4) + line * height, panel.w, height)
            dot, words, _ = columns(canvas, row, 28, 0)
            if colour:
                pygame.draw.aacircle(canvas.surface, colour, dot.center, canvas.px(5))
            canvas.text(
                text, words if colour else row, CAPTION, align="left" if colour else "center"
            )
        return [panel]

    def _draw_news(self, canvas: Canvas, room: Rect) -> Iterator[Rect]:
        viewpoint, theme, own = self._viewpoint, canvas.theme, self._viewpoint.own
        fresh = [
            news.death for news in viewpoint.news if viewpoint.world.tick - news.tick < _NEWS_TICKS
        ]
        # In a crowd, the player's own news is not pushed out by everybody else's.
        fresh.sort(key=lambda death: own in (death.seat, death.killer))
        pane, top, widest = theme.palette("arena")["pane"], room.y, room.w // 2 - canvas.px(84)
        for death in reversed(fresh[-_NEWS_SHOWN:]):
            key = "arena.hud.zone-took" if death.killer == NOBODY else "arena.hud.ate"
            eater, prey = viewpoint.looks[death.killer].name, viewpoint.looks[death.seat].name
            text = viewpoint.context.t(key, eater=eater, prey=prey)
            ink = theme.good if own == death.killer else theme.muted
            ink = theme.danger if own == death.seat else ink
            row = canvas.badge(text, SMALL, ink, fill=pane, max_width=widest, topleft=(room.x, top))
            top = row.bottom + canvas.px(3)
            yield row
