"""The editor's keys, and the dialog that lists them."""

from collections.abc import Sequence

from engine.shell.context import Context
from engine.widgets import Button, Column, KeyCap, Label, Row, Screen, Widget, dialog
from scenes.snake.editor.board import DRAWS, ERASES

KEYS = {
    "tool": ("e", "pad-y"),
    "mirror": ("m", "pad-back"),
    "undo": ("z", "pad-lt"),
    "redo": ("y", "pad-rt"),
    "try": ("t", "f5", "pad-start"),
}


def key_label(context: Context, keys: Sequence[str]) -> str:
    """The first key, or for a player with a gamepad the last."""
    return context.keys.key_label(keys[-1 if context.keys.on_gamepad else 0])


class EditorKeys(Screen):
    is_overlay = True
    game = "snake"

    def build(self) -> Widget:
        context, t = self.context, self.context.t
        rows = [
            Row(Label(t(f"snake.editor.{name}")).sized(grow=1), KeyCap(key_label(context, keys)))
            for name, keys in {"draw": DRAWS, "rub": ERASES, **KEYS}.items()
        ]
        done = Button(t("common.done"), self.back, kind="primary")
        return dialog(t("snake.editor.keys"), Column(*rows, gap=8), done)
