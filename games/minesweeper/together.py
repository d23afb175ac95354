"""Minesweeper in a room."""

from collections import deque
from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from games.minesweeper.options import Options
from games.minesweeper.race.rules import is_players
from games.minesweeper.race.state import COUNTDOWN_MS
from games.protocol import Command, Seat
from games.setups import setup
from games.together import Round, Sent, Together


class MinesweeperTogether(Together[Options, Any]):
    most_people = 8
    rounds = MappingProxyType(
        {
            "sprint": Round(setup("beginner", mode="race"), 120),
            "careful": Round(setup("beginner", mode="race", penalty=15), 150),
            "marathon": Round(setup("intermediate", mode="race"), 210),
        }
    )
    main_controls = 2

    def within(self, seconds: int, options: Options) -> Options:
        return options.model_copy(update={"limit_ms": 1000 * (seconds - 1) - COUNTDOWN_MS})

    def stand_in(self, state: Any, seat: Seat, wanted: Sequence[Command]) -> Sequence[Command]:
        """A board that nobody touches is safe."""
        return ()

    def with_seats_for(self, people: int, options: Options) -> Options:
        return options.model_copy(update={"players": max(people, options.players)})

    def allows(self, command: Command) -> bool:
        return is_players(command)

    def take(self, waiting: deque[Sent], seat: Seat, tick: int) -> list[Sent]:
        """Fifty a second leave room for the pointer's moves beside the fastest clicking."""
        return [] if tick % 2 else [waiting.popleft()]

    def standing(self, state: Any, seat: Seat) -> tuple[int, ...]:
        """In co-op all share a place, but it is no win for someone who opened nothing."""
        return (-state.place(seat), state.players[seat].opened > 0)


TOGETHER = MinesweeperTogether()
