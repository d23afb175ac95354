"""The small pictures on the board, each drawn once for each size."""

from functools import lru_cache
from itertools import product
from typing import Literal, TypeAlias

from pygame import Surface, Vector2

from engine.shell.theme import Colour, Theme, mix
from games.snake.grid import Direction
from games.snake.state import Kind
from scenes.snake.render.fruits import FRUITS
from scenes.snake.render.pen import Pen, on_circle, pair

Mood: TypeAlias = Literal["calm", "hungry", "tasting", "dazed"]


@lru_cache(128)
def food(kind: Kind, cell: int, theme: Theme, fruit: str = "apple") -> Surface:
    """A fruit, a toadstool or a star: the shape alone tells them apart."""
    colours = theme.palette("snake")
    colour, shine = colours[kind.name.lower()], colours["shine"]
    pen = Pen(cell, colour)
    if kind == Kind.APPLE:
        FRUITS[fruit](pen, colours)
    elif kind == Kind.POISON:
        pen.stroke(mix(colour, shine, 0.6), (0, 0.05), (0, 0.3), 0.26)
        cap = (on_circle(turn, 0.46) for turn in range(-90, 91, 10))
        pen.polygon(colour, ((point.x, point.y + 0.04) for point in cap))
        pen.stroke(colour, (-0.4, 0.04), (0.4, 0.04), 0.12)
        for spot, radius in (((-0.24, -0.08), 0.07), ((0, -0.25), 0.085), ((0.23, -0.06), 0.06)):
            pen.circle(shine, spot, radius)
    else:
        pen.star(colour, 5, 0.48, 0.23)
        pen.star(mix(colour, shine, 0.5), 5, 0.22, 0.11)
    return pen.finish()


@lru_cache(128)
def ring(share: float, cell: int, colour: Colour) -> Surface:
    """This share of a ring round a cell, clockwise from the top."""
    pen = Pen(cell, colour)
    pen.arc(colour, (0, 0), (0.55, 0.62), 0, 360 * share)
    return pen.finish()


@lru_cache(16)
def key(cell: int, theme: Theme) -> Surface:
    gold = theme.palette("snake")["bonus"]
    pen = Pen(cell, gold, degrees=45)
    pen.arc(gold, (0, -0.27), (0.1, 0.22), 0, 360)
    pen.stroke(gold, (0, -0.08), (0, 0.46), 0.12)
    for down in (0.24, 0.43):
        pen.stroke(gold, (0, down), (0.19, down), 0.11)
    return pen.finish()


@lru_cache(16)
def box(cell: int, theme: Theme) -> Surface:
    colours = theme.palette("snake")
    gold, dark = colours["bonus"], colours["pupil"]
    pen = Pen(cell, gold)
    pen.block(gold, (0, 0), (0.92, 0.92), 0.2)
    pen.block(mix(gold, dark, 0.25), (0, 0), (0.72, 0.72), 0.12)
    pen.circle(dark, (0, -0.08), 0.13)
    pen.polygon(dark, [(-0.04, -0.05), (0.04, -0.05), (0.1, 0.25), (-0.1, 0.25)])
    return pen.finish()


@lru_cache(16)
def crate(cell: int, theme: Theme) -> Surface:
    colours = theme.palette("snake")
    wood = colours["crate"]
    pen = Pen(cell, wood)
    pen.block(wood, (0, 0), (0.92, 0.92), 0.12)
    pen.block(mix(wood, colours["pupil"], 0.5), (0, 0), (0.66, 0.66), 0.04)
    for side in (-0.3, 0.3):
        pen.stroke(wood, (-0.3, side), (0.3, -side), 0.13)
    return pen.finish()


@lru_cache(16)
def mark(cell: int, theme: Theme) -> Surface:
    """Four corners, for a crate to stand in."""
    wood = theme.palette("snake")["crate"]
    pen = Pen(cell, wood)
    for x, y in product((-0.42, 0.42), repeat=2):
        pen.stroke(wood, (x, y), (x * 0.45, y), 0.09)
        pen.stroke(wood, (x, y), (x, y * 0.45), 0.09)
    pen.circle(wood, (0, 0), 0.11)
    return pen.finish()


