"""How a player is getting on at one level: the figures, the bests, and two charts."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pygame import Rect

from engine.shell.canvas import SMALL, STRONG, Canvas
from engine.widgets import (
    Column,
    Drawing,
    Icon,
    Label,
    Row,
    Screen,
    Tile,
    Widget,
    nothing_yet,
)
from engine.widgets.chart import Series, Spread, Trend
from scenes.pickers import picker
from scenes.records.statistics.first_games import ENOUGH_TO_CHART, first_games
from scenes.records.statistics.overview import Headlines, figure
from scenes.records.statistics.record import NOTHING, Readings, Record


class ProgressTab:
    def __init__(self, screen: Screen, record: Record) -> None:
        self._screen, self._context, self._record = screen, screen.context, record
        self._key = ""
        ended = (game for game in reversed(record.games) if game.outcome != "unfinished")
        self.show(next(ended, record.games[-1]).category)

    def show(self, level: str) -> None:
        record, self._level = self._record, level
        self._headlines = Headlines(self._context, record.levels[level], record.totals[level])
        self._readings = record.readings(level)
        self._chart(self._key if self._key in self._readings else next(iter(self._readings)))

    def controls(self) -> Sequence[Widget]:
        names = {level: self._record.level_name(level) for level in self._record.levels}
        if len(names) == 1:
            return [Label(names[self._level], STRONG, align="center").sized(grow=1)]
        return [picker(self._screen, names, self._level, self.show).sized(height=38, grow=1)]

    def build(self) -> Widget:
        tiles = [self._tile(readings).sized(grow=1) for readings in self._readings.values()]
        return Column(self._headlines.build(), Row(*tiles), self._charts().sized(grow=1))

    def _chart(self, key: str) -> None:
        measure, games, values, best = self._readings[key]

        def when(index: int) -> str:
            in_one_day = games[0].date.date() == games[-1].date.date()
            moment = games[index].date
            return f"{moment:%H:%M}" if in_one_day else self._context.t.date(moment)

        hollow = frozenset(index for index, game in enumerate(games) if not game.can_be_best)
        self._key, self._series = key, Series(values, measure.show, when, hollow, best)

    def _tile(self, readings: Readings) -> Tile:
        t, (measure, _, values, best) = self._context.t, readings
        content = figure(
            self._context,
            t("statistics.best-of", name=measure.name()),
            NOTHING if best is None else measure.show(values[best]),
            t("statistics.average", value=measure.show(fmean(values)) if values else NOTHING),
            self._context.canvas.theme.gold,
        )
        return Tile(content, partial(self._chart, measure.key), chosen=measure.key == self._key)

    def _charts(self) -> Widget:
        t, series, name = self._context.t, self._series, self._readings[self._key].measure.name()
        if not series.values:
            return nothing_yet(self._screen, "chart", t("statistics.no-chart"))
        if len(series.values) < ENOUGH_TO_CHART:
            return first_games(self._context, self._readings[self._key], self._screen.accent)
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
