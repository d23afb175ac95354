"""An on-screen keyboard, for typing with a gamepad."""

from collections.abc import Callable
from functools import partial

from engine.shell.canvas import HEADING
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.widgets.base import Widget
from engine.widgets.button import Button
from engine.widgets.frames import dialog
from engine.widgets.label import Label
from engine.widgets.layout import Row
from engine.widgets.screen import Screen
from games.text import NAME_LENGTH, characters

_ROWS = ("ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-.!#", "1234567890")


class Keyboard(Screen):
    is_overlay = True

    def __init__(
        self, context: Context, text: str, done: Callable[[str], object], *, replaces: bool
    ) -> None:
        """With `replaces`, the first key takes the place of the text, which is only suggested."""
        super().__init__(context)
        self._typed, self._done = characters(text), done
        self._capitals, self._replaces = replaces or not text, replaces

    def build(self) -> Widget:
        t = self.context.t
        rows = [row if self._capitals else row.lower() for row in _ROWS]
        keys = [[Button(key, partial(self._type, key)).sized(grow=1) for key in r] for r in rows]
        keys[0][0].focus_first()
        return dialog(
            t("common.keyboard"),
            Label("".join(self._typed) + "_", HEADING, self.accent, "center", elide=True),
            *(Row(*row, gap=8) for row in keys),
            Row(
                Button("Aa", self._shift).sized(grow=1),
                Button(t("common.space"), partial(self._type, " ")).sized(grow=2),
                Button("", self._erase, "erase", tip=t("common.delete")).sized(grow=1),
                Button(t("common.done"), self._finish, kind="primary").sized(grow=2),
                gap=8,
            ),
            width=560,
        )

    def on_input(self, event: Input) -> None:
        shortcuts = {"pad-x": self._erase, "pad-y": self._shift, "pad-start": self._finish}
        if isinstance(event, Key) and event.pressed and event.name in shortcuts:
            shortcuts[event.name]()
            self.refresh()
        else:
            super().on_input(event)

    def _type(self, character: str) -> None:
        kept, self._replaces = [] if self._replaces else self._typed, False
        self._typed = [*kept, character][:NAME_LENGTH]

    def _erase(self) -> None:
        self._replaces = False
        del self._typed[-1:]

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _finish(self) -> None:
        self.back()
        self._done("".join(self._typed))
