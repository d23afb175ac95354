"""The seat that this window plays: the mouse's gestures become commands, which show at once."""

from collections.abc import Sequence

from games.minesweeper.commands import Action, Point, cell_at
from games.minesweeper.grid import has
from games.minesweeper.mouse import Gesture
from games.minesweeper.options import Options
from games.minesweeper.race import rules
from games.minesweeper.state import State
from games.protocol import Command, Event
from scenes.minesweeper.race.standings import race_of
from scenes.stage import Host

_POINTER_EVERY_MS = 66


class OwnSeat:
    def __init__(self, host: Host[Options, State]) -> None:
        self._host, race = host, race_of(host.run)
        self.player = rules.predict(race, host.run.viewer, ())
        self.state = race.seen_by(self.player)
        """The board as predicted, with this window's own mouse. It is always the same object."""
        self.state.awaiting_deal = None  # no click of this seat waits for the deal
        self._told: tuple[Point, int] = (self.state.pointer, 0)
        """The pointer as the others know it, and since when."""

    def act(self, action: Action, x: int, y: int) -> Sequence[Event]:
        """Takes what the controls would send to a game for one, and returns what it does."""
        state, race = self.state, race_of(self._host.run)
        if action is Action.HABITS:
            state.left_chords = bool(x)
            return ()
        state.pointer = (x, y)
        if (meant := self._meaning(action)) is None or race.wait_ms(self.player):
            return ()
        return rules.obey(race, self.player, self._send(meant))

    def after_tick(self) -> None:
        host, race = self._host, race_of(self._host.run)
        on_their_way = [command for _, command in host.session.unconfirmed]
        self.player = rules.predict(race, host.run.viewer, on_their_way)
        self.state.board = self.player.board
        point, ms = self._told
        is_due = abs(race.clock_ms - ms) >= _POINTER_EVERY_MS
        if point != self.state.pointer and is_due and not (self.state.is_over or race.is_over):
            self._send(Action.MOVE)

    def _send(self, action: Action) -> Command:
        self._host.send(command := (action, 0, *self.state.pointer))
        self._told = (self.state.pointer, self._host.run.state.clock_ms)
        return command

    def _meaning(self, action: Action) -> Action | None:
        state, board = self.state, self.state.board
        gesture, cell = state.mouse.handle(action), cell_at(board.grid, state.pointer)
        if cell is None:
            return None
        if action is Action.FLAG or gesture is Gesture.FLAG:
            return Action.CLEAR_FLAG if has(board.flags, cell) else Action.SET_FLAG
        if action is Action.OPEN or (gesture is Gesture.CLICK and state.left_chords):
            return Action.UNCOVER if has(board.covered, cell) else Action.CHORD
        return {Gesture.CLICK: Action.UNCOVER, Gesture.CHORD: Action.CHORD, None: None}[gesture]
