"""The list of a player's own levels."""

import contextlib
from collections.abc import Callable
from functools import cache, partial
from typing import Literal, Self, TypeAlias

from engine.options import board_options
from engine.problem import ArcadeError, cause
from engine.shell import desktop
from engine.shell.canvas import CAPTION, SMALL, STRONG
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.shell.scene import Home, Push
from engine.store.entry import Entry
from engine.widgets import (
    Button,
    Cell,
    Column,
    Confirm,
    Heading,
    Label,
    Row,
    Screen,
    Space,
    Still,
    Table,
    Widget,
    nothing_yet,
    page,
    rows_of,
)
from games.protocol import BoardFile
from games.setups import OWN_BOARD, Setup
from games.snake.draft import Draft
from games.snake.entry import GAME
from games.snake.levels import level_kind, level_name, share_code, unpack
from games.snake.options import Options
from games.snake.setups import level_options
from scenes.places import GameHome, NewGame
from scenes.setups import last_options
from scenes.snake import bests, ghost, text
from scenes.snake.editor.proof import Proof
from scenes.snake.editor.screen import Editor
from scenes.snake.levels.dialogs import NewLevel, Rename
from scenes.snake.levels.files import LevelFiles
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.sketches import start_sketch

_Actions: TypeAlias = list[tuple[str, str, Callable[[], object]]]
"""For each button, its text's key, its icon and what it does."""


