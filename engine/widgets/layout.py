"""Widgets that arrange others. Lengths are in layout units, and a child of None is left out."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Self, TypeVar

from pygame import Rect, Surface

from engine.shell.canvas import Canvas
from engine.shell.events import Click, Input, Move, Wheel
from engine.shell.theme import Colour
from engine.widgets.base import Widget

T = TypeVar("T")

GAP = 12


class Space(Widget):
    """Takes up the spare room."""

    grow = 1


class Drawing(Widget):
    """An area that a function draws."""

    grow = 1

    def __init__(self, paint: Callable[[Canvas, Rect], None]) -> None:
        super().__init__()
        self._paint = paint

    def draw(self, canvas: Canvas) -> None:
        if self.rect.width > 0 and self.rect.height > 0:
            with canvas.clipped(self.rect):
                self._paint(canvas, self.rect)


class Still(Drawing):
    """A costly drawing that stays the same until the screen is built again. It is painted once.

    A frame paints only a few. Until its turn, one shows what its predecessor did, if anything.
    """

    _picture: tuple[Rect, Surface] | None = None
    """The part that was in sight, from its own corner, and that part's pixels."""
    _painted_for: object = None

    def adopt(self, earlier: Self) -> None:
        super().adopt(earlier)
        self._picture = self._picture or earlier._picture

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        if not (shown := rect.clip(canvas.clip)):
            return
        part = shown.move(-rect.x, -rect.y)
        setting = (rect.size, part, canvas.colour_at(shown.topleft))
        if setting != self._painted_for and canvas.redraw.may_take_long():
            surface = canvas.surface
            super().draw(canvas)
            self._painted_for, self._picture = setting, (part, surface.subsurface(shown).copy())
        elif self._picture:
            with canvas.clipped(rect):
                canvas.blit(self._picture[1], self._picture[0].move(rect.topleft).topleft)


class _Box(Widget):
    def __init__(
        self, *children: Widget | None, gap: float = GAP, pad: float = 0, panel: bool = False
    ) -> None:
        super().__init__()
        self.children = [child for child in children if child is not None]
        self.solid = panel
        self._gap, self._pad = gap, pad

    def draw(self, canvas: Canvas) -> None:
        if self.solid:
            canvas.panel(self.rect)
        super().draw(canvas)

    def _padding(self, canvas: Canvas) -> int:
        return 2 * canvas.px(self._pad)

    def _spacing(self, canvas: Canvas) -> int:
        return self._padding(canvas) + canvas.px(self._gap) * max(len(self.children) - 1, 0)

    def _share(self, wanted: Sequence[int], room: int) -> list[int]:
        """Those that grow share what the others leave."""
        shares = sum(child.grow for child in self.children)
        fixed = [0 if c.grow else size for c, size in zip(self.children, wanted, strict=True)]
        spare = max(room - sum(fixed), 0) / (shares or 1)
        sizes = [size + spare * c.grow for c, size in zip(self.children, fixed, strict=True)]
        edges = accumulate(sizes, initial=0.501)  # round() would take a pixel from a whole size
        return [int(end) - int(start) for start, end in pairwise(edges)]


