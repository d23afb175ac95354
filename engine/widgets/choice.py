"""Widgets that hold one value of several."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from pygame import Rect

from engine.shell import sounds
from engine.shell.canvas import STRONG, Canvas, Style
from engine.shell.events import Click, Input, Key, Move
from engine.shell.theme import mix
from engine.widgets.base import Widget

T = TypeVar("T")

HEIGHT = 38
_STYLE = Style(15, bold=True)
_STEPS = {"left": -1, "right": 1}


class Choice(Widget, Generic[T]):
    """Shows every option side by side if there is room, and else one, between two arrows."""

    interactive = solid = True

    def __init__(self, options: Mapping[T, str], value: T, choose: Callable[[T], object]) -> None:
        super().__init__()
        self.options, self.value, self._choose = options, value, choose
        self._values = list(options)
        self.segments: list[Rect] = []

    def natural_width(self, canvas: Canvas) -> int:
        return self.least_width(canvas) + canvas.px(14) * len(self.options)

    def least_width(self, canvas: Canvas) -> int:
        """For every option to be on show."""
        return sum(self._widths(canvas))

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(HEIGHT)

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        widths, x = self._widths(canvas), float(rect.x)
        spare = (rect.width - sum(widths)) / len(widths)
        self.segments = []
        for width in widths if spare >= 0 else ():
            self.segments.append(Rect(round(x), rect.y, round(width + spare), rect.height))
            x += width + spare

    def handle(self, event: Input) -> bool:
        at = self._values.index(self.value) if self.value in self.options else -1
        if isinstance(event, Click) and self.is_activated_by(event):
            if self.segments:
                at = sum(segment.left <= event.pos[0] for segment in self.segments) - 1
            else:
                at += -1 if event.pos[0] < self.rect.left + self.rect.width // 3 else 1
        elif isinstance(event, Key) and event.intent in _STEPS:
            at += _STEPS[event.intent]
            if self.segments and not 0 <= at < len(self._values):
                return False  # past the end, the focus moves on
        elif isinstance(event, Key) and event.intent == "accept" and event.name != "return":
            at += 1
        else:
            return False
        if (value := self._values[at % len(self._values)]) != self.value:
            self.ui.context.audio.play(sounds.PRESS)
            self._choose(value)
        return True

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.box(self.rect, theme.raised)
        if theme.outlines_controls:
            canvas.outline(self.rect, theme.line)
        for segment, value in zip(self.segments, self._values, strict=False):
            inner, ink = segment.inflate(-canvas.px(6), -canvas.px(6)), theme.muted
            if value == self.value:
                canvas.box(inner, self.ui.fill, 8)
                ink = theme.on_fill
            elif self.ui.hovered is self and segment.collidepoint(self.ui.pointer):
                canvas.box(inner, mix(theme.raised, theme.text, 0.08), 8)
                ink = theme.text
            canvas.text(self.options[value], inner, _STYLE, ink, "center")
        if not self.segments:
            reach, ink = canvas.px(16), mix(theme.muted, theme.text, self.glow)
            canvas.icon("left", (self.rect.left + reach, self.rect.centery), 18, ink)
            canvas.icon("right", (self.rect.right - reach, self.rect.centery), 18, ink)
            middle = self.rect.inflate(-canvas.px(52), 0)
            canvas.text(
                self.options.get(self.value, str(self.value)), middle, _STYLE, None, "center"
            )
        self.draw_focus(canvas)

    def _widths(self, canvas: Canvas) -> list[int]:
        return [canvas.text_width(text, _STYLE) + canvas.px(14) for text in self.options.values()]


class Toggle(Widget):
    """A switch, with its label before it."""

    interactive = solid = True

    def __init__(self, text: str, on: bool, switch: Callable[[bool], object]) -> None:
        super().__init__()
        self.name, self.on, self._switch = text, on, switch

    def natural_width(self, canvas: Canvas) -> int:
        return canvas.text_width(self.name) + canvas.px(60)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(HEIGHT)

    def handle(self, event: Input) -> bool:
        if activated := self.is_activated_by(event):
            self.ui.context.audio.play(sounds.PRESS)
            self._switch(not self.on)
        return activated

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        track = Rect(0, 0, canvas.px(46), canvas.px(26))
        track.midright = self.rect.midright
        canvas.text(self.name, Rect(self.rect.topleft, (self.rect.w - canvas.px(56), self.rect.h)))
        canvas.box(track, self.ui.fill if self.on else theme.raised, 13)
        if not self.on:
            canvas.outline(track, mix(theme.line, theme.muted, self.glow), 13, 1.5)
        knob = Rect(track.right - track.h if self.on else track.x, track.y, track.h, track.h)
        knob.inflate_ip(-2 * canvas.px(4), -2 * canvas.px(4))
        canvas.box(knob, theme.on_fill if self.on else theme.muted, 9)
        if self.on:
            canvas.icon("check", knob.center, 12, self.ui.fill)
        if self.has_focus:
            canvas.outline(track.inflate(2 * canvas.px(3), 2 * canvas.px(3)), theme.text, 16, 2)


class Slider(Widget):
    """A whole number from a range, shown at the right."""

    interactive = solid = True

    def __init__(
        self,
        values: range,
        value: int,
        slide: Callable[[int], object],
        show: Callable[[int], str] = str,
    ) -> None:
        super().__init__()
        self.value, self._values, self._slide, self._show = value, values, slide, show
        self._track = Rect()

    def natural_width(self, canvas: Canvas) -> int:
        return canvas.px(220)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(HEIGHT)

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        figure = max(canvas.text_width(self._show(self._values[-1]), STRONG), canvas.px(34))
        self._track = Rect(0, 0, max(rect.width - figure - canvas.px(38), 1), canvas.px(6))
        self._track.midleft = (rect.left + canvas.px(12), rect.centery)

    def handle(self, event: Input) -> bool:
        values, steps = self._values, _STEPS | {"pagedown": -10, "pageup": 10}
        if isinstance(event, Click | Move) and self.ui.pressed is self:
            at = round((event.pos[0] - self._track.left) / self._track.width * (len(values) - 1))
        elif isinstance(event, Key) and event.intent in steps:
            stride = max(len(values) // 100, 1) if event.repeat else 1
            at = (self.value - values.start) // values.step + steps[event.intent] * stride
        else:
            return False
        if (value := values[max(0, min(at, len(values) - 1))]) != self.value:
            self._slide(value)
            self.ui.context.audio.play(sounds.FOCUS)
        return True

    def draw(self, canvas: Canvas) -> None:
        track, values = self._track, self._values
        share = max(0, min((self.value - values[0]) / max(values[-1] - values[0], 1), 1))
        canvas.box(track, canvas.theme.line, 3)
        canvas.box(Rect(track.topleft, (track.width * share, track.height)), self.ui.fill, 3)
        knob = Rect(0, 0, canvas.px(18 + 3 * self.glow), canvas.px(18 + 3 * self.glow))
        knob.center = (track.left + round(track.width * share), track.centery)
        canvas.box(knob, canvas.theme.text, 11)
        left = track.right + canvas.px(14)
        figure = Rect(left, self.rect.y, self.rect.right - left - canvas.px(6), self.rect.height)
        canvas.text(self._show(self.value), figure, STRONG, align="right")
        self.draw_focus(canvas)
