"""A snake as one smooth shape.

A place along a snake is a distance in cells, back from the middle of the head's cell. While a
step is under way, the drawn snake is still gliding into the cells that the rules have given it.
"""

import colorsys
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TypeAlias

from pygame import Rect, Surface

from engine.shell import images
from engine.shell.theme import Colour, Theme, mix
from games.snake.grid import DIRECTIONS, Cell, make_grid
from games.snake.state import Snake
from scenes.snake.camera import Camera, Point
from scenes.snake.render import pieces, sprites

Skin: TypeAlias = Sequence[Colour]
"""From the head to the tail."""
Bulge: TypeAlias = tuple[float, float]
"""A place along the snake, and how much it swells there, from 0 to 1."""

SEAT_COLOURS = ("green", "blue", "orange", "pink", "violet", "red", "yellow", "teal")
"""The colours that a player can have, in the order in which snakes are given them."""
_SHADES = 40
_RADIUS, _TIP_RADIUS, _SWELL = 0.36, 0.17, 0.11
_SEGMENT_RADIUS = 0.44
_TAPER = 2.5
_BULGE_REACH = 1.0
_BEADS_PER_CELL = 10
_BAND_PIXELS = 200
_MARKED_CELLS = 120
_SMALLEST_MARKED_CELL = 18
_OFFSETS = tuple(direction.offset for direction in DIRECTIONS)


