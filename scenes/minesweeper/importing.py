"""The dialog that imports a folder of other programs' replays."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from engine.files import importing
from engine.problem import ArcadeError
from engine.shell import desktop
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.job import Job
from engine.shell.scene import Replace
from engine.widgets import Button, Label, ProgressBar, Row, Screen, Widget, dialog
from games.minesweeper.entry import GAME
from scenes.minesweeper.trainer.screen import TrainerScreen
from scenes.minesweeper.trainer.search import search_of

_KEPT_IN_A_FRAME = 4
_REFUSALS_SHOWN = 3


class ImportDialog(Screen):
    """It asks for a folder if it is given none, and imports nothing until it is told to."""

    is_overlay = True
    game = "minesweeper"

    def __init__(self, context: Context, paths: Sequence[Path] = ()) -> None:
        super().__init__(context)
        self._listing: Job[list[Path] | None] | None = None
        self._paths: list[Path] | None = None
        self._reading: Job[None] | None = None
        self._read: SimpleQueue[importing.Brought | ArcadeError] = SimpleQueue()
        self._counts = Counter[str]()
        self._refusals: list[str] = []
        if paths:
            self._listing = Job(lambda _: importing.replays_in(GAME, paths))

    @property
    def is_moving(self) -> bool:
        return self._listing is not None or self._is_importing

    @property
    def _is_importing(self) -> bool:
        return self._reading is not None and self._counts.total() < len(self._paths or ())

    def build(self) -> Widget:
        t = self.context.t
        about = Label(t("minesweeper.import.about"), align="center", wrap=True)
        body = self._progress() if self._reading else [about, *self._choices()]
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
        with suppress(Empty):
            for _ in range(_KEPT_IN_A_FRAME):
                self._keep(self._read.get_nowait())

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()
            search_of(self.context.store).start()

    def _choices(self) -> list[Widget]:
        t, paths = self.context.t, self._paths
        cancel = Button(t("common.cancel"), self.back).sized(grow=1)
        if self._listing:
            return [self._note(t("minesweeper.import.looking")), cancel.sized()]
        if paths:
            label = t("minesweeper.import.start", count=len(paths))
            return [
                Row(cancel, Button(label, self._start, kind="primary").focus_first().sized(grow=1))
            ]
        label = t("minesweeper.import.choose")
        choose = Button(label, self._choose, "folder", kind="primary")
        note = "minesweeper.import.drop" if paths is None else "minesweeper.problem.none-found"
        return [self._note(t(note)), Row(cancel, choose.sized(grow=1))]

    def _progress(self) -> list[Widget]:
        t, done, total = self.context.t, self._counts.total(), len(self._paths or ())
        counts = {status: self._counts[status] for status in importing.STATUSES}
        leave = Button(t("minesweeper.import.stop"), self.back)
        mistakes = None
        if not self._is_importing:
            leave = Button(t("common.done"), self.back, kind="primary")
            mistakes = Button(t("minesweeper.import.mistakes"), self._show_mistakes)
            mistakes = mistakes.sized(grow=1) if counts["imported"] else None
        return [
            Label(t("minesweeper.import.progress", done=done, total=total), align="center"),
            ProgressBar(lambda: done / total),
            Label(t("minesweeper.import.done", **counts), align="center", wrap=True),
            *map(self._note, self._refusals[:_REFUSALS_SHOWN]),
            Row(mistakes, leave.sized(grow=1)),
        ]

    def _show_mistakes(self) -> None:
        self.go(Replace(TrainerScreen(self.context, "mistakes")))

    def _note(self, words: str) -> Widget:
        return Label(words, SMALL, self.context.canvas.theme.muted, "center", wrap=True)

    def _choose(self) -> None:
        title = self.context.t("minesweeper.import.choose")

        def work(_: Callable[[], bool]) -> list[Path] | None:
            folder = desktop.ask_for_folder(title)
            return importing.replays_in(GAME, [folder]) if folder else None

        self._listing = Job(work)

    def _start(self) -> None:
        def work(cancelled: Callable[[], bool]) -> None:
            with closing(importing.read_all(GAME, self._paths or ())) as games:
                for game in games:
                    if cancelled():
                        return
                    self._read.put(game)

        self._reading = Job(work)

    def _keep(self, game: importing.Brought | ArcadeError) -> None:
        assert self._paths is not None
        if isinstance(game, ArcadeError):
            name = self._paths[self._counts.total()].name
            self._refusals.append(f"{name[-60:]}: {self.context.t.explain(game)}")
        self._counts[importing.keep(self.context.store, game)] += 1
        self.refresh(refocus=True)
