"""The window's pixels, with the theme, the scale and the few things that every screen draws."""

import contextlib
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from pygame import Rect, Surface
from pygame.typing import Point

from engine.shell import fonts, images
from engine.shell.fonts import Font
from engine.shell.redraw import Draw, Redraw
from engine.shell.theme import Colour, Theme

Align: TypeAlias = Literal["left", "center", "right"]

LEAST_UNITS = (800, 600)
"""Every screen is laid out to fit in this many layout units."""


class Style(NamedTuple):
    size: float
    """In layout units: see `Canvas.px`."""
    bold: bool = False


SMALL = Style(13)
CAPTION = Style(13, bold=True)
BODY = Style(16)
STRONG = Style(16, bold=True)
HEADING = Style(21, bold=True)
TITLE = Style(28, bold=True)
HUGE = Style(64, bold=True)


class DrawnText(NamedTuple):
    text: str
    fits: bool
    colour: Colour
    background: Colour


class Canvas:
    """A new one is made whenever the size, theme, language or text size changes."""

    def __init__(self, surface: Surface, theme: Theme, text_size: int, language: str) -> None:
        self.surface = surface
        self.theme = theme
        self.area = surface.get_rect()
        roomy = max(1.0, min(surface.width / 1040, surface.height / 700))
        self.scale = min(roomy, surface.width / LEAST_UNITS[0], surface.height / LEAST_UNITS[1])
        self.audit: list[DrawnText] | None = None
        """Set this to a list to learn what text is drawn, and whether it fits and stands out."""
        self._text_size = text_size / 100
        self._traditional = language == "zh-Hant"

    @property
    def surface(self) -> Surface:
        """The pixels themselves. A frame that asks for them outside `paint` is drawn whole."""
        return self.redraw.take_surface()

    @surface.setter
    def surface(self, surface: Surface) -> None:
        self._surface, self.redraw = surface, Redraw(surface)

    @property
    def clip(self) -> Rect:
        return self._surface.get_clip()

    def px(self, units: float) -> int:
        """Layout units as pixels. The window has at least 800 by 600, unless a scene sizes it."""
        return round(units * self.scale)

    def font(self, style: Style) -> Font:
        return self.font_px(round(style.size * self.scale * self._text_size), style.bold)

    def font_px(self, size: int, bold: bool = False) -> Font:
        """A font for text that is sized by a game's world, not by the layout."""
        return Font(max(size, 1), bold, self._traditional)

    def paint(
        self, area: Rect, draw: Draw, look: Hashable = None, *, is_opaque: bool = False
    ) -> None:
        """Have `draw` called with the surface, clipped to an area, wherever the frame needs it.

        That is at the frame's end, and may be several times or never. `look` is all that the
        result depends on. Without one, the whole area is drawn again in every frame.
        What lies wholly under a stroke that `is_opaque` is not drawn.
        """
        self.redraw.paint(area, draw, object() if look is None else look, is_opaque)

    def blit(self, image: Surface, corner: Point) -> None:
        """The image must never change: it is told from others by its identity."""
        area = Rect(corner, image.size)
        self.paint(area, lambda surface: surface.blit(image, area), (image, area.topleft))

    def stamp(self, image: Surface, centre: Point) -> None:
        """As `blit`, with the image's middle at a point."""
        self.blit(image, images.corner(image, centre))

    def rounded(self, rect: Rect, colour: Colour, radius: int = 0, ring: int = 0) -> None:
        """A box or its outline, with lengths in pixels."""
        if rect.width <= 0 or rect.height <= 0:
            return
        rect = rect.copy()
        look = (*rect, *colour, radius, ring)
        self.paint(rect, lambda surface: images.rounded(surface, rect, colour, radius, ring), look)

    def colour_at(self, point: tuple[int, int]) -> Colour:
        red, green, blue, _ = self.redraw.colour_at(point)
        return red, green, blue

    def box(self, rect: Rect, colour: Colour, radius: float = 10, *, opacity: int = 255) -> None:
        if opacity == 255:
            self.rounded(rect, colour, self.px(radius))
        elif rect.width > 0 and rect.height > 0:
            self.blit(images.glass(rect.size, colour, self.px(radius), opacity), rect.topleft)

    def outline(self, rect: Rect, colour: Colour, radius: float = 10, width: float = 1) -> None:
        self.rounded(rect, colour, self.px(radius), max(self.px(width), 1))

    def panel(self, rect: Rect, colour: Colour | None = None, radius: float = 16) -> None:
        """A softly raised surface."""
        self.box(rect, colour or self.theme.panel, radius)
        edge = self.theme.line if self.theme.name == "contrast" else self.theme.raised
        self.outline(rect, edge, radius)

    def icon(self, name: str, centre: tuple[int, int], size: float, colour: Colour | None) -> None:
        self.stamp(images.icon(name, self.px(size), colour), centre)

    def text(
        self,
        text: str,
        box: Rect,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        *,
        wrap: bool = False,
        elide: bool = False,
    ) -> None:
        """Draw text in the middle of a box's height, a little smaller if that makes it fit.

        `elide` is for a player's own text, which may be cut short. Ours must fit.
        """
        colour = colour or self.theme.text
        font, lines, fits = self._fit(text, box, style, wrap, elide)
        if self.audit is not None and text and self.clip.collidepoint(box.center):
            x = {"left": box.left, "center": box.centerx, "right": box.right - 1}[align]
            behind = self.colour_at((x % self.area.width, box.centery))
            self.audit.append(DrawnText(text, fits, colour, behind))
        y = box.centery - len(lines) * font.height // 2
        for line in lines:
            image = fonts.render(fonts.elide(line, font, box.width), font, colour)
            slack = box.width - image.width + 1
            self.blit(image, (box.x + {"left": 0, "center": slack // 2}.get(align, slack), y))
            y += font.height

    def badge(
        self,
        text: str,
        style: Style = SMALL,
        colour: Colour | None = None,
        *,
        fill: Colour | None = None,
        edge: Colour | None = None,
        edge_width: float = 1,
        pad: tuple[float, float] = (8, 2),
        radius: float = 8,
        opacity: int = 255,
        max_width: int | None = None,
        wrap: bool = False,
        within: Rect | None = None,
        **anchor: tuple[float, float],
    ) -> Rect:
        """Draw text on a rounded box that is just large enough, and return the box.

        `anchor` places it by any of a `Rect`'s points, as in `midtop=(x, y)`, and it is then moved
        to lie `within` an area. Past `max_width` pixels the text wraps, or else is cut short.
        """
        across, down = 2 * self.px(pad[0]), 2 * self.px(pad[1])
        width = min(self.text_width(text, style), (max_width or self.area.width) - across)
        height = self.text_height(text, style, width) if wrap else self.font(style).height
        box = Rect(0, 0, width + across, height + down).move_to(**anchor).clamp(within or self.area)
        self.box(box, fill or self.theme.panel, radius, opacity=opacity)
        if edge:
            self.outline(box, edge, radius, edge_width)
        inside, elide = box.inflate(-across, -down), max_width is not None and not wrap
        self.text(text, inside, style, colour, "center", wrap=wrap, elide=elide)
        return box

    def text_width(self, text: str, style: Style = BODY) -> int:
        return fonts.width(text, self.font(style))

    def text_height(self, text: str, style: Style, width: int) -> int:
        """The height of text that is wrapped to a width."""
        font = self.font(style)
        return len(fonts.wrap(text, font, width)) * font.height

    @contextlib.contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.clip
        self._surface.set_clip(before.clip(rect))
        try:
            yield
        finally:
            self._surface.set_clip(before)

    def _fit(
        self, text: str, box: Rect, style: Style, wrap: bool, elide: bool
    ) -> tuple[Font, tuple[str, ...], bool]:
        wanted = self.font(style)
        smallest = min(wanted.size, self.px(max(style.size * 0.75, 11)))
        return _fitted(text, box.size, wanted, smallest, wrap, elide)


@lru_cache(512)
def _fitted(
    text: str, room: tuple[int, int], wanted: Font, smallest: int, wrap: bool, elide: bool
) -> tuple[Font, tuple[str, ...], bool]:
    width, height = room
    for size in range(wanted.size, smallest - 1, -1):
        font = wanted._replace(size=size)
        lines = fonts.wrap(text, font, width) if wrap else (text,)
        low_enough = (len(lines) - 1) * font.height + size <= height
        if low_enough and (wrap or elide or fonts.width(text, font) <= width):
            return font, lines, True
    if wrap and elide:  # the last line that fits takes the rest, and so is cut short
        last = max(0, (height - font.size) // font.height)
        return font, (*lines[:last], " ".join(lines[last:])), True
    return font, lines, False