def seat_colours(chosen: str, first: int = 0) -> list[str]:
    """One seat has the chosen colour, and the others take what is left."""
    others = [colour for colour in SEAT_COLOURS if colour != chosen]
    return [*others[:first], chosen, *others[first:]]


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
    """A snake that is `glide` of the way through its last step.

    Link `n` runs back from the middle of the snake's cell `n` to the middle of the next.
    """

    def __init__(
        self, camera: Camera, snake: Snake, glide: float, girth: float = 1, held_back: float = 0
    ) -> None:
        self._camera = camera
        self._cells = [*snake.body] if snake.vacated is None else [*snake.body, snake.vacated]
        self._headings = [*snake.headings, snake.headings[-1]]
        self._strides = [(x * camera.cell, y * camera.cell) for x, y in _OFFSETS]
        beside = make_grid(camera.grid.width, camera.grid.height, False).neighbours
        links = zip(self._cells, self._cells[1:], self._headings, strict=False)
        self._broken = {
            link for link, (cell, last, way) in enumerate(links) if beside[last][way] != cell
        }
        """The links that pass through a wrap or a portal."""
        self.tail = len(snake.body) - 1 + (0 if snake.vacated is None else 1 - glide)
        self.head = min(1 - glide + held_back, self.tail)
        self._bends = {
            cell: min(1, cell - self.head, self.tail - cell) / 2
            for cell, (leaving, entering) in enumerate(pairwise(self._headings), 1)
            if leaving != entering and self.head < cell < self.tail
        }
        """Each turn's radius. The head and the tail turn on the spot, so it shrinks near them."""
        self._longest_band = max(1, _BAND_PIXELS // camera.cell)
        self._radius = max(1, round(camera.cell * _RADIUS * girth))
        self._taper = _TAPER * girth

    @cached_property
    def box(self) -> Rect:
        """Holds all that is drawn of it, the head's tongue included."""
        camera, width = self._camera, self._camera.grid.width
        columns = {cell % width for cell in self._cells}
        first = min(self._cells) // width * width + min(columns)
        last = max(self._cells) // width * width + max(columns)
        return (
            camera.square(first)
            .union(camera.square(last))
            .inflate(2 * camera.cell, 2 * camera.cell)
        )

    def gates(self) -> Iterator[tuple[Point, bool]]:
        """The portal mouths that the snake passes through, and whether each is crossed sideways."""
        for link in self._broken:
            heading = self._headings[link]
            if self._camera.grid.neighbours[self._cells[link + 1]][heading] != self._cells[link]:
                yield self._point(link, 0.5), bool(heading % 2)
                yield self._point(link + 1, -0.5), bool(heading % 2)

    def stamp(self, surface: Surface, sprite: Surface, place: float) -> None:
        """On a broken link, a sprite shows on both sides at once, each part within its cell."""
        link = int(place)
        if link not in self._broken:
            cell = round(place)
            images.stamp(surface, sprite, self._point(cell, place - cell))
            return
        before = surface.get_clip()
        for end in (link, link + 1):
            surface.set_clip(before.clip(self._camera.square(self._cells[end])))
            images.stamp(surface, sprite, self._point(end, place - end))
        surface.set_clip(before)

    def draw(self, surface: Surface, skin: Skin, bulges: Sequence[Bulge] = ()) -> None:
        """Everything but the head, from the tail forwards."""
        taper = min(self._taper, (self.tail - self.head) * 0.6)
        trunk_end = self.tail - taper
        for place in self._beads(self.tail, trunk_end):
            narrowing = (max(0, place - trunk_end) / taper) ** 1.6 if taper else 0
            self._bead(surface, skin, place, _RADIUS + (_TIP_RADIUS - _RADIUS) * narrowing)
        for middle, size in bulges:
            far, near = min(middle + _BULGE_REACH, trunk_end), max(middle - _BULGE_REACH, self.head)
            for place in self._beads(far, near):
                swell = size * math.cos((place - middle) / _BULGE_REACH * math.pi / 2) ** 2
                self._bead(surface, skin, place, _RADIUS + _SWELL * swell)
        self._draw_bends(surface, skin, trunk_end)
        self._draw_straights(surface, skin, trunk_end)

    def draw_markings(self, surface: Surface, skin: Skin, seat: int, tint: Colour) -> None:
        if self._camera.cell < _SMALLEST_MARKED_CELL:
            return
        shades = skin[2::5]  # few, since each needs a sprite
        for behind in range(1, min(math.ceil(self.tail - self.head - 0.6), _MARKED_CELLS)):
            shade = self._shade(shades, self.head + behind)
            sprite = sprites.marking(seat, self._camera.cell, shade, tint)
            self.stamp(surface, sprite, self.head + behind)

    def draw_segments(
        self, surface: Surface, skin: Skin, is_gap: Callable[[Cell], bool], seat: int, tint: Colour
    ) -> None:
        """A disc on each cell that is not a gap. It shrinks away at the tail."""
        side, shades = self._camera.cell, skin[2::5]
        for place in reversed(range(len(self._cells))):
            size = min(1, self.tail + 1 - place, 1 + 2 * (place - self.head))
            if size > 0.1 and not is_gap(self._cells[place]):
                shade = self._shade(shades, min(max(place, self.head), self.tail))
                disc = pieces.bead(round(2 * side * _SEGMENT_RADIUS * size) / 2)
                images.stamp(surface, pieces.tinted(disc, shade), self._centre(place))
                if size == 1 and side >= _SMALLEST_MARKED_CELL:
                    marking = sprites.marking(seat, side, shade, tint)
                    images.stamp(surface, marking, self._centre(place))

    def _centre(self, cell: int) -> tuple[int, int]:
        return self._camera.centre(self._cells[cell])

    def _point(self, cell: int, behind: float) -> Point:
        """The point that is a distance behind the middle of one of the snake's cells."""
        (x, y), radius = self._centre(cell), self._bends.get(cell, 0)
        if abs(behind) >= radius:
            across, down = self._strides[self._headings[cell - (behind < 0)]]
            return x - across * behind, y - down * behind
        out_x, out_y = self._strides[self._headings[cell - 1]]
        in_x, in_y = self._strides[self._headings[cell]]
        angle = (1 + behind / radius) * math.pi / 4
        onward, back = radius * (1 - math.sin(angle)), radius * (1 - math.cos(angle))
        return x + out_x * onward - in_x * back, y + out_y * onward - in_y * back

    def _beads(self, far: float, near: float) -> list[float]:
        """Places close enough together for discs on them to make a smooth outline."""
        count = math.ceil((far - near) * min(_BEADS_PER_CELL, 3 + self._camera.cell / 8))
        return [max(near, far - (far - near) * bead / max(count, 1)) for bead in range(count + 1)]

    def _bead(self, surface: Surface, skin: Skin, place: float, radius: float) -> None:
        pixels = max(0.5, round(4 * self._radius * radius / _RADIUS) / 4)
        self.stamp(surface, pieces.tinted(pieces.bead(pixels), self._shade(skin, place)), place)

    def _draw_bends(self, surface: Surface, skin: Skin, end: float) -> None:
        side, headings = self._camera.cell, self._headings
        for cell, radius in self._bends.items():
            if radius < 0.5 or cell + radius > end:
                for place in self._beads(min(cell + radius, end), cell - radius):
                    self._bead(surface, skin, place, _RADIUS)
                continue
            whole, fading = pieces.bend(side, self._radius, headings[cell], headings[cell - 1])
            far, near = self._shade(skin, cell + 0.5), self._shade(skin, cell - 0.5)
            x, y = self._centre(cell)
            corner = (x - side // 2, y - side // 2)
            surface.blit(pieces.tinted(whole, far), corner)
            if near != far:
                surface.blit(pieces.tinted(fading, near), corner)

    def _draw_straights(self, surface: Surface, skin: Skin, end: float) -> None:
        """Bands of one shade each."""
        bends, shade_length = self._bends, (self.tail - self.head) / len(skin)
        cuts = {self.head, end, *range(0, len(self._cells), self._longest_band)}
        cuts.update(cell + side * radius for cell, radius in bends.items() for side in (-1, 1))
        cuts.update(link + half for link in self._broken for half in (0.5, 1))
        cuts.update(self.head + shade * shade_length for shade in range(len(skin)))
        for near, far in pairwise(sorted(cut for cut in cuts if self.head <= cut <= end)):
            middle = (near + far) / 2
            if abs(middle - round(middle)) >= bends.get(round(middle), 0):
                self._band(surface, self._shade(skin, middle), near, far)

    def _band(self, surface: Surface, colour: Colour, near: float, far: float) -> None:
        link, radius, side = int(near), self._radius, self._camera.cell
        end = link + (link in self._broken and near - link >= 0.5)
        (x, y), (across, down) = self._centre(end), _OFFSETS[self._headings[link]]
        first, last = round((near - end) * side), round((far - end) * side)
        offset = -last if across + down > 0 else first
        swatch = pieces.swatch(colour, self._longest_band * side)
        if across:
            surface.blit(swatch, (x + offset, y - radius), (0, 0, last - first, 2 * radius))
        else:
            surface.blit(swatch, (x - radius, y + offset), (0, 0, 2 * radius, last - first))

    def _shade(self, skin: Skin, place: float) -> Colour:
        return skin[int((place - self.head) / (self.tail - self.head + 0.01) * len(skin))]
