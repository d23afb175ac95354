"""The dialog that writes the history to a file, and says where it is."""

from functools import partial
from pathlib import Path

from engine.problem import ArcadeError
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.job import Job
from engine.store import export
from engine.widgets import Button, Choice, Column, Label, Row, Screen, Widget, dialog

_WIDTH = 520


class Export(Screen):
    is_overlay = True

    def __init__(self, context: Context, game: str) -> None:
        super().__init__(context)
        self.game = game
        self._only: str | None = game
        self._job: Job[Path] | None = None
        self._path: Path | None = None

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if (job := self._job) and job.done:
            self._job = None
            try:
                self._path = job.result()
            except ArcadeError as error:
                self.context.warn(error)
            self.refresh(refocus=True)

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        if self._path:
            copy = Button(
                t("statistics.export.copy"), partial(self.context.copy, str(self._path)), "copy"
            )
            done = Button(t("common.done"), self.back, kind="primary")
            return dialog(
                t("statistics.export.done"),
                Label(t("statistics.export.where"), colour=muted, align="center", wrap=True),
                Column(Label(str(self._path), SMALL, align="center", wrap=True), pad=4),
                Row(copy.sized(grow=1), done.sized(grow=1)),
                width=_WIDTH,
            )
        is_idle = self._job is None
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

    def back(self) -> None:
        if self._job is None:  # or the player would never learn where the file is
            super().back()

    def _start(self, form: export.Form) -> None:
        store, game = self.context.store, self._only
        self._job = Job(lambda cancelled: export.write_file(store, game, form, self.context.t))
