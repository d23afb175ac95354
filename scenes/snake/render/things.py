"""What lies on the floor: food, keys and their boxes, crates and their marks."""

import math

import pygame
from pygame import Rect, Surface, Vector2

from engine.shell import images
from engine.shell.canvas import Canvas, Style
from engine.shell.theme import Colour, Theme, mix
from games.snake.grid import Cell
from games.snake.state import STEP, Food, Kind, Phase, State
from scenes.snake.camera import Camera
from scenes.snake.render import sprites
from scenes.snake.render.extras import Extras, glide

_SPROUT_TICKS = 8
_RING_PARTS = 30
_WINGBEAT_TICKS = 9
_NUMBERED_CELL = 24
"""In layout units, the smallest cell that has room for a pair's number."""


def draw_things(canvas: Canvas, camera: Camera, state: State, extras: Extras) -> None:
    theme = canvas.theme
    colours = theme.palette("snake")
    for box, key in state.boxes.items():
        _draw_tether(canvas, camera, camera.centre(key), camera.centre(box), colours["bonus"])
    for cell, crate in state.crates.items():
        start, end = spot(camera, state, cell, extras), camera.centre(crate.mark)
        _draw_tether(canvas, camera, start, end, colours["crate"])
        canvas.stamp(sprites.mark(camera.cell, theme), end)
    for box, key in state.boxes.items():
        canvas.stamp(sprites.box(camera.cell, theme), camera.centre(box))
        canvas.stamp(sprites.key(camera.cell, theme), camera.centre(key))
    for cell in state.crates:
        canvas.stamp(sprites.crate(camera.cell, theme), spot(camera, state, cell, extras))
    for cell, food in state.foods.items():
        _draw_food(canvas, camera, state, cell, food, extras)
    if state.options.is_puzzle and camera.cell >= canvas.px(_NUMBERED_CELL):
        _number_pairs(canvas, camera, state, extras)


def spot(camera: Camera, state: State, cell: Cell, extras: Extras) -> Vector2:
    """Where a cell's thing is drawn: an apple may still be flying there, or a crate sliding."""
    centre = Vector2(camera.centre(cell))
    if (way := state.flights.get(cell)) is not None:
        # It lands within a step, so that it is nearly always where the rules have it.
        left = 1 - min(1, (state.flap + extras.blend * state.pace_at(state.speed)) / STEP)
        return centre - (Vector2(way.offset) + way.clockwise.offset) * camera.cell * left**2
    if (crate := state.crates.get(cell)) is not None:
        for snake in state.living:
            heading = snake.headings[0]
            is_recent = (state.clock - crate.moved) * state.pace(snake) <= snake.progress
            if is_recent and state.grid.neighbours[snake.head][heading] == cell:
                left = 1 - glide(state, snake, extras.blend)
                return centre - Vector2(heading.offset) * camera.cell * left
    return centre


def food_sprite(kind: Kind, camera: Camera, size: float, theme: Theme, fruit: str) -> Surface:
    sprite = sprites.food(kind, camera.cell, theme, fruit)
    return sprite if size == 1 else pygame.transform.smoothscale_by(sprite, size)


def _draw_food(
    canvas: Canvas, camera: Camera, state: State, cell: Cell, food: Food, extras: Extras
) -> None:
    theme, tuning, centre = canvas.theme, state.options.tuning, spot(camera, state, cell, extras)
    colours, age = theme.palette("snake"), state.clock - food.born
    if food.twin is not None and cell < food.twin:
        _draw_tether(
            canvas, camera, centre, spot(camera, state, food.twin, extras), colours["portal"]
        )
    if food.kind != Kind.POISON and (state.options.has_points or food.twin is not None):
        is_bonus = food.kind == Kind.BONUS
        left = 1 - age / tuning.bonus_life if is_bonus else state.value(food) / tuning.food_points
        left = left if state.options.has_points else 1
        colour = colours["bonus" if is_bonus else "ring" if food.twin is None else "portal"]
        whole = sprites.ring(1, camera.cell, mix(colours["floor"], colour, 0.2))
        share = max(1, math.ceil(left * _RING_PARTS)) / _RING_PARTS
        canvas.stamp(whole, centre)
        canvas.stamp(sprites.ring(share, camera.cell, colour), centre)
    if food.kind == Kind.APPLE and "winged" in state.options.rules:
        are_up = extras.calm or state.clock // _WINGBEAT_TICKS % 2 == 0
        canvas.stamp(sprites.wings(camera.cell, are_up, theme), centre)
    is_sprouting = state.phase == Phase.PLAYING and age < _SPROUT_TICKS and not extras.calm
    is_sprouting &= not state.options.is_puzzle  # whose clock stands still
    size = math.sqrt((age + 1) / _SPROUT_TICKS) if is_sprouting and food.born else 1
    canvas.stamp(food_sprite(food.kind, camera, size, theme, extras.fruit), centre)


def _number_pairs(canvas: Canvas, camera: Camera, state: State, extras: Extras) -> None:
    """Tethers cross and hide under things, and a puzzle has to be read before it is played."""
    theme, foods = canvas.theme, state.foods.items()
    kinds = {
        "bonus": [*state.boxes.items()],
        "crate": [(crate.mark, cell) for cell, crate in state.crates.items()],
        "portal": [(at, food.twin) for at, food in foods if food.twin and at < food.twin],
    }
    radius = camera.cell // 5
    style = Style(round(150 * radius / canvas.px(100)), bold=True)
    corner = Vector2(camera.cell / 2 - radius)
    for kind, pairs in kinds.items():
        for number, (first, second) in enumerate(sorted(pairs) if len(pairs) > 1 else (), 1):
            # In opposite corners, since a crate may stand on another's mark.
            ends = (camera.centre(first) + corner, spot(camera, state, second, extras) - corner)
            for end in ends:
                canvas.stamp(images.disc(radius, theme.palette("snake")[kind]), end)
                canvas.stamp(images.disc(radius * 5 // 6, theme.ground), end)
                box = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=end)
                canvas.text(str(number), box, style, align="center")


def _draw_tether(
    canvas: Canvas,
    camera: Camera,
    start: Vector2 | tuple[int, int],
    end: Vector2 | tuple[int, int],
    colour: Colour,
) -> None:
    """A dotted line shows which two things belong together."""
    count = round(Vector2(start).distance_to(end) / camera.cell * 2)
    faint = mix(canvas.theme.palette("snake")["floor"], colour, 0.7)
    dot = images.disc(max(1, camera.cell // 16), faint)
    for place in range(2, count - 1):
        canvas.stamp(dot, Vector2(start).lerp(end, place / count))
