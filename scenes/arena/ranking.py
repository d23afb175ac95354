"""The live top ten, and the pieces that the other panes over the field share with it."""

import copy

import pygame
from pygame import Rect, Surface

from engine.shell.canvas import CAPTION, SMALL, Canvas
from engine.shell.events import Point
from games.arena.measures import UNIT
from games.arena.standings import ranking
from scenes.arena.picture import WorldPicture

_TOP = 10
_OPACITY = 232
_REFRESH_TICKS = 6  # figures that change any faster cannot be read, and cost a millisecond a frame


class Ranking:
    def __init__(self, picture: WorldPicture) -> None:
        self._picture = picture
        self._image = Surface((0, 0))
        self._made_for: object = None
        self._corner = (0, 0)
        self._rows: list[tuple[Rect, int]] = []

    def seat_at(self, point: Point) -> int | None:
        rows = (seat for row, seat in self._rows if row.move(self._corner).collidepoint(point))
        return next(rows, None)

    def draw(self, canvas: Canvas, room: Rect, own: int) -> None:
        """`own` is the seat whose place is always shown."""
        world = self._picture.world
        made_for = (canvas, world.tick // _REFRESH_TICKS, world.is_over, world.first_seat_is_bot)
        if made_for != self._made_for or canvas.audit is not None:
            self._made_for = made_for
            self._make(copy.copy(canvas), own)
        self._corner = (room.right - self._image.width, room.top)
        canvas.surface.blit(self._image, self._corner)

    def _make(self, canvas: Canvas, own: int) -> None:
        world, looks, theme = self._picture.world, self._picture.looks, canvas.theme
        colours, order = theme.palette("arena"), ranking(world).tolist()
        ranked = [*enumerate(order[:_TOP], 1)]
        if own not in order[:_TOP]:
            ranked.append((order.index(own) + 1, own))
        height, pad = canvas.font(SMALL).height + canvas.px(1), canvas.px(6)
        size = (canvas.px(204), len(ranked) * height + 2 * pad)
        canvas.surface = self._image = Surface(size, pygame.SRCALPHA)
        draw_pane(canvas, self._image.get_rect())
        self._rows = []
        for line, (rank, seat) in enumerate(ranked):
            row = Rect(pad, pad + line * height, self._image.width - 2 * pad, height)
            self._rows.append((row, seat))
            if seat == own:
                canvas.box(row, theme.raised, 6)
                canvas.outline(row, colours["accent"], 6)
            style = CAPTION if seat == own or rank <= 3 else SMALL
            ink = theme.medal(rank) if rank <= 3 else theme.text
            number, name, mass = columns(canvas, row, 26, 46)
            canvas.text(str(rank), number, CAPTION, theme.medal(rank), "center")
            if world.options.teams:
                canvas.box(
                    Rect(row.x, row.y + 3, canvas.px(3), row.h - 6), colours[looks[seat].colour], 1
                )
            canvas.text(looks[seat].title, name, style, ink, elide=True)
            canvas.text(short_mass(world.tally.mass[seat]), mass, style, theme.muted, "right")


def draw_pane(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, canvas.theme.palette("arena")["pane"], opacity=_OPACITY)
    canvas.outline(
        rect, canvas.theme.line if canvas.theme.name == "contrast" else canvas.theme.raised
    )


def columns(canvas: Canvas, row: Rect, left: float, right: float) -> tuple[Rect, Rect, Rect]:
    first, last = canvas.px(left), canvas.px(right)
    return (
        Rect(row.x, row.y, first, row.h),
        Rect(row.x + first, row.y, row.w - first - last, row.h),
        Rect(row.right - last, row.y, last - canvas.px(4), row.h),
    )


def short_mass(mass: int) -> str:
    whole = mass // UNIT
    return f"{whole:,}" if whole < 10_000 else f"{whole / 1000:.{int(whole < 99_950)}f}k"
