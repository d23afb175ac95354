"""A state as pixels."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour, Theme, mix
from games.protocol import Seat
from games.snake.grid import Cell
from games.snake.options import TICK_RATE
from games.snake.state import STEP, Food, Kind, Obstacle, Phase, Snake, State
from scenes.snake.camera import Camera
from scenes.snake.render import sprites
from scenes.snake.render.body import Shape, Skin, seat_colours, skin_of
from scenes.snake.render.effects import Effects
from scenes.snake.render.floor import add_rocks, draw_floor

_SPROUT_TICKS = 8
_RING_PARTS = 30


@dataclass
class Extras:
    """What a scene adds to the state's own picture."""

    colours: Sequence[str] = ()
    """By seat, if the first seat is not the one with the chosen colour."""
    blend: float = 0
    """Ticks that have passed since the state was reached."""
    calm: bool = True
    effects: Effects = field(default_factory=Effects)
    steered: Mapping[Seat, Snake] = field(default_factory=dict)
    """Snakes as they will be aimed once the keys that were just pressed reach the rules."""
    path: Sequence[Cell] = ()
    """From the head of a snake to where its autopilot is going."""
    ghost: State | None = None


def glide(state: State, snake: Snake, blend: float) -> float:
    """How far a snake has come through its last step, from 0 to 1."""
    return min(1, (snake.progress + blend * state.pace(snake)) / STEP)


class Painter:
    """Keeps the picture of the floor from one frame to the next."""

    def __init__(self) -> None:
        self._floor = Surface((0, 0))
        self._floor_of: tuple[object, ...] = ()
        self._rocks: set[Cell] = set()

    def draw(self, canvas: Canvas, area: Rect, state: State, extras: Extras) -> Camera:
        camera, theme = Camera.fitting(state.grid, area), canvas.theme
        colours = extras.colours or seat_colours(state.options.colour)
        self._draw_floor(canvas, camera, state)
        if not extras.calm:
            camera = camera._replace(left=camera.left + extras.effects.jolt(camera.cell))
        _draw_path(canvas, camera, extras.path)
        for cell, food in state.foods.items():
            _draw_food(canvas, camera, state, cell, food, extras)
        with canvas.clipped(camera.inside if state.grid.wraps else camera.outside):
            if (ghost := extras.ghost) is not None:
                skin: Skin = (theme.palette("snake")["ghost"],)
                _draw_faint(canvas, camera, ghost, ghost.solo, skin, extras.blend)
            for snake in sorted(state.snakes, key=lambda snake: snake.crash is None):
                skin = skin_of(colours[snake.seat], theme)
                if snake.crash and snake.crashed_at < state.clock:  # play has gone on without it
                    _draw_faint(canvas, camera, state, snake, skin, extras.blend)
                else:
                    _draw_snake(canvas, camera, state, snake, skin, extras)
        for snake in state.snakes:
            if snake.crash and state.clock - snake.crashed_at < TICK_RATE:
                _draw_crash(canvas, camera, snake)
        extras.effects.draw(canvas, camera, extras.calm)
        return camera

    def _draw_floor(self, canvas: Canvas, camera: Camera, state: State) -> None:
        corner = Rect(camera.outside.topleft, (1, 1)).clamp(canvas.area)
        red, green, blue, _ = canvas.surface.get_at(corner.topleft)
        look = (camera.grid, camera.cell, canvas.theme, (red, green, blue))
        if look != self._floor_of or not self._rocks <= state.rocks:
            self._floor_of, self._rocks = look, set()
            self._floor = draw_floor(camera, canvas.theme, (red, green, blue))
        if grown := state.rocks - self._rocks:
            self._rocks |= grown
            add_rocks(self._floor, camera, canvas.theme, grown)
        canvas.surface.blit(self._floor, camera.outside)


