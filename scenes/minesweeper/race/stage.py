"""A race or co-op on the screen, for someone who plays a seat or only watches."""

from collections.abc import Sequence

from pygame import Rect

from engine.shell.canvas import STRONG, Canvas
from engine.shell.events import Click, Input, Key
from engine.shell.keymap import Action
from engine.widgets import Button, Label, Row, Space, Widget
from games.minesweeper import commands
from games.minesweeper.options import Options
from games.minesweeper.race.state import Player, Race, events_of
from games.minesweeper.state import Ended, State
from games.protocol import Event, Seat
from scenes.minesweeper import actions, preferences, text
from scenes.minesweeper.controls import MinesweeperControls
from scenes.minesweeper.hud.gauges import Gauges
from scenes.minesweeper.hud.layout import BAR_HEIGHT, GAP, Layout
from scenes.minesweeper.hud.parts import speech, swap_tool
from scenes.minesweeper.race.board import RaceBoard
from scenes.minesweeper.race.seat import OwnSeat
from scenes.minesweeper.race.standings import Standings, StandingsList, race_of, seat_name
from scenes.minesweeper.race.summary import summarise
from scenes.minesweeper.render import marks
from scenes.minesweeper.render.tilemap import TileMap, all_covered
from scenes.names import game_name
from scenes.stage import Host, Stage, Summary

_NEXT_SEAT = {actions.LEFT: -1, actions.UP: -1, actions.RIGHT: 1, actions.DOWN: 1}


