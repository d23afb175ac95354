"""The night of `lights`, with a pool of light round each lamp."""

from functools import lru_cache
from itertools import product

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from engine.shell.canvas import Canvas
from games.snake.state import State
from games.snake.variants import lamps
from scenes.snake.camera import Camera
from scenes.snake.render.extras import Extras, glide
from scenes.snake.render.things import spot

_FADE = 1.2
"""The width of a pool's soft rim, in cells."""
_FINEST = 16
"""Samples of the light to a cell. Working out every pixel would take several frames at 4K."""


def draw_darkness(canvas: Canvas, camera: Camera, state: State, extras: Extras) -> None:
    """Only the pools are copied and blended, which costs far less than a mask over the board."""
    if not (reaches := lamps(state)):
        return
    centres = {cell: spot(camera, state, cell, extras) for cell in reaches}
    for snake in state.living:
        left = 1 - glide(state, snake, extras.blend)
        centres[snake.head] -= Vector2(snake.headings[0].offset) * camera.cell * left
    board, laps = camera.inside, (-1, 0, 1) if state.grid.wraps else (0,)
    pools = []
    for (cell, reach), across, down in product(reaches.items(), laps, laps):
        stencil = _pool(reach, camera.cell)
        box = stencil.get_rect(center=centres[cell]).move(across * board.w, down * board.h)
        pools.append((stencil, box))
    night = canvas.theme.palette("snake")["night"]

    def darken(surface: Surface) -> None:
        area = surface.get_clip()
        lit = [
            (_lit(surface, shown, stencil, box), shown)
            for stencil, box in pools
            if (shown := box.clip(area))
        ]
        surface.fill(night, area)
        surface.fblits(lit)

    canvas.paint(board, darken, night)
    for _, box in pools:  # the night changes only where a pool has moved
        canvas.paint(box.clip(board), lambda _: None, tuple(box))


def _lit(surface: Surface, shown: Rect, stencil: Surface, box: Rect) -> Surface:
    pool = Surface(shown.size, pygame.SRCALPHA)
    pool.blit(surface, (0, 0), shown)
    pool.blit(stencil, box.move(-shown.x, -shown.y), special_flags=pygame.BLEND_RGBA_MULT)
    return pool


@lru_cache(8)
def _pool(reach: int, cell: int) -> Surface:
    radius = reach + _FADE / 2
    places = np.linspace(-radius, radius, 2 * round(radius * min(cell, _FINEST)))
    light = np.clip((radius - np.hypot(places[:, None], places[None, :])) / _FADE, 0, 1)
    stencil = Surface(light.shape, pygame.SRCALPHA)
    stencil.fill((255, 255, 255))
    pygame.surfarray.pixels_alpha(stencil)[:] = 255 * light * light * (3 - 2 * light)
    return pygame.transform.smoothscale(stencil, (2 * round(radius * cell),) * 2)
