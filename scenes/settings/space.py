"""The space that replays take, and closing while the disk has none."""

from collections.abc import Collection

from engine.language import Translator
from engine.problem import ArcadeError
from engine.shell.canvas import SMALL, STRONG
from engine.shell.context import Context
from engine.shell.scene import Push, Quit, Replace
from engine.store import files
from engine.store.expiry import ordinary_replays
from engine.widgets import Button, Choice, Label, Row, Screen, Widget, dialog
from scenes import places
from scenes.task import Task

_LATEST = (0, 50, 200, 1000)


def space_text(t: Translator, sizes: Collection[int]) -> str:
    size = sum(sizes)
    amount = f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:,.0f} kB"
    return t("settings.space.used", count=len(sizes), size=amount)


class FreeSpace(Task):
    """Says what would go before it deletes anything."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._latest = 200
        self._ordinary: dict[str, tuple[int, int]] = {}
        """Each one's place among its player's latest, and its size."""
        self.start(self._survey)

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        title = t("settings.space.title")
        if self.job:
            return self.progress(title)
        if self.outcome:
            done = Button(t("common.done"), self.back, kind="primary")
            return dialog(title, Label(self.outcome, align="center", wrap=True), done, width=560)
        going = self._going().values()
        amounts = {count: f"{count:,}" for count in _LATEST}
        summary = t("settings.space.going", what=space_text(t, going)) if going else ""
        delete = Button(
            t("settings.space.delete"),
            lambda: self.start(self._delete),
            "trash",
            kind="danger",
            enabled=bool(going),
        )
        return dialog(
            title,
            Label(t("settings.space.latest"), align="center", wrap=True),
            Choice(amounts, self._latest, self.setter("_latest")),
            Label(t("settings.replays-note"), SMALL, muted, "center", wrap=True),
            Label(summary or t("settings.space.nothing"), STRONG, align="center", wrap=True),
            Row(Button(t("common.cancel"), self.back).sized(grow=1), delete.sized(grow=1)),
            width=560,
        )

    def _going(self) -> dict[str, int]:
        return {one: size for one, (place, size) in self._ordinary.items() if place > self._latest}

    def _survey(self) -> str:
        store = self.context.store
        sizes, found = store.replays.sizes(), ordinary_replays(store.results)
        self._ordinary = {one: (place, sizes[one]) for one, place in found.items() if one in sizes}
        return ""

    def _delete(self) -> str:
        shown, replays = self._going(), self.context.store.replays
        self._survey()  # another window may have starred one meanwhile
        going = {one: size for one, size in self._going().items() if one in shown}
        with files.failing_as("cannot-write", replays.folder):
            for replay in self.track(list(going)):
                replays.delete(replay)
        return self.context.t(
            "settings.space.gone", what=space_text(self.context.t, going.values())
        )


class Unwritten(Screen):
    """All that is left of a window that was closed before everything could be written."""

    def build(self) -> Widget:
        context, t, muted = self.context, self.context.t, self.context.canvas.theme.muted
        failure = context.store.writer.failure
        free = Button(t("settings.space.free"), lambda: self.go(Push(FreeSpace(context))), "trash")
        again = Button(t("store.unwritten.again"), self._try_again, kind="primary").focus_first()
        stay = Button(t("store.unwritten.stay"), self.back)
        leave = Button(t("store.unwritten.quit"), self._give_up, kind="danger")
        return dialog(
            t("store.unwritten.title"),
            Label(t("store.unwritten.text"), align="center", wrap=True),
            Label(t.explain(failure) if failure else "", SMALL, muted, "center", wrap=True),
            Row(free.sized(grow=1), again.sized(grow=1)),
            Row(stay.sized(grow=1), leave.sized(grow=1)),
            width=560,
        )

    def back(self) -> None:
        self.go(Replace(places.Launcher()))

    def _try_again(self) -> None:
        if self.context.store.writer.try_again():
            self.context.warn(ArcadeError("store.unwritten.still"))
        else:
            self.go(Quit())

    def _give_up(self) -> None:
        self.context.store.writer.give_up()
        self.go(Quit())
