"""What the coach draws over the cells."""

from pygame import Rect

from engine.shell import fonts, images
from engine.shell.canvas import Canvas
from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cells, Grid, members
from games.minesweeper.solver.coach import Hint
from games.minesweeper.solver.deductions import CONTRADICTIONS, Deduction, in_force
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.marks import badge, box, in_sight, ring

_SMALLEST_WITH_NEEDS = 20
"""In a smaller cell, a second figure could not be read."""


def doubted_flags(canvas: Canvas, view: BoardView, flags: Cells) -> None:
    """Small, in a corner, so that the odds show under them."""
    for cell in in_sight(view, flags):
        corner = view.camera.rect(cell).move(view.camera.size * 0.2, -view.camera.size * 0.25)
        pennant = view.tiles.icon("minesweeper/pennant", view.tiles.colours["flag"], 0.5)
        canvas.stamp(pennant, corner.center)


def area(canvas: Canvas, view: BoardView, cells: Cells) -> None:
    """A frame around some cells, with the rest of the board dimmed."""
    first, *others = map(view.camera.rect, members(cells))
    frame = first.unionall(others)
    dim_around(canvas, view, frame)
    canvas.outline(frame.inflate(canvas.px(4), canvas.px(4)), view.tiles.colours["lit"], 6, 3)


def dim_around(canvas: Canvas, view: BoardView, frame: Rect) -> None:
    whole = view.camera.view
    frame = frame.clip(whole)
    for part in (
        Rect(whole.x, whole.y, whole.w, frame.top - whole.top),
        Rect(whole.x, frame.bottom, whole.w, whole.bottom - frame.bottom),
        Rect(whole.x, frame.y, frame.left - whole.left, frame.h),
        Rect(frame.right, frame.y, whole.right - frame.right, frame.h),
    ):
        canvas.box(part.clip(whole), view.tiles.colours["frame"], 0, opacity=165)


def conclusions(
    canvas: Canvas, view: BoardView, mines: Cells, safe: Cells, *, supposed: bool = False
) -> None:
    for cells, icon, name in ((mines, "minesweeper/mine", "risky"), (safe, "check", "safe")):
        colour = view.tiles.colours["supposed" if supposed else name]
        for cell in in_sight(view, cells):
            badge(canvas, view, view.camera.rect(cell), icon, colour)


def explanation(canvas: Canvas, view: BoardView, hint: Hint, upto: int) -> None:
    """One step of a hint, with what the earlier steps found."""
    lit = view.tiles.colours["lit"]
    if not hint.steps:
        box(canvas, view, hint.cell, lit)
        ring(canvas, view, hint.cell, lit, 1.5)
        return
    steps = in_force(hint.steps, upto)
    now = steps[-1]
    veil = images.glass(view.camera.rect(0).size, lit, view.camera.size // 6, 110)
    for cell in in_sight(view, now.cells or _known_mines(view.camera.grid, hint, steps)):
        canvas.blit(veil, view.camera.rect(cell).topleft)
    for step in steps:
        conclusions(canvas, view, step.mines, step.safe, supposed=step.depth > 0)
    is_comparison = now.rule.startswith(("needs", "pair", "trio"))
    for index, cell in enumerate(now.numbers):
        (box if index and is_comparison else ring)(canvas, view, cell, lit)
    if now.rule in ("suppose", "counted", *CONTRADICTIONS):
        box(canvas, view, members(now.decided)[0], lit)


def _known_mines(grid: Grid, hint: Hint, steps: list[Deduction]) -> Cells:
    """Those around the numbers of the latest step."""
    mines, around = hint.trusted, 0
    for step in steps:
        mines |= step.mines
    for number in steps[-1].numbers:
        around |= grid.around(number)
    return mines & around


def needs(canvas: Canvas, view: BoardView, position: BoardPosition, step: Deduction) -> None:
    """In the corner of each number that has known mines, what it still needs."""
    size, colours = view.camera.size, view.tiles.colours
    disc = images.disc(max(round(size * 0.23), 1), colours["supposed"])
    rim = images.disc(max(round(size * 0.27), 1), colours["lit"])
    font = canvas.font_px(round(size * 0.38), True)
    for cell, need in zip(step.numbers, step.needs, strict=False):
        if need != position.numbers[cell] and size >= _SMALLEST_WITH_NEEDS:
            corner = view.camera.rect(cell).inflate(-size // 4, -size // 4).topright
            canvas.stamp(rim, corner)
            canvas.stamp(disc, corner)
            canvas.stamp(fonts.render(str(need), font, colours["on_badge"]), corner)