class RaceStage(Stage[Options, State]):
    moves_by_itself = False
    lists_controls = True
    above_results = BAR_HEIGHT + GAP

    def __init__(self, host: Host[Options, State]) -> None:
        super().__init__(host)
        self.board = RaceBoard(self.context, self.run)
        self.camera = self.board.view.camera
        self.own = OwnSeat(host)
        self.controls = MinesweeperControls(self.context, self.own.state, self.camera, self._send)
        self.controls.cursor = self.race.first
        self.shown: Seat = self.run.viewer
        """Whose board is on the screen. Someone who is not playing can choose."""
        self.standings = Standings(self.context.t, self.run)
        self._layout = Layout(self.context, self.race.board.grid)
        self._tile_map, self._gap_in_bar = TileMap(), Space()
        self._built_with = self._conditions

    @property
    def race(self) -> Race:
        return race_of(self.run)

    @property
    def is_moving(self) -> bool:
        return self.host.is_running or self.board.view.is_moving

    @property
    def wants_results_row(self) -> bool:
        return self._layout.has_row

    @property
    def toast_area(self) -> Rect:
        return self._gap_in_bar.rect

    @property
    def _has_ended(self) -> bool:
        """A room can end a race that the rules have not."""
        session = self.host.session
        return self.race.is_over or (session.is_remote and not session.is_running)

    @property
    def _is_playing(self) -> bool:
        is_done = self._has_ended or self.race.players[self.run.viewer].cleared_ms is not None
        return bool(self.host.session.seats) and not is_done

    @property
    def _player(self) -> Player:
        return self.own.player if self._is_playing else self.race.players[self.shown]

    @property
    def _state(self) -> State:
        return self.own.state if self._is_playing else self.race.seen_by(self._player)

    @property
    def _conditions(self) -> object:
        """What the widgets depend on."""
        return (
            self.shown,
            self._status(),
            self._is_playing,
            [p.cleared_ms for p in self.race.players],
        )

    def build(self, results: Widget | None) -> Widget:
        self._built_with, layout, context = self._conditions, self._layout, self.context
        standings = StandingsList(self.standings, self.shown, self._watch)
        tool = swap_tool(context, self._swap) if self._is_playing else None
        status = speech(context, self._status())
        strip = Row(Space().sized(0), status, tool, gap=8, pad=4, panel=True)
        if layout.has_row:
            return layout.with_row(self._bar(), self.field, results or strip, standings)
        return layout.with_side(self._bar(), self.field, standings, strip, results)

    def handle(self, event: Input) -> None:
        self._fit()
        keys, is_press = self.context.keys, isinstance(event, Click | Key) and event.down
        if not self.host.has_begun and is_press:
            self.host.begin()
        elif self._is_playing and keys.pressed(event, actions.SWAP):
            self._swap(actions.SWAP)
        elif self._is_playing:
            if self.host.is_paused:
                self.controls.let_go()
            self.controls.handle(event)
        elif is_press and (action := keys.action(event, tuple(_NEXT_SEAT))):
            self._watch((self.shown + _NEXT_SEAT[action]) % len(self.race.players))

    def after_tick(self, events: Sequence[Event]) -> None:
        self.own.after_tick()
        theirs = events_of(self.shown, events)
        if self.shown == self.run.viewer and self._is_played_here:
            theirs = [event for event in theirs if isinstance(event, Ended)]  # the rest has shown
        self.board.react(self._state, theirs)
        self.board.react_to_others(self._state, self.shown, events)

    def update(self, seconds: float) -> None:
        self.board.update(seconds)
        self.standings.shows_penalties = not self._has_ended
        if self.host.is_paused:
            self.controls.let_go()
        else:
            self.controls.update(seconds)
        if self._built_with != self._conditions:
            self.host.refresh()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._fit()
        view = self.board.view
        if self.host.is_paused:
            view.draw(canvas, all_covered(self.camera.grid))
            return
        hovered = self.controls.hovered if self._is_playing else None
        view.draw(canvas, self._tile_map.of(self._state, hovered=hovered))
        if self._is_playing and (cell := self.controls.ringed) is not None:
            marks.cursor(canvas, view, cell)
        if not self._has_ended:
            hidden = self.run.viewer if self._is_playing else None
            self.board.draw_over(canvas, self._player, self.shown, but_for=hidden)

    def summary(self) -> Summary:
        standings = StandingsList(self.standings, self.shown, self._watch)
        return summarise(self.context.t, self.run, standings)

    @property
    def _is_played_here(self) -> bool:
        return bool(self.host.session.seats) and self.run.occupant(self.run.viewer).kind == "person"

    def _send(self, action: commands.Action, x: int, y: int) -> None:
        self.board.react(self.own.state, self.own.act(action, x, y))

    def _swap(self, _: Action) -> None:
        preferences.SWAPPED.flip(self.context)
        self.host.refresh()

    def _watch(self, seat: Seat) -> None:
        if not self._is_playing:
            self.shown = seat
            self.board.view.settle()

    def _fit(self) -> None:
        canvas, limit = self.context.canvas, preferences.cell_size(self.context)
        self.camera.fit(canvas, self.field.rect, whole=True, limit=limit)
        self.camera.centre_on(canvas.area.centerx)

    def _bar(self) -> Widget:
        t = self.context.t
        name = Label(game_name(t, self.run.game, self.run.options), STRONG).sized(grow=1)
        menu = Button("", self.host.open_menu, "menu", tip=t("play.menu")).sized(42, 42)
        readouts = Gauges.of(self.context, lambda: self._state, self._time_ms).in_a_row()
        return Row(name, readouts, Row(self._gap_in_bar, menu).sized(grow=1))

    def _time_ms(self) -> int:
        return self._player.cleared_ms or self.race.time_ms()

    def _status(self) -> str:
        t, race = self.context.t, self.race
        if not self.host.has_begun:
            return t("minesweeper.race.ready")
        words = []
        if self._is_playing and self._player.board.is_untouched:
            words.append(t("minesweeper.status.marked"))
        if self._is_playing and race.deadline_ms == race.options.limit_ms:
            words.append(t(f"minesweeper.race.{race.options.mode}", seconds=race.options.penalty))
        if race.deadline_ms is not None and not self._has_ended:
            left = -((race.time_ms() - race.deadline_ms) // 1000)
            words.append(t("minesweeper.race.deadline", seconds=left))
        if not self._is_playing and race.options.mode == "race":
            words.append(t("minesweeper.race.watching", name=seat_name(t, self.run, self.shown)))
        return text.joined(t, *words)
