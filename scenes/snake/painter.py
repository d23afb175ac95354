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
from scenes.snake import sprites
from scenes.snake.body import Shape, Skin, colour_of, skin_of
from scenes.snake.effects import Effects
from scenes.snake.floor import Frame, add_rocks, draw_floor

_SPROUT_TICKS = 8
_RING_PARTS = 30


@dataclass
class Extras:
    """What a scene adds to the state's own picture."""

    blend: float = 0
    """Ticks that have passed since the state was reached."""
    calm: bool = True
    effects: Effects = field(default_factory=Effects)
    steered: Mapping[Seat, Snake] = field(default_factory=dict)
    """Snakes as they will be aimed once the keys that were just pressed reach the rules."""
    path: Sequence[Cell] = ()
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

    def draw(self, canvas: Canvas, area: Rect, state: State, extras: Extras) -> Frame:
        frame, theme = Frame.fitting(state.grid, area), canvas.theme
        self._draw_floor(canvas, frame, state)
        if not extras.calm:
            frame = frame._replace(left=frame.left + extras.effects.jolt(frame.cell))
        _draw_path(canvas, frame, state.snakes[0].head, extras.path)
        for cell, food in state.foods.items():
            _draw_food(canvas, frame, state, cell, food, extras)
        with canvas.clipped(frame.inside if state.grid.wraps else frame.outside):
            if (ghost := extras.ghost) is not None:
                skin: Skin = (theme.palette("snake")["ghost"],)
                _draw_faint(canvas, frame, ghost, ghost.snakes[0], skin, extras.blend)
            for snake in sorted(state.snakes, key=lambda snake: snake.crash is None):
                skin = skin_of(colour_of(state.options, snake.seat), theme)
                if snake.crash and snake.crashed_at < state.clock:  # play has gone on without it
                    _draw_faint(canvas, frame, state, snake, skin, extras.blend)
                else:
                    _draw_snake(canvas, frame, state, snake, skin, extras)
        for snake in state.snakes:
            if snake.crash and state.clock - snake.crashed_at < TICK_RATE:
                _draw_crash(canvas, frame, snake)
        extras.effects.draw(canvas, frame, extras.calm)
        return frame

    def _draw_floor(self, canvas: Canvas, frame: Frame, state: State) -> None:
        corner = Rect(frame.outside.topleft, (1, 1)).clamp(canvas.area)
        red, green, blue, _ = canvas.surface.get_at(corner.topleft)
        look = (frame.grid, frame.cell, canvas.theme, (red, green, blue))
        if look != self._floor_of or not self._rocks <= state.rocks:
            self._floor_of, self._rocks = look, set()
            self._floor = draw_floor(frame, canvas.theme, (red, green, blue))
        if grown := state.rocks - self._rocks:
            self._rocks |= grown
            add_rocks(self._floor, frame, canvas.theme, grown)
        canvas.surface.blit(self._floor, frame.outside)


