"""The campaign's levels, on the set-up screen."""

from functools import partial

from pygame import Rect

import assets
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.widgets import Column, Drawing, Label, Row, Tile, Widget, rows_of
from games.snake.levels import level_count
from games.snake.options import Options
from scenes.snake import text
from scenes.snake.hud.stars import draw_stars, stars_held
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.setup.choices import Choices
from scenes.snake.sketches import preview


class CampaignForm:
    def __init__(self, context: Context, choices: Choices) -> None:
        self._context, self._choices = context, choices
        self._stars = stars_held(context, level_count(assets))
        finished = [number for number, held in enumerate(self._stars, 1) if held]
        self._unlocked = min(max(finished, default=0) + 1, len(self._stars))
        if choices.mode != "campaign" or choices.level > self._unlocked:
            choices.level = self._unlocked

    def build(self, options: Options) -> Widget:
        t, stage, muted = self._context.t, options.stage, self._context.canvas.theme.muted
        assert stage is not None
        rows = rows_of(6, range(1, len(self._stars) + 1))
        return Column(
            *(Row(*map(self._tile, row), gap=4) for row in rows),
            preview(options, chosen_fruit(self._context)),
            Column(
                Label(text.stage_name(t, self._choices.level), STRONG, align="center"),
                Label(text.goal(t, stage), SMALL, muted, "center"),
                Label(text.star_times(t, stage), SMALL, muted, "center"),
                gap=0,
            ),
            gap=4,
        )

    def _tile(self, number: int) -> Widget:
        def draw(canvas: Canvas, area: Rect) -> None:
            if number > self._unlocked:
                canvas.box(area, canvas.theme.ground, 10)
                canvas.icon("lock", area.center, 14, canvas.theme.muted)
                return
            check = canvas.px(17) if number == self._choices.level else 0  # the tile's own mark
            top = Rect(area.topleft, (area.width - check, area.height * 0.68))
            canvas.text(str(number), top, CAPTION, align="center")
            draw_stars(canvas, area.move(0, area.height * 0.24), self._stars[number - 1], 10)

        face = Drawing(draw).sized(height=33, grow=1)
        if number > self._unlocked:
            return face
        choose = partial(setattr, self._choices, "level", number)
        return Tile(face, choose, chosen=number == self._choices.level).sized(grow=1)
