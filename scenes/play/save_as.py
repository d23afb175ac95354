"""Naming a save."""

from datetime import datetime
from functools import partial

from engine.run import AnyRun
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.store.save_folder import Save
from engine.widgets import Button, Confirm, Label, Row, Screen, TextField, Widget, dialog
from games.text import clean_name, printable
from scenes.cabinet import AnyCabinet


class SaveAs(Screen):
    is_overlay = True

    def __init__(self, context: Context, cabinet: AnyCabinet, run: AnyRun) -> None:
        super().__init__(context)
        self.game, self._run = cabinet.id, run
        self._unranks = cabinet.saving_unranks
        self._name = f"{datetime.now():%m-%d %H:%M:%S}"

    def build(self) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        is_named = bool(printable(self._name).strip())
        save = Button(t("play.save"), self._check, "save", kind="primary", enabled=is_named)
        warning = Label(t("play.save-unranks"), SMALL, theme.gold, "center", wrap=True)
        field = TextField(self._name, self.setter("_name"), placeholder=t("play.save-name"))
        return dialog(
            t("play.save-title"),
            field.focus_first(),
            warning if self._unranks and not self._run.unranked else None,
            Row(Button(t("common.cancel"), self.back).sized(grow=1), save.sized(grow=1)),
        )

    def _check(self) -> None:
        context, name = self.context, clean_name(self._name)
        for save in context.store.saves.all():
            if (save.header.game, save.header.name) == (self.game, name):
                words = [context.t(f"play.replace-{part}", name=name) for part in ("title", "text")]
                verb = context.t("play.replace")
                self.go(Push(Confirm(context, words[0], words[1], verb, partial(self._save, save))))
                return
        self._save(None)

    def _save(self, over: Save | None) -> None:
        context, name = self.context, clean_name(self._name)
        if self._unranks:
            self._run.unrank("saved")
            context.store.autosave(self._run, context.player)
        if failure := context.store.save(self._run, name, over):
            context.warn(failure)
        else:
            context.toasts.show(context.t("play.saved", name=name))
        self.back()
