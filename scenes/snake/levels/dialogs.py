"""What the list of levels asks: a new level's start, and a name."""

from collections.abc import Callable

import assets
from engine.shell.context import Context
from engine.widgets import Button, Choice, Row, Screen, Still, TextField, Widget, dialog
from games.snake.draft import Draft
from games.snake.entry import GAME
from games.snake.modes import CAMPAIGN, PUZZLES
from games.snake.options import MAX_NAME
from games.snake.setups import level_options
from games.text import printable
from scenes.names import level_name
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.sketches import start_sketch

_BLANKS = {"empty": Draft(), "empty-puzzle": Draft(7, 6, head=(2, 2), goal="puzzle")}


class NewLevel(Screen):
    """From an empty board, or from any puzzle or level of the campaign."""

    is_overlay = True
    game = "snake"

    def __init__(self, context: Context, create: Callable[[str, Draft], object]) -> None:
        super().__init__(context)
        self._create = create
        self._start = "empty"

    def build(self) -> Widget:
        t, start = self.context.t, self._start
        starts = {name: t(f"snake.levels.{name}") for name in _BLANKS}
        for step in (*PUZZLES.steps, *CAMPAIGN.steps):
            starts[step.levels[0]] = level_name(t, GAME, step.levels[0])
        if start in _BLANKS:
            options = level_options(_BLANKS[start].text())
        else:
            setup = GAME.setup_at(start)
            options = GAME.configure(setup.preset, setup.values, assets)

        def create() -> None:
            assert options.stage is not None
            table, number = "puzzle" if options.is_puzzle else "level", options.stage.number
            self.back()
            self._create(
                t(f"snake.{table}.{number}" if number else "snake.levels.untitled"),
                Draft.of(options),
            )

        return dialog(
            t("snake.levels.start-from"),
            Still(start_sketch(options, chosen_fruit(self.context))).sized(height=240),
            Choice(starts, start, self.setter("_start")).focus_first(),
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
