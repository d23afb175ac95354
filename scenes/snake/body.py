"""A snake as one smooth shape.

A place along a snake is a distance in cells, back from the middle of the head's cell. While a
step is under way, the drawn snake is still gliding into the cells that the rules have given it.
"""

import colorsys
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from pygame import Surface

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
_BULGE_REACH = 0.66
_BAND_PIXELS = 200
_MARKED_CELLS = 120
_SMALLEST_MARKED_CELL = 18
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


@lru_cache(4 * _SHADES + 1)
def _swatch(colour: Colour, side: int) -> Surface:
    """Copying a part of this is six times as fast as filling a small rectangle."""
    swatch = Surface((side, side))
    swatch.fill(colour)
    return swatch


class Shape:
    """A snake that is `glide` of the way through its last step.

    Link `n` runs back from the middle of the snake's cell `n` to the middle of the next.
    """

    def __init__(self, frame: Frame, snake: Snake, glide: float) -> None:
        self._frame = frame
        self._cells = [*snake.body] if snake.vacated is None else [*snake.body, snake.vacated]
        self._headings = [*snake.headings, snake.headings[-1]]
        self._centres = frame.centres(self._cells)
        self._strides = [(x * frame.cell, y * frame.cell) for x, y in _OFFSETS]
        self._broken = {
            link
            for link, ((x, y), (last_x, last_y)) in enumerate(pairwise(self._centres))
            if (x - last_x, y - last_y) != self._strides[self._headings[link]]
        }
        """The links that pass through a wrap or a portal."""
        self.tail = len(snake.body) - 1 + (0 if snake.vacated is None else 1 - glide)
        self.head = min(1 - glide, self.tail)
        self._longest_band = max(1, _BAND_PIXELS // frame.cell)
        self._radius = max(1, round(frame.cell * _RADIUS))

    def gates(self) -> Iterator[tuple[Point, bool]]:
        """The portal mouths that the snake passes through, and whether each is crossed sideways."""
        for link in self._broken:
            heading = self._headings[link]
            if self._frame.grid.neighbours[self._cells[link + 1]][heading] != self._cells[link]:
                yield self._behind(link, link, 0.5), bool(heading % 2)
                yield self._behind(link + 1, link, -0.5), bool(heading % 2)

    def stamp(self, surface: Surface, sprite: Surface, place: float) -> None:
        """On a broken link, a sprite shows on both sides at once, each part within its cell."""
        link = int(place)
        if link not in self._broken:
            sprites.stamp(surface, sprite, self._behind(link, link, place - link))
            return
        before = surface.get_clip()
        for end in (link, link + 1):
            surface.set_clip(before.clip(self._frame.square(self._cells[end])))
            sprites.stamp(surface, sprite, self._behind(end, link, place - end))
        surface.set_clip(before)

    def draw(self, surface: Surface, skin: Skin, bulges: Sequence[Bulge] = ()) -> None:
        """Everything but the head, from the tail forwards."""
        taper = min(_TAPER, (self.tail - self.head) * 0.6)
        trunk_end = self.tail - taper
        for place in self._beads(self.tail, trunk_end, per_cell=10):
            narrowing = (max(0, place - trunk_end) / taper) ** 1.6 if taper else 0
            self._bead(surface, skin, place, _RADIUS + (_TIP_RADIUS - _RADIUS) * narrowing)
        self._draw_trunk(surface, skin, trunk_end)
        for middle, size in bulges:
            far, near = min(middle + _BULGE_REACH, trunk_end), max(middle - _BULGE_REACH, self.head)
            for place in self._beads(far, near, per_cell=6):
                swell = size * (1 - ((place - middle) / _BULGE_REACH) ** 2)
                self._bead(surface, skin, place, _RADIUS + _SWELL * swell)

    def draw_markings(self, surface: Surface, skin: Skin, seat: int, tint: Colour) -> None:
        if self._frame.cell < _SMALLEST_MARKED_CELL:
            return
        shades = skin[2::5]  # few, since each needs a sprite
        for behind in range(1, min(math.ceil(self.tail - self.head - 0.6), _MARKED_CELLS)):
            shade = self._shade(shades, self.head + behind)
            sprite = sprites.marking(seat, self._frame.cell, shade, tint)
            self.stamp(surface, sprite, self.head + behind)

    def _behind(self, end: int, link: int, distance: float) -> Point:
        """The point that is a distance back along a link from one of its ends."""
        (x, y), (across, down) = self._centres[end], self._strides[self._headings[link]]
        return x - across * distance, y - down * distance

    def _beads(self, far: float, near: float, per_cell: int) -> list[float]:
        """Places close enough together for discs on them to make a smooth outline."""
        count = math.ceil((far - near) * min(per_cell, self._frame.cell / 3))
        return [max(near, far - (far - near) * bead / max(count, 1)) for bead in range(count + 1)]

    def _bead(self, surface: Surface, skin: Skin, place: float, radius: float) -> None:
        pixels = max(1, round(radius * self._frame.cell))
        self.stamp(surface, images.disc(pixels, self._shade(skin, place)), place)

    def _draw_trunk(self, surface: Surface, skin: Skin, end: float) -> None:
        """Straight bands of one shade each, and a disc at every bend."""
        headings = self._headings
        cuts = {self.head, end}
        cuts.update(
            link for link in range(1, len(headings)) if headings[link] != headings[link - 1]
        )
        bends = set(cuts)
        cuts.update(link + half for link in self._broken for half in (0.5, 1))
        shade_length = (self.tail - self.head) / len(skin)
        cuts.update(self.head + shade * shade_length for shade in range(len(skin)))
        cuts.update(range(0, len(headings), self._longest_band))
        for far, near in pairwise(sorted((c for c in cuts if self.head <= c <= end), reverse=True)):
            colour = self._shade(skin, (far + near) / 2)
            if far in bends:
                self.stamp(surface, images.disc(self._radius, colour), far)
            self._band(surface, colour, near, far)

    def _band(self, surface: Surface, colour: Colour, near: float, far: float) -> None:
        link, radius, side = int(near), self._radius, self._frame.cell
        end = link + (link in self._broken and near - link >= 0.5)
        (x, y), (across, down) = self._centres[end], _OFFSETS[self._headings[link]]
        first, last = round((near - end) * side), round((far - end) * side)
        offset = -last if across + down > 0 else first
        swatch = _swatch(colour, self._longest_band * side)
        if across:
            surface.blit(swatch, (x + offset, y - radius), (0, 0, last - first, 2 * radius))
        else:
            surface.blit(swatch, (x - radius, y + offset), (0, 0, 2 * radius, last - first))

    def _shade(self, skin: Skin, place: float) -> Colour:
        return skin[int((place - self.head) / (self.tail - self.head + 0.01) * len(skin))]
