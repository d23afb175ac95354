"""A list in columns. Only the rows on show are asked for, so it may be of any length."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from pygame import Rect

from engine.shell import sounds
from engine.shell.canvas import BODY, CAPTION, STRONG, Align, Canvas
from engine.shell.events import Click, Input, Key, Move, Wheel
from engine.shell.theme import Colour, mix
from engine.widgets.base import Widget
from engine.widgets.layout import draw_bar

_HEADER = 32
_PAD = 8


class Heading(NamedTuple):
    text: str
    share: float
    align: Align = "left"


class Cell(NamedTuple):
    text: str = ""
    colour: Colour | None = None
    icon: str | None = None
    """Drawn in place of the text."""
    bold: bool = False
    elide: bool = False
    """For a player's own text."""


class Table(Widget):
    grow = 1
    solid = True

    def __init__(
        self,
        headings: Sequence[Heading],
        count: int,
        row: Callable[[int], Sequence[Cell]],
        *,
        activate: Callable[[int], object],
        empty: str = "",
        selected: int = 0,
        select: Callable[[int], object] | None = None,
        sort: Callable[[int], object] | None = None,
        two_lines: bool = False,
    ) -> None:
        """With `select`, a click selects a row and a second one activates it; else the first does.

        `empty` says how to fill an empty list. `sort` is told which heading was clicked.
        With `two_lines`, rows are taller, and a cell that may be elided is wrapped first.
        """
        super().__init__()
        self.interactive = count > 0
        self.count, self.selected = count, min(selected, count - 1)
        self._headings, self._row, self._empty = headings, row, empty
        self._activate, self._select, self._sort = activate, select, sort
        self._two_lines = two_lines
        self._first = 0
        self._followed = -1
        self._dragging = False
        self._body, self._row_height = Rect(), 1

    def adopt(self, earlier: Self) -> None:
        self._first, self._followed = earlier._first, earlier._followed
        self._dragging = earlier._dragging
        if self._select is None and earlier.count == self.count:
            self.selected = earlier.selected

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        self._body = rect.inflate(-2 * canvas.px(_PAD), -2 * canvas.px(_PAD) - canvas.px(_HEADER))
        self._body.bottom = rect.bottom - canvas.px(_PAD)
        least = canvas.px(40 if self._two_lines else 32)
        self._row_height = max(min(self._body.height // 10, canvas.px(46)), least)
        if self.selected != self._followed:
            self._followed = self.selected
            self._first = min(max(self._first, self.selected - self._shown + 1), self.selected)
        self._scroll_to(self._first)

    def handle(self, event: Input) -> bool:
        if isinstance(event, Wheel):
            self._scroll_to(self._first - round(event.up * 3))
            return True
        if isinstance(event, Click | Move):
            return self._point(event)
        if self.is_activated_by(event):
            self._activate(self.selected)
            return True
        steps = {"up": -1, "down": 1, "pageup": -self._shown, "pagedown": self._shown}
        steps |= {"home": -self.count, "end": self.count}
        step = steps.get(event.intent or "", 0) if isinstance(event, Key) else 0
        return self._choose(max(0, min(self.selected + step, self.count - 1)))

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.panel(self.rect)
        if not self.count:
            room = self.rect.inflate(-canvas.px(80), 0)
            canvas.text(self._empty, room, BODY, theme.muted, "center", wrap=True)
            return
        for heading, box in self._columns(canvas, self._header(canvas)):
            canvas.text(heading.text, box, CAPTION, theme.muted, heading.align)
        for index in range(self._first, min(self._first + self._shown, self.count)):
            self._draw_row(canvas, index)
        if self.count > self._shown:
            row = self._body.height / self._shown
            bar = self._body.move(canvas.px(4), 0)
            draw_bar(canvas, bar, self._first * row, self.count * row, theme.line)

    @property
    def _shown(self) -> int:
        return max(self._body.height // self._row_height, 1)

    def _draw_row(self, canvas: Canvas, index: int) -> None:
        theme, body = canvas.theme, self._body
        top = body.top + (index - self._first) * self._row_height
        line = Rect(body.left, top, body.width - canvas.px(6), self._row_height)
        is_selected = index == self.selected and (self.has_focus or self._select is not None)
        if is_selected or (self.ui.hovered is self and line.collidepoint(self.ui.pointer)):
            canvas.box(line, theme.raised, 8)
        elif index % 2 == 0:
            canvas.box(line, mix(theme.panel, theme.raised, 0.35), 8)
        if is_selected:
            canvas.outline(line, theme.text if self.has_focus else self.ui.accent, 8, 2)
        for (heading, box), cell in zip(self._columns(canvas, line), self._row(index), strict=True):
            if cell.icon:
                canvas.icon(cell.icon, box.center, 18, cell.colour or theme.muted)
            else:
                style = STRONG if cell.bold else BODY
                look, room = (style, cell.colour, heading.align), box.inflate(0, -canvas.px(8))
                wrap = (
                    self._two_lines and cell.elide and canvas.text_width(cell.text, style) > box.w
                )
                canvas.text(cell.text, room if wrap else box, *look, wrap=wrap, elide=cell.elide)

    def _header(self, canvas: Canvas) -> Rect:
        body, height = self._body, canvas.px(_HEADER)
        return Rect(body.left, body.top - height, body.width - canvas.px(6), height)

    def _columns(self, canvas: Canvas, line: Rect) -> list[tuple[Heading, Rect]]:
        line = line.inflate(-canvas.px(12), 0)
        unit, x = line.width / sum(heading.share for heading in self._headings), float(line.left)
        columns = []
        for heading in self._headings:
            box = Rect(x, line.top, heading.share * unit, line.height)
            columns.append((heading, box.inflate(-canvas.px(12), 0)))
            x += heading.share * unit
        return columns

    def _point(self, event: Click | Move) -> bool:
        canvas, (x, y) = self.ui.context.canvas, event.pos
        if isinstance(event, Click) and event.down:
            self._dragging = self.count > self._shown and x > self._body.right - canvas.px(8)
        if self._dragging:
            self._scroll_to(round((y - self._body.top) / self._body.height * self.count))
            return True
        if not self.is_activated_by(event):
            return False
        line = (y - self._body.top) // self._row_height
        if line < 0 and self._sort:
            boxes = [box for _, box in self._columns(canvas, self._header(canvas))]
            self._sort(max(sum(box.left <= x for box in boxes) - 1, 0))
        elif 0 <= line < self._shown and (index := self._first + line) < self.count:
            was_selected = not self._choose(index)
            if was_selected or self._select is None:
                self._activate(index)
        return True

    def _choose(self, index: int) -> bool:
        if index == self.selected:
            return False
        self.selected = index
        self.ui.context.audio.play(sounds.FOCUS)
        if self._select:
            self._select(index)
        return True

    def _scroll_to(self, first: int) -> None:
        self._first = max(0, min(first, self.count - self._shown))
