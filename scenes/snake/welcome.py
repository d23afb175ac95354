"""The welcome screen: the modes as pictures, and beside them the chosen mode's options."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from pygame import Rect

import assets
from engine.shell import images
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas, Style
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.store.settings import Setup
from engine.widgets import (
    Button,
    Choice,
    Column,
    Drawing,
    Label,
    Row,
    Screen,
    Scroll,
    Slider,
    Tile,
    Widget,
    page,
)
from games.protocol import CUSTOM
from games.snake import rules
from games.snake.campaign import level_count
from games.snake.entry import GAME
from games.snake.options import (
    COLOURS,
    MAX_FOODS,
    MAX_SIDE,
    MIN_SIDE,
    MODES,
    SKILLS,
    Mode,
    Options,
    RuleName,
)
from games.snake.presets import SIZES
from games.snake.state import State
from scenes.places import NewGame
from scenes.snake import ghost, sprites, words
from scenes.snake.body import skin_of
from scenes.snake.choices import CUSTOM_SIZE, Choices
from scenes.snake.painter import Extras, Painter
from scenes.snake.stars import draw_stars, stars_held
from scenes.snake.vignettes import vignette

T = TypeVar("T")
_TINY = Style(12)


class Welcome(Screen):
    game = "snake"

    def __init__(self, context: Context, last: Setup) -> None:
        super().__init__(context)
        self.choices = Choices.of(GAME.configure(last.preset, last.values, assets))
        context.store.writer.settle()  # so that a level finished a moment ago counts
        self._stars = [stars_held(context, number + 1) for number in range(level_count(assets))]
        self._unlocked = min(
            len(self._stars),
            1 + max((n for n, held in enumerate(self._stars, 1) if held), default=0),
        )
        if self.choices.mode != "campaign" or self.choices.level > self._unlocked:
            self.choices.level = self._unlocked
        self._painters = {mode: Painter() for mode in (*MODES, "level")}

    def build(self) -> Widget:
        t, setup = self.context.t, self.choices.setup()
        options = GAME.configure(setup.preset, setup.values, assets)
        modes = [
            Row(*map(self._mode_tile, row), gap=10).sized(grow=1) for row in _rows_of(3, MODES)
        ]
        form = self._campaign(options) if options.stage else self._form()
        play = Button(t("snake.play"), self._play, "play", kind="primary")
        side = Column(
            Scroll(Column(*form, self._colours(), gap=7)),
            *self._standing(options),
            play,
            gap=8,
            pad=14,
            panel=True,
        )
        body = Row(Column(*modes, gap=10).sized(grow=1), side.sized(296), gap=14)
        return page(self, t("snake.title"), body.sized(grow=1), width=1100)

    def _play(self) -> None:
        self.go(Home(NewGame("snake", self.choices.setup())))

    def _choose(self, name: str) -> Callable[[object], None]:
        return partial(setattr, self.choices, name)

    def _picture(self, name: str, state: State) -> Widget:
        def draw(canvas: Canvas, area: Rect) -> None:
            self._painters[name].draw(canvas, area, state, Extras())

        return Drawing(draw)

    def _mode_tile(self, mode: Mode) -> Widget:
        t, muted, chosen = (
            self.context.t,
            self.context.canvas.theme.muted,
            mode == self.choices.mode,
        )
        content = Column(
            self._picture(mode, vignette(mode, self.choices.colour)),
            Label(t(f"snake.level.{mode}"), STRONG, align="center"),
            Label(t(f"snake.about.{mode}"), _TINY, muted, "center", wrap=True).sized(height=36),
            gap=2,
            pad=8,
        )
        tile = Tile(content, partial(self._choose("mode"), mode), chosen=chosen)
        return tile.focus_first(chosen).sized(grow=1)

    def _form(self) -> list[Widget]:
        t, choices = self.context.t, self.choices
        sizes = {name: t(f"snake.level.{name}") for name in (*SIZES, CUSTOM_SIZE)}
        is_versus = choices.mode == "versus"
        foods = "versus_foods" if is_versus else "foods"
        form = self._versus() if is_versus else []
        form.append(Choice(sizes, choices.size, self._choose("size")).sized(height=34))
        for side in ("width", "height") if choices.size == CUSTOM_SIZE else ():
            slider = Slider(
                range(MIN_SIDE, MAX_SIDE + 1), getattr(choices, side), self._choose(side)
            )
            form.append(self._line(side, slider))
        form += [
            self._pick("speed", words.speeds(t), "speed"),
            self._pick("foods", _numbers(range(1, MAX_FOODS + 1)), foods),
            Label(t("snake.mix-in"), CAPTION, self.context.canvas.theme.muted),
            *(Row(*map(self._rule_tile, row), gap=6) for row in _rows_of(3, choices.mixable)),
        ]
        return form

    def _versus(self) -> list[Widget]:
        t, choices = self.context.t, self.choices

        def seat_people(humans: int) -> None:
            choices.humans, choices.bots = humans, 2 - humans

        people = {count: t("snake.people", count=count) for count in (1, 2)}
        skills = {skill: t(f"snake.skill.{skill}") for skill in SKILLS}
        bots = Choice(_numbers(choices.bot_counts), choices.bot_count, self._choose("bots"))
        form = [
            Choice(people, choices.humans, seat_people).sized(height=34),
            self._line("bots", bots),
        ]
        return [*form, self._pick("bot-skill", skills, "skill")] if choices.bot_count else form

    def _pick(self, label: str, options: Mapping[T, str], name: str) -> Widget:
        return self._line(label, Choice(options, getattr(self.choices, name), self._choose(name)))

    def _line(self, label: str, control: Widget) -> Widget:
        caption = Label(self.context.t(f"snake.{label}"), CAPTION, self.context.canvas.theme.muted)
        return Row(caption.sized(48), control.sized(height=34, grow=1), gap=4)

    def _rule_tile(self, name: RuleName) -> Widget:
        t, mixed_in = self.context.t, self.choices.mixed_in
        is_on = name in mixed_in
        button = Button(
            t(f"snake.level.{name}"),
            lambda: mixed_in.symmetric_difference_update({name}),
            "check" if is_on else None,
            kind="plain",
            tip=t(f"snake.about.{name}"),
            style=CAPTION,
        )
        return button.sized(height=32, grow=1)

    def _colours(self) -> Widget:
        def swatch(colour: str) -> Widget:
            def draw(canvas: Canvas, area: Rect) -> None:
                skin, radius = skin_of(colour, canvas.theme), canvas.px(7)
                for share in range(len(skin) - 1, -1, -1):
                    offset = canvas.px(6) * (1 - 2 * share / len(skin))
                    spot = (area.centerx + offset, area.centery - offset)
                    sprites.stamp(canvas.surface, images.disc(radius, skin[share]), spot)

            return Tile(
                Drawing(draw).sized(height=38),
                partial(self._choose("colour"), colour),
                chosen=colour == self.choices.colour,
                tip=self.context.t(f"snake.colour.{colour}"),
            ).sized(grow=1)

        caption = Label(self.context.t("snake.colours"), CAPTION, self.context.canvas.theme.muted)
        return Column(caption, Row(*map(swatch, COLOURS), gap=6), gap=7)

    def _campaign(self, options: Options) -> list[Widget]:
        t, stage = self.context.t, options.stage
        assert stage is not None
        numbers = range(1, len(self._stars) + 1)
        tall = self.context.canvas.area.height >= self.context.canvas.px(680)
        return [
            *(Row(*map(self._level_tile, row), gap=6) for row in _rows_of(5, numbers)),
            self._picture("level", rules.start(options, seed=1)).sized(height=180 if tall else 96),
            Column(
                Label(words.stage_name(t, stage.number), STRONG, align="center"),
                Label(words.goal(t, stage), SMALL, self.context.canvas.theme.muted, "center"),
                gap=0,
            ),
        ]

    def _level_tile(self, number: int) -> Widget:
        def draw(canvas: Canvas, area: Rect) -> None:
            if number > self._unlocked:
                canvas.box(area, canvas.theme.ground, 12)
                canvas.icon("lock", area.center, 16, canvas.theme.muted)
                return
            top = Rect(area.topleft, (area.width, area.height * 0.68))
            canvas.text(str(number), top, STRONG, align="center")
            below = area.move(0, area.height * 0.24)
            draw_stars(canvas, below, self._stars[number - 1], 11)

        face = Drawing(draw).sized(height=44, grow=1)
        if number > self._unlocked:
            return face
        choose = partial(self._choose("level"), number)
        return Tile(face, choose, chosen=number == self.choices.level).sized(grow=1)

    def _standing(self, options: Options) -> list[Widget]:
        """The record to beat and a race against it, or why there is none."""
        t, muted, level = self.context.t, self.context.canvas.theme.muted, GAME.level(options)
        best = self.context.store.results.best("snake", level) if level in GAME.boards else None
        if best is None:
            if options.stage:
                note = words.star_times(t, options.stage)
            elif level in GAME.boards:
                note = t("snake.no-best")
            else:
                note = t("snake.custom-unranked" if level == CUSTOM else "snake.no-board")
            return [Label(note, SMALL, muted, "center", wrap=True)]

        def race() -> None:
            if new := ghost.race(self.context, best, options.colour):
                self.go(Home(new))

        return [Button(t("snake.race-score", score=f"{best.score:,}"), race, "snake/ghost")]


def _rows_of(across: int, items: Sequence[T]) -> list[Sequence[T]]:
    return [items[start : start + across] for start in range(0, len(items), across)]


def _numbers(numbers: range) -> dict[int, str]:
    return {number: str(number) for number in numbers}
