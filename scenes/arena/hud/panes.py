"""The boxes that figures are shown in."""

from pygame import Rect

from engine.shell.canvas import Canvas


def draw_pane(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, canvas.theme.palette("arena")["pane"])
    canvas.outline(
        rect, canvas.theme.line if canvas.theme.name == "contrast" else canvas.theme.raised
    )


def columns(canvas: Canvas, row: Rect, left: float, right: float) -> tuple[Rect, Rect, Rect]:
    first, last = canvas.px(left), canvas.px(right)
    return (
        Rect(row.x, row.y, first, row.h),
        Rect(row.x + first, row.y, row.w - first - last, row.h),
        Rect(row.right - last, row.y, last - canvas.px(4), row.h),
    )
