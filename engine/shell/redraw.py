"""Drawing only what has changed since the last frame.

A frame's strokes are collected, not drawn. Those that differ from the last frame's say where the
picture has changed, and only there is everything drawn again, from the ground up. So a screen still
describes all of itself every time, and need not know what has changed.
"""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import TypeAlias

from pygame import Color, Rect, Surface

Draw: TypeAlias = Callable[[Surface], object]
_Stroke: TypeAlias = tuple[tuple[int, ...], Hashable]
"""An area, and all that its look depends on."""
_COSTLY_A_FRAME = 3


class Redraw:
    """Outside a frame, and for the rest of one after `take_surface`, strokes are drawn at once."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._is_collecting = False
        self._strokes: list[_Stroke] = []
        self._draws: list[Draw] = []
        self._opaque: list[tuple[int, Rect]] = []
        """The strokes that hide all under them: each one's index and area."""
        self._shown: list[_Stroke] | None = None
        """What the surface holds, if that is known."""
        self._costly_left = math.inf
        self.is_unfinished = False
        """Whether the frame has put something off, so that another must follow."""

    def frame(self, describe: Callable[[], object]) -> list[Rect]:
        """Draw what `describe` paints, and return the areas that have changed."""
        shown, self._shown = self._shown, None
        self._strokes, self._draws, self._opaque = [], [], []
        self._is_collecting, self._costly_left, self.is_unfinished = True, _COSTLY_A_FRAME, False
        try:
            describe()
        finally:
            self._costly_left = math.inf
            has_all, self._is_collecting = self._is_collecting, False
        changed = [self._surface.get_rect()]
        if has_all:
            if shown is not None:
                changed = _merged(_differences(shown, self._strokes))
            self._draw(changed)
            self._shown = self._strokes
        self._draws = []
        return changed

    def paint(self, area: Rect, draw: Draw, look: Hashable, is_opaque: bool = False) -> None:
        surface, clip = self._surface, self._surface.get_clip()
        if not (area := clip.clip(area)):
            return
        if self._is_collecting:
            self._strokes.append((tuple(area), look))
            self._draws.append(draw)
            if is_opaque:
                self._opaque.append((len(self._draws) - 1, area))
            return
        self._shown = None
        surface.set_clip(area)
        try:
            draw(surface)
        finally:
            surface.set_clip(clip)

    def may_take_long(self) -> bool:
        """Whether this frame has time for one more costly picture. If not, ask in the next."""
        self._costly_left -= 1
        self.is_unfinished |= self._costly_left < 0
        return self._costly_left >= 0

    def take_surface(self) -> Surface:
        """For drawing that nothing is known about. This frame and the next are drawn whole."""
        self._shown = None
        if self._is_collecting:
            self._is_collecting = False
            self._draw([self._surface.get_rect()])
        return self._surface

    def colour_at(self, point: tuple[int, int]) -> Color:
        """What the strokes so far make of one pixel."""
        spot = Rect(point, (1, 1))
        pixel = self._surface.subsurface(spot)
        kept = pixel.get_at((0, 0))
        if not self._is_collecting:
            return kept
        self._is_collecting = False
        self._draw([spot])
        self._is_collecting = True
        colour = pixel.get_at((0, 0))
        pixel.fill(kept)
        return colour

    def _draw(self, regions: Iterable[Rect]) -> None:
        surface, clip = self._surface, self._surface.get_clip()
        areas = [Rect(area) for area, _ in self._strokes]
        try:
            for region in regions:
                hiding = [index for index, area in self._opaque if area.contains(region)]
                first = hiding[-1] if hiding else 0
                for index in region.collidelistall(areas):
                    if index >= first:
                        surface.set_clip(region.clip(areas[index]))
                        self._draws[index](surface)
        finally:
            surface.set_clip(clip)


def _differences(before: list[_Stroke], after: list[_Stroke]) -> list[Rect]:
    """The areas of the strokes that have come, gone, or changed their place in the order."""
    old, new = set(before), set(after)
    if [*filter(new.__contains__, before)] != [*filter(old.__contains__, after)]:
        return [Rect(area) for area, _ in (*before, *after)]
    return [Rect(area) for area in sorted({area for area, _ in old ^ new})]


def _merged(areas: Iterable[Rect]) -> list[Rect]:
    """Rectangles that cover the areas and do not overlap. Each area lies within one of them."""
    merged: list[Rect] = []
    for area in areas:
        while (other := area.collidelist(merged)) >= 0:
            area.union_ip(merged.pop(other))
        merged.append(area)
    return merged
