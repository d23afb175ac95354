"""The picture of every kind of cell, drawn once for a size, a theme and a skin."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from engine.shell import fonts, images
from engine.shell.context import Context
from engine.shell.fonts import Font
from engine.shell.theme import Colour, Theme, mix
from scenes.minesweeper import preferences

# A tile is named by a byte. 0 to 8 are the open cells, and ODDS + n is an n percent chance.
COVERED, HOVERED, FLAG, QUESTION, MINE, BLAST, WRONG_FLAG = range(9, 16)
ODDS = 20
FAR_ODDS = 130
"""The same, in small print, for the many cells that touch no number."""

_SMALLEST_DETAILED = 9
"""Below this many pixels, a cell is only a patch of colour."""
_SMALLEST_LINED = 4
"""From this many, a line parts the patches: without it, an untouched board looks blank."""


class Tiles(dict[int, Surface]):
    def __init__(self, size: int, theme: Theme, is_classic: bool) -> None:
        self.size = size
        self.is_classic = is_classic
        palette = theme.palette("minesweeper")
        self.colours = {
            name: palette.get(f"classic_{name}", colour) if is_classic else colour
            for name, colour in palette.items()
        }

    def __missing__(self, kind: int) -> Surface:
        tile = self[kind] = Surface((self.size, self.size))
        if self.size < _SMALLEST_DETAILED:
            side = self.size - (self.size >= _SMALLEST_LINED)
            tile.fill(self.colours["shadow" if self.is_classic else "frame"])
            tile.fill(self._patch(kind), (0, 0, side, side))
        else:
            self._draw(tile, kind)
        return tile

    def icon(self, name: str, colour: Colour, share: float) -> Surface:
        """At a share of the cell's size."""
        return images.icon(name, max(round(self.size * share), 1), colour)

    def stamp(self, surface: Surface, rect: Rect, icon: str, colour: Colour, share: float) -> None:
        images.stamp(surface, self.icon(icon, colour, share), rect.center)

    def flag(self, surface: Surface, rect: Rect, share: float) -> None:
        self.stamp(surface, rect, "minesweeper/pole", self.colours["ink"], share)
        self.stamp(surface, rect, "minesweeper/pennant", self.colours["flag"], share)

    def _draw(self, tile: Surface, kind: int) -> None:
        colours, face = self.colours, tile.get_rect()
        # A mine that was never opened stays raised, since the coach speaks of it as covered.
        if kind <= 8 or kind in (BLAST, WRONG_FLAG) or (kind == MINE and self.is_classic):
            self._sunken(tile, colours["blast" if kind == BLAST else "open"])
        else:
            face = self._raised(tile, self._top(kind))
        if 1 <= kind <= 8:
            share = 0.85 if self.is_classic else self._legible(0.66, 12)
            self._write(tile, face, str(kind), colours[str(kind)], share)
        elif kind == QUESTION:
            self._write(tile, face, "?", colours["ink"], 0.6)
        elif kind in (FLAG, WRONG_FLAG):
            self.flag(tile, face, 0.66)
        elif kind in (MINE, BLAST):
            self.stamp(tile, face, "minesweeper/mine", colours["mine"], 0.72)
            self.stamp(tile, face, "minesweeper/glint", colours["highlight"], 0.72)
        elif kind == ODDS:
            self.stamp(tile, face, "check", colours["on_badge"], 0.6)
        elif kind == ODDS + 100:
            self.stamp(tile, face, "minesweeper/mine", colours["ink"], 0.5)
        elif kind > FAR_ODDS:
            share = self._legible(0.4, 10)
            self._write(tile, face, str(kind - FAR_ODDS), colours["ink"], share, bold=False)
        elif kind > ODDS:
            self._write(tile, face, str(kind - ODDS), colours["ink"], self._legible(0.46, 11))
        if kind == WRONG_FLAG:
            self.stamp(tile, face, "close", colours["3"], 1.2)

    def _legible(self, share: float, least: int) -> float:
        """Small cells still write at `least` pixels, if that fits."""
        return max(share, min(least / self.size, 0.75))

    def _top(self, kind: int) -> Colour:
        colours = self.colours
        if kind == ODDS:
            return colours["safe"]
        if ODDS < kind < FAR_ODDS:
            return mix(colours["covered"], colours["doomed"], (kind - ODDS) / 100)
        return mix(colours["covered"], colours["highlight"], 0.6 * (kind == HOVERED))

    def _patch(self, kind: int) -> Colour:
        if kind <= 8:
            return mix(self.colours["open"], self.colours[str(kind or 1)], 0.45 * bool(kind))
        name = {FLAG: "flag", MINE: "mine", BLAST: "blast", WRONG_FLAG: "3"}.get(kind)
        return self.colours[name] if name else self._top(kind)

    def _sunken(self, tile: Surface, colour: Colour) -> None:
        if self.is_classic:
            line = max(self.size // 24, 1)
            tile.fill(self.colours["shadow"])
            tile.fill(colour, (line, line, self.size, self.size))
        else:
            tile.fill(self.colours["frame"])
            images.rounded(tile, self._inside(), colour, self.size // 7)

    def _raised(self, tile: Surface, top: Colour) -> Rect:
        """Returns the top face."""
        size, colours = self.size, self.colours
        if self.is_classic:
            bevel = max(round(size / 9), 1)
            tile.fill(colours["shadow"])
            pygame.draw.polygon(tile, colours["highlight"], [(0, 0), (size - 1, 0), (0, size - 1)])
            return tile.fill(top, tile.get_rect().inflate(-2 * bevel, -2 * bevel))
        body, radius, lip = self._inside(), size // 7, max(size // 13, 1)
        face, gleam = Rect(body.topleft, (body.width, body.height - lip)), max(size // 36, 1)
        tile.fill(colours["frame"])
        images.rounded(tile, body, mix(top, colours["shadow"], 0.85), radius)
        images.rounded(tile, face, mix(top, colours["highlight"], 0.85), radius)
        images.rounded(tile, Rect(face.x, face.y + gleam, face.w, face.h - gleam), top, radius)
        return face

    def _inside(self) -> Rect:
        gap = max(round(self.size / 16), 1)
        return Rect(gap // 2, gap // 2, self.size - gap, self.size - gap)

    def _write(
        self, tile: Surface, face: Rect, text: str, colour: Colour, share: float, bold: bool = True
    ) -> None:
        image = fonts.render(text, Font(round(self.size * share), bold=bold), colour)
        ink = image.get_bounding_rect()
        tile.blit(image, ink.move_to(center=face.center), ink)


def tiles_for(context: Context, size: int) -> Tiles:
    return _tiles(size, context.canvas.theme, preferences.is_classic(context))


@lru_cache(8)
def _tiles(size: int, theme: Theme, is_classic: bool) -> Tiles:
    return Tiles(size, theme, is_classic)