class MyLevels(Screen):
    game = "snake"
    takes_paste = True

    def __init__(self, context: Context, selected: str = "") -> None:
        """`selected` is a level's name."""
        super().__init__(context)
        self._files = LevelFiles(context)
        self._colour = GAME.values(last_options(context, "snake"))["colour"]
        named = (file for file in self._files.names() if level_name(file) == selected)
        self._selected = next(named, "")
        self._best_times: dict[str, str] = {}
        self._proof = Proof(context)

    @classmethod
    def with_added(cls, context: Context, shared: BoardFile) -> Self:
        screen = cls(context)
        screen._add(shared)
        return screen

    def enter(self) -> None:
        super().enter()
        self._best_times.clear()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._proof.poll():
            self.refresh()

    def close(self) -> None:
        self._proof.close()

    def on_input(self, event: Input) -> None:
        if isinstance(event, Key) and event.pressed and event.name == "ctrl+v":
            self._paste()
            self.refresh(refocus=True)
        else:
            super().on_input(event)

    def build(self) -> Widget:
        t, names = self.context.t, self._files.names()
        kind: Literal["plain", "primary"] = "plain" if names else "primary"
        new = Button(t("snake.levels.new"), self.ask_for_start, "plus", kind=kind)
        tools = Row(
            new if names else None,
            Button(t("snake.levels.paste"), self._paste, "copy", tip=t("snake.levels.paste-tip")),
            Button("", self._show_folder, "folder", tip=t("snake.levels.folder")),
            gap=8,
        )
        if not names:
            body = nothing_yet(self, "pencil", t("snake.levels.none"), new)
            return page(self, t("snake.my-levels"), body, beside=tools)
        table = Table(
            [Heading(t("common.name"), 3), Heading(t("snake.levels.best"), 2, "right")],
            len(names),
            lambda index: self._row(names[index]),
            activate=lambda index: self._play(names[index]),
            selected=names.index(self._selected) if self._selected in names else 0,
            select=lambda index: setattr(self, "_selected", names[index]),
        )
        side = Column(*self._details(names[table.selected]), gap=8, pad=14, panel=True)
        body = Row(table.focus_first(), side.sized(296), gap=14)
        return page(self, t("snake.my-levels"), body.sized(grow=1), beside=tools)

    def _row(self, file: str) -> list[Cell]:
        if file not in self._best_times:
            try:
                options = self._options(file)
                best = self.context.store.results.best_with(GAME, options)
                time = bests.with_speed(self.context.t, best, options)
            except ArcadeError:
                time = self.context.t("snake.levels.faulty")
            self._best_times[file] = time
        return [Cell(level_name(file), bold=True, elide=True), Cell(self._best_times[file])]

    def _details(self, file: str) -> list[Widget]:
        context, t = self.context, self.context.t
        rename = Rename(context, level_name(file), partial(self._rename, file))
        always: _Actions = [
            ("snake.levels.rename", "pencil", partial(self.go, Push(rename))),
            ("common.delete", "trash", partial(self._ask_to_delete, file)),
        ]
        try:
            level, options = self._files.read(file), self._options(file)
        except ArcadeError as error:
            fault = Label(t.explain(error), SMALL, context.canvas.theme.danger, "center", wrap=True)
            return [Space(), fault, Space(), *self._buttons(always)]
        assert options.stage is not None
        actions: _Actions = [
            ("snake.levels.edit", "settings", partial(self._edit, file, Draft.of(options))),
            ("snake.level.versus", "gamepad", partial(self._set_up_versus, file)),
            ("snake.levels.share", "open", partial(self._share, level)),
            ("snake.levels.copy", "copy", partial(self._keep, level)),
        ]
        race, muted = None, context.canvas.theme.muted
        if not options.is_puzzle and (best := context.store.results.best_with(GAME, options)):
            race = Button(t("play.race"), partial(self._race, best), "ghost", style=CAPTION)
        self._proof.follow(Draft.of(options))
        stars = Label(text.star_times(t, options.stage), SMALL, muted, "center", wrap=True)
        return [
            Still(start_sketch(options, chosen_fruit(context))),
            Label(text.goal(t, options.stage), STRONG, align="center"),
            (self._proof.is_impossible and self._proof.verdict()) or stars,
            *([race.sized(height=36)] if race else []),
            *self._buttons([*actions, *always]),
            Button(t("home.play"), partial(self._play, file), "play", kind="primary"),
        ]

    def _buttons(self, actions: _Actions) -> list[Widget]:
        buttons = [
            Button(self.context.t(key), action, icon, style=CAPTION).sized(height=36, grow=1)
            for key, icon, action in actions
        ]
        return [Row(*pair, gap=8) for pair in rows_of(2, buttons)]

    def _options(self, file: str, preset: str = "campaign") -> Options:
        return board_options(GAME, self._files.read(file), preset, {"colour": self._colour})

    def _play(self, file: str) -> None:
        try:
            self.go(Home(NewGame("snake", options=self._options(file))))
        except ArcadeError as error:
            self.context.warn(error)

    def _race(self, best: Entry) -> None:
        if new := ghost.race(self.context, best):
            self.go(Home(new))

    def _set_up_versus(self, file: str) -> None:
        try:
            speed = self._options(file, "versus").speed
        except ArcadeError as error:
            self.context.warn(error)
            return
        values = {OWN_BOARD: file, "colour": self._colour, "speed": str(speed or "auto")}
        self.go(Home(GameHome("snake", setup=Setup(preset="versus", values=values))))

    def ask_for_start(self) -> None:
        def create(name: str, draft: Draft) -> None:
            self._keep(BoardFile(f"{name}.txt", draft.text().encode()))
            self._edit(self._selected, draft)

        self.go(Push(NewLevel(self.context, create)))

    def _edit(self, file: str, draft: Draft) -> None:
        """Undo reaches back to what the level was before earlier visits to the editor."""
        versions, earlier = self._files.earlier_versions(file), []
        for version in versions:
            with contextlib.suppress(ValueError):
                earlier.append(Draft.of(level_options(version)))

        keep_once = cache(partial(self._files.keep_versions, file, [*versions, draft.text()]))

        def save(data: bytes) -> None:
            keep_once()
            self._files.write(file, data)

        self.go(Push(Editor(self.context, level_name(file), [*earlier, draft], save)))

    def _share(self, level: BoardFile) -> None:
        self.context.copy(share_code(level))

    def _paste(self) -> None:
        data = desktop.clipboard_text().encode(errors="replace")
        if not level_kind(data):
            self.context.warn(ArcadeError("snake.levels.nothing-pasted"))
            return
        try:
            self._add(BoardFile("", data))
        except ValueError as error:
            self.context.warn(ArcadeError("snake.levels.bad-paste", cause=cause(error)))

    def _add(self, shared: BoardFile) -> None:
        """Raises ValueError for a faulty level. One that is here already is only selected."""
        level = unpack(shared)
        draft = Draft.of(GAME.read_board(level, None, {}, self.context.library))
        for file in self._files.names():
            with contextlib.suppress(ArcadeError):
                if Draft.of(self._options(file)) == draft:
                    self._selected = file
                    self.context.toasts.show(self.context.t("snake.levels.known"))
                    return
        name = level_name(level.name) or self.context.t("snake.levels.untitled")
        self._keep(BoardFile(f"{name}.txt", draft.text().encode()))
        self.context.toasts.show(self.context.t("snake.levels.added"))

    def _keep(self, level: BoardFile) -> None:
        self._selected = self._files.unused(level_name(level.name))
        self._files.write(self._selected, level.data)
        self.refresh(refocus=True)  # on the list, so that Enter plays the new level

    def _rename(self, file: str, name: str) -> None:
        self._selected = self._files.rename(file, name)

    def _ask_to_delete(self, file: str) -> None:
        t, delete = self.context.t, partial(self._files.delete, file)
        message = t("snake.levels.delete-note", name=level_name(file))
        self.go(
            Push(
                Confirm(self.context, t("snake.levels.delete"), message, t("common.delete"), delete)
            )
        )

    def _show_folder(self) -> None:
        if not desktop.show_folder(self._files.folder):
            self.context.toasts.show(str(self._files.folder))
