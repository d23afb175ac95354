"""The snake's colour and the fruit, which are free choices in every mode."""

from functools import partial

from pygame import Rect

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.widgets import Row, Space, Still, Tile, Widget
from games.snake.options import COLOURS
from games.snake.state import Kind
from scenes.snake.render import sprites
from scenes.snake.render.body import skin_of
from scenes.snake.render.fruits import FRUITS, PREFERENCE, chosen_fruit
from scenes.snake.setup.choices import Choices


def looks(context: Context, choices: Choices) -> Widget:
    colours = [
        Tile(
            Still(partial(_draw_colour, colour)),
            partial(setattr, choices, "colour", colour),
            chosen=colour == choices.colour,
            tip=context.t(f"snake.colour.{colour}"),
        ).sized(grow=1)
        for colour in COLOURS
    ]
    fruits = [
        Tile(
            Still(partial(_draw_fruit, fruit)),
            partial(context.prefer, PREFERENCE, fruit),
            chosen=fruit == chosen_fruit(context),
            tip=context.t(f"snake.preference.fruit-{fruit}"),
        ).sized(grow=1)
        for fruit in FRUITS
    ]
    return Row(*colours, Space().sized(4), *fruits, gap=2).sized(height=42)


def _draw_colour(colour: str, canvas: Canvas, area: Rect) -> None:
    skin, radius = skin_of(colour, canvas.theme), canvas.px(6)
    for share in reversed(range(len(skin))):
        offset = canvas.px(5) * (1 - 2 * share / len(skin))
        spot = (area.centerx + offset, area.centery - offset + canvas.px(2))
        canvas.stamp(images.disc(radius, skin[share]), spot)


def _draw_fruit(fruit: str, canvas: Canvas, area: Rect) -> None:
    sprite = sprites.food(Kind.APPLE, canvas.px(28), canvas.theme, fruit)
    canvas.stamp(sprite, area.move(0, canvas.px(2)).center)
