"""Backing up and restoring from the window, each in the background behind a dialog."""

from datetime import datetime
from functools import partial
from heapq import nlargest
from pathlib import Path

from engine.shell import desktop
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.scene import Replace
from engine.store.backup import write_backup
from engine.store.restore import restore
from engine.widgets import Button, Label, Row, Screen, Widget, dialog
from scenes.opening import ChooseFile
from scenes.task import Task

_BACKUPS_LISTED = 4


class Backup(Task):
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


class Restore(Task):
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
        latest = nlargest(_BACKUPS_LISTED, _folder(self.context).glob("hero-arcade-*.zip"))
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
