"""Minesweeper in the replay theatre."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile

from pygame import Rect

from engine import log
from engine.replay import Playback
from engine.shell.canvas import SMALL, STRONG, Canvas, Style
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.scene import Push
from engine.widgets import Button, Widget
from games.minesweeper import rules
from games.minesweeper.commands import Action, Point, cell_at
from games.minesweeper.state import Move, State, Undone
from games.protocol import Event
from scenes.cabinet import Picture
from scenes.minesweeper import ghost, preferences, sounds
from scenes.minesweeper.coach.commentator import Commentator
from scenes.minesweeper.controls import ViewControls
from scenes.minesweeper.hud import gauges
from scenes.minesweeper.hud.counters import Counters
from scenes.minesweeper.render import marks
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import TileMap
from scenes.minesweeper.share import ShareDialog

_PATH_TICKS = 2 * rules.tick_rate
_TICK_MS = 1000 // rules.tick_rate


class TheatrePicture(Picture):
    def __init__(self, context: Context, playback: Playback) -> None:
        self._context, self._playback = context, playback
        self._view = BoardView(context, self._state.board.grid)
        self._controls = ViewControls(context, self._view.camera)
        self._tile_map = TileMap()
        self._commentator = Commentator(context)
        self._path: deque[tuple[int, Point]] = deque()
        self._gauges = gauges.Gauges.of(context, lambda: self._state, self._time_ms).in_a_row()
        self._counters = Counters()
        has_counters = context.preference(preferences.COUNTERS.key, "off") != "off"
        self._shown = {"path": True, "odds": False, "coach": False, "counters": has_counters}
        self._clock = (0, 0)
        """The latest time that a command has given, and its tick."""
        self.jumped()

    @property
    def _state(self) -> State:
        state: State = self._playback.state
        return state

    @property
    def is_moving(self) -> bool:
        return self._view.is_moving or self._commentator.is_busy

    def tools(self) -> Sequence[Widget]:
        def switch(name: str, icon: str) -> Widget:
            label, is_on = self._context.t(f"minesweeper.theatre.{name}"), self._shown[name]

            def flip() -> None:
                self._shown[name] = not is_on

            return Button(
                label, flip, "check" if is_on else icon, kind="plain" if is_on else "quiet"
            )

        share: Button = Button(
            self._context.t("minesweeper.theatre.share"), lambda: share.ui.go(self._share()), "copy"
        )
        return [
            switch("path", "pencil"),
            switch("odds", "minesweeper/percent"),
            switch("coach", "bulb"),
            switch("counters", "chart"),
            ghost.race_button(self._context, self._playback),
            share,
        ]

    def handle(self, event: Input) -> None:
        self._controls.handle(event)

    def jumped(self) -> None:
        now = self._playback.tick
        rows = log.rows(self._playback.recording.log, max(now - _PATH_TICKS, 0))
        self._path = deque(
            (tick, (command[2], command[3]))
            for tick, (_, command) in takewhile(lambda row: row[0] < now, rows)
            if len(command) == 4 and Action.MOVE <= command[0] <= Action.FLAG
        )
        self._clock = (self._state.clock_ms, self._path[-1][0] if self._path else now)
        self._view.settle()
        self._controls.has_dragged = False  # follow the pointer again
        self._commentator.close()
        self._commentator.read(self._state)

    def after_tick(self, events: Sequence[Event]) -> None:
        state, now = self._state, self._playback.tick
        self._view.react(state, events)
        sounds.play(self._context.audio, state, events)
        if state.clock_ms != self._clock[0]:
            self._clock = (state.clock_ms, now)
            self._path.append((now, state.pointer))
            cell = cell_at(state.board.grid, state.pointer)
            if cell is not None and not self._controls.has_dragged:
                self._view.camera.reveal(cell)
        while self._path and self._path[0][0] < now - _PATH_TICKS:
            self._path.popleft()
        if any(isinstance(event, Move | Undone) for event in events):
            self._commentator.read(state)

    def update(self, seconds: float) -> None:
        self._view.update(seconds)
        self._commentator.update()

    def close(self) -> None:
        self._commentator.close()

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        top, left = canvas.px(56), canvas.px(gauges.WIDTH)
        self._gauges.place(canvas, Rect(area.topleft, (left, top)))
        self._gauges.draw(canvas)
        caption = Rect(area.x + left + canvas.px(16), area.y, area.w - left - canvas.px(16), top)
        words = self._commentator.words(self._state, advises=self._shown["coach"])
        canvas.text(words, caption, Style(14.5), wrap=True)
        if self._shown["counters"]:
            self._draw_counters(canvas, line := Rect(area.x, area.y + top, area.w, canvas.px(26)))
            top += line.height
        top += canvas.px(4)
        self._draw_board(canvas, Rect(area.x, area.y + top, area.width, area.height - top))

    def _time_ms(self) -> int:
        ms, tick = self._clock
        return self._state.time_ms(ms + (self._playback.tick - tick) * _TICK_MS)

    def _share(self) -> Push:
        context, playback = self._context, self._playback
        state, player = ghost.final_state(playback), ghost.player_of(context, playback)
        return Push(ShareDialog(context, state, playback.recording, player))

    def _draw_counters(self, canvas: Canvas, area: Rect) -> None:
        t, width = self._context.t, min(area.width // 4, canvas.px(180))
        figures = self._counters.figures(t, self._state, self._time_ms(), reveals=True)
        for index, (label, value, *_) in enumerate(figures):
            name = Rect(area.centerx + (index - 2) * width, area.y, width // 2, area.height)
            canvas.text(label, name, SMALL, canvas.theme.muted, "right")
            canvas.text(value, name.move(name.width + canvas.px(8), 0), STRONG)

    def _draw_board(self, canvas: Canvas, area: Rect) -> None:
        state, view = self._state, self._view
        view.camera.fit(canvas, area, whole=True)
        odds = self._commentator.odds if self._shown["odds"] else None
        view.draw(canvas, self._tile_map.of(state, odds))
        with canvas.clipped(view.camera.view):
            if self._shown["coach"]:
                self._commentator.draw(canvas, view)
            if self._shown["path"]:
                marks.path(canvas, view, [point for _, point in self._path])
            marks.pointer(canvas, view, state.pointer)
