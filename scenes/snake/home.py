"""Snake's home screen."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import prod

from pygame import Rect

import assets
from engine.options import board_options
from engine.problem import ArcadeError
from engine.run import fresh_seed
from engine.shell.canvas import CAPTION, Canvas
from engine.shell.scene import Push
from engine.widgets import Button, Column, Label, Row, Screen, Still, Tile, Widget
from games.ladders import Step
from games.modes import Mode
from games.options import AnyOf, Option
from games.protocol import Model
from games.rng import Rng
from games.setups import OWN_BOARD, Setup
from games.snake.entry import GAME
from games.snake.levels import level_name
from games.snake.modes import CAMPAIGN, PUZZLES, SIZES
from games.snake.options import RULE_NAMES, Options
from games.snake.state import Kind
from scenes.cabinet import AnyCabinet, Page, Sketch, Way
from scenes.home.form import line
from scenes.home.ladder import LadderWay
from scenes.home.lines import heading, is_tall, point
from scenes.home.play import PlayWay, TogetherWay
from scenes.home.tiles import grid
from scenes.snake import text
from scenes.snake.editor.tools import legend
from scenes.snake.levels.files import LevelFiles
from scenes.snake.render import sprites
from scenes.snake.render.fruits import FRUITS, PREFERENCE, chosen_fruit
from scenes.snake.sketches import start_sketch

_LEVELS_SHOWN = 6
_EXAMPLE_LEVEL = "11"
_MIXED = [rule for rule in RULE_NAMES if rule != "peaceful"]
"""The rules that have a tile. Peaceful is offered once, as a mode."""


def ways(screen: Screen, cabinet: AnyCabinet) -> list[Way]:
    alone = [GAME.mode(name) for name in ("classic", "time-attack", "peaceful")]
    return [
        _Alone(screen, cabinet, alone),
        _Levels(screen, cabinet, CAMPAIGN),
        _Puzzles(screen, cabinet, PUZZLES),
        _Making(screen, cabinet.id),
        _Versus(screen, cabinet),
    ]


class _Alone(PlayWay):
    def show(self, setup: Setup) -> bool:
        """A rule's own mode is a classic game with that rule, and any mix with Peaceful is that."""
        if setup.preset not in ("classic", *_MIXED) or OWN_BOARD in setup.values:
            return super().show(setup)
        chosen = {setup.preset, *setup.values.get("rules", "").split(",")}
        values = setup.values | {"rules": ",".join(rule for rule in _MIXED if rule in chosen)}
        if "peaceful" in chosen:  # whose own defaults are gentler
            values = {"size": "normal", "speed": "auto"} | values
            return super().show(Setup(preset="peaceful", values=values))
        return super().show(Setup(preset="classic", values=values))

    def picture(self, options: Model) -> Widget:
        """The autopilot would be slow to plan for a larger board, and too small to see."""
        assert isinstance(options, Options)
        if options.width * options.height <= prod(SIZES["large"]):
            return super().picture(options)
        self.is_moving = False
        return Still(start_sketch(options, chosen_fruit(self.context)))

    def pick(self, mode: Mode) -> None:
        """What an older player chose must not make the child's game hard."""
        super().pick(mode)
        if self._is_for_a_child:
            self.selection.typed = {"colour": self.selection.values["colour"]}

    def lines(self) -> tuple[list[Option], list[Option]]:
        first, more = super().lines()
        first = [*map(_without_peaceful, first)]
        if not self._is_for_a_child:
            return first, more
        simple = [option for option in first if option.key in ("speed", "colour")]
        return simple, [option for option in (*first, *more) if option not in simple]

    def title(self, options: Model | None) -> tuple[str, str]:
        if self._is_for_a_child:
            return self.context.t("snake.for-a-child"), self.context.t("snake.for-a-child-about")
        return super().title(options)

    def extras(self) -> list[Widget | None]:
        context, chosen = self.context, chosen_fruit(self.context)
        tiles = [
            Tile(
                Still(partial(_draw_fruit, fruit)),
                partial(context.prefer, PREFERENCE, fruit),
                chosen=fruit == chosen,
                tip=context.t(f"snake.preference.fruit-{fruit}"),
            ).sized(grow=1)
            for fruit in FRUITS
        ]
        return [line(context, context.t("snake.preference.fruit"), Row(*tiles, gap=2))]

    def shortcut(self) -> Button | None:
        if self._is_for_a_child:
            return None
        return Button(self.context.t("home.surprise"), self._surprise, "dice", style=CAPTION)

    @property
    def _is_for_a_child(self) -> bool:
        return self.selection.mode.name == "peaceful"

    def _surprise(self) -> None:
        """Two or three rules, none of them chosen before, and a game that can still be lost."""
        rng, option = Rng(fresh_seed()), self.selection.mode.by_key["rules"]
        assert isinstance(option, AnyOf)
        before = self.selection.values["rules"]
        others = [rule for rule in option.values if rule in _MIXED and rule not in before]
        rng.shuffle(others)
        self.selection.choose("rules", option.write(others[: 2 + rng.below(2)]))


