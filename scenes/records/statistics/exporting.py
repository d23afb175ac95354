"""The dialog that writes the history to a file, and says where it is."""

from functools import partial

from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.store import export
from engine.widgets import Button, Choice, Column, Label, Row, Widget, dialog
from scenes.task import Task

_WIDTH = 520


class Export(Task):
    def __init__(self, context: Context, game: str) -> None:
        super().__init__(context)
        self.game = game
        self._only: str | None = game

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        if path := self.outcome:
            copy = Button(t("statistics.export.copy"), partial(self.context.copy, path), "copy")
            done = Button(t("common.done"), self.back, kind="primary")
            return dialog(
                t("statistics.export.done"),
                Label(t("statistics.export.where"), colour=muted, align="center", wrap=True),
                Column(Label(path, SMALL, align="center", wrap=True), pad=4),
                Row(copy.sized(grow=1), done.sized(grow=1)),
                width=_WIDTH,
            )
        is_idle = self.job is None
        scopes = {self.game: t(f"{self.game}.title"), None: t("statistics.export.all-games")}
        about = t("statistics.export.about" if is_idle else "statistics.export.working")
        buttons = [
            Button(t("common.cancel"), self.back, enabled=is_idle),
            Button("JSON", lambda: self._start("json"), enabled=is_idle),
            Button("CSV", lambda: self._start("csv"), kind="primary", enabled=is_idle),
        ]
        return dialog(
            t("statistics.export.title"),
            Label(about, colour=muted, align="center", wrap=True),
            Choice(scopes, self._only, self.setter("_only")),
            Row(*(button.sized(grow=1) for button in buttons)),
            width=_WIDTH,
        )

    def _start(self, form: export.Form) -> None:
        store, game = self.context.store, self._only
        self.start(lambda: str(export.write_file(store, game, form, self.context.t)))
