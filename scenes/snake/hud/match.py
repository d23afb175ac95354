"""The figures in the side panel of versus."""

from pygame import Rect

from engine.shell import images
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.widgets import (
    Column,
    Drawing,
    Label,
    Row,
    Widget,
)
from games.snake.grid import DOWN
from games.snake.layout import CORNERS
from scenes.snake import players, text
from scenes.snake.hud.figures import figure
from scenes.snake.players import SnakePosition
from scenes.snake.render import sprites
from scenes.snake.render.body import skin_of


def match_figures(context: Context, run: SnakePosition) -> list[Widget]:
    tuning, muted = run.options.tuning, context.canvas.theme.muted
    goal = context.t("snake.first-to", count=tuning.rounds_to_win, most=tuning.most_rounds)

    def left() -> str:
        return text.time_left(tuning.round_ticks - run.state.clock + run.state.round_began)

    return [
        Row(
            figure(context, "snake.round-label", lambda: str(run.state.round + 1)),
            figure(context, "snake.time-left", left),
        ),
        Column(*(contestant(context, run, seat) for seat in range(run.options.seats)), gap=2),
        Label(goal, SMALL, muted, "center", wrap=True),
    ]


def contestant(context: Context, run: SnakePosition, seat: int) -> Widget:
    theme = context.canvas.theme
    colour = skin_of(players.colours(run)[seat], theme)[0]

    side, style = (30, STRONG) if run.options.seats <= CORNERS else (20, CAPTION)

    def draw_head(canvas: Canvas, area: Rect) -> None:
        mood: sprites.Mood = "dazed" if run.state.snakes[seat].crash else "calm"
        head = sprites.head(canvas.px(side - 4), colour, DOWN, DOWN, mood, theme)
        canvas.stamp(head, area.center)

    def draw_wins(canvas: Canvas, area: Rect) -> None:
        for win in range(rounds := run.options.tuning.rounds_to_win):
            ring = 0 if win < run.state.snakes[seat].wins else canvas.px(2)
            pip = images.disc(canvas.px(6), theme.line if ring else colour, ring)
            x = area.left + area.width * (win + 0.5) / rounds
            canvas.stamp(pip, (x, area.centery))

    length = Label(lambda: str(len(run.state.snakes[seat].body)), SMALL, theme.muted, "right")
    return Row(
        Drawing(draw_head).sized(30, side),
        Label(players.name(context.t, run, seat), style, elide=True).sized(grow=1),
        length.sized(30),
        Drawing(draw_wins).sized(52),
        gap=6,
    )
