"""A race in progress, and the events that it reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.minesweeper.board import Board
from games.minesweeper.commands import OUTSIDE, Point
from games.minesweeper.grid import Cell, Cells
from games.minesweeper.state import Clicks, State
from games.protocol import Event, Seat

COUNTDOWN_MS = 3000
LEAST_GRACE_MS = 30_000
"""The others have as long again as the winner took, and at least this long."""


class Blast(NamedTuple):
    """Mines were opened. They stay on the board as flags that cannot be taken off."""

    cells: Cells


class BySeat(NamedTuple):
    """A `Move`, a `Marked`, a `Blast` or an `Ended`, and whose it is."""

    seat: Seat
    event: Event


def events_of(seat: Seat, events: Sequence[Event]) -> list[Event]:
    return [each.event for each in events if isinstance(each, BySeat) and each.seat == seat]


@dataclass(slots=True)
class Player:
    board: Board
    """In co-op, everyone's is the same object."""
    pointer: Point = OUTSIDE
    clicks: Clicks = field(default_factory=Clicks)
    opened: int = 0
    mines_hit: int = 0
    out_until_ms: int = 0
    """When the penalty for the latest mine is over."""
    cleared_ms: int | None = None


@dataclass(slots=True)
class Race(State):
    """Its own `board` is the board as dealt, which nobody touches. The clock starts at the deal."""

    players: list[Player] = field(default_factory=list)
    first: Cell = 0

    @property
    def marked(self) -> Cell:
        return self.first

    @property
    def boards(self) -> list[Board]:
        """Each board in play, once."""
        boards = [player.board for player in self.players]
        return boards if self.options.mode == "race" else boards[:1]

    @property
    def countdown_ms(self) -> int:
        return max(COUNTDOWN_MS - self.clock_ms, 0)

    @property
    def deadline_ms(self) -> int | None:
        """When the race ends for those who have not finished, by the timer."""
        times = [each.cleared_ms for each in self.players if each.cleared_ms is not None]
        ends = [min(times) + max(min(times), LEAST_GRACE_MS)] if times else []
        return min(filter(None, [*ends, self.options.limit_ms]), default=None)

    @property
    def is_over(self) -> bool:
        if (deadline := self.deadline_ms) is None:
            return False
        return self.time_ms() >= deadline or all(p.cleared_ms is not None for p in self.players)

    def seat_players(self) -> None:
        """Give every seat an untouched board: its own in a race, and the same one in co-op."""
        shared = self.board.copy()
        self.players = [
            Player(shared.copy() if self.options.mode == "race" else shared)
            for _ in range(self.options.players)
        ]

    def time_ms(self, now_ms: int = 0) -> int:
        """The timer, which runs from the end of the countdown."""
        return max(self.clock_ms - COUNTDOWN_MS, 0)

    def penalty_left_ms(self, player: Player) -> int:
        return 0 if self.is_over else max(player.out_until_ms - self.time_ms(), 0)

    def wait_ms(self, player: Player) -> int:
        """For how long the countdown or a penalty still stops a player."""
        return self.countdown_ms or self.penalty_left_ms(player)

    def place(self, seat: Seat) -> int:
        """From 1, by time and then by cells opened. Equals share a place, as all do in co-op."""

        def standing(player: Player) -> tuple[int, int]:
            return player.board.covered.bit_count(), player.cleared_ms or 0

        own = standing(self.players[seat])
        return 1 + sum(standing(player) < own for player in self.players)

    def seen_by(self, player: Player) -> State:
        """One player's side of the race, in the shape of a game for one."""
        return State(
            self.options,
            player.board,
            pointer=player.pointer,
            clock_ms=self.clock_ms,
            awaiting_deal=self.awaiting_deal,
        )
