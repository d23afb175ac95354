"""The pieces that a snake's body is laid from: white stencils, tinted as they are needed."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from engine.shell.theme import Colour
from games.snake.grid import DIRECTIONS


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
