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
from scenes.snake.render.pieces import Part, Piece

Skin: TypeAlias = Sequence[Colour]
"""From the head to the tail."""
Bulge: TypeAlias = tuple[float, float]
"""A place along the snake, and how much it swells there, from 0 to 1."""
Middles: TypeAlias = dict[int, tuple[object, Sequence[Part]]]
"""By seat: what the middle of a long snake was made for, and its parts."""

SEAT_COLOURS = ("green", "blue", "orange", "pink", "violet", "red", "yellow", "teal")
"""The colours that a player can have, in the order in which snakes are given them."""
_SHADES = 40
_RADIUS, _TIP_RADIUS, _SWELL = 0.36, 0.17, 0.11
_SEGMENT_RADIUS = 0.44
_TAPER = 2.5
_NECK, _RUMP = 2.5, 5.5
"""The cells at each end of a snake that change as it glides."""
_FINE_STEP = 4
_BULGE_REACH = 1.0
_BEADS_PER_CELL = 10
_BAND_PIXELS = 200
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


def _is_smooth(skin: Skin) -> bool:
    """Whether one shade cannot be told from the next."""
    return len(skin) > 1 and math.dist(skin[0], skin[1]) <= _FINE_STEP


class Shape:
    """A snake that is `glide` of the way through its last step.

    Link `n` runs back from the middle of the snake's cell `n` to the middle of the next.
    """

    def __init__(
        self,
        camera: Camera,
        snake: Snake,
        glide: float,
        girth: float = 1,
        held_back: float = 0,
        kept: Middles | None = None,
    ) -> None:
        """`kept` carries what has not changed from one frame's shape to the next."""
        self._camera, self._snake = camera, snake
        self._kept = {} if kept is None else kept
        self._cells = [*snake.body] if snake.vacated is None else [*snake.body, snake.vacated]
        self._headings = [*snake.headings, snake.headings[-1]]
        self._centres: dict[int, tuple[int, int]] = {}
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

    def stamp(self, sprite: Surface, place: float) -> list[Piece]:
        """On a broken link, a sprite shows on both sides at once, each part within its cell."""
        link = int(place)
        if link not in self._broken:
            cell = round(place)
            return [pieces.placed(sprite, self._point(cell, place - cell))]
        return [
            pieces.placed(
                sprite, self._point(end, place - end), self._camera.square(self._cells[end])
            )
            for end in (link, link + 1)
        ]

    def draw(self, surface: Surface, skin: Skin, bulges: Sequence[Bulge] = ()) -> None:
        for part in self.parts(skin, bulges):
            part.draw(surface)

    def parts(self, skin: Skin, bulges: Sequence[Bulge] = ()) -> Iterator[Part]:
        """Everything but the head, from the tail forwards."""
        taper = min(self._taper, (self.tail - self.head) * 0.6)
        trunk_end = self.tail - taper
        tip: list[Piece] = []
        for place in self._beads(self.tail, trunk_end):
            narrowing = (max(0, place - trunk_end) / taper) ** 1.6 if taper else 0
            tip += self._bead(skin, place, _RADIUS + (_TIP_RADIUS - _RADIUS) * narrowing)
        yield Part(tip)
        for middle, size in bulges:
            far, near = min(middle + _BULGE_REACH, trunk_end), max(middle - _BULGE_REACH, self.head)
            swelling: list[Piece] = []
            for place in self._beads(far, near):
                swell = size * math.cos((place - middle) / _BULGE_REACH * math.pi / 2) ** 2
                swelling += self._bead(skin, place, _RADIUS + _SWELL * swell)
            yield Part(swelling)
        near, far = _NECK, len(self._snake.body) - _RUMP
        if far < len(skin) or self.head > 1 or not _is_smooth(skin):
            yield Part(self._length(skin, self.head, trunk_end))
            return
        yield Part(self._length(skin, far, trunk_end))
        yield from self._middle(skin, near, far)
        yield Part(self._length(skin, self.head, near))

    def markings(self, skin: Skin, seat: int, tint: Colour, most: int) -> Iterator[Part]:
        if self._camera.cell < _SMALLEST_MARKED_CELL:
            return
        # Few shades, since each needs a sprite.
        marks = [sprites.marking(seat, self._camera.cell, shade, tint) for shade in skin[2::5]]
        length = self.tail - self.head
        for behind in range(1, min(math.ceil(length - 0.6), most)):
            mark = marks[int(behind / (length + 0.01) * len(marks))]
            yield Part(self.stamp(mark, self.head + behind))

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
        if (centre := self._centres.get(cell)) is None:
            centre = self._centres[cell] = self._camera.centre(self._cells[cell])
        return centre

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

    def _bead(self, skin: Skin, place: float, radius: float) -> list[Piece]:
        pixels = max(0.5, round(4 * self._radius * radius / _RADIUS) / 4)
        return self.stamp(pieces.tinted(pieces.bead(pixels), self._shade(skin, place)), place)

    def _middle(self, skin: Skin, near: float, far: float) -> Sequence[Part]:
        """The middle of a long snake, most of whose pixels stay as they are from step to step.

        Its shades hold still on the board, and then all move on by one, which is too fine to see.
        """
        made_for = (self._camera, skin, self._radius, self._cells, self._snake.steps)
        if self._kept.get(self._snake.seat, (None,))[0] != made_for:
            span = max(round(len(self._snake.body) / len(skin)), 1)
            parts = []
            for start in range(self._snake.steps % span - span, math.ceil(far), span):
                shade = skin[max(start, 0) // span * span * len(skin) // len(self._snake.body)]
                ends = max(start - 0.5, near), min(start + span - 0.5, far)
                parts.append(Part(self._length((shade,), *ends)))
            self._kept[self._snake.seat] = made_for, parts
        return self._kept[self._snake.seat][1]

    def _length(self, skin: Skin, start: float, end: float) -> list[Piece]:
        """A length of the trunk: its bends, and between them bands of one shade each."""
        cells = range(round(start), math.ceil(end + 0.5))
        bends = {cell: self._bends[cell] for cell in cells if cell in self._bends}
        laid = [piece for cell in bends for piece in self._bend(skin, cell, start, end)]
        shade_length = (self.tail - self.head) / len(skin) or 1
        shades = range(*(math.ceil((each - self.head) / shade_length) for each in (start, end)))
        cuts = {start, end, *cells[self._longest_band :: self._longest_band]}
        cuts.update(cell + side * radius for cell, radius in bends.items() for side in (-1, 1))
        cuts.update(link + half for link in self._broken for half in (0.5, 1))
        cuts.update(self.head + shade * shade_length for shade in shades)
        for near, far in pairwise(sorted(cut for cut in cuts if start <= cut <= end)):
            middle = (near + far) / 2
            if abs(middle - round(middle)) >= bends.get(round(middle), 0):
                laid.append(self._band(self._shade(skin, middle), near, far))
        return laid

    def _bend(self, skin: Skin, cell: int, start: float, end: float) -> Iterator[Piece]:
        radius, headings = self._bends[cell], self._headings
        if cell + radius <= start or cell - radius >= end:
            return
        if radius < 0.5 or cell + radius > end:
            for place in self._beads(min(cell + radius, end), cell - radius):
                yield from self._bead(skin, place, _RADIUS)
            return
        side, centre = self._camera.cell, self._centre(cell)
        whole, fading = pieces.bend(side, self._radius, headings[cell], headings[cell - 1])
        far, near = self._shade(skin, cell + 0.5), self._shade(skin, cell - 0.5)
        yield pieces.placed(pieces.tinted(whole, far), centre)
        if near != far:
            yield pieces.placed(pieces.tinted(fading, near), centre)

    def _band(self, colour: Colour, near: float, far: float) -> Piece:
        link, radius, side = int(near), self._radius, self._camera.cell
        end = link + (link in self._broken and near - link >= 0.5)
        (x, y), (across, down) = self._centre(end), _OFFSETS[self._headings[link]]
        first, last = round((near - end) * side), round((far - end) * side)
        offset = -last if across + down > 0 else first
        swatch = pieces.swatch(colour, (self._longest_band + 1) * side)
        if across:
            return swatch, (x + offset, y - radius), (0, 0, last - first, 2 * radius)
        return swatch, (x - radius, y + offset), (0, 0, 2 * radius, last - first)

    def _shade(self, skin: Skin, place: float) -> Colour:
        return skin[int((place - self.head) / (self.tail - self.head + 0.01) * len(skin))]
