"""Backing up and restoring from the window, each in the background behind a dialog."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from engine.problem import ArcadeError
from engine.shell import desktop
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.job import Job
from engine.shell.scene import Replace
from engine.store.backup import write_backup
from engine.store.restore import restore
from engine.widgets import Button, Label, ProgressBar, Row, Screen, Widget, dialog
from scenes.opening import ChooseFile

T = TypeVar("T")

_BACKUPS_LISTED = 4


class _Task(Screen):
    """Shows the progress of some work, which returns what to say about it."""

    is_overlay = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.outcome = ""
        self.job: Job[str] | None = None
        self._done = 0.0

    @property
    def is_moving(self) -> bool:
        return self.job is not None

    def start(self, work: Callable[[], str]) -> None:
        self.job = Job(lambda cancelled: work())

    def track(self, items: Sequence[T]) -> Iterator[T]:
        for count, item in enumerate(items):
            self._done = count / len(items)
            yield item

    def progress(self, title: str) -> Widget:
        return dialog(title, ProgressBar(lambda: self._done), width=520)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if (job := self.job) and job.done:
            self.job = None
            try:
                self.outcome = job.result()
            except ArcadeError as error:
                self.context.warn(error)
                self.back()
            self.refresh(refocus=True)

    def back(self) -> None:
        if self.job is None:
            super().back()


class Backup(_Task):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        name = f"hero-arcade-{datetime.now():%Y%m%d-%H%M%S}.zip"
        self._path = _folder(context) / name
        self.start(self._write)

    def build(self) -> Widget:
        context, t, muted = self.context, self.context.t, self.context.canvas.theme.muted
        if not self.outcome:
            return self.progress(t("backup.writing"))
        copy = Button(t("theatre.copy-path"), partial(context.copy, str(self._path)), "copy")
        show = Button(t("theatre.open-folder"), self._show, "folder")
        return dialog(
            t("backup.written-title"),
            Label(self.outcome, align="center", wrap=True),
            Label(str(self._path), SMALL, muted, "center", wrap=True),
            Row(copy.sized(grow=1), show.sized(grow=1)),
            Button(t("common.done"), self.back, kind="primary"),
            width=520,
        )

    def _write(self) -> str:
        write_backup(self.context.store, self._path, self.track)
        return self.context.t("backup.move-it")

    def _show(self) -> None:
        if not desktop.show_in_folder(self._path):
            self.context.toasts.show(self.context.t("theatre.no-file-manager"), warning=True)


class Restore(_Task):
    """Asks first, since a file may have been dropped on the window by mistake."""

    def __init__(self, context: Context, source: Path) -> None:
        super().__init__(context)
        self._source = source

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        if self.job:
            return self.progress(t("backup.restoring"))
        if self.outcome:
            outcome = Label(self.outcome, align="center", wrap=True)
            done = Button(t("common.done"), self.back, kind="primary")
            return dialog(t("backup.restored-title"), outcome, done, width=520)
        agree = Button(t("backup.restore-yes"), partial(self.start, self._merge), kind="primary")
        return dialog(
            t("backup.restore-title"),
            Label(self._source.name, align="center", elide=True),
            Label(t("backup.restore-text"), SMALL, muted, "center", wrap=True),
            Row(Button(t("common.cancel"), self.back).sized(grow=1), agree.sized(grow=1)),
            width=520,
        )

    def _merge(self) -> str:
        return restore(self.context.store, self._source, self.track).describe(self.context.t)


class ChooseBackup(Screen):
    """The backups that were made here, and how to bring one from elsewhere."""

    is_overlay = True

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        latest = sorted(_folder(self.context).glob("hero-arcade-*.zip"), reverse=True)[
            :_BACKUPS_LISTED
        ]
        return dialog(
            t("backup.choose-title"),
            *(
                Button(path.name, partial(self.go, Replace(Restore(self.context, path))))
                for path in latest
            ),
            Button(t("backup.choose"), lambda: self.go(Replace(ChooseFile(self.context))), "open"),
            Label(t("backup.drop-it"), colour=muted, align="center", wrap=True),
            Button(t("common.cancel"), self.back),
            width=520,
        )


def _folder(context: Context) -> Path:
    return context.store.folder / "backups"
