"""Snake in a room."""

from collections.abc import Sequence

from games.protocol import Command, Order, Seat
from games.snake import commands
from games.snake.commands import Verb
from games.snake.options import MAX_SEATS, Options
from games.snake.state import State
from games.together import Together


class SnakeTogether(Together[Options, State]):
    most_people = MAX_SEATS
    rollback_ticks = 40
    """Two thirds of a second: a round trip of 150 ms, its jitter, the buffer and one stall."""

    def with_seats_for(self, people: int, options: Options) -> Options:
        """Who really has each seat is up to the room."""
        return options.model_copy(update={"humans": 1, "bots": max(people, options.seats) - 1})

    def allows(self, command: Command) -> bool:
        match command:
            case (Verb.STEER | Verb.AIM, 0 | 1 | 2 | 3) | (Verb.SPRINT, 0 | 1):
                return True
        return False

    def opening(self, options: Options, people: Sequence[Seat]) -> Sequence[Order]:
        return [(0, commands.START)]

    def standing(self, state: State, seat: Seat) -> tuple[int, ...]:
        return (state.snakes[seat].wins,)


TOGETHER = SnakeTogether()
