"""The list of saved games, to load or delete."""

from collections.abc import Mapping

from engine.language import clock
from engine.problem import ArcadeError
from engine.recording import identify
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.shell.scene import Home, Push
from engine.store.saves import Save
from engine.widgets import (
    Button,
    Cell,
    Confirm,
    Heading,
    Row,
    Screen,
    Space,
    Table,
    Widget,
    nothing_yet,
    page,
)
from scenes import places
from scenes.cabinet import AnyCabinet


def resume(screen: Screen, save: Save) -> None:
    try:
        screen.go(Home(places.Resume(screen.context.store.load(save))))
    except ArcadeError as error:
        screen.context.warn(error)


class Saves(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], game: str | None
    ) -> None:
        super().__init__(context)
        self.game, self._cabinets = game, cabinets
        self._saves: list[Save] = []
        self._rows: list[list[Cell]] = []
        self._selected = 0

    def enter(self) -> None:
        super().enter()
        self.context.store.writer.settle()
        every = self.context.store.saves.all()
        self._saves = [save for save in every if self.game in (None, save.header.game)]
        self._rows = [self._cells(save) for save in self._saves]
        self._selected = max(min(self._selected, len(self._saves) - 1), 0)

    def build(self) -> Widget:
        t = self.context.t
        if not self._saves:
            return page(self, t("common.saves"), nothing_yet(self, "folder", t("play.no-saves")))
        headings = [
            Heading(t("common.name"), 3),
            Heading(t("common.game"), 4.6),
            Heading(t("common.played"), 1.4, "right"),
            Heading(t("common.date"), 3.2, "right"),
        ]
        table = Table(
            headings,
            len(self._saves),
            self._rows.__getitem__,
            activate=lambda _: self._load(),
            selected=self._selected,
            select=self.setter("_selected"),
        )
        delete = Button(t("common.delete"), self._ask, "trash", kind="danger")
        load = Button(t("play.load"), self._load, "play", kind="primary")
        buttons = Row(delete, Space(), load.sized(180))
        return page(self, t("common.saves"), table.focus_first(), buttons)

    def on_input(self, event: Input) -> None:
        if self._saves and isinstance(event, Key) and event.pressed and event.name == "delete":
            self._ask()
        else:
            super().on_input(event)

    def _cells(self, save: Save) -> list[Cell]:
        t, muted, header = self.context.t, self.context.canvas.theme.muted, save.header
        try:
            game, options = identify(header, self.context.games)
            level = self._cabinets[game.id].level_name(t, game.level(options))
            what = level if self.game else f"{t(f'{game.id}.title')} · {level}"
        except ArcadeError:  # loading it will say why
            what = header.game
        return [
            Cell(self._name(save), muted if save.is_auto else None, bold=True, elide=True),
            Cell(what, elide=True),
            Cell(clock(header.clock_ms), muted),
            Cell(t.moment(header.date), muted),
        ]

    def _name(self, save: Save) -> str:
        return save.header.name or self.context.t("play.autosave")

    def _load(self) -> None:
        resume(self, self._saves[self._selected])

    def _ask(self) -> None:
        t, save = self.context.t, self._saves[self._selected]

        def delete() -> None:
            try:
                self.context.store.delete(save)
            except ArcadeError as error:
                self.context.warn(error)

        title = t("play.delete-title", name=self._name(save))
        self.go(
            Push(Confirm(self.context, title, t("play.delete-text"), t("common.delete"), delete))
        )
