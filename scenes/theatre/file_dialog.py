"""The dialog that shows where a replay's file is, so that it can be sent to a friend."""

from pathlib import Path

from engine.shell import desktop
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.widgets import Button, Label, Row, Screen, Widget, dialog


class FileDialog(Screen):
    is_overlay = True

    def __init__(self, context: Context, game: str, path: Path) -> None:
        super().__init__(context)
        self.game, self._path = game, path

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        copy = Button(t("theatre.copy-path"), lambda: self.context.copy(str(self._path)), "copy")
        show = Button(t("theatre.open-folder"), self._show, "folder")
        return dialog(
            t("theatre.file"),
            Label(t("theatre.file-note"), align="center", wrap=True),
            Label(str(self._path), SMALL, muted, "center", wrap=True),
            Row(copy.sized(grow=1), show.sized(grow=1)),
            Button(t("common.done"), self.back, kind="primary"),
            width=520,
        )

    def _show(self) -> None:
        if not desktop.show_in_folder(self._path):
            self.context.toasts.show(self.context.t("theatre.no-file-manager"), warning=True)