class Column(_Box):
    """A child with a width of its own is centred."""

    def natural_width(self, canvas: Canvas) -> int:
        widest = max((child.wanted_width(canvas) for child in self.children), default=0)
        return widest + self._padding(canvas)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return sum(self._heights(canvas, width)) + self._spacing(canvas)

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        y = rect.top + canvas.px(self._pad)
        heights = self._share(
            self._heights(canvas, rect.width), rect.height - self._spacing(canvas)
        )
        for child, height in zip(self.children, heights, strict=True):
            width = self._width_of(child, canvas, rect.width)
            child.place(canvas, Rect(rect.left + (rect.width - width) // 2, y, width, height))
            y += height + canvas.px(self._gap)

    def _heights(self, canvas: Canvas, width: int) -> list[int]:
        return [c.wanted_height(canvas, self._width_of(c, canvas, width)) for c in self.children]

    def _width_of(self, child: Widget, canvas: Canvas, width: int) -> int:
        room = width - self._padding(canvas)
        return room if child.width is None else min(canvas.px(child.width), room)


class Row(_Box):
    """A child with a height of its own is centred. When room is short, text gives way: first that
    which may be cut short.
    """

    def natural_width(self, canvas: Canvas) -> int:
        return sum(child.wanted_width(canvas) for child in self.children) + self._spacing(canvas)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        pairs = zip(self.children, self._widths(canvas, width), strict=True)
        tallest = max((child.wanted_height(canvas, share) for child, share in pairs), default=0)
        return tallest + self._padding(canvas)

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        x, room = rect.left + canvas.px(self._pad), rect.height - self._padding(canvas)
        for child, width in zip(self.children, self._widths(canvas, rect.width), strict=True):
            height = room if child.height is None else min(canvas.px(child.height), room)
            child.place(canvas, Rect(x, rect.top + (rect.height - height) // 2, width, height))
            x += width + canvas.px(self._gap)

    def _widths(self, canvas: Canvas, width: int) -> list[int]:
        room = width - self._spacing(canvas)
        widths = self._share([child.wanted_width(canvas) for child in self.children], room)
        for elides in (True, False):
            if (lacking := sum(widths) - room) > 0:
                pairs = zip(self.children, widths, strict=True)
                loose = [w if c.width is None and c.elides == elides else 0 for c, w in pairs]
                squeeze = min(lacking / (sum(loose) or 1), 1)
                widths = [int(w - give * squeeze) for w, give in zip(widths, loose, strict=True)]
        return widths


class Layers(_Box):
    """Children on top of each other, the last uppermost."""

    grow = 1

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        for child in self.children:
            child.place(canvas, rect.inflate(-self._padding(canvas), -self._padding(canvas)))


class Float(_Box):
    """A child at its own size, `x` and `y` of the way across and down the room there is."""

    grow = 1

    def __init__(self, child: Widget, x: float = 0.5, y: float = 0.5, pad: float = 0) -> None:
        super().__init__(child, pad=pad)
        self._x, self._y = x, y

    def natural_height(self, canvas: Canvas, width: int) -> int:
        child = self.children[0]
        return child.wanted_height(canvas, min(child.wanted_width(canvas), width))

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        child, room = self.children[0], rect.inflate(-self._padding(canvas), -self._padding(canvas))
        width = min(child.wanted_width(canvas), room.width)
        height = min(child.wanted_height(canvas, width), room.height)
        x, y = (room.width - width) * self._x, (room.height - height) * self._y
        child.place(canvas, Rect(room.x + x, room.y + y, width, height))


class Scroll(Widget):
    """Shows as much of a tall child as there is room for, and follows the focus."""

    grow = 1
    _MARGIN = 6  # room for a focus ring and the bar

    def __init__(self, child: Widget) -> None:
        super().__init__()
        self.children = [child]
        self._offset = 0
        self._hidden = 0
        self._followed: Rect | None = None

    def natural_width(self, canvas: Canvas) -> int:
        return self.children[0].wanted_width(canvas)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return self.children[0].wanted_height(canvas, width)

    def adopt(self, earlier: Self) -> None:
        self._offset, self._followed = earlier._offset, earlier._followed

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        width = rect.width
        if self.natural_height(canvas, width) > rect.height:
            width -= canvas.px(14)
        self._hidden = max(self.natural_height(canvas, width) - rect.height, 0)
        self.interactive = False
        self._offset = max(0, min(self._offset, self._hidden))
        inside = Rect(rect.x, rect.y - self._offset, width, rect.height + self._hidden)
        self.children[0].place(canvas, inside)
        # With nothing inside to take the focus, the keyboard scrolls it directly.
        self.interactive = self._hidden > 0 and not any(w.interactive for w in self.walk())

    def handle(self, event: Input) -> bool:
        canvas = self.ui.context.canvas
        if isinstance(event, Wheel):
            return self._move(-round(event.up * canvas.px(48)))
        if isinstance(event, Click | Move):
            if self.ui.pressed is not self or event.pos[0] < self.rect.right - canvas.px(30):
                return False
            share = (event.pos[1] - self.rect.top) / self.rect.height
            return self._move(round(share * self._hidden) - self._offset)
        steps = {"up": -1, "down": 1, "pageup": -4, "pagedown": 4}
        return self._move(canvas.px(48) * steps.get(getattr(event, "intent", ""), 0))

    def draw(self, canvas: Canvas) -> None:
        self._follow_focus()
        margin = 2 * canvas.px(self._MARGIN)
        with canvas.clipped(self.rect.inflate(margin, 0 if self._hidden else margin)):
            super().draw(canvas)
        if self._hidden:
            colour = canvas.theme.text if self.has_focus else canvas.theme.line
            draw_bar(canvas, self.rect, self._offset, self.rect.height + self._hidden, colour)

    def _follow_focus(self) -> None:
        focused = self.ui.focused
        if focused is None or focused not in list(self.children[0].walk()):
            self._followed = None
        elif (place := focused.rect.move(0, self._offset)) != self._followed:
            self._followed = place
            wanted = focused.rect.inflate(0, self.ui.context.canvas.px(60))
            self._move(wanted.top - wanted.clamp(self.rect).top)

    def _move(self, distance: int) -> bool:
        before = self._offset
        self._offset += distance
        self.place(self.ui.context.canvas, self.rect)
        return self._offset != before


def rows_of(across: int, items: Sequence[T]) -> list[Sequence[T]]:
    """Items dealt into the rows of a grid. The last row may be short."""
    return [items[start : start + across] for start in range(0, len(items), across)]


def draw_bar(canvas: Canvas, view: Rect, offset: float, whole: float, colour: Colour) -> None:
    """A scroll bar at the right of a view, `offset` pixels down something `whole` pixels tall."""
    length = max(view.height * view.height / whole, canvas.px(28))
    top = view.top + (view.height - length) * offset / (whole - view.height)
    canvas.box(Rect(view.right - canvas.px(6), top, canvas.px(6), length), colour, 3)
