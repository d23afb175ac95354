"""Widgets that only show something."""

from collections.abc import Callable
from typing import TypeAlias

from pygame import Rect

from engine.shell.canvas import BODY, CAPTION, Align, Canvas, Style
from engine.shell.theme import Colour, mix
from engine.widgets.base import Widget

Words: TypeAlias = str | Callable[[], str]
"""Give a function for text that changes between builds, such as a clock."""


class Label(Widget):
    def __init__(
        self,
        text: Words,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        *,
        wrap: bool = False,
        elide: bool = False,
    ) -> None:
        super().__init__()
        self._text, self._style, self._colour, self._align = text, style, colour, align
        self._wrap, self.elides = wrap, elide

    @property
    def text(self) -> str:
        return self._text() if callable(self._text) else self._text

    def natural_width(self, canvas: Canvas) -> int:
        return canvas.text_width(self.text, self._style)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        if self._wrap:
            return canvas.text_height(self.text, self._style, width)
        return canvas.font(self._style).height

    def draw(self, canvas: Canvas) -> None:
        look = (self._style, self._colour, self._align)
        canvas.text(self.text, self.rect, *look, wrap=self._wrap, elide=self.elides)


class Icon(Widget):
    def __init__(self, icon: str, size: float = 20, colour: Colour | None = None) -> None:
        """Without a colour, the icon keeps its own."""
        super().__init__()
        self.width = self.height = size
        self._look = (icon, size, colour)

    def draw(self, canvas: Canvas) -> None:
        icon, size, colour = self._look
        canvas.icon(icon, self.rect.center, size, colour)


class KeyCap(Widget):
    """The name of a key, drawn as one, or round like a gamepad's button."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def natural_width(self, canvas: Canvas) -> int:
        return max(canvas.text_width(self._text, CAPTION) + canvas.px(14), canvas.px(24))

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.font(CAPTION).height + canvas.px(6)

    def draw(self, canvas: Canvas) -> None:
        cap = Rect(0, 0, self.rect.width, self.natural_height(canvas, 0))
        cap.center = self.rect.center
        radius = 16 if self.ui.context.keys.on_gamepad else 6
        canvas.box(cap.move(0, canvas.px(2)), canvas.theme.line, radius)
        canvas.box(cap, canvas.theme.raised, radius)
        canvas.text(self._text, cap, CAPTION, align="center")


class ProgressBar(Widget):
    def __init__(self, done: Callable[[], float], colour: Colour | None = None) -> None:
        """`done` goes from 0 to 1."""
        super().__init__()
        self._done, self._colour = done, colour

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(8)

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, mix(canvas.theme.raised, canvas.theme.text, 0.12), 4)
        filled = Rect(self.rect.topleft, (self.rect.width * self._done(), self.rect.height))
        canvas.box(filled, self._colour or self.ui.fill, 4)
