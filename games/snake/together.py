"""Snake in a room."""

import contextlib
from collections.abc import Sequence
from math import prod
from types import MappingProxyType

from games.errors import InputError
from games.protocol import Command, Order, Seat
from games.setups import setup
from games.snake import commands
from games.snake.commands import Verb
from games.snake.layout import CORNERS, longest_start, usual_length
from games.snake.modes import SIZES
from games.snake.options import MAX_SEATS, TICK_RATE, Options
from games.snake.state import State
from games.together import Round, Together

_MOST_ROUNDS = 6


def _round(**values: object) -> Round:
    return Round(setup("versus", **values), 180, setup("versus", bots=3, height=14, **values))


class SnakeTogether(Together[Options, State]):
    most_people = MAX_SEATS
    rollback_ticks = 40
    """Two thirds of a second: a round trip of 150 ms, its jitter, the buffer and one stall."""
    rounds = MappingProxyType(
        {
            "last": _round(),
            "wrap": _round(rules="wrap", speed=3),
            "portal": _round(rules="portal"),
            "walls": _round(rules="walls", foods=5),
        }
    )
    main_controls = 2
    taking_back = commands.away(False)

    def within(self, seconds: int, options: Options) -> Options:
        tuning = options.tuning
        pause = tuning.interval_ticks + tuning.countdown_ticks
        each = seconds * TICK_RATE // _MOST_ROUNDS - pause
        short = tuning.model_copy(update={"most_rounds": _MOST_ROUNDS, "round_ticks": each})
        return options.model_copy(update={"tuning": short})

    def stand_in(self, state: State, seat: Seat, wanted: Sequence[Command]) -> Sequence[Command]:
        return wanted if state.snakes[seat].is_away else [commands.away(True), *wanted]

    def most_people_in(self, options: Options) -> int:
        for people in range(MAX_SEATS, options.seats, -1):
            with contextlib.suppress(InputError):  # a level has no room for so many to start
                self.with_seats_for(people, options).layout()
                return people
        return options.seats

    def with_seats_for(self, people: int, options: Options) -> Options:
        """Who really has each seat is up to the room.

        If more than four come, the board grows until each has the floor that four would have had.
        """
        seats, sides = max(people, options.seats), (options.width, options.height)
        length, seated = options.start_length, max(options.seats, CORNERS)
        if seats > seated and not options.stage:
            was_usual = length == usual_length(*sides, options.seats)
            sizes = [sides, *(size for size in SIZES.values() if prod(size) > prod(sides))]
            roomy = (size for size in sizes if prod(size) * seated >= prod(sides) * seats)
            sides = next(roomy, sizes[-1])
            longest = longest_start(*sides, seats)
            length = usual_length(*sides, seats) if was_usual else min(length, longest)
        board = {"width": sides[0], "height": sides[1], "start_length": length}
        return options.model_copy(update={"humans": 1, "bots": seats - 1, **board})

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
