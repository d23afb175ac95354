"""What a room must know of a game, to let people on several machines play it together."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from games.protocol import Command, Options, Order, Seat, State
from games.setups import Setup


class Sent(NamedTuple):
    """A command on its way to the rules."""

    tick: int
    """The tick that the player meant it for."""
    command: Command


class Round(NamedTuple):
    """A round of a cup. Its texts are `cup.<game>.<name>`, and `...-goal`."""

    setup: Setup
    """With no bots, once two people play."""
    seconds: int
    """The longest that it lasts, even if nobody does anything."""
    demo: Setup | None = None
    """What bots play on its card; by default, the same as on the launcher."""


class Together(ABC, Generic[Options, State]):
    most_people: int
    rollback_ticks = 0
    """How late a command may arrive and still be played at the tick that it was meant for."""
    rounds: Mapping[str, Round]
    """By name, the simplest first."""
    main_controls = 3
    """How many of the game's first controls a newcomer is told."""
    taking_back: Command | None = None
    """What undoes `stand_in`'s mark on a seat."""

    @abstractmethod
    def within(self, seconds: int, options: Options) -> Options:
        """The options of a round, changed so that the rules end it in time."""

    @abstractmethod
    def stand_in(self, state: State, seat: Seat, wanted: Sequence[Command]) -> Sequence[Command]:
        """For someone who is away, in place of what a bot wants: stay safe, and earn nothing."""

    def most_people_in(self, options: Options) -> int:
        """Fewer than `most_people`, on a board that cannot grow."""
        return self.most_people

    @abstractmethod
    def with_seats_for(self, people: int, options: Options) -> Options:
        """The options, with more seats if these people need them."""

    @abstractmethod
    def allows(self, command: Command) -> bool:
        """Whether a person at a keyboard could have sent it, in a game that others play too."""

    def take(self, waiting: deque[Sent], seat: Seat, tick: int) -> list[Sent]:
        """Remove and return as much of what a seat has sent as a person could do in this tick."""
        return [waiting.popleft()]

    def opening(self, options: Options, people: Sequence[Seat]) -> Sequence[Order]:
        """The host's orders for the first tick."""
        return ()

    def newcomer(self, options: Options) -> Command | None:
        """What gives a bot's seat a fresh start for a late joiner, or None if they must watch."""
        return None

    def teams(self, options: Options) -> Sequence[int]:
        """Each seat's team, from 0, or nothing if there are no teams."""
        return ()

    def keeps_friends_together(self, mode: str) -> bool:
        """Whether those who have chosen no team fill one up, or else even the teams out."""
        return False

    @abstractmethod
    def standing(self, state: State, seat: Seat) -> tuple[int, ...]:
        """Compares the seats at the end: the highest has won."""


AnyTogether: TypeAlias = Together[Any, Any]
