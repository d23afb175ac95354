"""The list of a player's own levels."""

from engine.library import Library
from engine.options import OWN_BOARD, options_for
from engine.problem import ArcadeError
from engine.shell import desktop
from engine.shell.canvas import SMALL, STRONG
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.widgets import (
    Button,
    Cell,
    Column,
    Heading,
    Label,
    Row,
    Screen,
    Space,
    Table,
    Widget,
    nothing_yet,
    page,
)
from games.snake.campaign import level_name
from games.snake.entry import GAME
from games.snake.options import Colour, Options
from scenes.places import NewGame
from scenes.snake import text
from scenes.snake.sketches import preview


class MyLevels(Screen):
    game = "snake"

    def __init__(self, context: Context, colour: Colour) -> None:
        super().__init__(context)
        self._library, self._colour = Library(context.store.folder), colour
        self._selected = 0

    def build(self) -> Widget:
        t, names = self.context.t, self._library.own_names("snake")
        folder = Button(t("snake.open-folder"), self._show_folder, "folder")
        if not names:
            body = nothing_yet(self, "pencil", t("snake.no-levels"), folder)
            return page(self, t("snake.my-levels"), body)
        table = Table(
            [Heading(t("snake.level-name"), 1)],
            len(names),
            lambda index: [Cell(level_name(names[index]), bold=True, elide=True)],
            activate=lambda index: self._play(names[index]),
            selected=self._selected,
            select=self.setter("_selected"),
        )
        side = Column(*self._details(names[table.selected]), gap=8, pad=14, panel=True)
        body = Row(table.focus_first(), side.sized(296), gap=14)
        return page(self, t("snake.my-levels"), body.sized(grow=1), beside=folder)

    def _details(self, name: str) -> list[Widget]:
        t, theme = self.context.t, self.context.canvas.theme
        try:
            options = self._options(name)
        except ArcadeError as error:
            return [
                Space(),
                Label(t.explain(error), SMALL, theme.danger, "center", wrap=True),
                Space(),
            ]
        assert options.stage is not None
        return [
            preview(options),
            Label(text.goal(t, options.stage), STRONG, align="center"),
            Button(t("snake.play"), lambda: self._play(name), "play", kind="primary"),
        ]

    def _options(self, name: str) -> Options:
        values = {OWN_BOARD: name, "colour": self._colour}
        return options_for(GAME, "campaign", values, self._library)

    def _play(self, name: str) -> None:
        try:
            self.go(Home(NewGame("snake", options=self._options(name))))
        except ArcadeError as error:
            self.context.warn(error)

    def _show_folder(self) -> None:
        folder = self._library.own_folder("snake")
        if not desktop.show_folder(folder):
            self.context.toasts.show(str(folder))
