"""The pieces that a snake's body is laid from: white stencils, tinted as they are needed."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour
from games.snake.grid import DIRECTIONS
from scenes.snake.camera import Point

Piece: TypeAlias = tuple[Surface, tuple[int, int], tuple[int, int, int, int]]
"""As `Surface.blit` takes it: a picture, where it goes, and the part of it that is used."""


def placed(sprite: Surface, centre: Point, within: Rect | None = None) -> Piece:
    (x, y), (width, height) = images.corner(sprite, centre), sprite.size
    if within is None:
        return sprite, (x, y), (0, 0, width, height)
    shown = within.clip(x, y, width, height)
    return sprite, shown.topleft, (shown.x - x, shown.y - y, *shown.size)


class Part:
    """Pieces that change together. Each part is a stroke, and is drawn again only if it changes."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces, self._look = pieces, frozenset(pieces)
        areas = [Rect(corner, part[2:]) for _, corner, part in pieces]
        self._area = areas[0].unionall(areas) if areas else Rect()

    def draw(self, surface: Surface) -> None:
        surface.blits(self._pieces, False)

    def paint(self, canvas: Canvas) -> None:
        canvas.paint(self._area, self.draw, self._look)


@lru_cache(512)
def tinted(stencil: Surface, colour: Colour) -> Surface:
    piece = Surface(stencil.size, pygame.SRCALPHA)
    piece.fill(colour)
    piece.blit(stencil, special_flags=pygame.BLEND_RGBA_MULT)
    return piece


@lru_cache(256)
def bead(radius: float) -> Surface:
    """A disc. Its radius need not be whole, so a row of them can narrow without steps."""
    across, down = _pixels(2 * math.ceil(radius))
    return _stencil(radius + 0.5 - np.hypot(across, down))


@lru_cache(64)
def bend(cell: int, radius: int, entering: int, leaving: int) -> tuple[Surface, Surface]:
    """A quarter turn that fills a cell, and the same fading out towards the tail."""
    across, down = _pixels(cell)
    (in_x, in_y), (out_x, out_y) = DIRECTIONS[entering].offset, DIRECTIONS[leaving].offset
    # Both are measured from the corner of the cell that the turn goes round.
    from_entry = cell / 2 + across * in_x + down * in_y
    from_exit = cell / 2 - across * out_x - down * out_y
    cover = np.clip(radius + 0.5 - np.abs(np.hypot(from_entry, from_exit) - cell / 2), 0, 1)
    return _stencil(cover), _stencil(cover * np.arctan2(from_entry, from_exit) / (math.pi / 2))


@lru_cache(256)
def swatch(colour: Colour, side: int) -> Surface:
    """Copying a part of this is six times as fast as filling a small rectangle."""
    square = Surface((side, side))
    square.fill(colour)
    return square


def _pixels(side: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How far across and how far down each pixel of a square is from its middle."""
    places = np.arange(side, dtype=np.float64) - (side - 1) / 2
    return places[:, None], places[None, :]


def _stencil(cover: NDArray[np.float64]) -> Surface:
    stencil = Surface(cover.shape, pygame.SRCALPHA)
    stencil.fill((255, 255, 255))
    pygame.surfarray.pixels_alpha(stencil)[:] = np.clip(cover, 0, 1) * 255
    return stencil
