"""A time attack's splits, beside those of the player's best."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.theme import Colour, Theme
from engine.widgets import Drawing, Widget
from games.scores import stopwatch
from games.snake.rules import milliseconds
from games.snake.state import Phase, State
from scenes.snake import text
from scenes.snake.camera import Camera
from scenes.snake.players import SnakePosition

Times: TypeAlias = Mapping[int, int]
"""Milliseconds, by the count of apples."""
_ROW_HEIGHT = 21
_FLASH_MS = 2000


class _Split(NamedTuple):
    apples: int
    is_goal: bool
    time: int | None
    best: int | None

    @property
    def difference(self) -> str:
        return (
            "" if self.time is None or self.best is None else text.difference(self.time, self.best)
        )

    def colour(self, theme: Theme) -> Colour:
        return theme.danger if self.difference.startswith("+") else theme.good


def _splits(state: State, best: Times) -> list[_Split]:
    options = state.options
    goals = {options.apples, *(shorter.apples for shorter in options.shorter)}
    ticks = {meal: lap.clock for meal, lap in enumerate(state.laps, 1) if meal in goals}
    ticks |= zip(options.split_meals, state.splits, strict=False)
    ticks |= {options.apples: state.clock} if state.phase == Phase.WON else {}
    times = {count: milliseconds(tick) for count, tick in ticks.items()}
    counts = sorted({*options.split_meals, *goals})
    return [_Split(count, count in goals, times.get(count), best.get(count)) for count in counts]


def split_table(context: Context, run: SnakePosition, best: Times) -> Widget:
    """A split that is still to come shows the best's time."""

    def draw(canvas: Canvas, area: Rect) -> None:
        theme, splits = canvas.theme, _splits(run.state, best)
        box = Rect(area.topleft, (area.width // 3, area.height // len(splits)))
        for split in splits:
            time, is_passed = split.time or split.best, split.time is not None
            ink = theme.text if is_passed else theme.muted
            apples = context.t("snake.apple-count", count=split.apples)
            canvas.text(apples, box, *((CAPTION, theme.gold) if split.is_goal else (SMALL, ink)))
            canvas.text(split.difference, box.move(box.w, 0), CAPTION, split.colour(theme), "right")
            shown = stopwatch(time) if time else "—"
            canvas.text(
                shown, box.move(2 * box.w, 0), CAPTION if is_passed else SMALL, ink, "right"
            )
            box.y += box.height

    return Drawing(draw).sized(height=_ROW_HEIGHT * len(_splits(run.state, best)))


def flash_split(context: Context, area: Rect, camera: Camera, state: State, best: Times) -> None:
    """For a moment after a split, over the top wall, where an eye on the board still catches it."""
    if state.is_over or not state.splits:
        return
    canvas, split = context.canvas, [each for each in _splits(state, best) if each.time][-1]
    if milliseconds(state.clock) - (split.time or 0) > _FLASH_MS:
        return
    apples = context.t("snake.apple-count", count=split.apples)
    line = f"{apples}   {split.difference or stopwatch(split.time or 0)}"
    colour = split.colour(canvas.theme) if split.difference else None
    canvas.badge(line, STRONG, colour, opacity=200, within=area, midbottom=camera.inside.midtop)
