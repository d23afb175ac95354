"""What a bot is shown. Nothing in a view leads to the mines, or changes the game."""

from games.minesweeper.board import Position
from games.minesweeper.commands import Point
from games.minesweeper.race.state import Match
from games.minesweeper.state import State
from games.protocol import Seat


class View:
    """The side of the board that faces the player."""

    wait_ms = 0
    """In a match, for how long the countdown or a penalty still stops this seat."""
    partners: tuple[Point, ...] = ()
    """In co-op, the others' pointers."""

    def __init__(self, state: State) -> None:
        board = state.board
        self._position = board.position()
        self.grid, _, self.covered, self.numbers = self._position
        self.flags = board.flags
        self.marked = state.marked
        self.pointer = state.pointer
        self.clock_ms = state.clock_ms
        self.awaiting_deal = state.awaiting_deal
        self.is_over = state.is_over

    def position(self) -> Position:
        return self._position


class MatchView(View):
    """One seat's view of a match."""

    def __init__(self, match: Match, seat: Seat) -> None:
        player = match.players[seat]
        super().__init__(match.seen_by(player))
        self.marked = match.marked
        self.wait_ms = match.wait_ms(player)
        self.others: dict[Seat, MatchView] = {}
        """Those of any further seats that were asked for together with this one."""
        if match.options.mode == "co-op":
            self.partners = tuple(other.pointer for other in match.players if other is not player)
