"""What is drawn over the cells: the coach's lights, the cursor, and a replay's pointer."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour, mix
from games.minesweeper.coach import Hint
from games.minesweeper.commands import Point, cell_at
from games.minesweeper.grid import Cell, Cells, members
from games.minesweeper.state import State
from scenes.minesweeper.field import Field


def box(canvas: Canvas, field: Field, cell: Cell, colour: Colour) -> None:
    size = field.camera.size
    images.rounded(canvas.surface, field.camera.rect(cell), colour, size // 6, max(size // 14, 2))


def cursor(canvas: Canvas, field: Field, cell: Cell) -> None:
    size = field.camera.size
    width = max(size // 9, 3)
    rect = field.camera.rect(cell).inflate(width, width)
    images.rounded(canvas.surface, rect, field.tiles.colours["ink"], size // 5, width)


def ring(canvas: Canvas, field: Field, cell: Cell, colour: Colour, share: float = 1) -> None:
    size = field.camera.size
    image = images.disc(max(round(size * share / 2), 2), colour, max(size // 14, 2))
    images.stamp(canvas.surface, image, field.camera.rect(cell).center)


def first_cell(canvas: Canvas, field: Field, state: State) -> None:
    if state.options.marked is not None and not state.moves:
        ring(canvas, field, state.options.marked, field.tiles.colours["flag"], 0.62)


def missed(canvas: Canvas, field: Field, guessed: Cell, safe: Cell) -> None:
    """The cell that the player opened at a risk, and the one that was there to be had."""
    box(canvas, field, guessed, field.tiles.colours["risky"])
    _badge(canvas, field, field.camera.rect(safe), "check", field.tiles.colours["safe"])


def doubted_flags(canvas: Canvas, field: Field, flags: Cells) -> None:
    """Small, in a corner, so that the odds show under them."""
    for cell in _in_sight(field, flags):
        corner = field.camera.rect(cell).move(field.camera.size * 0.2, -field.camera.size * 0.25)
        field.tiles.stamp(
            canvas.surface, corner, "minesweeper/pennant", field.tiles.colours["flag"], 0.5
        )


def explanation(canvas: Canvas, field: Field, hint: Hint, upto: int, done: Cells = 0) -> None:
    """One step of a hint, with what the earlier steps found, except on cells that are `done`."""
    colours, lit = field.tiles.colours, field.tiles.colours["lit"]
    if not hint.steps:
        box(canvas, field, hint.cell, lit)
        ring(canvas, field, hint.cell, lit, 1.5)
        return
    now = hint.steps[upto]
    veil = images.glass(field.camera.rect(0).size, lit, field.camera.size // 6, 110)
    for cell in _in_sight(field, now.cells):
        canvas.surface.blit(veil, field.camera.rect(cell))
    for step in hint.steps[: upto + 1]:
        for cells, icon, name in (
            (step.mines, "minesweeper/mine", "risky"),
            (step.safe, "check", "safe"),
        ):
            for cell in _in_sight(field, cells & ~done):
                colour = colours["supposed" if step.is_supposed else name]
                _badge(canvas, field, field.camera.rect(cell), icon, colour)
    for index, cell in enumerate(now.numbers):
        is_second = index == 1 and now.rule in ("pair-mines", "pair-safe")
        (box if is_second else ring)(canvas, field, cell, lit)
    if now.rule == "suppose":
        box(canvas, field, hint.cell, lit)


def path(canvas: Canvas, field: Field, points: Sequence[Point]) -> None:
    """The pointer's latest places, fading into the past."""
    camera, colours = field.camera, field.tiles.colours
    for index, (start, end) in enumerate(pairwise(points), start=1):
        if None not in (cell_at(camera.grid, start), cell_at(camera.grid, end)):
            colour = mix(colours["covered"], colours["lit"], 0.25 + 0.75 * index / len(points))
            ends = camera.pixel(start), camera.pixel(end)
            pygame.draw.aaline(canvas.surface, colour, *ends, canvas.px(2))


def pointer(canvas: Canvas, field: Field, point: Point) -> None:
    if cell_at(field.camera.grid, point) is not None:
        for radius, name in ((7, "on_badge"), (5, "face")):
            dot = images.disc(canvas.px(radius), field.tiles.colours[name])
            images.stamp(canvas.surface, dot, field.camera.pixel(point))


def _badge(canvas: Canvas, field: Field, rect: Rect, icon: str, colour: Colour) -> None:
    disc = images.disc(max(round(rect.width * 0.38), 1), colour)
    images.stamp(canvas.surface, disc, rect.center)
    field.tiles.stamp(canvas.surface, rect, icon, field.tiles.colours["on_badge"], 0.56)


def _in_sight(field: Field, cells: Cells) -> list[Cell]:
    return members(cells and cells & field.camera.in_sight())
