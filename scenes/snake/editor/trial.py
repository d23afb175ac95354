"""Trying a level from the editor. Nothing is recorded, and no waiting game is given up for it."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.run import Run, fresh_seed
from engine.session import Session
from engine.shell.canvas import STRONG, Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Key
from engine.ticker import SECOND
from engine.widgets import Button, Column, Drawing, Label, Row, Screen, Widget
from games.scores import stopwatch
from games.snake import commands, puzzle
from games.snake.entry import GAME
from games.snake.grid import Direction
from games.snake.options import Options
from games.snake.referee import achieved, stars_in_reach
from games.snake.rules import milliseconds
from games.snake.state import Phase
from scenes.actions import MENU, RESTART
from scenes.home.ladder import draw_stars
from scenes.snake import actions, sounds, text
from scenes.snake.picture import SnakePicture
from scenes.snake.puzzle_controls import PuzzleControls

_IGNORE_KEYS = SECOND * 2 // 5
_SHOWN_MOVE = SECOND * 2 // 5


class Trial(Screen):
    game = "snake"

    def __init__(self, context: Context, options: Options) -> None:
        super().__init__(context)
        assert options.stage is not None
        self._options, self._stage = options, options.stage
        self._restart()

    @property
    def takes_keys(self) -> bool:
        return False

    @property
    def is_moving(self) -> bool:
        return self.session.is_running or self._picture.is_moving

    def build(self) -> Widget:
        t, keys = self.context.t, self.context.keys
        bar = Row(
            Button(keys.tip(t("snake.editor.back"), MENU), self.back, "back"),
            Label(self._status, STRONG, align="center").sized(grow=1),
            Drawing(self._draw_stars).sized(70),
            Button("", self._restart, "restart", tip=keys.tip(t("snake.try-again"), RESTART)),
        )
        return Column(bar, Drawing(self._draw_field), pad=12)

    def on_input(self, event: Input) -> None:
        keys = self.context.keys
        if keys.pressed(event, MENU):
            self.back()
        elif keys.pressed(event, RESTART) or keys.pressed(event, actions.RETRY):
            self._restart()
        else:
            self._play(event)

    def _play(self, event: Input) -> None:
        keys, session = self.context.keys, self.session
        if isinstance(event, Key) and event.intent == "back":
            self.back()
        elif isinstance(event, Key) and keys.action(event, actions.SPRINT):
            session.send(session.run.viewer, commands.sprint(event.down))
        for ways in actions.STEERING:
            if isinstance(event, Key) and event.pressed and (action := keys.action(event, ways)):
                self._steer(ways[action])

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        for _ in self.session.due_ticks(elapsed):
            events = self.session.step()
            self._picture.after_tick(events)
            sounds.play(self.context.audio, self.session, events)
        self._over_for += elapsed * self.session.run.is_over
        self._picture.update(elapsed / SECOND)

    def _restart(self) -> None:
        self.session = Session(Run(GAME, self._options, fresh_seed()))
        self._picture = SnakePicture(self.context, self.session.run)
        self._over_for = 0

    def _steer(self, direction: Direction) -> None:
        """A moment after the end, a steering key lays the level out again."""
        if self._over_for > _IGNORE_KEYS:
            self._restart()
        elif not self.session.run.is_over:
            self.session.begin()
            self.session.send(self.session.run.viewer, commands.steer(direction))

    def _status(self) -> str:
        t, state = self.context.t, self.session.run.state
        time = stopwatch(milliseconds(state.clock))
        if state.phase == Phase.WAITING:
            return t("snake.press-to-start", keys=actions.solo_controls(self.context)[0].keys)
        if state.is_over:
            ends = {Phase.WON: t("snake.level-done"), Phase.LOST: text.crash_cause(t, state.solo)}
            return f"{ends.get(state.phase, t('snake.time-up'))}   {time}"
        done = f"{achieved(self._stage, state.solo):,} / {self._stage.target:,}"
        return f"{t(f'snake.goal-of.{self._stage.goal}')} {done}   {time}"

    def _draw_field(self, canvas: Canvas, area: Rect) -> None:
        self._picture.draw(canvas, area, self.session.blend)

    def _draw_stars(self, canvas: Canvas, area: Rect) -> None:
        state = self.session.run.state
        has_failed = state.is_over and state.phase != Phase.WON
        draw_stars(canvas, area, 0 if has_failed else stars_in_reach(self._stage, state.clock), 20)


class PuzzleTrial(Trial):
    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        self._controls.poll()

    def close(self) -> None:
        self._controls.close()

    def _restart(self) -> None:
        super()._restart()
        self.session.moves_by_itself = False
        self.session.begin()
        self._controls = PuzzleControls(
            self.context, self.session.run, partial(self.session.send, 0)
        )

    def _play(self, event: Input) -> None:
        self._controls.handle(event)

    def _status(self) -> str:
        t, keys, state = self.context.t, self.context.keys, self.session.run.state
        tips = "   ".join(keys.tip(t(action.id), action) for action in (actions.UNDO, actions.HINT))
        news = t("snake.puzzling.solved") if state.phase == Phase.WON else self._controls.advice
        return f"{t('snake.move-count', count=len(state.moves))}   {news or tips}"

    def _draw_field(self, canvas: Canvas, area: Rect) -> None:
        self._controls.draw(canvas, self._picture.paint(canvas, area, self.session.blend))

    def _draw_stars(self, canvas: Canvas, area: Rect) -> None:
        draw_stars(canvas, area, puzzle.stars_in_reach(self.session.run.state), 20)


class Solution(PuzzleTrial):
    """The snake makes the search's moves, until a key or a click takes over."""

    def __init__(self, context: Context, options: Options, moves: Sequence[Direction]) -> None:
        self._moves, self._waited = moves, 0
        super().__init__(context, options)

    def update(self, elapsed: int) -> None:
        self._waited += elapsed
        if self._to_show and self._waited >= _SHOWN_MOVE:
            self._waited = 0
            self.session.send(0, commands.steer(self._to_show.pop(0)))
        super().update(elapsed)

    def _restart(self) -> None:
        super()._restart()
        self._to_show: list[Direction] = [*self._moves]
        self._waited = -_SHOWN_MOVE

    def _play(self, event: Input) -> None:
        if isinstance(event, Key | Click) and event.down:
            self._to_show.clear()
        super()._play(event)
