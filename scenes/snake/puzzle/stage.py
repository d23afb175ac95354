"""A puzzle being played."""

from collections.abc import Sequence

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.events import Input
from engine.widgets import Row, Widget
from games.protocol import Command, Event
from games.snake.options import Options
from games.snake.state import STEP, State
from scenes.snake import actions, sounds
from scenes.snake.picture import SnakePicture
from scenes.snake.puzzle.panel import panel
from scenes.snake.puzzle_controls import PuzzleControls
from scenes.snake.summary import summarise
from scenes.stage import Host, Stage, Summary


class PuzzleStage(Stage[Options, State]):
    moves_by_itself = False
    lists_controls = True

    def __init__(self, host: Host[Options, State]) -> None:
        super().__init__(host)
        self.controls = PuzzleControls(self.context, self.run, self._send)
        self._best = self.context.store.results.best_with(self.run.game, self.run.options)
        self._picture = SnakePicture(self.context, self.run)
        self._shown = self._standing

    @property
    def is_moving(self) -> bool:
        snake = self.run.state.solo
        is_gliding = self.host.is_running and (snake.progress < STEP or snake.resting > 0)
        is_busy = self.controls.is_thinking or self.host.session.has_orders
        return is_gliding or is_busy or self._picture.is_moving

    @property
    def is_under_way(self) -> bool:
        return bool(self.run.state.moves)

    def build(self, results: Widget | None) -> Widget:
        return Row(self.field, results or panel(self.host, self.controls, self._best), pad=12)

    def summary(self) -> Summary:
        return summarise(self.host, self._best, {}, self.restart)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self.controls.draw(canvas, self._picture.paint(canvas, area, self.host.blend))

    def handle(self, event: Input) -> None:
        if self.run.is_over and self.context.keys.pressed(event, actions.RETRY):
            self.restart()
        self.controls.handle(event)

    def restart(self) -> None:
        """Starting again is only undoing, so it is no game that was given up."""
        if self.run.is_over:
            self.host.restart()
        else:
            self.host.resume()
            self.controls.rewind()

    def after_tick(self, events: Sequence[Event]) -> None:
        self._picture.after_tick(events)
        sounds.play(self.context.audio, self.host.session, events)

    def update(self, seconds: float) -> None:
        self._picture.update(seconds)
        self.controls.poll()
        if self._shown != (standing := self._standing):
            self._shown = standing
            self.host.refresh()

    def close(self) -> None:
        self.controls.close()

    @property
    def _standing(self) -> object:
        """All that the panel depends on."""
        state = self.run.state
        return len(state.moves), state.is_hinted, self.controls.advice

    def _send(self, command: Command) -> None:
        self.host.begin()
        self.host.send(command)
