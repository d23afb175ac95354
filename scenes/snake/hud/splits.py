"""A time attack's splits, beside those of the player's best."""

from typing import NamedTuple

from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.theme import Colour, Theme
from engine.store.entry import Entry
from engine.widgets import Drawing, Widget
from games.snake.options import TICK_RATE
from games.snake.rules import milliseconds
from games.snake.state import Phase, State
from scenes.snake import bests, text
from scenes.snake.camera import Camera
from scenes.snake.players import SnakePosition

_ROW_HEIGHT = 21
_FLASH_TICKS = 2 * TICK_RATE


class _Split(NamedTuple):
    apples: int
    time: int | None
    best: int | None

    @property
    def difference(self) -> str:
        return (
            "" if self.time is None or self.best is None else text.difference(self.time, self.best)
        )

    def colour(self, theme: Theme) -> Colour:
        return theme.danger if self.difference.startswith("+") else theme.good


def _splits(state: State, best: Entry | None) -> list[_Split]:
    ticks = [*state.splits, *([state.clock] if state.phase == Phase.WON else [])]
    times, earlier = (
        dict(enumerate(map(milliseconds, ticks))),
        dict(enumerate(bests.splits_of(best))),
    )
    counts = [*state.options.split_meals, state.options.apples]
    return [_Split(count, times.get(at), earlier.get(at)) for at, count in enumerate(counts)]


def split_table(context: Context, run: SnakePosition, best: Entry | None) -> Widget:
    """A split that is still to come shows the best's time."""

    def draw(canvas: Canvas, area: Rect) -> None:
        theme, splits = canvas.theme, _splits(run.state, best)
        box = Rect(area.topleft, (area.width // 3, area.height // len(splits)))
        for split in splits:
            time, is_passed = split.time or split.best, split.time is not None
            ink = theme.text if is_passed else theme.muted
            canvas.text(context.t("snake.apple-count", count=split.apples), box, SMALL, ink)
            canvas.text(split.difference, box.move(box.w, 0), CAPTION, split.colour(theme), "right")
            shown = text.stopwatch(time) if time else "—"
            canvas.text(
                shown, box.move(2 * box.w, 0), CAPTION if is_passed else SMALL, ink, "right"
            )
            box.y += box.height

    return Drawing(draw).sized(height=_ROW_HEIGHT * (len(run.options.split_meals) + 1))


def flash_split(
    context: Context, area: Rect, camera: Camera, state: State, best: Entry | None
) -> None:
    """For a moment after a split, over the top wall, where an eye on the board still catches it."""
    if state.is_over or not state.splits or state.clock - state.splits[-1] > _FLASH_TICKS:
        return
    canvas, split = context.canvas, _splits(state, best)[len(state.splits) - 1]
    apples = context.t("snake.apple-count", count=split.apples)
    line = f"{apples}   {split.difference or text.stopwatch(split.time or 0)}"
    colour = split.colour(canvas.theme) if split.difference else None
    canvas.badge(line, STRONG, colour, opacity=200, within=area, midbottom=camera.inside.midtop)
