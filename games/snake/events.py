"""What happened in a tick, for sound, effects and the timeline."""

from dataclasses import dataclass

from games.protocol import Seat
from games.snake.grid import Cell, Direction
from games.snake.state import Crash, Food


@dataclass(frozen=True, slots=True)
class Started:
    """The snakes have begun to move."""


@dataclass(frozen=True, slots=True)
class Turned:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Ate:
    seat: Seat
    cell: Cell
    """Where the head now is: after a portal, its far end."""
    heading: Direction
    food: Food
    points: int
    combo: int


@dataclass(frozen=True, slots=True)
class Bumped:
    """A snake has met something, and its grace has begun."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Crashed:
    seat: Seat
    crash: Crash


@dataclass(frozen=True, slots=True)
class RockGrew:
    cell: Cell


@dataclass(frozen=True, slots=True)
class BonusAppeared:
    cell: Cell


@dataclass(frozen=True, slots=True)
class RoundEnded:
    winner: Seat | None


@dataclass(frozen=True, slots=True)
class Ended:
    won: bool