def _draw_path(canvas: Canvas, frame: Frame, head: Cell, path: Sequence[Cell]) -> None:
    colours = canvas.theme.palette("snake")
    colour = mix(colours["floor"], colours["accent"], 0.5)
    for start, end in pairwise(map(frame.centre, [head, *path])):
        if math.dist(start, end) == frame.cell:  # not where it wraps
            pygame.draw.line(canvas.surface, colour, start, end, max(1, frame.cell // 12))


def _draw_food(
    canvas: Canvas, frame: Frame, state: State, cell: Cell, food: Food, extras: Extras
) -> None:
    theme, tuning, centre = canvas.theme, state.options.tuning, frame.centre(cell)
    colours, age = theme.palette("snake"), state.clock - food.born
    if food.twin is not None and cell < food.twin:
        _draw_tether(canvas, frame, cell, food.twin, mix(colours["floor"], colours["portal"], 0.7))
    if food.kind != Kind.POISON:
        is_bonus = food.kind == Kind.BONUS
        left = 1 - age / tuning.bonus_life if is_bonus else state.value(food) / tuning.food_points
        colour = colours["bonus" if is_bonus else "ring" if food.twin is None else "portal"]
        whole = sprites.ring(1, frame.cell, mix(colours["floor"], colour, 0.2))
        share = max(1, math.ceil(left * _RING_PARTS)) / _RING_PARTS
        images.stamp(canvas.surface, whole, centre)
        images.stamp(canvas.surface, sprites.ring(share, frame.cell, colour), centre)
    is_sprouting = state.phase == Phase.PLAYING and age < _SPROUT_TICKS and not extras.calm
    size = math.sqrt((age + 1) / _SPROUT_TICKS) if is_sprouting and food.born else 1
    images.stamp(canvas.surface, _food_sprite(food.kind, frame, size, theme), centre)


def _food_sprite(kind: Kind, frame: Frame, size: float, theme: Theme) -> Surface:
    sprite = sprites.food(kind, frame.cell, theme)
    return sprite if size == 1 else pygame.transform.smoothscale_by(sprite, size)


def _draw_tether(canvas: Canvas, frame: Frame, cell: Cell, twin: Cell, colour: Colour) -> None:
    """A dotted line shows which two apples are one portal."""
    start, end = Vector2(frame.centre(cell)), Vector2(frame.centre(twin))
    count = round(start.distance_to(end) / frame.cell * 2)
    dot = images.disc(max(1, frame.cell // 16), colour)
    for place in range(2, count - 1):
        images.stamp(canvas.surface, dot, start.lerp(end, place / count))


def _draw_snake(
    canvas: Canvas, frame: Frame, state: State, snake: Snake, skin: Skin, extras: Extras
) -> None:
    surface, theme = canvas.surface, canvas.theme
    colours, moved = theme.palette("snake"), glide(state, snake, extras.blend)
    mouthful = extras.effects.mouthful(snake) if moved < 0.8 else None
    if mouthful is not None:
        morsel = _food_sprite(mouthful, frame, 1 - moved / 2, theme)
        images.stamp(surface, morsel, frame.centre(snake.head))
    shape = Shape(frame, snake, moved)
    shape.draw(surface, skin, extras.effects.bulges(snake))
    shape.draw_markings(surface, skin, snake.seat, colours["shine"])
    aimed = extras.steered.get(snake.seat, snake)
    gaze = aimed.turns[-1] if aimed.turns else aimed.aim
    mood = "hungry" if mouthful is not None else _mood(state, snake, extras.calm)
    shape.stamp(
        surface, sprites.head(frame.cell, skin[0], aimed.aim, gaze, mood, theme), shape.head
    )
    if "portal" in state.options.rules:
        for point, across in shape.gates():
            images.stamp(surface, sprites.gate(frame.cell, colours["portal"], across), point)


def _mood(state: State, snake: Snake, calm: bool) -> sprites.Mood:
    if snake.crash:
        return "dazed"
    if any(cell in state.foods for cell in state.grid.ahead(snake.head, snake.aim, 1)):
        return "hungry"
    flicks = (state.clock + 50 * snake.seat) % (3 * TICK_RATE) > 2.75 * TICK_RATE
    return "tasting" if snake.sprinting or (flicks and not calm) else "calm"


def _draw_faint(
    canvas: Canvas, frame: Frame, state: State, snake: Snake, skin: Skin, blend: float
) -> None:
    """A snake that others pass through: the ghost, or a rival that is out of the round."""
    squares = [frame.square(cell) for cell in snake.body]
    box = squares[0].unionall(squares).inflate(2 * frame.cell, 2 * frame.cell)
    if state.grid.wraps or "portal" in state.options.rules:  # its tail may be far away
        box = frame.outside
    layer = Surface(box.size, pygame.SRCALPHA)
    inner = frame._replace(left=frame.left - box.left, top=frame.top - box.top)
    shape = Shape(inner, snake, 1 if state.is_over else glide(state, snake, blend))
    shape.draw(layer, skin)
    mood: sprites.Mood = "dazed" if snake.crash else "calm"
    head = sprites.head(frame.cell, skin[0], snake.aim, snake.aim, mood, canvas.theme)
    shape.stamp(layer, head, shape.head)
    layer.set_alpha(70)
    canvas.surface.blit(layer, box)


def _draw_crash(canvas: Canvas, frame: Frame, snake: Snake) -> None:
    """Mark the thing that was hit, and the point of contact."""
    assert snake.crash is not None
    colour = canvas.theme.palette("snake")["crash"]
    (x, y), (across, down) = frame.centre(snake.head), snake.facing.offset
    if snake.crash.obstacle == Obstacle.WALL:
        along = frame.square(snake.head).inflate(abs(down) * frame.cell, abs(across) * frame.cell)
        hit = along.move(across * frame.cell, down * frame.cell).clip(frame.outside)
        images.rounded(canvas.surface, hit, colour, frame.wall // 2)
    else:
        hit = frame.square(snake.crash.cell).inflate(frame.cell // 6, frame.cell // 6)
        images.rounded(canvas.surface, hit, colour, frame.cell // 3, max(2, frame.cell // 10))
    contact = (x + across * frame.cell * 0.55, y + down * frame.cell * 0.55)
    images.stamp(canvas.surface, sprites.impact(frame.cell * 3 // 4, canvas.theme), contact)
