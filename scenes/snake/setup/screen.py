"""The set-up screen: the modes as pictures, and beside them the chosen mode's options."""

from functools import partial

from engine.options import OWN_BOARD, options_for
from engine.problem import ArcadeError
from engine.run import fresh_seed
from engine.shell.canvas import CAPTION, SMALL, STRONG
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
from games.rng import Rng
from games.snake.entry import GAME
from games.snake.options import RULE_NAMES, ModeName, Options
from scenes.places import NewGame
from scenes.snake import bests, ghost, text
from scenes.snake.levels.screen import MyLevels
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.setup.campaign import CampaignForm
from scenes.snake.setup.choices import Choices
from scenes.snake.setup.form import Form
from scenes.snake.setup.looks import looks
from scenes.snake.sketches import sketch

_MODES: tuple[ModeName, ...] = ("classic", "time-attack", "campaign", "versus", *RULE_NAMES)


class SnakeSetup(Screen):
    game = "snake"

    def __init__(self, context: Context, last: Setup) -> None:
        super().__init__(context)
        options = options_for(GAME, last.preset, last.values, context.library)
        self.choices = Choices.of(options, last.values.get(OWN_BOARD))
        if attack := bests.last_time_attack(context):
            self.choices.recall_attack(attack)
        self._form, self._campaign = Form(self, self.choices), CampaignForm(context, self.choices)
        self._rng = Rng(fresh_seed())

    def build(self) -> Widget:
        t, options = self.context.t, self._options()
        tiles = [Row(*map(self._tile, row), gap=8).sized(grow=1) for row in rows_of(4, _MODES)]
        modes = Column(*tiles, looks(self.context, self.choices), gap=8)
        form = self._campaign if options.mode == "campaign" else self._form
        side = Column(
            self._about(options),
            Scroll(form.build(options)),
            self._standing(options),
            Button(t("snake.play"), self._play, "play", kind="primary"),
            gap=8,
            pad=14,
            panel=True,
        )
        more = Row(
            Button(t("snake.surprise"), partial(self.choices.surprise, self._rng), "snake/dice"),
            Button(t("snake.my-levels"), self._open_levels, "pencil"),
            gap=8,
        )
        body = Row(modes.sized(grow=1), side.sized(296), gap=14)
        return page(self, t("snake.title"), body.sized(grow=1), beside=more, width=1100)

    def _options(self) -> Options:
        """An own level that cannot be played, or is gone, gives way to the plain board."""
        setup = self.choices.setup()
        try:
            return options_for(GAME, setup.preset, setup.values, self.context.library)
        except ArcadeError as error:
            if self.choices.board is None:
                raise
            self.context.warn(error)
            self.choices.board = None
            return self._options()

    def _open_levels(self) -> None:
        self.go(Push(MyLevels(self.context, self.choices.colour)))

    def _play(self) -> None:
        self.go(Home(NewGame("snake", self.choices.setup(), people=self._form.people)))

    def _tile(self, mode: ModeName) -> Widget:
        t, chosen = self.context.t, mode == self.choices.mode
        content = Column(
            Still(sketch(mode, self.choices.colour, chosen_fruit(self.context))),
            Label(t(f"snake.level.{mode}"), CAPTION, align="center"),
            gap=2,
            pad=6,
        )
        tip = "" if chosen else t(f"snake.about.{mode}")
        tile = Tile(content, partial(self.choices.pick, mode), chosen=chosen, tip=tip)
        return tile.focus_first(chosen).sized(grow=1)

    def _about(self, options: Options) -> Widget:
        """The mode and its line, and those of the first few rules that are mixed in."""
        t, muted = self.context.t, self.context.canvas.theme.muted
        if options.mode == "campaign":  # its levels need the room
            return Label(t("snake.about.campaign"), SMALL, muted, "center")
        names = [*dict.fromkeys([options.mode, *options.rules])][:3]
        lines = [Label(t(f"snake.about.{name}"), SMALL, muted, "center") for name in names]
        return Column(Label(text.rule_names(t, names), STRONG, align="center"), *lines, gap=0)

    def _standing(self, options: Options) -> Widget | None:
        """The best to beat and a race against it, or how to get one."""
        context, t = self.context, self.context.t
        if (best := bests.personal_best(context, options)) is None:
            if options.stage or options.mode == "versus":
                return None
            note = t("snake.custom-unranked" if GAME.level(options) == CUSTOM else "snake.no-best")
            return Label(note, SMALL, context.canvas.theme.muted, "center", wrap=True)

        def race() -> None:
            if new := ghost.race(context, best, options.colour):
                self.go(Home(new))

        label = t("snake.race-score", score=bests.shown(best, options))
        return Button(label, race, "snake/ghost").sized(height=36)
