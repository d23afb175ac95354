"""Charts of a run of results: how they went over time, and how they are spread."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import pygame
from pygame import Rect, Surface

from engine.shell import images
from engine.shell.canvas import CAPTION, SMALL, Canvas
from engine.shell.events import Point
from engine.shell.theme import mix
from engine.widgets import chart_scale
from engine.widgets.base import Widget, draw_tip
from engine.widgets.chart_scale import Scale, scale_over

_MARGIN = 8
"""Room around the plot for a mark on its edge."""


@dataclass(frozen=True, eq=False)
class Series:
    """Values, oldest first. Keep it between builds: what it works out is cached."""

    values: Sequence[float]
    show: Callable[[float], str]
    when: Callable[[int], str]
    """Says when the value at an index came about."""
    hollow: frozenset[int] = frozenset()
    best: int | None = None

    def round_text(self, value: float) -> str:
        """For an axis: 20 s, not 20.000 s."""
        return re.sub(r"\.0+\b|(\.\d*[1-9])0+\b", r"\1", self.show(value))

    @property
    def window(self) -> int:
        return chart_scale.window_for(len(self.values))

    @cached_property
    def is_whole(self) -> bool:
        return not any(value % 1 for value in self.values)

    @cached_property
    def extent(self) -> tuple[float, float]:
        best = None if self.best is None else self.values[self.best]
        return chart_scale.extent(self.values, best)

    @cached_property
    def bins(self) -> tuple[Scale, list[int]]:
        return chart_scale.bins(self.values, *self.extent, whole=self.is_whole)


class _Chart(Widget, ABC):
    """Two labelled axes around a plot, which is painted once and kept."""

    grow = 1

    def __init__(
        self, series: Series, x_title: str, y_title: str, legend: Widget | None = None
    ) -> None:
        super().__init__()
        self.children = [legend] if legend else []
        self._series, self._x_title, self._y_title = series, x_title, y_title
        self._plot = Rect()
        self._painted: tuple[tuple[object, ...], Surface] | None = None

    @abstractmethod
    def _y_axis(self, most: int) -> tuple[Scale, list[str]]: ...

    @abstractmethod
    def _x_labellings(self) -> Iterable[Mapping[float, str]]:
        """Ways to label the axis, the fullest first: each text by its share of the width."""

    @abstractmethod
    def _paint(self, canvas: Canvas, surface: Surface, plot: Rect) -> None: ...

    @abstractmethod
    def _describe(self, pointer: Point) -> tuple[Point, str]:
        """The mark nearest the pointer, and what it stands for."""

    def adopt(self, earlier: Self) -> None:
        self._painted = earlier._painted

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect, line = rect, canvas.font(SMALL).height
        top, bottom = rect.top + line + canvas.px(14), rect.bottom - 2 * line - canvas.px(_MARGIN)
        self._y, self._y_labels = self._y_axis(max(min(int((bottom - top) / line / 1.3), 7), 2))
        left = rect.left + max(canvas.text_width(text, SMALL) for text in self._y_labels)
        left += canvas.px(_MARGIN + 2)
        width = rect.right - canvas.px(_MARGIN) - left
        self._plot = Rect(left, top, max(width, 1), max(bottom - top, 1))
        for labelling in self._x_labellings():
            self._x_labels = [self._x_label(canvas, *label) for label in labelling.items()]
            boxes = [box for _, box, _ in self._x_labels]
            if all(one.right + canvas.px(14) < other.left for one, other in pairwise(boxes)):
                break
        for legend in self.children:
            room = rect.width - canvas.text_width(self._y_title, CAPTION) - canvas.px(_MARGIN)
            width = min(legend.wanted_width(canvas), room)
            legend.place(canvas, Rect(rect.right - width, rect.top, width, line))

    def draw(self, canvas: Canvas) -> None:
        theme, rect, plot = canvas.theme, self.rect, self._plot
        line, margin = canvas.font(SMALL).height, canvas.px(_MARGIN)
        canvas.blit(self._picture(canvas), (plot.x - margin, plot.y - margin))
        canvas.text(self._y_title, Rect(rect.topleft, (rect.width, line)), CAPTION)
        for tick, text in zip(self._y.ticks, self._y_labels, strict=True):
            box = Rect(rect.left, 0, plot.left - margin - rect.left, line)
            box.centery = self._height_of(tick, plot)
            canvas.text(text, box, SMALL, theme.muted, "right")
        for x, box, text in self._x_labels:
            canvas.box(Rect(x, plot.bottom, canvas.px(1), canvas.px(5)), theme.muted, 0)
            canvas.text(text, box, SMALL, theme.muted)
        title = Rect(plot.left, rect.bottom - line, plot.width, line)
        canvas.text(self._x_title, title, CAPTION, align="center")
        super().draw(canvas)
        if plot.inflate(2 * margin, 2 * margin).collidepoint(self.ui.pointer):
            self._draw_tip(canvas, *self._describe(self.ui.pointer))

    def _x_label(self, canvas: Canvas, share: float, text: str) -> tuple[int, Rect, str]:
        x = self._plot.left + round(share * (self._plot.width - 1))
        box = Rect(0, 0, canvas.text_width(text, SMALL), canvas.font(SMALL).height)
        box.midtop = (x, self._plot.bottom + canvas.px(_MARGIN))
        return x, box.clamp(self.rect), text

    def _height_of(self, value: float, plot: Rect) -> int:
        return plot.bottom - round(self._y.share(value) * plot.height)

    def _picture(self, canvas: Canvas) -> Surface:
        key = (self._series, canvas, self._plot.size)
        if self._painted is None or self._painted[0] != key:
            theme, margin = canvas.theme, canvas.px(_MARGIN)
            plot = Rect((margin, margin), self._plot.size)
            surface = Surface(plot.inflate(2 * margin, 2 * margin).size)
            surface.fill(theme.panel)
            for index, tick in enumerate(self._y.ticks):
                rule = (plot.left, self._height_of(tick, plot), plot.width, canvas.px(1))
                surface.fill(mix(theme.panel, theme.muted, 0.16 if index else 0.6), rule)
            self._paint(canvas, surface, plot)
            self._painted = (key, surface)
        return self._painted[1]

    def _draw_tip(self, canvas: Canvas, mark: Point, text: str) -> None:
        canvas.stamp(images.disc(canvas.px(6), canvas.theme.text, canvas.px(2)), mark)
        draw_tip(canvas, text, self.rect, midbottom=(mark[0], mark[1] - canvas.px(10)))


class Trend(_Chart):
    """A dot for each result, a line for their moving average, and a star on the best."""

    def _y_axis(self, most: int) -> tuple[Scale, list[str]]:
        scale = scale_over(*self._series.extent, most, whole=self._series.is_whole)
        return scale, [self._series.round_text(tick) for tick in scale.ticks]

    def _x_labellings(self) -> Iterable[Mapping[float, str]]:
        last = len(self._series.values) - 1
        for parts in range(5, 0, -1):
            indices = [round(last * part / parts) for part in range(parts, -1, -1)]
            firsts = {self._series.when(index): self._across(index) for index in indices}
            yield dict(sorted((share, text) for text, share in firsts.items()))

    def _paint(self, canvas: Canvas, surface: Surface, plot: Rect) -> None:
        series, theme, count = self._series, canvas.theme, len(self._series.values)
        radius = canvas.px(4 if count <= 60 else 3 if count <= 400 else 2)
        faded = mix(self.ui.accent, theme.panel, 0.25 if count <= 400 else 0.5)
        # Beyond a few to a pixel, more dots show nothing more.
        shown = range(count - 1, -1, -max(count // (4 * plot.width), 1))
        ceiling = self._y.ticks[-1]
        for index in shown:
            if series.values[index] > ceiling:
                mark = images.icon("up", canvas.px(14), theme.muted)
            elif index in series.hollow:
                mark = images.disc(radius, theme.muted, max(radius // 3, 1))
            else:
                mark = images.disc(radius, faded)
            images.stamp(surface, mark, self._point(index, series.values[index], plot))
        averages = chart_scale.moving_average(series.values, series.window)
        joints = range(count - 1, -1, -max(3 * count // plot.width, 1))
        points = [self._point(index, averages[index], plot) for index in joints]
        for start, end in pairwise(points):
            pygame.draw.aaline(surface, theme.text, start, end, canvas.px(2))
        if series.best is not None:
            best = self._point(series.best, series.values[series.best], plot)
            images.stamp(surface, images.disc(canvas.px(_MARGIN), theme.panel), best)
            images.stamp(surface, images.icon("star-filled", canvas.px(16), theme.gold), best)

    def _describe(self, pointer: Point) -> tuple[Point, str]:
        series, plot, count = self._series, self._plot, len(self._series.values)
        under = int((pointer[0] - plot.left) / plot.width * count)
        under, reach = max(0, min(under, count - 1)), min(count // 60 + 1, 200)
        near = range(max(under - reach, 0), min(under + reach + 1, count))
        points = {index: self._point(index, series.values[index], plot) for index in near}
        index = min(points, key=lambda index: math.dist(points[index], pointer))
        return points[index], f"{series.show(series.values[index])} · {series.when(index)}"

    def _across(self, index: int) -> float:
        return (index + 0.5) / len(self._series.values)

    def _point(self, index: int, value: float, plot: Rect) -> Point:
        return plot.left + round(self._across(index) * plot.width), self._height_of(value, plot)


class Spread(_Chart):
    """A histogram."""

    def _y_axis(self, most: int) -> tuple[Scale, list[str]]:
        scale = scale_over(0, max(self._series.bins[1]), most, whole=True)
        return scale, [f"{tick:,.0f}" for tick in scale.ticks]

    def _x_labellings(self) -> Iterable[Mapping[float, str]]:
        scale = self._series.bins[0]
        ticks, shift = scale.ticks, 0.0
        if self._has_a_bar_for_each_value:
            ticks, shift = ticks[:-1], 0.5
        for stride in (1, 2, 4, 5, 10, 20):
            kept = ticks[-scale.first % stride :: stride]
            if stride == 1 or len(kept) > 1:
                yield {scale.share(tick + shift): self._series.round_text(tick) for tick in kept}
        yield {
            scale.share(tick + shift): self._series.round_text(tick)
            for tick in (ticks[0], ticks[-1])
        }

    def _paint(self, canvas: Canvas, surface: Surface, plot: Rect) -> None:
        for index, count in enumerate(self._series.bins[1]):
            if count:
                bar, radius = self._bar(index, plot), canvas.px(3)
                bar = bar.inflate(-max(canvas.px(1), bar.width // 8), 0)
                bar.union_ip(Rect(bar.left, plot.bottom - canvas.px(2), bar.width, canvas.px(2)))
                images.rounded(surface, bar, self.ui.accent, radius)
                surface.fill(self.ui.accent, bar.clip(bar.move(0, min(radius, bar.height // 2))))

    def _describe(self, pointer: Point) -> tuple[Point, str]:
        series, plot = self._series, self._plot
        scale, counts = series.bins
        index = int((pointer[0] - plot.left) / plot.width * len(counts))
        index = max(0, min(index, len(counts) - 1))
        span = series.round_text(scale.ticks[index])
        if not self._has_a_bar_for_each_value:
            span += (
                "+"
                if index == len(counts) - 1
                else f" – {series.round_text(scale.ticks[index + 1])}"
            )
        return self._bar(index, plot).midtop, f"{span} · ×{counts[index]:,}"

    @property
    def _has_a_bar_for_each_value(self) -> bool:
        return self._series.is_whole and self._series.bins[0].step == 1

    def _bar(self, index: int, plot: Rect) -> Rect:
        counts = self._series.bins[1]
        left, right = (plot.left + plot.width * edge // len(counts) for edge in (index, index + 1))
        top = self._height_of(counts[index], plot)
        return Rect(left, top, right - left, plot.bottom - top)
