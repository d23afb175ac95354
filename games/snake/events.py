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
class Unlocked:
    seat: Seat
    cell: Cell
    """Where the box was."""


@dataclass(frozen=True, slots=True)
class Pushed:
    seat: Seat


@dataclass(frozen=True, slots=True)
class CrateBroke:
    """On its mark, or because it was stuck or left standing."""

    cell: Cell


@dataclass(frozen=True, slots=True)
class Undone:
    """Moves of a puzzle have been taken back."""


@dataclass(frozen=True, slots=True)
class Split:
    """A time attack has passed one of `Options.split_meals`, or a shorter goal."""


@dataclass(frozen=True, slots=True)
class RoundEnded:
    winner: Seat | None


@dataclass(frozen=True, slots=True)
class Ended:
    won: bool
