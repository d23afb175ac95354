"""A moment of celebration over the board."""

import math

import pygame
from pygame import Vector2

from engine.shell.canvas import Canvas
from games.rng import Rng
from scenes.snake.camera import Camera

SECONDS = 3.0
_PIECES = 110
_COLOURS = ("bonus", "apple", "portal", "pink", "shine", "violet")


def draw_confetti(canvas: Canvas, camera: Camera, age: float, calm: bool) -> None:
    """A golden frame, and paper thrown from the lower corners unless the picture is to be calm."""
    board, colours, rng = camera.outside, canvas.theme.palette("snake"), Rng(1)
    canvas.outline(board, colours["bonus"], 1.3 * camera.wall / canvas.scale, 3)
    if calm or age >= SECONDS:
        return
    size = canvas.px(7) * min(1, 2 * (SECONDS - age))
    for piece in range(_PIECES):
        side = 1 if piece % 2 else -1
        throw = Vector2(0, -0.4 - 0.9 * rng.fraction()).rotate(side * (5 + 50 * rng.fraction()))
        flown = throw * (1 - math.exp(-3 * age)) + (0, 0.1 * age * age)
        corner = board.bottomleft if side > 0 else board.bottomright
        centre = flown.elementwise() * Vector2(board.size) + corner
        spin = 360 * rng.fraction() + 400 * age * side
        long = Vector2(size, 0).rotate(spin)
        short = long.rotate(90) * 0.6 * math.sin(piece + 9 * age)
        points = [centre + long + short, centre + long - short]
        points += [centre - long - short, centre - long + short]
        pygame.draw.polygon(canvas.surface, colours[_COLOURS[piece % len(_COLOURS)]], points)
