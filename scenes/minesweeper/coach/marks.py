"""What the coach draws over the cells."""

from engine.shell import images
from engine.shell.canvas import Canvas
from games.minesweeper.coach import Hint
from games.minesweeper.grid import Cell, Cells
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.marks import badge, box, in_sight, ring


def missed(canvas: Canvas, view: BoardView, guessed: Cell, safe: Cell) -> None:
    """The cell that the player opened at a risk, and the one that was there to be had."""
    box(canvas, view, guessed, view.tiles.colours["risky"])
    badge(canvas, view, view.camera.rect(safe), "check", view.tiles.colours["safe"])


def doubted_flags(canvas: Canvas, view: BoardView, flags: Cells) -> None:
    """Small, in a corner, so that the odds show under them."""
    for cell in in_sight(view, flags):
        corner = view.camera.rect(cell).move(view.camera.size * 0.2, -view.camera.size * 0.25)
        view.tiles.stamp(
            canvas.surface, corner, "minesweeper/pennant", view.tiles.colours["flag"], 0.5
        )


def explanation(canvas: Canvas, view: BoardView, hint: Hint, upto: int, done: Cells = 0) -> None:
    """One step of a hint, with what the earlier steps found, except on cells that are `done`."""
    colours, lit = view.tiles.colours, view.tiles.colours["lit"]
    if not hint.steps:
        box(canvas, view, hint.cell, lit)
        ring(canvas, view, hint.cell, lit, 1.5)
        return
    now = hint.steps[upto]
    veil = images.glass(view.camera.rect(0).size, lit, view.camera.size // 6, 110)
    for cell in in_sight(view, now.cells):
        canvas.surface.blit(veil, view.camera.rect(cell))
    for step in hint.steps[: upto + 1]:
        for cells, icon, name in (
            (step.mines, "minesweeper/mine", "risky"),
            (step.safe, "check", "safe"),
        ):
            for cell in in_sight(view, cells & ~done):
                colour = colours["supposed" if step.is_supposed else name]
                badge(canvas, view, view.camera.rect(cell), icon, colour)
    for index, cell in enumerate(now.numbers):
        is_second = index == 1 and now.rule in ("pair-mines", "pair-safe")
        (box if is_second else ring)(canvas, view, cell, lit)
    if now.rule == "suppose":
        box(canvas, view, hint.cell, lit)
