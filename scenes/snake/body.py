"""A snake as one smooth shape.

A place along a snake is a distance in cells, back from the middle of the head's cell. While a
step is under way, the drawn snake is still gliding into the cells that the rules have given it.
"""

import colorsys
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from pygame import Rect, Surface

from engine.shell import images
from engine.shell.theme import Colour, Theme, mix
from games.snake.grid import DIRECTIONS
from games.snake.options import COLOURS, Options
from games.snake.state import Snake
from scenes.snake import sprites
from scenes.snake.floor import Frame, Point

Skin: TypeAlias = Sequence[Colour]
"""From the head to the tail."""
Bulge: TypeAlias = tuple[float, float]
"""A place along the snake, and how much it swells there, from 0 to 1."""

_SHADES = 40
_RADIUS, _TIP_RADIUS, _SWELL = 0.36, 0.17, 0.11
_TAPER = 2.5
_SMALLEST_MARKED_CELL = 16
_OFFSETS = tuple(direction.offset for direction in DIRECTIONS)


def colour_of(options: Options, seat: int) -> str:
    """The first seat has the chosen colour, and the others take what is left."""
    return [options.colour, *(name for name in COLOURS if name != options.colour)][seat]


@lru_cache(64)
def skin_of(colour: str, theme: Theme) -> Skin:
    colours = theme.palette("snake")
    shares = [shade / (_SHADES - 1) for shade in range(_SHADES)]
    if colour != "rainbow":
        return tuple(mix(colours[colour], colours[f"{colour}_tail"], share) for share in shares)
    _, saturation, value = colorsys.rgb_to_hsv(*colours["rainbow"])
    hues = (colorsys.hsv_to_rgb(0.8 * share, saturation, value) for share in shares)
    return tuple((round(red), round(green), round(blue)) for red, green, blue in hues)


class Shape:
    """A snake that is `glide` of the way through its last step."""

    def __init__(self, frame: Frame, snake: Snake, glide: float) -> None:
        self._frame = frame
        self._cells = [*snake.body] if snake.vacated is None else [*snake.body, snake.vacated]
        self._headings = list(snake.headings)
        self.tail = len(snake.body) - 1 + (0 if snake.vacated is None else 1 - glide)
        self.head = min(1 - glide, self.tail)
        self._radius = max(1, round(frame.cell * _RADIUS))

    def spots(self, place: float) -> list[tuple[Point, Rect | None]]:
        """Where a place is on the screen.

        Across a wrap or a portal it is on both sides at once, each to be clipped to its cell.
        """
        frame, link = self._frame, int(place)
        x, y = frame.centre(self._cells[link])
        if place == link:
            return [((x, y), None)]
        (across, down), back = _OFFSETS[self._headings[link]], (place - link) * frame.cell
        near = (x - across * back, y - down * back)
        if not self._is_broken(link):
            return [(near, None)]
        x, y = frame.centre(self._cells[link + 1])
        far = (x + across * (frame.cell - back), y + down * (frame.cell - back))
        return [(near, frame.square(self._cells[link])), (far, frame.square(self._cells[link + 1]))]

    def gates(self) -> Iterator[tuple[Point, bool]]:
        """The portal mouths that the snake passes through, and whether each is crossed sideways."""
        for link, heading in enumerate(self._headings[: len(self._cells) - 1]):
            if self._frame.grid.neighbours[self._cells[link + 1]][heading] != self._cells[link]:
                yield from ((point, bool(heading % 2)) for point, _ in self.spots(link + 0.5))

    def stamp(self, surface: Surface, sprite: Surface, place: float) -> None:
        for point, cell in self.spots(place):
            if cell is None:
                sprites.stamp(surface, sprite, point)
            else:
                before = surface.get_clip()
                surface.set_clip(before.clip(cell))
                sprites.stamp(surface, sprite, point)
                surface.set_clip(before)

    def draw(self, surface: Surface, skin: Skin, bulges: Sequence[Bulge] = ()) -> None:
        """Everything but the head, from the tail forwards."""
        length = self.tail - self.head
        taper = min(_TAPER, length * 0.6)
        trunk_end = self.tail - taper
        for place in self._beads(self.tail, trunk_end):
            narrowing = ((place - trunk_end) / taper) ** 1.6 if taper else 0
            self._bead(surface, skin, place, _RADIUS + (_TIP_RADIUS - _RADIUS) * narrowing)
        bands = math.ceil(min(len(skin) / max(length, 1), self._frame.cell / 3))
        for link in reversed(range(math.ceil(trunk_end))):
            start, end = max(link, self.head), min(link + 1, trunk_end)
            if end == link + 1 and self._bends_after(link):
                self._bead(surface, skin, end, _RADIUS)
            for band in reversed(range(bands if start < end else 0)):
                near = start + (end - start) * band / bands
                far = start + (end - start) * (band + 1) / bands
                self._band(surface, self._shade(skin, near), link, near - link, far - link)
        for middle, size in bulges:
            for place in self._beads(min(middle + 0.8, trunk_end), max(middle - 0.8, self.head)):
                swell = size * math.cos((place - middle) * math.pi / 1.6) ** 2
                self._bead(surface, skin, place, _RADIUS + _SWELL * swell)

    def draw_markings(self, surface: Surface, skin: Skin, seat: int, tint: Colour) -> None:
        if self._frame.cell < _SMALLEST_MARKED_CELL:
            return
        marks = [sprites.marking(seat, self._frame.cell, mix(s, tint, 0.36)) for s in skin[2::5]]
        length = self.tail - self.head
        for behind in range(1, math.ceil(length - 0.6)):
            self.stamp(surface, marks[int(behind / length * len(marks))], self.head + behind)

    def _beads(self, far: float, near: float) -> list[float]:
        """Places close enough together for discs on them to make a smooth outline."""
        count = math.ceil((far - near) * min(12, self._frame.cell / 2))
        return [max(near, far - (far - near) * bead / max(count, 1)) for bead in range(count + 1)]

    def _bead(self, surface: Surface, skin: Skin, place: float, radius: float) -> None:
        pixels = max(1, round(radius * self._frame.cell))
        self.stamp(surface, images.disc(pixels, self._shade(skin, place)), place)

    def _band(self, surface: Surface, colour: Colour, link: int, near: float, far: float) -> None:
        """A straight part of the link behind a cell."""
        frame, radius = self._frame, self._radius
        across, down = _OFFSETS[self._headings[link]]
        parts = [(self._cells[link], near, far)]
        if self._is_broken(link):
            parts = [
                (self._cells[link], near, min(far, 0.5)),
                (self._cells[link + 1], max(near, 0.5) - 1, far - 1),
            ]
        for cell, start, end in parts:
            x, y = frame.centre(cell)
            first, last = round(start * frame.cell), round(end * frame.cell)
            if first < last:
                offset = -last if across + down > 0 else first
                if across:
                    surface.fill(colour, (x + offset, y - radius, last - first, 2 * radius))
                else:
                    surface.fill(colour, (x - radius, y + offset, 2 * radius, last - first))

    def _shade(self, skin: Skin, place: float) -> Colour:
        return skin[int((place - self.head) / (self.tail - self.head + 0.01) * len(skin))]

    def _is_broken(self, link: int) -> bool:
        across, down = _OFFSETS[self._headings[link]]
        grid = self._frame.grid
        y, x = divmod(self._cells[link + 1], grid.width)
        return (y + down, x + across) != divmod(self._cells[link], grid.width)

    def _bends_after(self, link: int) -> bool:
        return link + 1 < len(self._headings) and self._headings[link] != self._headings[link + 1]
