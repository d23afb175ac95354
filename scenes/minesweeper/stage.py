"""A game of Minesweeper on the screen: the bar, the board and the coach's strip."""

from collections.abc import Sequence

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.events import Input, Key
from engine.shell.job import LatestJob
from engine.shell.keymap import Action
from engine.shell.sounds import NOTICE
from engine.widgets import Column, Row, Widget
from games.minesweeper import commands
from games.minesweeper.dealer import Dealer
from games.minesweeper.grid import members
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import Event
from scenes import places
from scenes.minesweeper import actions, preferences, sounds
from scenes.minesweeper.camera import MARGIN
from scenes.minesweeper.coach.coach import Coach
from scenes.minesweeper.controls import MinesweeperControls
from scenes.minesweeper.hud.bar import bar
from scenes.minesweeper.hud.strip import Strip
from scenes.minesweeper.render import marks, tiles
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import TileMap
from scenes.minesweeper.summary import personal_bests, summarise
from scenes.stage import Host, Stage, Summary

_COMMANDS = (*Coach.actions, actions.SWAP, actions.UNDO, actions.RETRY)
_ZOOMS = {actions.ZOOM_IN: 1, actions.ZOOM_OUT: -1}


class MinesweeperStage(Stage[Options, State]):
    moves_by_itself = False

    def __init__(self, host: Host[Options, State]) -> None:
        super().__init__(host)
        self.state = host.run.state
        self.board = BoardView(self.context, self.state.board.grid)
        self.camera = self.board.camera
        assert isinstance(host.session.dealer, Dealer)
        self.dealer = host.session.dealer
        self._lag_ms = max(self.state.clock_ms - self.run.clock_ms, 0)
        """A replay that is taken over may have counted more time than ticks."""
        self.controls = MinesweeperControls(self.context, self.state, self.camera, self._send)
        self.coach = Coach(host, self.board, lambda: self.controls.cursor)
        self._strip = Strip(host, self.coach.strip, self.dealer, self.camera, self._act)
        self._tile_map = TileMap()
        self._bests: LatestJob[frozenset[str]] = LatestJob()
        self._built_with = self._conditions
        self._refusal: ValueError | None = None

    @property
    def is_under_way(self) -> bool:
        return bool(self.state.moves)

    @property
    def is_moving(self) -> bool:
        is_busy = self.coach.is_busy or self._bests.is_running
        return self.host.is_running or self.board.is_moving or is_busy

    @property
    def _now_ms(self) -> int:
        return self.run.clock_ms + self._lag_ms

    @property
    def _conditions(self) -> object:
        """What the strip depends on, and no event announces."""
        return self.camera.can_zoom, self.dealer.is_slow, self.dealer.refusal

    def build(self, results: Widget | None) -> Widget:
        self._built_with = self._conditions
        table = Column(self.coach.heading(), self.field, self._strip.build(), gap=10).sized(grow=1)
        top = bar(self.host, lambda: self.state.time_ms(self._now_ms), self.restart)
        return Column(top, Row(table, results).sized(grow=1), gap=10, pad=12)

    def handle(self, event: Input) -> None:
        action = self.context.keys.action(event, (*_COMMANDS, *_ZOOMS))
        if action and isinstance(event, Key) and event.pressed:
            self._act(action)
        else:
            self._fit()
            if self.host.is_paused:
                self.controls.let_go()
            self.controls.handle(event)

    def after_tick(self, events: Sequence[Event]) -> None:
        self.board.react(self.state, events)
        self.coach.after_tick(events)
        sounds.play(self.context.audio, self.state, events)
        if self.state.moves and self.state.moves[0] in events:
            self.host.refresh()
        if self.dealer.refusal is not self._refusal:
            self._refusal = self.dealer.refusal
            if self._refusal:
                self.context.audio.play(NOTICE)
        if events and (entry := self.host.entry) and entry.ranked:
            self._bests.start(lambda _: personal_bests(self.context, entry))

    def update(self, seconds: float) -> None:
        self.board.update(seconds)
        self.coach.update()
        if self.host.is_paused:
            self.controls.let_go()
        if self._bests.poll() or self._built_with != self._conditions:
            self.host.refresh()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._fit()
        if self.host.is_paused:
            self.board.settle()
            self.board.draw(canvas, bytearray([tiles.COVERED]) * self.camera.grid.size)
            return
        self.board.draw(canvas, self.coach.tiles() or self._tiles())
        overhang = 2 * canvas.px(MARGIN)  # for a cursor or a ring at the edge
        with canvas.clipped(self.camera.view.inflate(overhang, overhang)):
            self._draw_marks(canvas)

    def summary(self) -> Summary:
        return self.coach.review(summarise(self.host, self._bests.result or frozenset(), self._act))

    def restart(self) -> None:
        """After a retry, one more go means a fresh board."""
        options = self.run.options
        if options.marked is None or options.occasion:
            self.host.restart()
        else:
            fresh = options.model_copy(update={"layout": None, "marked": None})
            self.host.restart(places.NewGame("minesweeper", options=fresh))

    def close(self) -> None:
        self.coach.close()

    def _send(self, action: commands.Action, *values: int) -> None:
        """The game begins with a press, and movement counts only while it runs."""
        if action is not commands.Action.MOVE or self.host.is_running:
            self.host.begin()
            self.host.send((action, self._now_ms, *values))

    def _fit(self) -> None:
        """A standard board is always whole, even in the corner that the results leave it."""
        whole = self.run.options.size_name is not None or self.state.is_won
        canvas, limit = self.context.canvas, preferences.cell_size(self.context)
        self.camera.fit(canvas, self.field.rect, whole=whole, limit=limit)
        if not self.run.options.lesson:  # so that the results panel does not push it aside
            self.camera.centre_on(canvas.area.centerx)

    def _act(self, action: Action) -> None:
        state, context = self.state, self.context
        if action == actions.SWAP:
            context.prefer(preferences.SWAPPED.key, not preferences.SWAPPED.is_on(context))
            self.host.refresh()
        elif action in _ZOOMS and self.camera.can_zoom:
            self.camera.zoom(2 * _ZOOMS[action])
        elif action in _ZOOMS:
            preferences.step_cell_size(context, self.camera.size, _ZOOMS[action])
        elif action in self.coach.actions:
            self.coach.act(action)
        elif action == actions.UNDO and state.is_lost:
            self.host.unrank("undo")
            self._send(commands.Action.UNDO)
        elif action == actions.RETRY and state.is_over:
            self._retry()

    def _retry(self) -> None:
        options = self.run.options
        if options.layout is None:
            same = {
                "layout": tuple(members(self.state.board.mines)),
                "marked": self.state.moves[0].cell,
            }
            options = options.model_copy(update=same)
        reasons = () if options.occasion else ("retry",)
        self.host.restart(
            places.NewGame("minesweeper", options=options, unranked=reasons, daily=self.run.daily)
        )

    def _tiles(self) -> bytearray:
        kinds = self._tile_map.of(self.state, self.coach.odds)
        hovered = None if self.controls.shows_cursor else self.camera.cell(self.controls.pixel)
        if hovered is not None and kinds[hovered] == tiles.COVERED and not self.state.is_over:
            kinds[hovered] = tiles.HOVERED
        return kinds

    def _draw_marks(self, canvas: Canvas) -> None:
        self.coach.draw(canvas)
        marks.first_cell(canvas, self.board, self.state)
        if self.controls.shows_cursor and not self.state.is_over:
            marks.cursor(canvas, self.board, self.controls.cursor)
