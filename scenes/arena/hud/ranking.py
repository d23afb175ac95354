"""The live top ten."""

import heapq

from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, Canvas
from engine.shell.events import Point
from games.arena.standings import ranking
from games.arena.view import LEADERS
from scenes.arena.hud.panes import Kept, columns, draw_pane
from scenes.arena.text import short_mass
from scenes.arena.viewpoint import Viewpoint

_MASS_WIDTH, _PAD, _WIDEST = 46, 6, 420
_MOST_FRIENDS = 4
_REFRESH_TICKS = 12  # figures that change much faster cannot be read, and each change costs 2 ms


class Ranking:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint = viewpoint
        self._picture = Kept()
        self._number_width = 26 if viewpoint.world.options.players < 100 else 38
        self._corner = (0, 0)
        self._rows: list[tuple[Rect, int]] = []

    def seat_at(self, point: Point) -> int | None:
        rows = (seat for row, seat in self._rows if row.move(self._corner).collidepoint(point))
        return next(rows, None)

    def draw(self, canvas: Canvas, room: Rect, *, is_short: bool) -> Rect:
        """At the top right of the room. The viewer's place is always shown, and a few friends'."""
        world, top = self._viewpoint.world, LEADERS // 2 if is_short else LEADERS
        # Half a beat late, so as not to share a frame with the bots' thinking.
        moment = ((world.tick + _REFRESH_TICKS // 4) // _REFRESH_TICKS, world.is_over)
        look, height = (
            (top, self._viewpoint.looks, moment),
            canvas.font(SMALL).height + canvas.px(1),
        )
        most = (min(room.width, canvas.px(_WIDEST)), (top + _MOST_FRIENDS + 2) * height)
        box = self._picture.draw(
            canvas, look, most, lambda own: self._make(own, top, height), topright=room.topright
        )
        self._corner = box.topleft
        return box

    def _wanted_width(self, canvas: Canvas) -> int:
        """For the longest names of all, so that it holds still as they come and go."""
        titles = heapq.nlargest(12, (look.title for look in self._viewpoint.looks), key=len)
        widest = max(canvas.text_width(title, CAPTION) for title in titles)
        return widest + canvas.px(self._number_width + _MASS_WIDTH + 3 * _PAD)

    def _make(self, canvas: Canvas, top: int, height: int) -> Rect:
        world, looks, theme = self._viewpoint.world, self._viewpoint.looks, canvas.theme
        colours, order = theme.palette("arena"), ranking(world).tolist()
        own = self._viewpoint.own
        people = self._viewpoint.people
        listed = {own, *(people if len(people) <= _MOST_FRIENDS else ())}
        ranked = [(n, seat) for n, seat in enumerate(order, 1) if n <= top or seat in listed]
        pad, widest = canvas.px(_PAD), canvas.area.width
        pane = Rect(0, 0, min(self._wanted_width(canvas), widest), len(ranked) * height + 2 * pad)
        draw_pane(canvas, pane)
        self._rows = []
        for line, (rank, seat) in enumerate(ranked):
            row = Rect(pad, pad + line * height, pane.width - 2 * pad, height)
            self._rows.append((row, seat))
            if seat in people:
                canvas.box(row, theme.raised, 6)
            if seat == own:
                canvas.outline(row, colours["accent"], 6)
            style = CAPTION if seat == own or rank <= 3 else SMALL
            ink = theme.medal(rank) if rank <= 3 else theme.text
            number, name, mass = columns(canvas, row, self._number_width, _MASS_WIDTH)
            canvas.text(str(rank), number, CAPTION, theme.medal(rank), "center")
            if world.options.teams:
                canvas.box(
                    Rect(row.x, row.y + 3, canvas.px(3), row.h - 6), colours[looks[seat].colour], 1
                )
            canvas.text(looks[seat].title, name, style, ink, elide=True)
            canvas.text(short_mass(world.tally.mass[seat]), mass, style, theme.muted, "right")
        return pane
