"""Input to a puzzle's commands, and its hints. The play screen and the editor's trial share it."""

from collections.abc import Callable

from pygame import Vector2

from engine.run import Run
from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Key
from engine.shell.job import LatestJob
from games.protocol import Command
from games.snake import commands
from games.snake.bots.search import Answer, Search
from games.snake.bots.solver import wrong_moves
from games.snake.grid import DIRECTIONS, Direction
from games.snake.options import Options
from games.snake.puzzle import MOST_MOVES, is_trapped
from games.snake.state import State
from scenes.snake import actions
from scenes.snake.camera import Camera

_STEERING = {action: way for ways in actions.STEERING[:2] for action, way in ways.items()}


class PuzzleControls:
    def __init__(
        self, context: Context, run: Run[Options, State], send: Callable[[Command], None]
    ) -> None:
        self._context, self._run, self._send = context, run, send
        self._search: LatestJob[Answer] = LatestJob()
        self._camera: Camera | None = None

    @property
    def is_thinking(self) -> bool:
        return self._search.is_running

    @property
    def must_undo(self) -> bool:
        state = self._run.state
        return not state.is_over and (self._wrong_moves > 0 or is_trapped(state))

    @property
    def advice(self) -> str:
        t, answer = self._context.t, self._search.result
        if self.is_thinking:
            return t("snake.puzzling.thinking")
        if answer and answer.moves is None:
            return t("snake.puzzling.unsolvable" if answer.is_sure else "snake.puzzling.too-large")
        if self._wrong_moves:
            return t("snake.puzzling.go-back", count=self._wrong_moves)
        if answer:
            return t("snake.puzzling.this-way")
        return t("snake.puzzling.trapped") if self.must_undo else ""

    def handle(self, event: Input) -> None:
        if self._run.is_over:
            return
        if isinstance(event, Click) and event.down and event.button == "left":
            self._step_towards(event)
        if not (isinstance(event, Key) and event.down):
            return
        action = self._context.keys.action(event, (*_STEERING, *actions.PUZZLE))
        if action == actions.UNDO or event.shortcut == "z":
            self.undo()
        elif action in _STEERING:
            self._move(_STEERING[action])
        elif action == actions.RETRY:
            self.rewind()
        elif action == actions.HINT and event.pressed:
            self.hint()

    def undo(self) -> None:
        """A hint stays while the player is going back to where it starts."""
        if not self._wrong_moves:
            self._search.clear()
        self._send(commands.undo())

    def rewind(self) -> None:
        self._search.clear()
        self._send(commands.undo(MOST_MOVES))

    def hint(self) -> None:
        options, played = self._run.options, tuple(self._run.state.moves)
        self._search.clear()
        self._search.start(lambda cancelled: Search(options, cancelled).solve(played))

    def poll(self) -> bool:
        """Call this every frame. Returns whether the search has just answered."""
        has_come = self._search.poll()
        if has_come and self._solution:
            self._send(commands.HINT)
        return has_come

    def close(self) -> None:
        self._search.clear()

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        """The hint's arrow, on the side of the head that it leads out of."""
        self._camera, state = camera, self._run.state
        if self._wrong_moves or not (rest := self._solution[len(state.moves) :]):
            return
        x, y = camera.centre(state.solo.head) + Vector2(rest[0].offset) * camera.cell * 0.75
        radius, theme = max(canvas.px(9), camera.cell // 4), canvas.theme
        canvas.stamp(images.disc(radius + canvas.px(2), theme.ground), (x, y))
        canvas.stamp(images.disc(radius, theme.text), (x, y))
        size = 1.6 * radius * 100 / canvas.px(100)
        canvas.icon(rest[0].name.lower(), (round(x), round(y)), size, theme.ground)

    @property
    def _solution(self) -> tuple[Direction, ...]:
        return (self._search.result.moves if self._search.result else None) or ()

    @property
    def _wrong_moves(self) -> int:
        return wrong_moves(self._run.state.moves, self._solution) if self._solution else 0

    def _move(self, way: Direction) -> None:
        self._search.clear()
        self._send(commands.steer(way))

    def _step_towards(self, click: Click) -> None:
        if self._camera is None or not self._camera.outside.collidepoint(click.pos):
            return
        offset = Vector2(click.pos) - self._camera.centre(self._run.state.solo.head)
        if max(abs(offset.x), abs(offset.y)) > self._camera.cell / 2:
            self._move(max(DIRECTIONS, key=lambda way: offset.dot(way.offset)))
