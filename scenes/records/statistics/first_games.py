"""The first few results at a level, one to a line: so few would make poor charts."""

from functools import partial

from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.theme import Colour
from engine.widgets import Column, Drawing, Icon, Label, Row, Scroll, Space, Widget
from scenes.records.statistics.record import Readings

ENOUGH_TO_CHART = 5


def first_games(context: Context, readings: Readings, accent: Colour) -> Widget:
    t, theme, (measure, games, values, best) = context.t, context.canvas.theme, readings
    longest = max(values) or 1

    def line(index: int) -> Widget:
        usual = accent if games[index].can_be_best else theme.muted
        colour = theme.gold if index == best else usual
        return Row(
            Label(t.moment(games[index].date), SMALL, theme.muted).sized(180),
            Drawing(partial(_draw_bar, values[index] / longest, colour)).sized(height=14, grow=1),
            Label(measure.show(values[index]), STRONG, align="right").sized(110),
            Icon("star-filled", 16, theme.gold) if index == best else Space().sized(16),
        ).sized(height=30)

    are_wins = all(game.outcome == "won" for game in games)
    key = "statistics.more-wins" if are_wins else "statistics.more-to-chart"
    more = t(key, count=ENOUGH_TO_CHART - len(values))
    return Column(
        Row(Label(measure.name(), CAPTION).sized(grow=1), Label(more, SMALL, theme.muted)),
        Scroll(Column(*map(line, range(len(values))), gap=6)),
        pad=16,
        panel=True,
    )


def _draw_bar(share: float, colour: Colour, canvas: Canvas, area: Rect) -> None:
    canvas.box(area, canvas.theme.raised, 7)
    canvas.box(Rect(area.topleft, (area.width * share, area.height)), colour, 7)
