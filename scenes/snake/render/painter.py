"""A state as pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from engine.shell.canvas import Canvas
from engine.shell.theme import Colour, mix
from games.snake.grid import Cell
from games.snake.options import TICK_RATE
from games.snake.state import Kind, Obstacle, Snake, State
from scenes.snake.camera import Camera
from scenes.snake.render import pieces, sprites
from scenes.snake.render.body import Middles, Shape, Skin, seat_colours, skin_of
from scenes.snake.render.darkness import draw_darkness
from scenes.snake.render.extras import Extras, glide
from scenes.snake.render.floor import add_rocks, draw_floor
from scenes.snake.render.things import draw_things, food_sprite

_MARKED_AMONG_RIVALS, _MARKED_ALONE = 120, 24
"""Cells behind the head. Every marking moves in every frame, and alone they are only ornament."""


class Painter:
    """Keeps the floor and the middles of long snakes from one frame to the next."""

    def __init__(self) -> None:
        self._floor = Surface((0, 0))
        self._floor_of: tuple[object, ...] = ()
        self._rocks: set[Cell] = set()
        self._middles: Middles = {}

    def draw(self, canvas: Canvas, area: Rect, state: State, extras: Extras) -> Camera:
        camera, theme = Camera.fitting(state.grid, area), canvas.theme
        colours = extras.colours or seat_colours(state.options.colour)
        self._draw_floor(canvas, camera, state)
        if not extras.calm:
            camera = camera._replace(left=camera.left + extras.effects.jolt(camera.cell))
        _draw_path(canvas, camera, extras.path)
        clip = camera.inside if state.grid.wraps else camera.outside
        with canvas.clipped(camera.outside):
            draw_things(canvas, camera, state, extras)
        heads = []
        with canvas.clipped(clip):
            if (ghost := extras.ghost) is not None:
                skin: Skin = (theme.palette("snake")["ghost"],)
                _draw_faint(canvas, camera, ghost, ghost.solo, skin, extras.blend)
            for snake in sorted(state.snakes, key=lambda snake: snake.crash is None):
                skin = skin_of(colours[snake.seat], theme)
                if snake.crash and snake.crashed_at < state.clock:  # play has gone on without it
                    _draw_faint(canvas, camera, state, snake, skin, extras.blend)
                else:
                    shape = _draw_body(canvas, camera, state, snake, skin, extras, self._middles)
                    heads.append((snake, shape, skin[0]))
        draw_darkness(canvas, camera, state, extras)
        extras.effects.draw(canvas, camera, state, extras.calm, extras.fruit)  # under the faces
        with canvas.clipped(clip):
            for snake, shape, colour in heads:
                _draw_head(canvas, camera, state, snake, shape, colour, extras)
        for snake in state.snakes:
            if snake.crash and state.clock - snake.crashed_at < TICK_RATE:
                _draw_crash(canvas, camera, snake)
        return camera

    def _draw_floor(self, canvas: Canvas, camera: Camera, state: State) -> None:
        corner = Rect(camera.outside.topleft, (1, 1)).clamp(canvas.area)
        behind = canvas.colour_at(corner.topleft)
        look: tuple[object, ...] = (camera.grid, camera.cell, canvas.theme, behind)
        grown = state.rocks - self._rocks
        # Rocks that touch are drawn as one wall, so a new one may change its neighbours.
        are_apart = all(self._rocks.isdisjoint(camera.grid.around(cell)) for cell in grown)
        if look != self._floor_of or not self._rocks <= state.rocks or not are_apart:
            self._floor_of, grown = look, state.rocks
            self._floor = draw_floor(camera, canvas.theme, behind)
        add_rocks(self._floor, camera, canvas.theme, grown)
        self._rocks = set(state.rocks)
        floor, area = self._floor, camera.outside
        look = (floor, *area, len(self._rocks))
        canvas.paint(area, lambda surface: surface.blit(floor, area), look, is_opaque=True)


def _draw_path(canvas: Canvas, camera: Camera, path: Sequence[Cell]) -> None:
    colours = canvas.theme.palette("snake")
    colour = mix(colours["floor"], colours["accent"], 0.5)
    width = max(1, camera.cell // 12)
    for start, end in pairwise(map(camera.centre, path)):
        if math.dist(start, end) == camera.cell:  # not where it wraps
            line = Rect(start, (0, 0)).union(end, (0, 0))
            canvas.rounded(line.inflate(width, width), colour)


def _draw_body(
    canvas: Canvas,
    camera: Camera,
    state: State,
    snake: Snake,
    skin: Skin,
    extras: Extras,
    kept: Middles,
) -> Shape:
    theme = canvas.theme
    colours, moved = theme.palette("snake"), glide(state, snake, extras.blend)
    if (mouthful := _mouthful(state, snake, extras)) is not None:
        morsel = food_sprite(mouthful, camera, 1 - moved / 2, theme, extras.fruit)
        canvas.stamp(morsel, camera.centre(snake.head))
    shown, held_back = extras.corrections.shown(snake, moved)
    shape = Shape(camera, shown, moved, held_back=held_back, kept=kept)

    def draw_cheese(surface: Surface) -> None:
        thread = mix(skin[len(skin) // 2], colours["floor"], 0.55)
        Shape(camera, shown, moved, 0.2, held_back).draw(surface, [thread])
        shape.draw_segments(surface, skin, state.is_gap, snake.seat, colours["shine"])

    if "cheese" in state.options.rules:
        canvas.paint(shape.box, draw_cheese)
    else:
        marked = _MARKED_AMONG_RIVALS if len(state.snakes) > 1 else _MARKED_ALONE
        markings = shape.markings(skin, snake.seat, colours["shine"], marked)
        for part in (*shape.parts(skin, extras.effects.bulges(snake)), *markings):
            part.paint(canvas)
    return shape


def _mouthful(state: State, snake: Snake, extras: Extras) -> Kind | None:
    return extras.effects.mouthful(snake) if glide(state, snake, extras.blend) < 0.8 else None


def _draw_head(
    canvas: Canvas,
    camera: Camera,
    state: State,
    snake: Snake,
    shape: Shape,
    colour: Colour,
    extras: Extras,
) -> None:
    theme, colours = canvas.theme, canvas.theme.palette("snake")
    aimed = extras.steered.get(snake.seat, snake)
    gaze = aimed.turns[-1] if aimed.turns else aimed.aim
    is_eating = _mouthful(state, snake, extras) is not None
    mood = "hungry" if is_eating else _mood(state, snake, extras.calm)
    if snake.resting:  # it has just swapped ends, and a ring leads the eye there
        radius = camera.cell * (0.6 + snake.resting / state.options.tuning.twin_rest)
        centre = camera.centre(snake.head)
        canvas.paint(
            camera.square(snake.head).inflate(3 * camera.cell, 3 * camera.cell),
            lambda surface: pygame.draw.aacircle(surface, colour, centre, radius, 2),
        )
    head = sprites.head(camera.cell, colour, aimed.aim, gaze, mood, theme)
    pieces.Part(shape.stamp(head, shape.head)).paint(canvas)
    if state.options.has_portals:
        for point, across in shape.gates():
            canvas.stamp(sprites.gate(camera.cell, colours["portal"], across), point)


def _mood(state: State, snake: Snake, calm: bool) -> sprites.Mood:
    if snake.crash:
        return "dazed"
    if any(cell in state.foods for cell in state.grid.ahead(snake.head, snake.aim, 1)):
        return "hungry"
    flicks = (state.clock + 50 * snake.seat) % (3 * TICK_RATE) > 2.75 * TICK_RATE
    return (
        "tasting"
        if snake.sprinting or (flicks and not calm and not state.options.is_puzzle)
        else "calm"
    )


def _draw_faint(
    canvas: Canvas, camera: Camera, state: State, snake: Snake, skin: Skin, blend: float
) -> None:
    """A snake that others pass through: the ghost, or a rival that is out of the round."""
    box = Shape(camera, snake, 1).box
    layer = Surface(box.size, pygame.SRCALPHA)
    inner = camera._replace(left=camera.left - box.left, top=camera.top - box.top)
    shape = Shape(inner, snake, 1 if state.is_over else glide(state, snake, blend))
    shape.draw(layer, skin)
    mood: sprites.Mood = "dazed" if snake.crash else "calm"
    head = sprites.head(camera.cell, skin[0], snake.aim, snake.aim, mood, canvas.theme)
    layer.blits(shape.stamp(head, shape.head))
    layer.set_alpha(70)
    canvas.blit(layer, box.topleft)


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
        canvas.rounded(hit, colour, camera.wall // 2)
    else:
        hit = camera.square(snake.crash.cell).inflate(camera.cell // 6, camera.cell // 6)
        canvas.rounded(hit, colour, camera.cell // 3, max(2, camera.cell // 10))
    contact = (x + across * camera.cell * 0.55, y + down * camera.cell * 0.55)
    canvas.stamp(sprites.impact(camera.cell * 3 // 4, canvas.theme), contact)
