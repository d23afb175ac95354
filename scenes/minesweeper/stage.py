"""A game of Minesweeper on the screen: the bar, the board and the coach's strip."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.events import Input, Key
from engine.shell.job import LatestJob
from engine.shell.keymap import Action
from engine.shell.scene import Push
from engine.shell.sounds import NOTICE
from engine.widgets import Widget
from games.minesweeper import commands
from games.minesweeper.dealer import Dealer
from games.minesweeper.formats.boardfiles import board_text, position_text
from games.minesweeper.grid import members
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import Event
from scenes import places
from scenes.actions import RESTART
from scenes.minesweeper import actions, preferences, sounds, text
from scenes.minesweeper.camera import MARGIN
from scenes.minesweeper.coach.coach import Coach
from scenes.minesweeper.controls import MinesweeperControls
from scenes.minesweeper.hud import compact
from scenes.minesweeper.hud.bar import PLAYS_TOURNAMENT, Lined, bar, change_level, quick_levels
from scenes.minesweeper.hud.gauges import Face, Gauges
from scenes.minesweeper.hud.housing import Housing
from scenes.minesweeper.hud.layout import BAR_HEIGHT, GAP, Layout
from scenes.minesweeper.hud.live import Live
from scenes.minesweeper.hud.strip import Strip
from scenes.minesweeper.render import marks
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import TileMap, all_covered
from scenes.minesweeper.share import ShareDialog
from scenes.minesweeper.summary import (
    compact_phrases,
    personal_bests,
    remarks,
    summarise,
)
from scenes.minesweeper.trainer.entry import TrainerLink
from scenes.stage import Host, Stage, Summary

_COMMANDS = (
    *Coach.actions,
    actions.SWAP,
    actions.UNDO,
    actions.RETRY,
    actions.SHARE,
    actions.COMPACT,
    *actions.LEVELS,
)
_ZOOMS = {actions.ZOOM_IN: 1, actions.ZOOM_OUT: -1}


class MinesweeperStage(Stage[Options, State]):
    moves_by_itself = False
    times_input = True
    above_results = BAR_HEIGHT + GAP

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
        self.trainer = TrainerLink(host)
        self.coach = Coach(host, self.board, lambda: self.controls.cursor, self.trainer.offers)
        self._live = Live(host, self._time_ms)
        self._strip = Strip(host, self.coach.strip, self.dealer, self.camera, self._live, self._act)
        self._needs_strip = False
        """Whether there has been more to say in this game than a compact window has room for."""
        self._layout = Layout(self.context, self.state.board.grid)
        self._tile_map = TileMap()
        self._bests: LatestJob[frozenset[str]] = LatestJob()
        self._built_with = self._conditions
        self._refusal: ValueError | None = None
        if (size := self.run.options.size_name) in ("beginner", "tournament"):
            self.context.prefer(PLAYS_TOURNAMENT, size == "tournament")

    @property
    def is_under_way(self) -> bool:
        return bool(self.state.moves)

    @property
    def is_moving(self) -> bool:
        is_busy = self.coach.is_busy or self.trainer.is_busy or self._bests.is_running
        return self.host.is_running or self.board.is_moving or is_busy

    @property
    def _conditions(self) -> object:
        """What the strip depends on, and no event announces."""
        return self.camera.can_zoom, self.dealer.is_slow, self.dealer.refusal

    @property
    def _is_compact(self) -> bool:
        return preferences.COMPACT.is_on(self.context) and not self._needs_strip

    @property
    def _largest_cell(self) -> int | None:
        if self._is_compact:
            return self.context.canvas.px(compact.cell_size(self.context))
        return preferences.cell_size(self.context)

    @property
    def window_size(self) -> tuple[int, int] | None:
        return compact.window_size(self.context, self.camera.grid) if self._is_compact else None

    @property
    def wants_results_row(self) -> bool:
        return self._layout.has_row

    def build(self, results: Widget | None) -> Widget:
        self._built_with, context = self._conditions, self.context
        self._live.keep_fair()
        gauges, board = self._gauges_and_board()
        if self._is_compact:
            ending = compact_phrases(self.host) if results else []
            expand = partial(self._act, actions.COMPACT)
            return compact.build(
                context, gauges, board, lambda: ending or self._live.phrases(), expand
            )
        top = bar(self.host, gauges, self.trainer.button())
        return Lined(self._arrange(top, board, results), top, self._middle)

    def _arrange(self, top: Widget, board: Widget, results: Widget | None) -> Widget:
        layout = self._layout
        if not layout.has_row:
            strip = self._strip.build(is_beside_results=results is not None)
            return layout.with_side(top, board, self._live.side(), strip, results)
        if not results:
            return layout.with_row(top, board, self._live.row(), self._strip.build())
        return layout.with_row(top, board, results, self._strip.build(self.summary().detail))

    def handle(self, event: Input) -> None:
        action = self.context.keys.action(event, (*_COMMANDS, *_ZOOMS))
        if action and isinstance(event, Key) and event.pressed:
            self._act(action)
        elif isinstance(event, Key) and event.pressed and event.shortcut == "c":
            self._copy()
        else:
            self._fit()
            if self.host.is_paused:
                self.controls.let_go()
            self.controls.handle(event)

    def after_tick(self, events: Sequence[Event]) -> None:
        self._live.keep_fair()
        self.board.react(self.state, events)
        self.coach.after_tick(events)
        self.trainer.after_tick(events)
        sounds.play(self.context.audio, self.state, events)
        if self.state.moves and self.state.moves[0] in events:
            self.host.refresh()
        if self.dealer.refusal is not self._refusal:
            self._refusal = self.dealer.refusal
            if self._refusal:
                self._needs_strip = True
                self.context.audio.play(NOTICE)
        if events and (entry := self.host.entry) and entry.ranked:
            self._bests.start(lambda _: personal_bests(self.context, entry))

    def update(self, seconds: float) -> None:
        self.board.update(seconds)
        self.coach.update()
        self.trainer.update()
        if self.host.is_paused:
            self.controls.let_go()
        else:
            self.controls.update(seconds)
        if self._bests.poll() or self._built_with != self._conditions:
            self.host.refresh()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._fit()
        if self.host.is_paused:
            self.board.settle()
            self.board.draw(canvas, all_covered(self.camera.grid))
            return
        kinds = self._tile_map.of(self.state, self.coach.odds, self.controls.hovered)
        self.board.draw(canvas, (not self._is_compact and self.coach.tiles()) or kinds)
        overhang = 2 * canvas.px(MARGIN)  # for a cursor or a ring at the edge
        with canvas.clipped(self.camera.view.inflate(overhang, overhang)):
            self._draw_marks(canvas)

    def summary(self) -> Summary:
        own = summarise(self.host, self._bests.result or frozenset(), self._act)
        summary = self.coach.review(own)
        said = filter(None, (summary.detail, *remarks(self.host)))
        return summary._replace(detail=text.joined(self.context.t, *said))

    def restart(self) -> None:
        """After a retry, one more go means a fresh board. After a race, it means the same."""
        options = self.run.options
        if options.rival:
            self.host.restart(places.NewGame("minesweeper", options=options, unranked=("race",)))
        elif options.marked is None or options.occasion:
            self.host.restart()
        else:
            fresh = options.model_copy(update={"layout": None, "marked": None})
            self.host.restart(places.NewGame("minesweeper", options=fresh))

    def close(self) -> None:
        self.coach.close()

    def _time_ms(self) -> int:
        return self.state.time_ms(self.run.clock_ms + self._lag_ms)

    def _gauges_and_board(self) -> tuple[Widget | None, Widget]:
        """The classic skin keeps the gauges with the board."""
        context = self.context
        face = Face(self.state, self.restart, context.keys.tip(context.t(RESTART.id), RESTART))
        gauges = Gauges.of(context, lambda: self.state, self._time_ms, face)
        if preferences.is_classic(context):
            return None, Housing(self.field, gauges, self.camera, self._fit, self._largest_cell)
        return gauges.in_a_row(), self.field

    def _send(self, action: commands.Action, *values: int) -> None:
        """The game begins with a press, and movement counts only while it runs."""
        if action is not commands.Action.MOVE or self.host.is_running:
            self.host.begin()
            ms = self.host.session.clock_ms_before(self.context.devices.age) + self._lag_ms
            self.host.send((action, ms, *values))

    def _middle(self) -> int:
        self._fit()
        return (self.field.rect if self.camera.can_zoom else self.camera.view).centerx

    def _fit(self) -> None:
        """A standard board is always whole, however small the window."""
        whole = self.run.options.size_name is not None
        canvas, limit = self.context.canvas, self._largest_cell
        self.camera.fit(canvas, self.field.rect, whole=whole, limit=limit)
        self.camera.centre_on(canvas.area.centerx)

    def _act(self, action: Action) -> None:
        state, context = self.state, self.context
        if action == actions.SWAP:
            preferences.SWAPPED.flip(context)
            self.host.refresh()
        elif action in _ZOOMS and self.camera.can_zoom:
            self.camera.zoom(2 * _ZOOMS[action])
        elif action in _ZOOMS:
            now = compact.cell_size(context) if self._is_compact else self.camera.size
            preferences.step_cell_size(context, now, _ZOOMS[action], may_fit=not self._is_compact)
            self.host.refresh()
        elif action == actions.COMPACT:
            context.prefer(preferences.COMPACT.key, not self._is_compact)
            self._needs_strip = False
            self.host.refresh()
        elif action in actions.LEVELS:
            change_level(self.host, quick_levels(context)[actions.LEVELS.index(action)])
        elif action in self.coach.actions:
            self._needs_strip = True
            self.coach.act(action)
            self.host.refresh()
        elif action == actions.UNDO and state.is_lost:
            self.host.unrank("undo")
            self._send(commands.Action.UNDO)
        elif action == actions.RETRY and state.is_over:
            self._retry()
        elif action == actions.SHARE and state.is_over:
            self.host.go(Push(ShareDialog(context, state, self.run.replay(), context.player)))
        elif action == actions.SHARE:
            self._copy()

    def _copy(self) -> None:
        """A solver can read a position, so copying one in play is help."""
        board = self.state.board
        if self.state.is_over:
            self.context.copy(board_text(board.grid, board.mines))
        elif board.is_untouched or self.host.may_unrank("copied"):
            self.context.copy(position_text(board))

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

    def _draw_marks(self, canvas: Canvas) -> None:
        if not self._is_compact:
            self.coach.draw(canvas)
        marks.first_cell(canvas, self.board, self.state)
        if (cell := self.controls.ringed) is not None and not self.state.is_over:
            marks.cursor(canvas, self.board, cell)
