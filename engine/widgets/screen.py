"""A scene made of widgets: builds them, and gives them the pointer, the keys and the focus."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import Rect, Vector2

from engine.shell import images, sounds
from engine.shell.canvas import SMALL, Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, Move, Typed, Wheel
from engine.shell.scene import Pop, Scene
from engine.shell.theme import Colour
from engine.ticker import SECOND
from engine.widgets.base import Interaction, Widget, draw_tip
from engine.widgets.layout import Scroll

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Screen(Scene):
    game: str | None = None
    """The game whose accent the screen wears."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.ui = Interaction(context, self.go)
        self._root = Widget()
        self._built_for: Canvas | None = None
        self._widgets: dict[tuple[type, str, int], Widget] = {}
        self._refocus = False
        self._keyboard_in_use = False
        self._pressed_here: set[str] = set()
        """Only these keys repeat, so one still held from a game neither types nor navigates."""

    @abstractmethod
    def build(self) -> Widget:
        """The whole screen, as it should look now. Called again after a widget has been used."""

    def on_input(self, event: Input) -> None:
        """Input that no widget had a use for."""
        if isinstance(event, Key) and event.intent == "back":
            self.context.audio.play(sounds.BACK)
            self.back()

    def back(self) -> None:
        self.go(Pop())

    @property
    def accent(self) -> Colour:
        theme = self.context.canvas.theme
        return theme.palette(self.game)["accent"] if self.game else theme.accent

    @property
    def root(self) -> Widget:
        if self._built_for is not self.context.canvas:
            self._rebuild(self.context.canvas)
        return self._root

    @property
    def is_stale(self) -> bool:
        return self._built_for is None

    @property
    def typing_at(self) -> Rect | None:
        return self.ui.focused.typing_at if self.root and self.ui.focused else None

    def refresh(self, *, refocus: bool = False) -> None:
        """Build again before the next use. `refocus` puts the focus where a new screen has it."""
        self._built_for = None
        self._refocus |= refocus
        if refocus:
            self._pressed_here.clear()

    def setter(self, attribute: str) -> Callable[[object], None]:
        """A widget's callback that only sets one of the screen's attributes."""
        return lambda value: setattr(self, attribute, value)

    def enter(self) -> None:
        self.ui.hovered = self.ui.pressed = None
        self._pressed_here.clear()
        self.refresh()

    def cover(self) -> None:
        self.ui.hovered, self._keyboard_in_use = None, False

    def handle(self, event: Input) -> None:
        root = self.root
        if isinstance(event, Move | Click | Wheel):
            used = self._point(root, event)
        else:
            used = isinstance(event, Key | Typed) and self.takes_keys and self._press(event)
        if not used:
            self.on_input(event)

    def update(self, elapsed: int) -> None:
        for widget in self._widgets.values():
            if widget.glow or widget is self.ui.hovered:
                widget.fade(1 if self.context.settings.reduced_motion else elapsed / SECOND)

    def draw(self, canvas: Canvas) -> None:
        root = self.root
        if not self.is_overlay:
            hole = next((w.rect for w in self._widgets.values() if w.is_opaque), Rect())
            ground = partial(
                images.fill_around, area=canvas.area, hole=hole, colour=canvas.theme.ground
            )
            canvas.paint(canvas.area, ground, tuple(hole))
        root.draw(canvas)
        self._draw_tip(canvas)

    def _rebuild(self, canvas: Canvas) -> None:
        ui, earlier = self.ui, self._widgets
        order = self._focusable()
        place = order.index(ui.focused) if ui.focused in order else None
        self._built_for, ui.accent, ui.fill = canvas, self.accent, canvas.theme.fill(self.game)
        self._root, self._widgets = self.build(), {}
        seen: Counter[tuple[type, str]] = Counter()
        successors: dict[Widget | None, Widget] = {}
        for widget in self._root.walk():
            kind = (type(widget), widget.name)
            seen[kind] += 1
            widget.measured.clear()  # a widget may be kept from one build to the next
            widget.ui, self._widgets[*kind, seen[kind]] = ui, widget
            if old := earlier.get((*kind, seen[kind])):
                widget.adopt(old)
                successors[old] = widget
        self._root.place(canvas, canvas.area)
        ui.hovered, ui.pressed = successors.get(ui.hovered), successors.get(ui.pressed)

        order = self._focusable()
        if not (order and self.takes_keys):
            ui.focused = None
        elif place is None or self._refocus:
            ui.focused = max(order, key=lambda widget: (widget.starts_focused, widget.is_default))
        elif (successor := successors.get(ui.focused)) in order:
            ui.focused = successor
        else:
            ui.focused = order[min(place, len(order) - 1)]
        self._refocus = False

    def _focusable(self) -> list[Widget]:
        return [
            widget for widget in self._widgets.values() if widget.interactive and widget.focusable
        ]

    def _offer(self, widget: Widget | None, event: Input) -> bool:
        if used := widget is not None and widget.handle(event):
            self.refresh()
        return used

    def _point(self, root: Widget, event: Move | Click | Wheel) -> bool:
        ui, under = self.ui, root.under(event.pos)
        ui.pointer, self._keyboard_in_use = event.pos, False
        top = next((w for w in under if w.interactive or w.solid or isinstance(w, Scroll)), None)
        ui.hovered = top if top and top.interactive else None
        if isinstance(event, Wheel):
            return any(self._offer(widget, event) for widget in under) or top is not None
        if isinstance(event, Click) and event.down:
            if top and event.button == "left" and (top.interactive or isinstance(top, Scroll)):
                ui.pressed = top
                ui.focused = top if self.takes_keys and top in self._focusable() else ui.focused
                self._offer(top, event)
            return top is not None
        held = ui.pressed
        self._offer(held, event)
        if isinstance(event, Click) and event.button == "left":
            ui.pressed = None
        return held is not None

    def _press(self, event: Key | Typed) -> bool:
        if isinstance(event, Key) and event.pressed:
            self._pressed_here.add(event.name)
        elif self._is_held_from_before(event):
            return True
        if self._offer(self.ui.focused, event):
            return True
        intent, order = event.intent if isinstance(event, Key) else None, self._focusable()
        if intent == "accept":
            return self._offer(next((w for w in order if w.is_default), None), event)
        if self.ui.focused not in order or intent not in (*_DIRECTIONS, "next", "previous"):
            return False
        assert self.ui.focused is not None
        target = _nearest(self.ui.focused, order, intent) if intent in _DIRECTIONS else None
        if target is None and intent not in ("left", "right"):
            step = 1 if intent in ("next", "down") else -1
            target = order[(order.index(self.ui.focused) + step) % len(order)]
        if target is not None:
            self.ui.focused, self._keyboard_in_use = target, True
            self.context.audio.play(sounds.FOCUS)
        return True

    def _is_held_from_before(self, event: Key | Typed) -> bool:
        if isinstance(event, Key):
            return event.repeat and event.name not in self._pressed_here
        return self.context.devices.repeating_key not in (None, *self._pressed_here)

    def _draw_tip(self, canvas: Canvas) -> None:
        widget = self.ui.focused if self._keyboard_in_use else self.ui.hovered
        if widget is None or not widget.tip:
            return
        x, gap = widget.tip_anchor.centerx, canvas.px(8)
        if widget.rect.bottom + 2 * gap + canvas.font(SMALL).height <= canvas.area.bottom:
            draw_tip(canvas, widget.tip, canvas.area, midtop=(x, widget.rect.bottom + gap))
        else:
            draw_tip(canvas, widget.tip, canvas.area, midbottom=(x, widget.rect.top - gap))


def _nearest(start: Widget, widgets: list[Widget], direction: str) -> Widget | None:
    """The widget that an arrow key leads to: ahead of this one, and as little aside as may be."""
    heading, here = Vector2(_DIRECTIONS[direction]), start.rect

    def gap(there: Rect) -> Vector2:
        across = max(there.left - here.right, 0) or min(there.right - here.left, 0)
        down = max(there.top - here.bottom, 0) or min(there.bottom - here.top, 0)
        return Vector2(across, down)

    def distance(widget: Widget) -> float:
        apart, offset = gap(widget.rect), Vector2(widget.rect.center) - here.center
        aside = abs(apart.cross(heading))
        tie_break = offset.length() / 100 - widget.is_default / 10
        return apart.dot(heading) + aside * (4 if heading.x else 0.3) + tie_break

    ahead = [widget for widget in widgets if gap(widget.rect).dot(heading) > 0]
    return min(ahead, key=distance, default=None)
