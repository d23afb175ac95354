"""What the list of levels asks: a new level's start, and a name."""

from collections.abc import Callable

import assets
from engine.shell.context import Context
from engine.widgets import Button, Choice, Row, Screen, Still, TextField, Widget, dialog
from games.protocol import BoardFile
from games.snake.draft import Draft
from games.snake.entry import GAME
from games.snake.modes import LEVEL_COUNT
from games.snake.options import MAX_NAME
from games.text import printable
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.sketches import start_sketch


class NewLevel(Screen):
    """From an empty board, or from any level of the campaign."""

    is_overlay = True
    game = "snake"

    def __init__(self, context: Context, create: Callable[[str, Draft], object]) -> None:
        super().__init__(context)
        self._create = create
        self._number = 0

    def build(self) -> Widget:
        t, number = self.context.t, self._number
        starts = {0: t("snake.levels.empty")}
        starts |= {at: f"{at} · {t(f'snake.level.{at}')}" for at in range(1, LEVEL_COUNT + 1)}
        if number:
            options = GAME.configure("campaign", {"level": str(number)}, assets)
        else:
            options = GAME.read_board(BoardFile("", Draft().text().encode()), None, {}, assets)

        def create() -> None:
            self.back()
            self._create(
                t(f"snake.level.{number}" if number else "snake.levels.untitled"), Draft.of(options)
            )

        return dialog(
            t("snake.levels.start-from"),
            Still(start_sketch(options, chosen_fruit(self.context))).sized(height=240),
            Choice(starts, number, self.setter("_number")).focus_first(),
            _buttons(self, Button(t("snake.levels.create"), create, kind="primary")),
        )


class Rename(Screen):
    is_overlay = True
    game = "snake"

    def __init__(self, context: Context, name: str, rename: Callable[[str], object]) -> None:
        super().__init__(context)
        self._name, self._rename = name, rename

    def build(self) -> Widget:
        t, is_named = self.context.t, bool(printable(self._name).strip())
        return dialog(
            t("snake.levels.rename"),
            TextField(self._name, self.setter("_name"), limit=MAX_NAME).focus_first(),
            _buttons(
                self, Button(t("common.done"), self._accept, kind="primary", enabled=is_named)
            ),
        )

    def _accept(self) -> None:
        self.back()
        self._rename(self._name)


def _buttons(screen: Screen, main: Button) -> Widget:
    cancel = Button(screen.context.t("common.cancel"), screen.back)
    return Row(cancel.sized(grow=1), main.sized(grow=1))
