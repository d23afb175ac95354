"""What is drawn over the cells: rings, boxes, the cursor, and a replay's pointer."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour, mix
from games.minesweeper.commands import Point, cell_at
from games.minesweeper.grid import Cell, Cells, members
from games.minesweeper.state import State
from scenes.minesweeper.render.board import BoardView


def box(canvas: Canvas, view: BoardView, cell: Cell, colour: Colour) -> None:
    size = view.camera.size
    canvas.rounded(view.camera.rect(cell), colour, size // 6, max(size // 14, 2))


def cursor(canvas: Canvas, view: BoardView, cell: Cell) -> None:
    size = view.camera.size
    width = max(size // 9, 3)
    rect = view.camera.rect(cell).inflate(width, width)
    canvas.rounded(rect, view.tiles.colours["ink"], size // 5, width)


def ring(canvas: Canvas, view: BoardView, cell: Cell, colour: Colour, share: float = 1) -> None:
    size = view.camera.size
    image = images.disc(max(round(size * share / 2), 2), colour, max(size // 14, 2))
    canvas.stamp(image, view.camera.rect(cell).center)


def first_cell(canvas: Canvas, view: BoardView, state: State) -> None:
    if state.marked is not None and not state.moves:
        start_here(canvas, view, state.marked)


def start_here(canvas: Canvas, view: BoardView, cell: Cell) -> None:
    ring(canvas, view, cell, view.tiles.colours["flag"], 0.62)


def path(canvas: Canvas, view: BoardView, points: Sequence[Point]) -> None:
    """The pointer's latest places, fading into the past."""
    camera, colours = view.camera, view.tiles.colours
    for index, (start, end) in enumerate(pairwise(points), start=1):
        if None not in (cell_at(camera.grid, start), cell_at(camera.grid, end)):
            colour = mix(colours["covered"], colours["lit"], 0.25 + 0.75 * index / len(points))
            ends = camera.pixel(start), camera.pixel(end)
            pygame.draw.aaline(canvas.surface, colour, *ends, canvas.px(2))


def pointer(canvas: Canvas, view: BoardView, point: Point) -> None:
    if cell_at(view.camera.grid, point) is not None:
        for radius, name in ((7, "on_badge"), (5, "face")):
            dot = images.disc(canvas.px(radius), view.tiles.colours[name])
            canvas.stamp(dot, view.camera.pixel(point))


def badge(canvas: Canvas, view: BoardView, rect: Rect, icon: str, colour: Colour) -> None:
    disc = images.disc(max(round(rect.width * 0.38), 1), colour)
    canvas.stamp(disc, rect.center)
    canvas.stamp(view.tiles.icon(icon, view.tiles.colours["on_badge"], 0.56), rect.center)


def in_sight(view: BoardView, cells: Cells) -> list[Cell]:
    return members(cells and cells & view.camera.in_sight())