def _draw_path(canvas: Canvas, camera: Camera, path: Sequence[Cell]) -> None:
    colours = canvas.theme.palette("snake")
    colour = mix(colours["floor"], colours["accent"], 0.5)
    for start, end in pairwise(map(camera.centre, path)):
        if math.dist(start, end) == camera.cell:  # not where it wraps
            pygame.draw.line(canvas.surface, colour, start, end, max(1, camera.cell // 12))


def _draw_food(
    canvas: Canvas, camera: Camera, state: State, cell: Cell, food: Food, extras: Extras
) -> None:
    theme, tuning, centre = canvas.theme, state.options.tuning, camera.centre(cell)
    colours, age = theme.palette("snake"), state.clock - food.born
    if food.twin is not None and cell < food.twin:
        _draw_tether(canvas, camera, cell, food.twin, mix(colours["floor"], colours["portal"], 0.7))
    if food.kind != Kind.POISON:
        is_bonus = food.kind == Kind.BONUS
        left = 1 - age / tuning.bonus_life if is_bonus else state.value(food) / tuning.food_points
        colour = colours["bonus" if is_bonus else "ring" if food.twin is None else "portal"]
        whole = sprites.ring(1, camera.cell, mix(colours["floor"], colour, 0.2))
        share = max(1, math.ceil(left * _RING_PARTS)) / _RING_PARTS
        images.stamp(canvas.surface, whole, centre)
        images.stamp(canvas.surface, sprites.ring(share, camera.cell, colour), centre)
    is_sprouting = state.phase == Phase.PLAYING and age < _SPROUT_TICKS and not extras.calm
    size = math.sqrt((age + 1) / _SPROUT_TICKS) if is_sprouting and food.born else 1
    images.stamp(canvas.surface, _food_sprite(food.kind, camera, size, theme), centre)


def _food_sprite(kind: Kind, camera: Camera, size: float, theme: Theme) -> Surface:
    sprite = sprites.food(kind, camera.cell, theme)
    return sprite if size == 1 else pygame.transform.smoothscale_by(sprite, size)


def _draw_tether(canvas: Canvas, camera: Camera, cell: Cell, twin: Cell, colour: Colour) -> None:
    """A dotted line shows which two apples are one portal."""
    start, end = Vector2(camera.centre(cell)), Vector2(camera.centre(twin))
    count = round(start.distance_to(end) / camera.cell * 2)
    dot = images.disc(max(1, camera.cell // 16), colour)
    for place in range(2, count - 1):
        images.stamp(canvas.surface, dot, start.lerp(end, place / count))


def _draw_snake(
    canvas: Canvas, camera: Camera, state: State, snake: Snake, skin: Skin, extras: Extras
) -> None:
    surface, theme = canvas.surface, canvas.theme
    colours, moved = theme.palette("snake"), glide(state, snake, extras.blend)
    mouthful = extras.effects.mouthful(snake) if moved < 0.8 else None
    if mouthful is not None:
        morsel = _food_sprite(mouthful, camera, 1 - moved / 2, theme)
        images.stamp(surface, morsel, camera.centre(snake.head))
    shape = Shape(camera, snake, moved)
    shape.draw(surface, skin, extras.effects.bulges(snake))
    shape.draw_markings(surface, skin, snake.seat, colours["shine"])
    aimed = extras.steered.get(snake.seat, snake)
    gaze = aimed.turns[-1] if aimed.turns else aimed.aim
    mood = "hungry" if mouthful is not None else _mood(state, snake, extras.calm)
    shape.stamp(
        surface, sprites.head(camera.cell, skin[0], aimed.aim, gaze, mood, theme), shape.head
    )
    if "portal" in state.options.rules:
        for point, across in shape.gates():
            images.stamp(surface, sprites.gate(camera.cell, colours["portal"], across), point)


def _mood(state: State, snake: Snake, calm: bool) -> sprites.Mood:
    if snake.crash:
        return "dazed"
    if any(cell in state.foods for cell in state.grid.ahead(snake.head, snake.aim, 1)):
        return "hungry"
    flicks = (state.clock + 50 * snake.seat) % (3 * TICK_RATE) > 2.75 * TICK_RATE
    return "tasting" if snake.sprinting or (flicks and not calm) else "calm"


def _draw_faint(
    canvas: Canvas, camera: Camera, state: State, snake: Snake, skin: Skin, blend: float
) -> None:
    """A snake that others pass through: the ghost, or a rival that is out of the round."""
    squares = [camera.square(cell) for cell in snake.body]
    box = squares[0].unionall(squares).inflate(2 * camera.cell, 2 * camera.cell)
    if state.grid.wraps or "portal" in state.options.rules:  # its tail may be far away
        box = camera.outside
    layer = Surface(box.size, pygame.SRCALPHA)
    inner = camera._replace(left=camera.left - box.left, top=camera.top - box.top)
    shape = Shape(inner, snake, 1 if state.is_over else glide(state, snake, blend))
    shape.draw(layer, skin)
    mood: sprites.Mood = "dazed" if snake.crash else "calm"
    head = sprites.head(camera.cell, skin[0], snake.aim, snake.aim, mood, canvas.theme)
    shape.stamp(layer, head, shape.head)
    layer.set_alpha(70)
    canvas.surface.blit(layer, box)


def _draw_crash(canvas: Canvas, camera: Camera, snake: Snake) -> None:
    """Mark the thing that was hit, and the point of contact."""
    assert snake.crash is not None
    colour = canvas.theme.palette("snake")["crash"]
    (x, y), (across, down) = camera.centre(snake.head), snake.facing.offset
    if snake.crash.obstacle == Obstacle.WALL:
        along = camera.square(snake.head).inflate(
            abs(down) * camera.cell, abs(across) * camera.cell
        )
        hit = along.move(across * camera.cell, down * camera.cell).clip(camera.outside)
        images.rounded(canvas.surface, hit, colour, camera.wall // 2)
    else:
        hit = camera.square(snake.crash.cell).inflate(camera.cell // 6, camera.cell // 6)
        images.rounded(canvas.surface, hit, colour, camera.cell // 3, max(2, camera.cell // 10))
    contact = (x + across * camera.cell * 0.55, y + down * camera.cell * 0.55)
    images.stamp(canvas.surface, sprites.impact(camera.cell * 3 // 4, canvas.theme), contact)
