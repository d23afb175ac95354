"""The list of saved games, to load or delete."""

from collections.abc import Mapping

from engine.language import clock
from engine.problem import ArcadeError
from engine.recording import identify
from engine.shell.canvas import HEADING, SMALL, STRONG
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.shell.scene import Home, Push
from engine.store.fairness import can_rank
from engine.store.save_folder import Save
from engine.widgets import (
    Button,
    Cell,
    Column,
    Confirm,
    Heading,
    Label,
    Row,
    Screen,
    Still,
    Table,
    Widget,
    nothing_yet,
    page,
)
from scenes.cabinet import AnyCabinet, Picture
from scenes.names import game_name
from scenes.opening import ChooseFile
from scenes.places import Load
from scenes.questions import about_waiting_game
from scenes.text import unranked_note


class Saves(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], game: str | None
    ) -> None:
        super().__init__(context)
        self.game, self._only, self._cabinets = game, game, cabinets
        self._saves: list[Save] = []
        self._selected = 0
        self._unranked: tuple[str, ...] = ()
        self._picture: Picture | None = None

    def enter(self) -> None:
        super().enter()
        every = self.context.store.saves.all()
        self._saves = [save for save in every if self._only in (None, save.header.game)]
        if self._saves:
            self._select(min(self._selected, len(self._saves) - 1))

    def build(self) -> Widget:
        t = self.context.t
        bring = Button(
            t("open.title"), lambda: self.go(Push(ChooseFile(self.context))), "open", tip="Ctrl+O"
        )
        if not self._saves:
            empty = nothing_yet(self, "folder", t("play.no-saves"))
            return page(self, t("common.saves"), empty, beside=bring)
        headings = [
            Heading(t("common.name"), 3),
            Heading(t("common.game"), 2.4),
            Heading(t("common.date"), 3.4, "right"),
        ]
        table = Table(
            headings,
            len(self._saves),
            lambda index: self._cells(self._saves[index]),
            activate=lambda _: self._load(),
            selected=self._selected,
            select=self._select,
        )
        body = Row(table.focus_first(), self._details(self._saves[self._selected]))
        return page(self, t("common.saves"), body.sized(grow=1), beside=bring)

    def on_input(self, event: Input) -> None:
        if self._saves and isinstance(event, Key) and event.pressed and event.name == "delete":
            self._ask()
        else:
            super().on_input(event)

    def _select(self, index: int) -> None:
        context, save = self.context, self._saves[index]
        self._selected, self.game, self._picture = index, save.header.game, None
        run = context.store.saving().peek(save)  # if it is None, loading will say what is wrong
        self._unranked = run.unranked if run else save.header.unranked
        if run and not self._is_hidden(save):
            self._picture = self._cabinets[save.header.game].preview(context, run)

    def _is_hidden(self, save: Save) -> bool:
        """A game that still counts could be studied here with the clock stopped."""
        return can_rank(self._unranked) and self._cabinets[save.header.game].saving_unranks

    def _cells(self, save: Save) -> list[Cell]:
        t, theme, game = self.context.t, self.context.canvas.theme, save.header.game
        return [
            Cell(self._name(save), theme.muted if save.is_auto else None, bold=True, elide=True),
            Cell(t(f"{game}.title"), theme.palette(game)["accent"]),
            Cell(t.moment(save.header.date), theme.muted),
        ]

    def _details(self, save: Save) -> Widget:
        t, muted, header = self.context.t, self.context.canvas.theme.muted, save.header
        level = game_name(t, *identify(header, self.context.games))
        notes = [t("play.played-for", time=clock(header.clock_ms))]
        notes.append(unranked_note(t, header.game, self._unranked))
        if picture := self._picture:
            view = Still(lambda canvas, area: picture.draw(canvas, area, 1))
        else:
            view = Still(lambda canvas, area: canvas.icon("lock", area.center, 64, muted))
            notes.append(t("play.board-hidden") if self._is_hidden(save) else "")
        return Column(
            view,
            Label(self._name(save), HEADING, elide=True),
            Label(level, STRONG, self.accent, wrap=True),
            Label("\n".join(filter(None, notes)), SMALL, muted, wrap=True),
            Button(t("play.load"), self._load, "play", kind="primary"),
            Button(t("common.delete"), self._ask, "trash", kind="danger"),
            gap=8,
            pad=14,
            panel=True,
        ).sized(grow=0.5)

    def _name(self, save: Save) -> str:
        kind = "daily.title" if save.header.daily else "play.autosave"
        return save.header.name or self.context.t(kind)

    def _load(self) -> None:
        save = self._saves[self._selected]
        header, load = save.header, Home(Load(save))
        question = about_waiting_game(
            self.context,
            self._cabinets[header.game],
            load,
            is_daily=header.daily is not None,
            unless_run=header.run,
        )
        self.go(Push(question) if question and not save.is_auto else load)

    def _ask(self) -> None:
        t, save = self.context.t, self._saves[self._selected]

        def delete() -> None:
            try:
                self.context.store.delete(save, self.context.player)
            except ArcadeError as error:
                self.context.warn(error)

        title = t("play.delete-title", name=self._name(save))
        text = t("play.delete-daily" if save.is_auto and save.header.daily else "play.delete-text")
        self.go(Push(Confirm(self.context, title, text, t("common.delete"), delete)))
