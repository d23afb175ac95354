"""The dialog that imports a folder of other programs' replays, or takes the last import out."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from engine.files import importing
from engine.problem import ArcadeError
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.job import Job
from engine.shell.scene import Push, Replace
from engine.store import imports
from engine.store.entry import Entry
from engine.widgets import (
    Button,
    Column,
    Confirm,
    Label,
    ProgressBar,
    Row,
    Screen,
    Scroll,
    Toggle,
    Widget,
    dialog,
)
from games.minesweeper.entry import GAME
from scenes.minesweeper.text import tally
from scenes.minesweeper.trainer.screen import TrainerScreen
from scenes.minesweeper.trainer.search import search_of
from scenes.opening import ChooseFile

_KEPT_IN_A_FRAME = 4
_REFUSALS_SHOWN = 2
_NAMES_IN_SIGHT = 5


class ImportDialog(Screen):
    """It finds the files, reads them, asks whose they are if that is in doubt, and keeps them."""

    is_overlay = True
    game = "minesweeper"

    def __init__(self, context: Context, paths: Sequence[Path] = ()) -> None:
        super().__init__(context)
        self._batch = importing.Import(context.store)
        self._listing = Job(partial(_list, paths)) if paths else None
        self._paths: list[Path] | None = None
        self._reading: Job[None] | None = None
        self._new: dict[bytes, importing.Brought] = {}
        """Read, and not yet kept. It is the reading job's while there is one, as are the counts."""
        self._counts = Counter[str]()
        self._refusals: list[str] = []
        self._chosen: set[str] | None = None
        """The names that are switched on, while the player is being asked."""
        self._has_started = False
        self._can_undo = bool(imports.last_import(context.store, GAME.id))

    @property
    def is_moving(self) -> bool:
        return self._listing is not None or self._is_importing

    @property
    def _is_importing(self) -> bool:
        return self._reading is not None or (bool(self._new) and self._chosen is None)

    def build(self) -> Widget:
        t = self.context.t
        if self._chosen is not None:
            body = self._whose(self._chosen)
        elif self._has_started:
            body = self._progress() if self._is_importing else self._outcome()
        else:
            body = [Label(t("minesweeper.import.about"), align="center", wrap=True), *self._ways()]
        return dialog(t("minesweeper.import.title"), *body, width=540)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._listing and self._listing.done:
            listing, self._listing = self._listing, None
            self.refresh(refocus=True)
            try:
                self._paths = listing.result()
            except ArcadeError as error:
                self.context.warn(error)
        if self._reading and self._reading.done:
            self._reading.result()  # raises what the work raised
            self._reading, self._chosen = None, self._likely_names()
            self.refresh(refocus=True)
        if self._is_importing and not self._reading:
            self._keep(_KEPT_IN_A_FRAME)

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()
        elif self._is_importing:
            self._keep(len(self._new))
        if self._counts["imported"]:
            search_of(self.context.store).start()

    def _ways(self) -> list[Widget | None]:
        t, paths = self.context.t, self._paths
        cancel = Button(t("common.cancel"), self.back).sized(grow=1)
        if self._listing:
            return [self._note(t("minesweeper.import.looking")), cancel.sized()]
        if paths:
            return [Row(cancel, self._import_button(len(paths), self._start))]
        label = t("minesweeper.import.choose")
        choose = Button(label, self._choose, "folder", kind="primary")
        note = "minesweeper.import.drop" if paths is None else "minesweeper.problem.none-found"
        undo = self._undo_button() if self._can_undo else None
        return [self._note(t(note)), Row(cancel, choose.sized(grow=1)), undo]

    def _whose(self, chosen: set[str]) -> list[Widget | None]:
        t, names = self.context.t, self._names()

        def switch(name: str, _: bool) -> None:
            chosen.symmetric_difference_update({name})

        toggles = [
            Toggle(
                t("minesweeper.import.named", name=name, count=count),
                name in chosen,
                partial(switch, name),
            )
            for name, count in names.most_common()
        ]
        column = Column(*toggles, gap=2)
        cancel = Button(t("common.cancel"), self.back).sized(grow=1)
        return [
            Label(t("minesweeper.import.whose"), align="center", wrap=True),
            Scroll(column).sized(height=260) if len(toggles) > _NAMES_IN_SIGHT else column,
            Row(cancel, self._import_button(sum(names[name] for name in chosen), self._agree)),
        ]

    def _progress(self) -> list[Widget | None]:
        t, total = self.context.t, len(self._paths or ())

        def done() -> int:
            return self._counts.total() + (len(self._new) if self._reading else 0)

        return [
            Label(
                lambda: t("minesweeper.import.progress", done=done(), total=total), align="center"
            ),
            ProgressBar(lambda: done() / total),
            Button(t("common.cancel"), self.back, enabled=self._reading is not None),
        ]

    def _outcome(self) -> list[Widget | None]:
        t, counts = self.context.t, {status: self._counts[status] for status in importing.STATUSES}
        skipped = t("minesweeper.import.skipped", count=counts["skipped"])
        mistakes = Button(t("minesweeper.import.mistakes"), self._show_mistakes)
        ways_on = Row(self._undo_button().sized(grow=1), mistakes.sized(grow=1))
        return [
            Label(t("minesweeper.import.done", **counts), align="center", wrap=True),
            self._note(skipped) if counts["skipped"] else None,
            *map(self._note, self._refusals[:_REFUSALS_SHOWN]),
            ways_on if counts["imported"] else None,
            Button(t("common.done"), self.back, kind="primary"),
        ]

    def _import_button(self, count: int, action: Callable[[], None]) -> Widget:
        label = self.context.t("minesweeper.import.start", count=count)
        return Button(label, action, kind="primary", enabled=count > 0).focus_first().sized(grow=1)

    def _undo_button(self) -> Widget:
        return Button(self.context.t("minesweeper.import.undo"), self._ask_undo, "minesweeper/undo")

    def _note(self, words: str) -> Widget:
        return Label(words, SMALL, self.context.canvas.theme.muted, "center", wrap=True)

    def _show_mistakes(self) -> None:
        self.go(Replace(TrainerScreen(self.context, "mistakes")))

    def _choose(self) -> None:
        self.go(Replace(ChooseFile(self.context, "minesweeper.import.choose", wants_folder=True)))

    def _start(self) -> None:
        self._has_started, self._reading = True, Job(self._read)

    def _read(self, cancelled: Callable[[], bool]) -> None:
        paths = self._paths or []
        with closing(importing.read_all(GAME, paths)) as games:
            for path, game in zip(paths, games, strict=True):
                if cancelled():
                    return
                if isinstance(game, ArcadeError):
                    self._refusals.append(f"{path.name[-60:]}: {self.context.t.explain(game)}")
                    self._counts["refused"] += 1
                elif game.key in self._new or self._batch.is_known(game):
                    self._counts["known"] += 1
                else:
                    self._new[game.key] = game

    def _names(self) -> Counter[str]:
        return Counter(map(self._batch.name_of, self._new.values()))

    def _likely_names(self) -> set[str] | None:
        """The player's own, or else the most common. None if there is nothing to choose."""
        if len(names := self._names()) < 2:
            return None
        own = {name for name in names if imports.is_among(name, [self.context.player])}
        return own or {names.most_common(1)[0][0]}

    def _agree(self) -> None:
        chosen, name_of = self._chosen or (), self._batch.name_of
        wanted = {key: game for key, game in self._new.items() if name_of(game) in chosen}
        self._counts["skipped"] = len(self._new) - len(wanted)
        self._new, self._chosen = wanted, None

    def _keep(self, most: int) -> None:
        for key in list(self._new)[:most]:
            self._batch.keep(self._new.pop(key))
            self._counts["imported"] += 1
        self.refresh(refocus=True)

    def _ask_undo(self) -> None:
        t, entries = self.context.t, imports.last_import(self.context.store, GAME.id)
        names = tally(t, (entry.name for entry in entries))
        title, verb = t("minesweeper.import.undo"), t("minesweeper.import.undo-yes")
        message = t("minesweeper.import.undo-text", names=names)
        self.go(
            Push(Confirm(self.context, title, message, verb, partial(self._undo, entries, names)))
        )

    def _undo(self, entries: list[Entry], names: str) -> None:
        imports.remove(self.context.store, entries)
        self.context.toasts.show(self.context.t("minesweeper.import.undone", names=names))
        self._counts.clear()
        self.back()


def _list(paths: Sequence[Path], _: Callable[[], bool]) -> list[Path]:
    return importing.replays_in(GAME, paths)
