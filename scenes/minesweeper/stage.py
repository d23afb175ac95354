"""A game of Minesweeper on the screen: the bar, the board and the coach's strip."""

from collections.abc import Sequence

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.events import Input, Key
from engine.shell.keymap import Action
from engine.shell.scene import Push
from engine.store.settings import Setup
from engine.widgets import Button, Choice, Column, Row, Space, Widget
from games.minesweeper import commands
from games.minesweeper.grid import members
from games.minesweeper.options import LEVELS, Options
from games.minesweeper.state import State
from games.protocol import Event
from scenes import actions, places
from scenes.minesweeper import keys, marks, sounds, tiles, tutor
from scenes.minesweeper.camera import MARGIN
from scenes.minesweeper.coaching import Coaching
from scenes.minesweeper.dealer import Dealer
from scenes.minesweeper.errand import Errand
from scenes.minesweeper.faces import Faces, face_at, paint_odds
from scenes.minesweeper.field import Field
from scenes.minesweeper.gauges import Face, gauges
from scenes.minesweeper.hand import Hand
from scenes.minesweeper.strip import Strip
from scenes.minesweeper.summary import personal_bests, summarise
from scenes.stage import Host, Stage, Summary

_COMMANDS = (keys.HINT, keys.ODDS, keys.SWAP, keys.UNDO, keys.RETRY)
_ZOOMS = {keys.ZOOM_IN: 1, keys.ZOOM_OUT: -1}


