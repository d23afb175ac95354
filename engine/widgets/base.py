"""What every widget is.

A screen builds a tree of widgets from its own state, and builds it again after any change. So a
widget keeps only transient state, such as a caret, which its successor takes over in `adopt`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, Point
from engine.shell.scene import Route
from engine.shell.theme import Colour

_FADE_SECONDS = 0.12


@dataclass
class Interaction:
    """What a screen shares with its widgets."""

    context: Context
    go: Callable[[Route], None]
    accent: Colour = (0, 0, 0)
    fill: Colour = (0, 0, 0)
    pointer: Point = (-1, -1)
    focused: "Widget | None" = None
    hovered: "Widget | None" = None
    pressed: "Widget | None" = None


class Widget:
    ui: Interaction
    children: Sequence["Widget"] = ()
    interactive = False
    """Whether it takes the pointer and, if it is also focusable, the focus."""
    focusable = True
    solid = False
    """Whether it keeps clicks from whatever lies under it."""
    is_opaque = False
    """Whether it paints every pixel of its area, so that the ground under it need not be."""
    is_default = False
    """Whether Enter goes to it when the focused widget has no use for Enter."""
    elides = False
    """Whether it may be cut short, as a player's own text may."""
    starts_focused = False
    name = ""
    """Tells it from others of its kind when the tree is built again."""
    tip = ""
    width: float | None = None
    height: float | None = None
    grow: float = 0
    glow = 0.0

    def __init__(self) -> None:
        self.rect = Rect()
        self.measured: dict[int | None, int] = {}
        """Its natural width, and its height at each width. Nested rows ask many times over."""

    def sized(
        self, width: float | None = None, height: float | None = None, grow: float = 0
    ) -> Self:
        """Fix a side, in layout units, or take a share of a row's or column's spare room."""
        self.width, self.height, self.grow = width, height, grow
        return self

    def focus_first(self, wanted: bool = True) -> Self:
        self.starts_focused = wanted
        return self

    def natural_width(self, canvas: Canvas) -> int:
        return 0

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return 0

    def wanted_width(self, canvas: Canvas) -> int:
        if self.width is not None:
            return canvas.px(self.width)
        if None not in self.measured:
            self.measured[None] = self.natural_width(canvas)
        return self.measured[None]

    def wanted_height(self, canvas: Canvas, width: int) -> int:
        if self.height is not None:
            return canvas.px(self.height)
        if width not in self.measured:
            self.measured[width] = self.natural_height(canvas, width)
        return self.measured[width]

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect

    def draw(self, canvas: Canvas) -> None:
        for child in self.children:
            child.draw(canvas)

    def handle(self, event: Input) -> bool:
        """Returns whether the event was used."""
        return False

    def adopt(self, earlier: Self) -> None:
        """Carry on from the widget that this one replaces."""
        self.glow = earlier.glow

    @property
    def typing_at(self) -> Rect | None:
        return None

    @property
    def tip_anchor(self) -> Rect:
        return self.rect

    @property
    def has_focus(self) -> bool:
        return self.ui.focused is self

    def fade(self, seconds: float) -> None:
        step = seconds / _FADE_SECONDS
        self.glow = max(0.0, min(1.0, self.glow + (step if self.ui.hovered is self else -step)))

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def under(self, point: Point) -> list["Widget"]:
        """The widgets at a point, topmost first."""
        if not self.rect.collidepoint(point):
            return []
        return [*(found for child in self.children[::-1] for found in child.under(point)), self]

    def is_activated_by(self, event: Input) -> bool:
        if isinstance(event, Click):
            return event.button == "left" and not event.down and self.rect.collidepoint(event.pos)
        return isinstance(event, Key) and event.intent == "accept"

    def draw_focus(self, canvas: Canvas, radius: float = 10) -> None:
        if self.has_focus:
            ring = self.rect.inflate(2 * canvas.px(3), 2 * canvas.px(3))
            canvas.outline(ring, canvas.theme.text, radius + 3, 2)


def draw_tip(canvas: Canvas, text: str, area: Rect, **anchor: tuple[float, float]) -> None:
    """A tooltip, kept inside `area`. `anchor` is as for `Canvas.badge`."""
    theme = canvas.theme
    canvas.badge(
        text,
        colour=theme.ground,
        fill=theme.text,
        pad=(8, 4),
        radius=6,
        within=area.inflate(-canvas.px(8), 0),
        **anchor,  # type: ignore[arg-type]
    )
