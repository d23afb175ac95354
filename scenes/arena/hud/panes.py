"""The boxes that figures are shown in."""

import copy
from collections.abc import Callable
from typing import Any

import pygame
from pygame import Rect, Surface

from engine.shell.canvas import Canvas, Style
from engine.shell.theme import Colour
from scenes.arena.render.shapes import in_runs


class Kept:
    """A pane's picture, which is made again only when what it says has changed."""

    def __init__(self) -> None:
        self._image = Surface((0, 0))
        self._made_for: object = None

    def draw(
        self,
        canvas: Canvas,
        look: object,
        most: tuple[int, int],
        make: Callable[[Canvas], Rect],
        **anchor: tuple[int, int],
    ) -> Rect:
        """`look` is all that it depends on. It is placed by any of a `Rect`'s points.

        `make` draws it on a clear canvas of the size `most`, and returns the part that it used.
        """
        if (canvas, look, most) != self._made_for or canvas.audit is not None:
            self._made_for, own = (canvas, look, most), copy.copy(canvas)
            own.surface = sheet = Surface(most, pygame.SRCALPHA)
            own.area = sheet.get_rect()
            self._image = in_runs(sheet.subsurface(make(own).clip(own.area)).copy())
        box = self._image.get_rect(**anchor)
        canvas.surface.blit(self._image, box)
        return box


def badge(text: str, style: Style, ink: Colour, **how: Any) -> Callable[[Canvas], Rect]:
    """What makes a `Canvas.badge` to be kept."""
    return lambda canvas: canvas.badge(text, style, ink, topleft=(0, 0), **how)


def draw_pane(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, canvas.theme.palette("arena")["pane"])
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