class MinesweeperStage(Stage[Options, State]):
    moves_by_itself = False

    def __init__(self, host: Host[Options, State]) -> None:
        super().__init__(host)
        self.state = host.run.state
        self.board = Field(self.context, self.state.board.grid)
        self.camera = self.board.camera
        self.dealer = Dealer(host)
        self.hand = Hand(host, self.dealer, self.camera)
        self.coaching = Coaching(host, self.camera)
        self._strip = Strip(host, self.coaching, self.dealer, self.camera, self._act)
        self._faces = Faces()
        self._bests: Errand[frozenset[str]] = Errand()
        self._built_with = (False, False)

    @property
    def is_under_way(self) -> bool:
        return bool(self.state.moves)

    @property
    def is_moving(self) -> bool:
        is_busy = self.coaching.is_busy or self._bests.is_out
        return self.host.is_running or self.board.is_moving or is_busy

    def build(self, results: Widget | None) -> Widget:
        self._built_with = (self.camera.can_zoom, self.dealer.is_slow)
        lesson = self.run.options.lesson
        blackboard = tutor.blackboard(self.context, lesson) if lesson else None
        table = Column(blackboard, self.field, self._strip.build(), gap=10).sized(grow=1)
        return Column(self._bar(), Row(table, results).sized(grow=1), gap=10, pad=12)

    def handle(self, event: Input) -> None:
        action = self.context.keys.action(event, (*_COMMANDS, *_ZOOMS))
        if action and isinstance(event, Key) and event.pressed:
            self._act(action)
        else:
            self._fit()
            self.hand.handle(event)

    def before_tick(self) -> None:
        self.dealer.poll()

    def after_tick(self, events: Sequence[Event]) -> None:
        self.board.react(self.state, events)
        self.coaching.after_tick(events)
        sounds.play(self.context.audio, self.state, events)
        if self.state.moves and self.state.moves[0] in events:
            self.host.refresh()
        if events and (entry := self.host.entry) and entry.ranked:
            self._bests.ask(lambda _: personal_bests(self.context, entry))

    def update(self, seconds: float) -> None:
        self.board.update(seconds)
        self.coaching.update()
        if self.host.is_paused:
            self.hand.let_go()
        if self._bests.poll() or self._built_with != (self.camera.can_zoom, self.dealer.is_slow):
            self.host.refresh()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._fit()
        if self.host.is_paused:
            self.board.settle()
            self.board.draw(canvas, bytearray([tiles.COVERED]) * self.camera.grid.size)
            return
        self.board.draw(canvas, self._face())
        overhang = 2 * canvas.px(MARGIN)  # for a cursor or a ring at the edge
        with canvas.clipped(self.camera.view.inflate(overhang, overhang)):
            self._draw_marks(canvas)

    def summary(self) -> Summary:
        return summarise(self.host, self.coaching, self._bests.answer or frozenset(), self._act)

    def restart(self) -> None:
        """After a retry, one more go means a fresh board."""
        options = self.run.options
        if options.marked is None or options.occasion:
            self.host.restart()
        else:
            fresh = options.model_copy(update={"layout": None, "marked": None})
            self.host.restart(places.NewGame("minesweeper", options=fresh))

    def close(self) -> None:
        self.dealer.close()
        self.coaching.close()

    def _fit(self) -> None:
        """A standard board is always whole, even in the corner that the results leave it."""
        whole = self.run.options.size_name is not None or self.state.is_won
        canvas, limit = self.context.canvas, keys.cell_size(self.context)
        self.camera.fit(canvas, self.field.rect, whole=whole, limit=limit)
        if not self.run.options.lesson:  # so that the results panel does not push it aside
            self.camera.centre_on(canvas.area.centerx)

    def _bar(self) -> Widget:
        t, host, options = self.context.t, self.host, self.run.options
        names = {level: t(f"minesweeper.level.{level}") for level in LEVELS}
        special = options.occasion and t(f"minesweeper.level.{options.occasion.split('/')[0]}")
        level = Choice(
            names, special or options.size_name or t("common.custom"), self._change_level
        )
        restart = self.context.keys.tip(t(actions.RESTART.id), actions.RESTART)

        def door(icon: str, tip: str, place: places.SetUp | places.Heroes) -> Widget:
            return Button("", lambda: host.go(Push(place)), icon, tip=t(tip)).sized(42, 42)

        board = self.run.level if self.run.level in self.run.game.boards else None
        doors = Row(
            Space(),
            door("pencil", "play.set-up", places.SetUp("minesweeper")),
            door("trophy", "common.heroes", places.Heroes("minesweeper", board)),
            Button("", host.open_menu, "menu", tip=t("play.menu")).sized(42, 42),
            gap=8,
        )
        face = Face(self.state, self.restart, restart)
        return Row(
            Row(level.sized(height=42), Space(), gap=0).sized(grow=1),
            gauges(self.state, lambda: self.state.time_ms(self.dealer.now_ms), face),
            doors.sized(grow=1),
        )

    def _change_level(self, level: str) -> None:
        options = self.run.options
        values = {"start": str(options.start)} if options.layout is None else {}
        self.host.restart(places.NewGame("minesweeper", Setup(preset=level, values=values)))

    def _act(self, action: Action) -> None:
        state, context = self.state, self.context
        if action == keys.SWAP:
            context.prefer(keys.SWAPPED.key, not keys.is_on(context, keys.SWAPPED))
            self.host.refresh()
        elif action in _ZOOMS and self.camera.can_zoom:
            self.camera.zoom(2 * _ZOOMS[action])
        elif action in _ZOOMS:
            keys.step_cell_size(context, self.camera.size, _ZOOMS[action])
        elif action == keys.HINT:
            self.host.resume()
            self.coaching.ask_hint(self.hand.cursor)
        elif action == keys.ODDS:
            self.host.resume()
            self.coaching.toggle_odds()
        elif action == keys.UNDO and state.is_lost:
            self.host.unrank("undo")
            self.dealer.send(commands.Action.UNDO)
        elif action == keys.RETRY and state.is_over:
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

    def _face(self) -> bytearray:
        shown, odds = self.coaching.explanation.answer, self.coaching.odds.answer
        if shown and shown.guess and not shown.guess.was_fatal:
            face = face_at(shown.position)
            face[shown.guess.cell] = tiles.QUESTION
            if odds:
                paint_odds(face, odds, shown.position, 0)
            return face
        face = self._faces.of(self.state, odds)
        hovered = None if self.hand.shows_cursor else self.camera.cell(self.hand.pixel)
        if hovered is not None and face[hovered] == tiles.COVERED and not self.state.is_over:
            face[hovered] = tiles.HOVERED
        return face

    def _draw_marks(self, canvas: Canvas) -> None:
        board, state = self.board, self.state
        if (odds := self.coaching.odds.answer) and not state.is_won:
            marks.doubted_flags(canvas, board, state.board.flags & ~odds.mines)
        if (shown := self.coaching.explanation.answer) and not board.is_moving:
            marks.explanation(canvas, board, shown.hint, shown.step)
            if shown.guess and shown.hint.steps:
                marks.missed(canvas, board, shown.guess.cell, shown.hint.cell)
        elif (task := self.coaching.task) and not (odds or board.is_moving):
            marks.explanation(canvas, board, task.hint, task.step, state.board.flags)
        marks.first_cell(canvas, board, state)
        if self.hand.shows_cursor and not state.is_over:
            marks.cursor(canvas, board, self.hand.cursor)
