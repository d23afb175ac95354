"""What a bot is shown. Nothing in a view leads to the mines, or changes the game."""

from games.minesweeper.board import BoardPosition
from games.minesweeper.commands import Point
from games.minesweeper.race.state import Race
from games.minesweeper.state import State
from games.protocol import Seat


class View:
    """The side of the board that faces the player."""

    wait_ms = 0
    """In a race, for how long the countdown or a penalty still stops this seat."""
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

    def position(self) -> BoardPosition:
        return self._position


class RaceView(View):
    """One seat's view of a race."""

    def __init__(self, race: Race, seat: Seat) -> None:
        player = race.players[seat]
        super().__init__(race.seen_by(player))
        self.marked = race.marked
        self.wait_ms = race.wait_ms(player)
        self.others: dict[Seat, RaceView] = {}
        """Those of any further seats that were asked for together with this one."""
        if race.options.mode == "co-op":
            self.partners = tuple(other.pointer for other in race.players if other is not player)
