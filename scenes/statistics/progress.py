"""How a player is getting on at one level: the figures, the bests, and two charts."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from pygame import Rect

from engine.shell.canvas import SMALL, Canvas
from engine.shell.context import Context
from engine.store.history import Played
from engine.widgets import Choice, Column, Drawing, Icon, Label, Row, Tile, Widget
from engine.widgets.chart import Series, Spread, Trend
from scenes.statistics.overview import Headlines, figure
from scenes.statistics.record import NOTHING, Measure, Record


class _Measured(NamedTuple):
    measure: Measure
    best: Played | None
    average: float | None
    series: Series | None


class Progress:
    def __init__(self, context: Context, record: Record) -> None:
        self._context, self._record = context, record
        self._chosen = ""
        self.show(record.games[-1].level)

    def show(self, level: str) -> None:
        record, self._level = self._record, level
        self._headlines = Headlines(self._context, record.levels[level], record.totals[level])
        self._measured = [self._measure(measure) for measure in record.measures(level)]

    def controls(self) -> Sequence[Widget]:
        names = {level: self._record.level_name(level) for level in self._record.levels}
        return [Choice(names, self._level, self.show).sized(grow=1)]

    def build(self) -> Widget:
        named = (each for each in self._measured if each.measure.key == self._chosen)
        chosen = next(named, self._measured[0])
        tiles = [self._tile(each, each is chosen).sized(grow=1) for each in self._measured]
        return Column(self._headlines.build(), Row(*tiles), self._charts(chosen).sized(grow=1))

    def _measure(self, measure: Measure) -> _Measured:
        games, context = self._record.measured(self._level, measure), self._context
        if not games:
            return _Measured(measure, None, None, None)
        best = self._record.best(self._level, measure)
        in_one_day = games[0].date.date() == games[-1].date.date()
        series = Series(
            [measure.of(game) or 0 for game in games],
            measure.show,
            lambda at: f"{games[at].date:%H:%M}" if in_one_day else context.t.date(games[at].date),
            hollow=frozenset(at for at, game in enumerate(games) if game.unranked),
            best=next((at for at, game in enumerate(games) if game is best), None),
        )
        return _Measured(measure, best, fmean(series.values), series)

    def _tile(self, measured: _Measured, is_chosen: bool) -> Tile:
        t, gold = self._context.t, self._context.canvas.theme.gold
        measure, best, average, _ = measured
        name = t("statistics.best-of", name=measure.name())
        note = t("statistics.average", value=NOTHING if average is None else measure.show(average))
        content = figure(self._context, name, measure.text(best), note, gold)
        return Tile(content, partial(setattr, self, "_chosen", measure.key), chosen=is_chosen)

    def _charts(self, measured: _Measured) -> Widget:
        t, name, series = self._context.t, measured.measure.name(), measured.series
        if series is None:
            return notice(self._context, t("statistics.no-chart"))
        trend = Trend(series, t("statistics.over-time"), name, self._legend(series))
        spread = Spread(series, name, t("statistics.games"))
        return Row(
            Column(trend, pad=12, panel=True).sized(grow=3),
            Column(spread, pad=12, panel=True).sized(grow=2),
        )

    def _legend(self, series: Series) -> Widget:
        t, theme = self._context.t, self._context.canvas.theme

        def line(canvas: Canvas, area: Rect) -> None:
            canvas.box(Rect(area.left, area.centery, area.width, canvas.px(2)), theme.text, 1)

        def ring(canvas: Canvas, area: Rect) -> None:
            canvas.outline(area, theme.muted, 4)

        def item(mark: Widget, text: str) -> Widget:
            return Row(mark, Label(text, SMALL, theme.muted), gap=5)

        average = t("statistics.moving-average", count=series.window)
        star = Icon("star-filled", 13, theme.gold)
        return Row(
            item(Drawing(line).sized(16, 8), average),
            item(star, t("statistics.best")) if series.best is not None else None,
            item(Drawing(ring).sized(8, 8), t("statistics.unranked")) if series.hollow else None,
        )


def notice(context: Context, text: str) -> Widget:
    """A panel that says why it is empty."""
    label = Label(text, colour=context.canvas.theme.muted, align="center", wrap=True)
    return Column(label.sized(grow=1), pad=32, panel=True)
