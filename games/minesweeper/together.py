"""Minesweeper in a room."""

from collections import deque
from typing import Any

from games.minesweeper.options import Options
from games.minesweeper.race.rules import is_players, result
from games.protocol import Command, Seat
from games.together import Sent, Together


class MinesweeperTogether(Together[Options, Any]):
    most_people = 8

    def with_seats_for(self, people: int, options: Options) -> Options:
        return options.model_copy(update={"players": max(people, options.players)})

    def allows(self, command: Command) -> bool:
        return is_players(command)

    def take(self, waiting: deque[Sent], seat: Seat, tick: int) -> list[Sent]:
        """Fifty a second leave room for the pointer's moves beside the fastest clicking."""
        return [] if tick % 2 else [waiting.popleft()]

    def standing(self, state: Any, seat: Seat) -> tuple[int, ...]:
        return (-int(result(state, seat).figures.get("place") or 0),)


TOGETHER = MinesweeperTogether()
