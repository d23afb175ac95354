"""The options of the chosen mode, on the welcome screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import Rect

import assets
from engine.shell import images
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.widgets import (
    Button,
    Choice,
    Column,
    Drawing,
    Label,
    Row,
    Slider,
    Still,
    Tile,
    Widget,
    rows_of,
)
from games.protocol import Occupant
from games.snake.campaign import level_count
from games.snake.options import (
    COLOURS,
    MAX_FOODS,
    MAX_SEATS,
    MAX_SIDE,
    MIN_SIDE,
    SKILLS,
    Options,
    RuleName,
)
from games.snake.presets import SIZES
from scenes.players.picker import people_at_screen, people_picker
from scenes.snake import text
from scenes.snake.hud.stars import draw_stars, stars_held
from scenes.snake.render.body import skin_of
from scenes.snake.setup.choices import CUSTOM_SIZE, Choices
from scenes.snake.sketches import preview

T = TypeVar("T")


class Form:
    def __init__(self, context: Context, choices: Choices) -> None:
        self.context, self.choices = context, choices
        self._stars = [stars_held(context, number + 1) for number in range(level_count(assets))]
        finished = [number for number, held in enumerate(self._stars, 1) if held]
        self._unlocked = min(max(finished, default=0) + 1, len(self._stars))
        if choices.mode != "campaign" or choices.level > self._unlocked:
            choices.level = self._unlocked

    def build(self, options: Options) -> Widget:
        lines = self._campaign(options) if options.stage else self._form(options)
        return Column(*lines, gap=7)

    def _choose(self, name: str) -> Callable[[object], None]:
        return partial(setattr, self.choices, name)

    def _form(self, options: Options) -> list[Widget]:
        t, choices = self.context.t, self.choices
        sizes = {name: f"{t(f'snake.level.{name}')} {w}×{h}" for name, (w, h) in SIZES.items()}
        sizes[CUSTOM_SIZE] = t("snake.level.custom")
        is_versus = choices.mode == "versus"
        foods = "versus_foods" if is_versus else "foods"
        rule_rows = rows_of(2 if is_versus else 3, choices.mixable)
        form = self._versus() if is_versus else []
        form.append(self._pick("board", sizes, "size"))
        for side in ("width", "height") if choices.size == CUSTOM_SIZE else ():
            slider = Slider(
                range(MIN_SIDE, MAX_SIDE + 1), getattr(choices, side), self._choose(side)
            )
            form.append(self._line(side, slider))
        form += [
            self._pick("speed", text.speeds(t), "speed"),
            self._pick("foods", _numbers(range(1, MAX_FOODS + 1)), foods),
            self._colours(),
            Label(t("snake.mix-in"), CAPTION, self.context.canvas.theme.muted),
            *(Row(*map(self._rule_tile, row), gap=6) for row in rule_rows),
            preview(options),
        ]
        return form

    def _versus(self) -> list[Widget]:
        t, choices = self.context.t, self.choices

        def seat_people(humans: int) -> None:
            choices.humans, choices.bots = humans, max(0, 2 - humans)

        people = Choice(_numbers(range(1, MAX_SEATS + 1)), choices.humans, seat_people)
        skills = {skill: t(f"snake.skill.{skill}") for skill in SKILLS}
        bots = Choice(_numbers(choices.bot_counts), choices.bot_count, self._choose("bots"))
        form = [
            self._line("people", people),
            *self._names(),
            *([self._line("bots", bots)] if len(choices.bot_counts) > 1 else []),
        ]
        return [*form, self._pick("bot-skill", skills, "skill")] if choices.bot_count else form

    def _names(self) -> list[Widget]:
        """Two to a row, since four names would not fit in one."""
        if not self.people:
            return []
        picks = people_picker(self.context, self.people, self._choose("player_ids")).children
        return [Row(*pair, gap=6).sized(height=34) for pair in rows_of(2, picks)]

    @property
    def people(self) -> list[Occupant]:
        """For `NewGame`, which needs no list for one person."""
        choices = self.choices
        if choices.mode != "versus" or choices.humans == 1:
            return []
        return people_at_screen(self.context, choices.humans, choices.player_ids)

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
            tip=t(f"snake.about.{name}"),
            style=CAPTION,
        )
        return button.sized(height=32, grow=1)

    def _colours(self) -> Widget:
        def swatch(colour: str) -> Widget:
            def draw(canvas: Canvas, area: Rect) -> None:
                skin, radius = skin_of(colour, canvas.theme), canvas.px(6)
                for share in range(len(skin) - 1, -1, -1):
                    offset = canvas.px(5) * (1 - 2 * share / len(skin))
                    spot = (area.centerx + offset, area.centery - offset)
                    images.stamp(canvas.surface, images.disc(radius, skin[share]), spot)

            return Tile(
                Still(draw).sized(height=34),
                partial(self._choose("colour"), colour),
                chosen=colour == self.choices.colour,
                tip=self.context.t(f"snake.colour.{colour}"),
            ).sized(grow=1)

        return self._line("colours", Row(*map(swatch, COLOURS), gap=3))

    def _campaign(self, options: Options) -> list[Widget]:
        t, stage = self.context.t, options.stage
        assert stage is not None
        numbers = range(1, len(self._stars) + 1)
        return [
            *(Row(*map(self._level_tile, row), gap=6) for row in rows_of(5, numbers)),
            preview(options),
            Column(
                Label(text.stage_name(t, self.choices.level), STRONG, align="center"),
                Label(text.goal(t, stage), SMALL, self.context.canvas.theme.muted, "center"),
                gap=0,
            ),
            self._colours(),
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


def _numbers(numbers: range) -> dict[int, str]:
    return {number: str(number) for number in numbers}
