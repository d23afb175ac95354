"""Snake being played."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import Rect

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.events import Input
from engine.shell.sounds import COUNT
from engine.widgets import Row, Widget
from games.protocol import Event
from games.snake.bots.streets import both_streets
from games.snake.options import Options
from games.snake.state import State
from scenes.snake import ghost, sounds
from scenes.snake.bests import best_splits
from scenes.snake.camera import Camera
from scenes.snake.controls import SnakeControls
from scenes.snake.hud.banners import countdown_beat, draw_invitation
from scenes.snake.hud.panel import Panel
from scenes.snake.hud.splits import flash_split
from scenes.snake.picture import SnakePicture
from scenes.snake.summary import summarise
from scenes.stage import Host, Stage, Summary


class SnakeStage(Stage[Options, State]):
    lists_controls = True

    def __init__(self, host: Host[Options, State]) -> None:
        super().__init__(host)
        self.controls = SnakeControls(host)
        self.ghost = ghost.Ghost(self.context, self.run)
        self.best = self.context.store.results.best_with(self.run.game, self.run.options)
        """The record as it stood before this game."""
        self.splits = best_splits(self.context.store.results, self.run.options)
        self._picture = SnakePicture(self.context, self.run)
        if host.session.is_remote:
            self._picture.own = next(iter(host.session.seats), None)
        self._beat = 0
        self.field.is_opaque = True  # at 4K, ground under the floor would cost milliseconds

    @property
    def is_moving(self) -> bool:
        return self.host.is_running or self._picture.is_moving

    def prepare(self, canvas: Canvas) -> Iterator[float]:
        both_streets(self.run.state.grid)  # now, so that handing over drops no frame
        return self.ghost.load()

    def build(self, results: Widget | None) -> Widget:
        panel = (
            results or Panel(self.host, self.controls, self.ghost, self.best, self.splits).build()
        )
        return Row(self.field, panel, pad=12)

    def summary(self) -> Summary:
        return summarise(self.host, self.best, self.splits, self.restart)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        floor = Camera.fitting(self.run.state.grid, area).inside
        ground = partial(images.fill_around, area=area, hole=floor, colour=canvas.theme.ground)
        canvas.paint(area, ground, tuple(floor))
        extras = self._picture.extras
        extras.steered, extras.ghost = self.controls.steered, self.ghost.state
        extras.path = self.controls.planned_path if self.controls.shows_path else ()
        camera = self._picture.paint(canvas, area, self.host.blend)
        flash_split(self.context, area, camera, self.run.state, self.splits)
        if not self.host.has_begun:
            draw_invitation(self.context, area, camera, self.run.state)

    def handle(self, event: Input) -> None:
        self.controls.handle(event)

    def restart(self) -> None:
        self.controls.restart()

    def before_tick(self) -> None:
        self.controls.before_tick()

    def after_tick(self, events: Sequence[Event]) -> None:
        state = self.run.state
        self._picture.after_tick(events)
        self.ghost.keep_up()
        self.controls.after_tick()
        if self.host.speed == 1 or state.is_over:
            sounds.play(self.context.audio, self.host.session, events)
        if (beat := countdown_beat(state)) not in (0, self._beat):
            self.context.audio.play(COUNT)
        self._beat = beat

    def update(self, seconds: float) -> None:
        self._picture.update(seconds * (1 if self.run.is_over else self.host.speed))
        if self.host.has_begun and not self.host.is_running:
            self.controls.let_go()
