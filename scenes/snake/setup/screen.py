"""The welcome screen: the modes as pictures, and beside them the chosen mode's options."""

from functools import partial

import assets
from engine.options import OWN_BOARD
from engine.shell.canvas import SMALL, STRONG, Style
from engine.shell.context import Context
from engine.shell.scene import Home, Push
from engine.store.settings import Setup
from engine.widgets import (
    Button,
    Column,
    Label,
    Row,
    Screen,
    Scroll,
    Still,
    Tile,
    Widget,
    page,
    rows_of,
)
from games.protocol import CUSTOM
from games.snake.entry import GAME
from games.snake.options import MODES, Mode, Options
from scenes.places import NewGame
from scenes.snake import ghost, text
from scenes.snake.levels.screen import MyLevels
from scenes.snake.setup.choices import Choices
from scenes.snake.setup.form import Form
from scenes.snake.sketches import sketch

_TINY = Style(12)


class SnakeSetup(Screen):
    game = "snake"

    def __init__(self, context: Context, last: Setup) -> None:
        super().__init__(context)
        values = {key: value for key, value in last.values.items() if key != OWN_BOARD}
        self.choices = Choices.of(GAME.configure(last.preset, values, assets))
        self._form = Form(context, self.choices)

    def build(self) -> Widget:
        t, setup = self.context.t, self.choices.setup()
        options = GAME.configure(setup.preset, setup.values, assets)
        modes = [Row(*map(self._mode_tile, row), gap=10).sized(grow=1) for row in rows_of(3, MODES)]
        play = Button(t("snake.play"), self._play, "play", kind="primary")
        side = Column(
            Scroll(self._form.build(options)),
            *self._standing(options),
            play,
            gap=8,
            pad=14,
            panel=True,
        )
        own = Button(t("snake.my-levels"), self._open_levels, "folder")
        body = Row(Column(*modes, gap=10).sized(grow=1), side.sized(296), gap=14)
        return page(self, t("snake.title"), body.sized(grow=1), beside=own, width=1100)

    def _open_levels(self) -> None:
        self.go(Push(MyLevels(self.context, self.choices.colour)))

    def _play(self) -> None:
        self.go(Home(NewGame("snake", self.choices.setup(), people=self._form.people)))

    def _mode_tile(self, mode: Mode) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        chosen = mode == self.choices.mode
        content = Column(
            Still(sketch(mode, self.choices.colour)),
            Label(t(f"snake.level.{mode}"), STRONG, align="center"),
            Label(t(f"snake.about.{mode}"), _TINY, muted, "center", wrap=True).sized(height=36),
            gap=2,
            pad=8,
        )
        tile = Tile(content, partial(self.choices.pick, mode), chosen=chosen)
        return tile.focus_first(chosen).sized(grow=1)

    def _standing(self, options: Options) -> list[Widget]:
        """The record to beat and a race against it, or why there is none."""
        t, muted, level = self.context.t, self.context.canvas.theme.muted, GAME.level(options)
        best = self.context.store.results.best("snake", level) if level in GAME.boards else None
        if best is None:
            if options.stage:
                note = text.star_times(t, options.stage)
            elif level in GAME.boards:
                note = t("snake.no-best")
            else:
                note = t("snake.custom-unranked" if level == CUSTOM else "snake.no-board")
            return [Label(note, SMALL, muted, "center", wrap=True)]

        def race() -> None:
            if new := ghost.race(self.context, best, options.colour):
                self.go(Home(new))

        return [Button(t("snake.race-score", score=f"{best.score:,}"), race, "snake/ghost")]