class _Versus(TogetherWay):
    def __init__(self, screen: Screen, cabinet: AnyCabinet) -> None:
        super().__init__(screen, cabinet, [GAME.mode("versus")])
        self.selection.choose("humans", "2")

    def picture(self, options: Model) -> Widget:
        assert isinstance(options, Options)
        return Still(start_sketch(options, chosen_fruit(self.context)))

    def lines(self) -> tuple[list[Option], list[Option]]:
        """Who plays comes first, and their names must stay in sight."""
        first, more = super().lines()
        later = ("colour", "speed") if self.selection.values["bots"] else ("colour", "skill")
        moved = [option for option in first if option.key in later]
        return [option for option in first if option not in moved], [*moved, *more]

    def headcount(self) -> int:
        return int(self.selection.values["humans"])

    def own_boards(self) -> Mapping[str, str]:
        files = self.context.library.own_names("snake")
        return {file: text.shortened(level_name(file)) for file in files}


class _Levels(LadderWay):
    def sketch(self, step: Step) -> Sketch:
        def draw(canvas: Canvas, area: Rect) -> None:  # so that a level is read only in its turn
            start_sketch(self._options(step), chosen_fruit(self.context))(canvas, area)

        return draw

    def about(self, step: Step) -> str:
        t, level = self.context.t, self._options(step).stage
        assert level is not None
        return f"{text.goal(t, level)}\n{text.star_times(t, level)}"

    def _options(self, step: Step) -> Options:
        assert step.setup is not None
        return GAME.configure(step.setup.preset, step.setup.values, assets)


class _Puzzles(_Levels):
    icon = "bulb"

    def title(self, step: Step) -> str:
        return self.context.t(f"snake.puzzle.{step.name}")


class _Making(Way):
    name, icon = "make", "pencil"

    def show(self, setup: Setup) -> bool:
        return setup.preset in ("campaign", "puzzle") and OWN_BOARD in setup.values

    def build(self) -> Page:
        context, t = self.context, self.context.t
        tiles = [*map(self._tile, LevelFiles(context).names()[:_LEVELS_SHOWN])]
        example = GAME.configure("campaign", {"level": _EXAMPLE_LEVEL}, assets)
        details = [
            heading(context, t("snake.making.title")),
            point(self.screen, "pencil", t("snake.making.draw")),
            point(self.screen, "play", t("snake.making.try")),
            point(self.screen, "copy", t("snake.making.share")),
            legend(context) if is_tall(context) else None,
        ]
        return Page(
            grid(3 if len(tiles) > 4 else 2, tiles, gap=8)
            if tiles
            else Still(start_sketch(example, chosen_fruit(context))),
            details,
            Button(t("snake.levels.new"), partial(self._open, is_new=True), "plus", kind="primary"),
            Button(t("snake.my-levels"), self._open, "folder").sized(height=38),
        )

    def _tile(self, file: str) -> Widget:
        context, name = self.context, level_name(file)
        try:
            options = board_options(GAME, LevelFiles(context).read(file), None, {})
            sketch = start_sketch(options, chosen_fruit(context))
        except ArcadeError:
            sketch = _draw_faulty
        content = Column(Still(sketch), Label(name, CAPTION, align="center", elide=True), pad=8)
        return Tile(content, partial(self._open, name))

    def _open(self, selected: str = "", *, is_new: bool = False) -> None:
        from scenes.snake.levels.screen import MyLevels  # the home screen opens sooner without it

        levels = MyLevels(self.context, selected)
        self.screen.go(Push(levels))
        if is_new:
            levels.ask_for_start()


def _without_peaceful(option: Option) -> Option:
    if not isinstance(option, AnyOf):
        return option
    return replace(option, values=[rule for rule in option.values if rule in _MIXED])


def _draw_fruit(fruit: str, canvas: Canvas, area: Rect) -> None:
    canvas.stamp(sprites.food(Kind.APPLE, canvas.px(28), canvas.theme, fruit), area.center)


def _draw_faulty(canvas: Canvas, area: Rect) -> None:
    canvas.icon("close", area.center, 32, canvas.theme.danger)
