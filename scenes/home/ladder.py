"""The way up a ladder: all of its steps, and beside them the chosen one."""

from functools import partial
from math import sqrt

from pygame import Rect

from engine.shell.canvas import CAPTION, Canvas
from engine.widgets import (
    Button,
    Column,
    Drawing,
    Icon,
    Label,
    ProgressBar,
    Row,
    Screen,
    Space,
    Still,
    Tile,
    Widget,
)
from games.ladders import MOST_STARS, Ladder, Step
from games.setups import OWN_BOARD, Setup
from scenes.cabinet import AnyCabinet, Page, Sketch, Way
from scenes.home.best import best_line
from scenes.home.lines import heading, note
from scenes.home.tiles import TINY, grid
from scenes.setups import configure

_MOST_WITH_NAMES = 18


def draw_stars(canvas: Canvas, area: Rect, earned: int, size: float) -> None:
    for star in range(MOST_STARS):
        centre = (area.centerx + (star - 1) * canvas.px(size * 1.05), area.centery)
        if star < earned:
            canvas.icon("star-filled", centre, size, canvas.theme.gold)
        else:
            canvas.icon("star", centre, size, canvas.theme.muted)


def stars(earned: int, size: float) -> Widget:
    return Drawing(partial(draw_stars, earned=earned, size=size)).sized(height=size * 1.2)


class LadderWay(Way):
    icon = "star"

    def __init__(self, screen: Screen, cabinet: AnyCabinet, ladder: Ladder) -> None:
        super().__init__(screen, cabinet.id)
        self.name, self._cabinet, self.ladder = ladder.name, cabinet, ladder
        self._chosen: int | None = None

    def title(self, step: Step) -> str:
        return self.context.t(f"{self.game.id}.level.{step.name}")

    def sketch(self, step: Step) -> Sketch | None:
        return None

    def about(self, step: Step) -> str:
        return ""

    def show(self, setup: Setup) -> bool:
        """It opens on the step that comes next, whichever was played last."""
        return self.game.mode(setup.preset).ladder is self.ladder and OWN_BOARD not in setup.values

    def enter(self) -> None:
        self._progress = self.context.store.progress(self.game.id, self.ladder)

    def build(self) -> Page:
        t, theme, progress = self.context.t, self.context.canvas.theme, self._progress
        at, most = self._at, self.ladder.most_stars
        step, count = self.ladder.steps[at], len(self.ladder.steps)
        sketch, about = self.sketch(step), self.about(step)
        is_open = progress.is_open(at)
        details = [
            Row(
                heading(self.context, self.title(step)).sized(grow=1),
                stars(progress.earned[at], 20).sized(66, 28) if most else None,
            ),
            note(self.context, about),
            Still(sketch).sized(height=100, grow=1) if sketch else None,
        ]
        done = Label(t("home.done", done=progress.done, total=count), CAPTION).sized(grow=1)
        held = [
            Icon("star-filled", 15, theme.gold),
            Label(f"{progress.stars} / {most * count}", CAPTION),
        ]
        standing = Column(
            self._best(step) if is_open else note(self.context, t("home.locked", number=at)),
            Row(done, *(held if most else ()), gap=4),
            ProgressBar(lambda: progress.done / count),
            gap=4,
        )
        route = partial(self._cabinet.step_route, self.context, self.ladder, at)
        icon = "play" if is_open else "lock"
        play = Button(
            t("home.play"), lambda: self.screen.go(route()), icon, kind="primary", enabled=is_open
        )
        tiles = grid(round(sqrt(count * 1.1)), [*map(self._tile, range(count))])
        return Page(tiles, details, play, standing)

    @property
    def _at(self) -> int:
        choices = (self._chosen, self._progress.next, len(self.ladder.steps) - 1)
        return next(at for at in choices if at is not None)

    def _best(self, step: Step) -> Widget | None:
        if step.setup is None:
            return None
        return best_line(self.screen, self._cabinet, configure(self.game, step.setup))

    def _tile(self, at: int) -> Widget:
        theme, step, most = self.context.canvas.theme, self.ladder.steps[at], self.ladder.most_stars
        earned, is_open = self._progress.earned[at], self._progress.is_open(at)
        has_room, sketch = len(self.ladder.steps) <= _MOST_WITH_NAMES, self.sketch(step)
        colour = theme.muted if not is_open else theme.good if earned and not most else None
        if has_room:
            text = "✓ " * bool(earned and not most) + self.title(step)
            name = Label(text, TINY, colour, "center", wrap=True).sized(height=18 if most else 34)
        else:
            name = Label(str(at + 1), CAPTION, colour, "center")
        picture = Still(sketch if is_open else partial(_draw_faded, sketch)) if sketch else Space()
        mark = (stars(earned, 13) if most else None) if is_open else Icon("lock", 15, theme.muted)
        content = Column(picture, name, mark, gap=0, pad=4)
        tile = Tile(content, partial(setattr, self, "_chosen", at), chosen=at == self._at)
        tile.name = f"{'step' if is_open else 'locked'} {step.name}"
        tile.tip = "" if has_room else self.title(step)
        return tile


def _draw_faded(sketch: Sketch, canvas: Canvas, area: Rect) -> None:
    sketch(canvas, area)
    canvas.box(area, canvas.theme.panel, 0, opacity=120)
