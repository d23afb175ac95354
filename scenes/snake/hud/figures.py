"""The figures in the side panel of a game alone.

They read `run.state` afresh at every frame, since a rollback replaces it.
"""

from collections.abc import Callable

from pygame import Rect

from engine.run import Run
from engine.shell.canvas import CAPTION, HEADING, SMALL, Canvas, Style
from engine.shell.context import Context
from engine.store.entry import Entry
from engine.widgets import Column, Drawing, Label, ProgressBar, Row, Space, Widget
from games.protocol import CUSTOM
from games.scores import stopwatch
from games.snake.options import TICK_RATE, Level, Options
from games.snake.referee import achieved, stars_in_reach
from games.snake.rules import milliseconds
from games.snake.state import State
from scenes.home.ladder import draw_stars
from scenes.snake import bests, text
from scenes.snake.ghost import Ghost
from scenes.snake.hud.splits import Times, split_table

_LARGE = Style(38, bold=True)


def figure(context: Context, name: str, value: Callable[[], str], *, gold: bool = False) -> Widget:
    theme = context.canvas.theme
    caption = Label(context.t(name), SMALL, theme.muted, "center")
    number = Label(value, HEADING, theme.gold if gold else None, "center")
    return Column(number, caption, gap=-2).sized(grow=1)


def large_figure(context: Context, value: Callable[[], str], name: str) -> Widget:
    caption = Label(name, SMALL, context.canvas.theme.muted, "center")
    return Column(Label(value, _LARGE, align="center"), caption, gap=-6)


class SoloFigures:
    def __init__(
        self, context: Context, run: Run[Options, State], ghost: Ghost, best: Entry | None
    ) -> None:
        self._context, self._run, self._ghost, self._best = context, run, ghost, best
        self._t, self._theme = context.t, context.canvas.theme

    def build(self, splits: Times) -> list[Widget]:
        context, run = self._context, self._run
        if run.options.goal:
            return self._time_attack(splits)
        stage, is_rush = run.options.stage, "rush" in run.options.rules

        def score() -> str:
            return f"{run.state.solo.score:,}"

        # A level is won on time, so its clock leads, unless a rush counts down.
        if stage and not is_rush:
            large, small = self._stopwatch(), None
        else:
            large, small = large_figure(context, score, self._t("snake.score")), self._time()
        value = figure(context, "snake.food-value", lambda: text.food_value(run.state))
        return [
            large,
            Row(
                figure(context, "snake.figure.apples", lambda: str(run.state.solo.meals)),
                figure(context, "snake.figure.length", lambda: str(len(run.state.solo.body))),
                value if not stage or stage.goal == "score" else None,
                gap=4,
            ),
            Row(small, self._record(), self._stars(stage) if stage else None, gap=4),
            *(self._level_goal(stage) if stage else ()),
            *([Drawing(self._draw_combo).sized(height=24)] if is_rush else ()),
        ]

    def _time_attack(self, splits: Times) -> list[Widget]:
        run = self._run
        return [
            self._stopwatch(),
            *self._progress("food", lambda: run.state.solo.meals, run.options.apples),
            Space().sized(height=2),
            split_table(self._context, run, splits),
        ]

    def _stopwatch(self) -> Widget:
        return large_figure(
            self._context,
            lambda: stopwatch(milliseconds(self._run.state.clock)),
            self._t("snake.time"),
        )

    def _time(self) -> Widget:
        run = self._run
        if "rush" not in run.options.rules:
            return figure(self._context, "snake.time", lambda: text.time_of(run.state.clock))
        whole = run.options.tuning.rush_ticks
        return figure(
            self._context, "snake.time-left", lambda: text.time_left(whole - run.state.clock)
        )

    def _record(self) -> Widget:
        """The ghost's score, or the best one, which a game that counts takes along as it passes."""
        context, run, best = self._context, self._run, self._best
        if run.options.stage:
            return figure(
                context,
                "snake.best-time",
                lambda: bests.shown(context.t, best, run.options),
                gold=True,
            )
        if ghost := self._ghost.state:
            return figure(context, "snake.ghost", lambda: f"{ghost.solo.score:,}")

        def highest() -> str:
            now = run.state.solo.score if set(run.unranked) <= {CUSTOM} else 0
            score = max(best.score or 0 if best else 0, now)
            return f"{score:,}" if score else "—"

        return figure(context, "snake.best", highest, gold=True)

    def _level_goal(self, stage: Level) -> list[Widget]:
        return self._progress(
            stage.goal, lambda: achieved(stage, self._run.state.solo), stage.target
        )

    def _progress(self, goal: str, done: Callable[[], int], target: int) -> list[Widget]:
        count = Label(lambda: f"{done():,} / {target:,}", CAPTION, align="right")
        return [
            Row(Label(self._t(f"snake.goal-of.{goal}"), SMALL), count.sized(grow=1)),
            ProgressBar(lambda: min(1, done() / target)),
        ]

    def _stars(self, stage: Level) -> Widget:
        """The stars that are still to be had, and for how long."""

        def deadline() -> str:
            ends = [seconds * TICK_RATE for seconds in stage.star_seconds]
            end = min((end for end in ends if end >= self._run.state.clock), default=None)
            return "" if end is None else self._t("snake.until", time=text.time_of(end))

        def draw(canvas: Canvas, area: Rect) -> None:
            draw_stars(canvas, area, stars_in_reach(stage, self._run.state.clock), 20)

        caption = Label(deadline, SMALL, self._theme.muted, "center")
        return Column(Drawing(draw), caption, gap=0).sized(grow=1)

    def _draw_combo(self, canvas: Canvas, area: Rect) -> None:
        state = self._run.state
        snake, window = state.solo, state.options.tuning.combo_ticks
        words_box = Rect(area.topleft, (area.width // 2, area.height))
        combo = self._t("snake.combo", times=max(snake.combo, 1))
        canvas.text(
            combo, words_box, CAPTION, self._theme.gold if snake.combo else self._theme.muted
        )
        bar = Rect(0, 0, area.width // 2, canvas.px(8)).move_to(midright=area.midright)
        canvas.box(bar, self._theme.raised, 4)
        if snake.combo:
            bar.width = round(bar.width * (1 - (state.clock - snake.last_meal) / window))
            canvas.box(bar, self._theme.gold, 4)
