"""Minesweeper in the replay theatre."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from pygame import Rect

from engine import log
from engine.replay import Playback
from engine.shell.canvas import Canvas, Style
from engine.shell.context import Context
from engine.shell.events import Input, Wheel
from engine.widgets import Button, Widget
from games.minesweeper import rules
from games.minesweeper.coach import hint
from games.minesweeper.commands import Action, Point, cell_at
from games.minesweeper.odds import Odds, odds
from games.minesweeper.puzzle import Puzzle
from games.minesweeper.review import Guess, last_guess
from games.minesweeper.state import Move, State, Undone
from games.protocol import Event
from scenes.cabinet import Picture
from scenes.minesweeper import gauges, keys, marks, sentences, sounds
from scenes.minesweeper.coaching import Explanation, last_position
from scenes.minesweeper.errand import Errand
from scenes.minesweeper.faces import Faces
from scenes.minesweeper.field import Field

_PATH_TICKS = 2 * rules.tick_rate
_TICK_MS = 1000 // rules.tick_rate


class _Reading(NamedTuple):
    """The coach's view of one moment."""

    odds: Odds
    advice: Explanation | None
    guess: Guess | None
    """The latest move, if it was one."""
    bbbv: int | None
    """Of a board that has been cleared."""


class Replay(Picture):
    def __init__(self, context: Context, playback: Playback) -> None:
        self._context, self._playback = context, playback
        self._field = Field(context, self._state.board.grid)
        self._faces = Faces()
        self._reading: Errand[_Reading] = Errand()
        self._path: deque[tuple[int, Point]] = deque()
        self._shown = {"path": True, "odds": False, "coach": False}
        self._clock = (0, 0)
        """The latest time that a command has given, and its tick."""
        self.jumped()

    @property
    def _state(self) -> State:
        state: State = self._playback.state
        return state

    @property
    def is_moving(self) -> bool:
        return self._field.is_moving or self._reading.is_out

    def tools(self) -> Sequence[Widget]:
        def switch(name: str, icon: str) -> Widget:
            text, is_on = self._context.t(f"minesweeper.theatre.{name}"), self._shown[name]

            def flip() -> None:
                self._shown[name] = not is_on

            return Button(
                text, flip, "check" if is_on else icon, kind="plain" if is_on else "quiet"
            )

        return [
            switch("path", "pencil"),
            switch("odds", "minesweeper/percent"),
            switch("coach", "bulb"),
        ]

    def handle(self, event: Input) -> None:
        if isinstance(event, Wheel):
            self._field.camera.zoom(event.up, event.pos)
        for action, steps in ((keys.ZOOM_IN, 1), (keys.ZOOM_OUT, -1)):
            if self._context.keys.pressed(event, action):
                self._field.camera.zoom(steps)

    def jumped(self) -> None:
        now = self._playback.tick
        rows = log.rows(self._playback.recording.log, max(now - _PATH_TICKS, 0))
        self._path = deque(
            (tick, (command[2], command[3]))
            for tick, (_, command) in takewhile(lambda row: row[0] < now, rows)
            if len(command) == 4 and Action.MOVE <= command[0] <= Action.FLAG
        )
        self._clock = (self._state.clock_ms, self._path[-1][0] if self._path else now)
        self._field.settle()
        self._reading.drop()
        self._read()

    def after_tick(self, events: Sequence[Event]) -> None:
        state, now = self._state, self._playback.tick
        self._field.react(state, events)
        sounds.play(self._context.audio, state, events)
        if state.clock_ms != self._clock[0]:
            self._clock = (state.clock_ms, now)
            self._path.append((now, state.pointer))
            if (cell := cell_at(state.board.grid, state.pointer)) is not None:
                self._field.camera.reveal(cell)
        while self._path and self._path[0][0] < now - _PATH_TICKS:
            self._path.popleft()
        if any(isinstance(event, Move | Undone) for event in events):
            self._read()

    def update(self, seconds: float) -> None:
        self._field.update(seconds)
        self._reading.poll()

    def close(self) -> None:
        self._reading.drop()

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        top, left = canvas.px(56), canvas.px(270)
        self._draw_gauges(canvas, Rect(area.topleft, (left, top)))
        caption = Rect(area.x + left + canvas.px(16), area.y, area.w - left - canvas.px(16), top)
        canvas.text(self._commentary(), caption, Style(14.5), wrap=True)
        top += canvas.px(4)
        self._draw_board(canvas, Rect(area.x, area.y + top, area.width, area.height - top))

    def _draw_gauges(self, canvas: Canvas, area: Rect) -> None:
        readout = Rect(0, 0, canvas.px(104), canvas.px(42)).move_to(center=area.center)
        ms, tick = self._clock
        time_ms = self._state.time_ms(ms + (self._playback.tick - tick) * _TICK_MS)
        gauges.draw_mines_left(canvas, readout.move(-canvas.px(83), 0), self._state)
        gauges.draw_face(canvas, area, gauges.mood(self._state))
        gauges.draw_timer(canvas, readout.move(canvas.px(83), 0), time_ms)

    def _draw_board(self, canvas: Canvas, area: Rect) -> None:
        state, field, reading = self._state, self._field, self._reading.answer
        field.camera.fit(canvas, area, whole=True)
        field.draw(
            canvas, self._faces.of(state, reading.odds if reading and self._shown["odds"] else None)
        )
        with canvas.clipped(field.camera.view):
            if reading and reading.advice and self._shown["coach"] and not self._reading.is_out:
                marks.explanation(canvas, field, reading.advice.hint, reading.advice.length - 1)
            if self._shown["path"]:
                marks.path(canvas, field, [point for _, point in self._path])
            marks.pointer(canvas, field, state.pointer)

    def _commentary(self) -> str:
        t, reading = self._context.t, self._reading.answer
        if reading is None:
            return ""
        state, words = self._state, []
        if reading.bbbv and state.is_won:
            return sentences.cleared(t, state.time_ms(), reading.bbbv, state.clicks.total)
        if reading.guess:
            verdict = sentences.verdict(t, reading.guess)
            words.append(t("minesweeper.theatre.last-move", verdict=verdict))
        if (advice := reading.advice) and self._shown["coach"]:
            words.append(sentences.on_screen(t, advice.position, advice.hint)[-1])
        elif reading.odds.safe and not state.is_over:
            words.append(t("minesweeper.theatre.safe", count=reading.odds.safe.bit_count()))
        elif not state.is_over:
            words.append(
                t("minesweeper.theatre.forced", best=sentences.percent(reading.odds.lowest))
            )
        if not reading.odds.is_exact:
            words.append(t("minesweeper.verdict.estimated"))
        return sentences.joined(t, *words)

    def _read(self) -> None:
        if not (moves := tuple(self._state.moves)):
            self._reading.drop()
            return
        position, mines = last_position(self._state), self._state.board.mines
        cleared = self._state.board if self._state.is_won else None

        def work(cancelled: Callable[[], bool]) -> _Reading:
            advice = hint(position, moves[-1].cell, cancelled)
            return _Reading(
                odds(Puzzle.of(position), cancelled),
                advice and Explanation(position, advice),
                last_guess(position.grid, mines, moves, cancelled),
                cleared.bbbv()[1] if cleared else None,
            )

        self._reading.ask(work)
