"""Keeps input that was meant for a game from acting on its results."""

from collections.abc import Iterable
from math import dist

from pygame import Rect

from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, Move, Point, Typed
from engine.ticker import SECOND
from engine.widgets import Widget
from scenes import actions

_IGNORE_INPUT = SECOND * 2 // 5
_POINTER_TRAVEL = 10
"""How far the pointer must move, in layout units, before a click can be meant for a button."""


class InputGuard:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._time_left = 0
        self._resting_at: Point | None = None
        self._old_buttons: list[Rect] = []

    def arm(self, pointer: Point | None, before: Widget) -> None:
        """A result has come with the pointer here or, for None, has gone.

        `before` is the screen as it was. Its buttons, such as Minesweeper's face, still work.
        """
        self._old_buttons = [widget.rect for widget in before.walk() if widget.interactive]
        self._resting_at = pointer
        self._time_left = 0 if pointer is None else _IGNORE_INPUT

    def pass_time(self, elapsed: int) -> None:
        self._time_left -= elapsed

    def allows(self, event: Input, under: Iterable[Widget]) -> bool:
        """`under` are the widgets under a click."""
        if isinstance(event, Move | Click) and self._resting_at:
            has_moved = dist(event.pos, self._resting_at) > self._context.canvas.px(_POINTER_TRAVEL)
            self._resting_at = None if has_moved else self._resting_at
        if isinstance(event, Click):
            is_early = self._time_left > 0 or self._resting_at is not None
            is_new = any(one.interactive and one.rect not in self._old_buttons for one in under)
            return not (event.down and is_early and is_new)
        is_press = isinstance(event, Typed) or (isinstance(event, Key) and event.down)
        is_restart = self._context.keys.pressed(event, actions.RESTART)
        return is_restart or not (is_press and self._time_left > 0)
