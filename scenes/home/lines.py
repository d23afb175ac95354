"""The pieces of a home screen's side panel."""

from pygame import Rect

from engine.shell.canvas import BODY, HEADING, SMALL, Canvas
from engine.shell.context import Context
from engine.widgets import Choice, Column, Icon, Label, Row, Screen, Widget

_LABEL_WIDTH, _LABEL_HEIGHT, _CONTROL_HEIGHT = 62, 20, 34
_TALL_WINDOW = 680


class Labelled(Widget):
    """A control with its label before it, or above it where that leaves room for every value."""

    def __init__(self, label: Label, control: Widget) -> None:
        super().__init__()
        self.children = [label, control]

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(_CONTROL_HEIGHT + _LABEL_HEIGHT * self._is_stacked(canvas, width))

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect, (label, control) = rect, self.children
        if self._is_stacked(canvas, rect.width):
            above = rect.move_to(height=canvas.px(_LABEL_HEIGHT))
            label.place(canvas, above)
            control.place(canvas, Rect(above.bottomleft, (rect.width, rect.height - above.height)))
        else:
            before = rect.move_to(width=canvas.px(_LABEL_WIDTH))
            label.place(canvas, before)
            control.place(canvas, Rect(before.topright, (rect.width - before.width, rect.height)))

    def _is_stacked(self, canvas: Canvas, width: int) -> bool:
        (label, control), room = self.children, canvas.px(_LABEL_WIDTH)
        needed = control.least_width(canvas) if isinstance(control, Choice) else 0
        return label.wanted_width(canvas) >= room or width - room < needed <= width


def is_tall(context: Context) -> bool:
    """Whether the side panel has room for a picture as well as its words."""
    return context.canvas.area.height >= context.canvas.px(_TALL_WINDOW)


def note(context: Context, text: str) -> Widget | None:
    return Label(text, SMALL, context.canvas.theme.muted, wrap=True) if text else None


def heading(context: Context, title: str, about: str = "") -> Widget:
    return Column(Label(title, HEADING, wrap=True), note(context, about), gap=0)


def point(screen: Screen, icon: str, text: str) -> Widget:
    """One of a few things that a way to play offers."""
    words = Label(text, BODY._replace(size=14), wrap=True).sized(grow=1)
    return Row(Icon(icon, 24, screen.accent), words, pad=6)
