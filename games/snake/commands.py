"""What a player can tell the game. The numbers are in every replay, so they never change."""

from enum import IntEnum

from games.protocol import Command
from games.snake.grid import Direction


class Verb(IntEnum):
    GO = 0
    STEER = 1
    AIM = 2
    SPRINT = 3
    SPEED = 4
    FINISH = 5
    PILOT = 6
    START = 7
    UNDO = 8
    HINT = 9
    AWAY = 10


GO: Command = (Verb.GO,)
"""Start without turning. It counts only from a seat that the options give to a person."""
START: Command = (Verb.START,)
"""Start without turning, from any seat."""
FINISH: Command = (Verb.FINISH,)
"""End a peaceful game, or give a puzzle up."""
HINT: Command = (Verb.HINT,)
"""Note that a puzzle's player has been shown a hint."""


def steer(direction: Direction) -> Command:
    """Turn after the turns that are already waiting."""
    return (Verb.STEER, direction)


def aim(direction: Direction) -> Command:
    """Go this way at the next step, whatever turns were waiting."""
    return (Verb.AIM, direction)


def undo(moves: int = 1) -> Command:
    return (Verb.UNDO, moves)


def sprint(held: bool) -> Command:
    return (Verb.SPRINT, int(held))


def pilot(on: bool) -> Command:
    """Set or clear `Snake.piloted`. It moves nothing."""
    return (Verb.PILOT, int(on))


def away(is_away: bool) -> Command:
    """Set or clear `Snake.is_away`."""
    return (Verb.AWAY, int(is_away))


def set_speed(speed: int) -> Command:
    return (Verb.SPEED, speed)
