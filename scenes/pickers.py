"""Choosing a game, or one of many levels."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from engine.shell.canvas import CAPTION
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Choice,
    Column,
    Row,
    Screen,
    Scroll,
    Space,
    Widget,
    dialog,
    rows_of,
)

T = TypeVar("T")

_MOST_IN_A_CHOICE = 8
_ROWS_IN_VIEW = 8


def game_picker(context: Context, game: str, choose: Callable[[str], object]) -> Widget:
    return Choice({name: context.t(f"{name}.title") for name in context.games}, game, choose)


def picker(
    screen: Screen, options: Mapping[T, str], value: T, choose: Callable[[T], object]
) -> Widget:
    """A `Choice`, or for more options than one would step through, a button that lists them."""
    if len(options) <= _MOST_IN_A_CHOICE:
        return Choice(options, value, choose)
    button = Button(
        options[value], lambda: screen.go(Push(_List(screen, options, value, choose))), "down"
    )
    button.name = "picker"
    return button


class _List(Screen, Generic[T]):
    is_overlay = True

    def __init__(
        self, under: Screen, options: Mapping[T, str], value: T, choose: Callable[[T], object]
    ) -> None:
        super().__init__(under.context)
        self.game, self._options, self._value, self._choose = under.game, options, value, choose

    def build(self) -> Widget:
        across = 3 if max(map(len, self._options.values())) < 20 else 2
        rows = [
            Row(*map(self._button, row), *(Space() for _ in range(across - len(row))), gap=8)
            for row in rows_of(across, list(self._options))
        ]
        listed = Scroll(Column(*rows, gap=8)).sized(height=50 * min(len(rows), _ROWS_IN_VIEW))
        return dialog(self.context.t("common.choose"), listed, width=700)

    def _button(self, value: T) -> Widget:
        def pick() -> None:
            self.back()
            self._choose(value)

        is_chosen, name = value == self._value, self._options[value]
        button = Button(name, pick, kind="primary" if is_chosen else "plain", style=CAPTION)
        return button.sized(grow=1)