@lru_cache(16)
def wings(cell: int, are_up: bool, theme: Theme) -> Surface:
    colour = theme.palette("snake")["ghost"]
    pen, lift = Pen(cell, colour), 1 if are_up else -0.1
    for side in (-1, 1):
        pen.oval(colour, (0.5 * side, -0.05 - 0.2 * lift), (0.29, 0.12), -side * (10 + 30 * lift))
        pen.oval(colour, (0.43 * side, 0.07 - 0.12 * lift), (0.2, 0.09), side * (15 - 30 * lift))
    return pen.finish()


@lru_cache(128)
def head(
    cell: int, colour: Colour, facing: Direction, gaze: Direction, mood: Mood, theme: Theme
) -> Surface:
    colours = theme.palette("snake")
    white, black = colours["shine"], colours["pupil"]
    pen = Pen(cell, colour, degrees=90 * facing)
    if mood == "tasting":
        pen.stroke(colours["apple"], (0, -0.4), (0, -0.66), 0.06)
        for side in (-1, 1):
            pen.stroke(colours["apple"], (0, -0.66), (0.07 * side, -0.76), 0.045)
    pen.oval(colour, (0, 0.02), (0.46, 0.44))
    pen.oval(colour, (0, -0.15), (0.36, 0.35))
    if mood == "hungry":
        pen.oval(mix(colour, black, 0.8), (0, -0.33), (0.2, 0.12))
    for side in (-1, 1):
        x = 0.22 * side
        if mood != "hungry":
            pen.circle(mix(colour, black, 0.55), (0.09 * side, -0.37), 0.028)
        pen.circle(mix(colour, black, 0.25), (x, 0.02), 0.19)
        pen.circle(white, (x, 0.01), 0.165)
        if mood == "dazed":
            for lean in (-0.07, 0.07):
                pen.stroke(black, (x - lean, -0.06), (x + lean, 0.08), 0.05)
        else:
            pupil = on_circle(90 * (gaze - facing), 0.06) + Vector2(x, 0.01)
            pen.circle(black, pair(pupil), 0.095)
            pen.circle(white, (pupil.x + 0.03, pupil.y - 0.035), 0.03)
    return pen.finish()


@lru_cache(512)
def marking(seat: int, cell: int, skin: Colour, tint: Colour) -> Surface:
    """Each seat has a pattern down its back, so that colour is not all that tells them apart."""
    colour = mix(skin, tint, 0.36)
    pen = Pen(cell, colour)
    if seat == 0:
        pen.circle(colour, (0, 0), 0.1)
    elif seat == 1:
        pen.star(colour, 2, 0.22, 0.22)
    elif seat == 2:
        pen.stroke(colour, (-0.14, -0.14), (0.14, 0.14), 0.09)
        pen.stroke(colour, (-0.14, 0.14), (0.14, -0.14), 0.09)
    elif seat == 3:
        for turn in (0, 120, 240):
            pen.circle(colour, pair(on_circle(turn, 0.14)), 0.07)
    elif seat == 4:
        pen.arc(colour, (0, 0), (0.12, 0.2), 0, 360)
    elif seat == 5:
        pen.star(colour, 3, 0.22, 0.11)
    elif seat == 6:
        pen.block(colour, (0, 0), (0.3, 0.3), 0.03)
    else:
        pen.star(colour, 5, 0.24, 0.1)
    image = pen.finish()
    trim = -2 * (cell * 11 // 20)
    return image.subsurface(image.get_rect().inflate(trim, trim))


@lru_cache(16)
def gate(cell: int, colour: Colour, across: bool) -> Surface:
    """The mouth of a portal, seen edge on."""
    pen = Pen(cell, colour, degrees=90 * across)
    pen.oval(colour, (0, 0), (0.56, 0.13))
    return pen.finish()


@lru_cache(8)
def impact(cell: int, theme: Theme) -> Surface:
    colours = theme.palette("snake")
    pen = Pen(cell, colours["crash"])
    pen.star(colours["crash"], 8, 0.46, 0.24)
    pen.star(colours["shine"], 8, 0.26, 0.13)
    return pen.finish()
