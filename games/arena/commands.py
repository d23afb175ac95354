"""What a player can ask for. People and bots have the same commands."""

import cmath
import math

from games.arena.geometry import COMPASS
from games.arena.signals import Call
from games.arena.world import MAX_REACH, REACH_STEP
from games.protocol import Command

STEER = 0
"""`(STEER, direction, reach)` puts the pointer there. Each is one byte, to keep the log small."""
SPLIT: Command = (1,)
EJECT: Command = (2,)
RESPAWN: Command = (3,)
END: Command = (4,)
"""From the first seat, this finishes a classic game."""
AUTOPILOT: Command = (5,)
"""Only in old files, where a bot says with it that it has the first seat."""
FINISH: Command = (6,)
"""From any seat, this finishes a classic game."""


def steer(offset: complex) -> Command:
    """The command that holds the pointer at an offset from the player's centre of mass."""
    direction = round(cmath.phase(offset) / math.tau * len(COMPASS)) % len(COMPASS)
    return (STEER, direction, min(round(abs(offset) / REACH_STEP), MAX_REACH))


NEWCOMER: Command = (7,)
"""Gives a seat a fresh ball and record, whatever it had. In a royale, only at the start."""


SIGNAL = 8
"""`(SIGNAL, call)` calls to the seat's team."""


def signal(call: Call) -> Command:
    return (SIGNAL, int(call))


FEED_ME, COME_HERE, RUN = SIGNALS = tuple(map(signal, Call))
TAPS = (SPLIT, EJECT, RESPAWN, *SIGNALS)


def is_players(command: Command) -> bool:
    """Whether it plays a seat's balls, where the other commands run the game."""
    if len(command) == 3 and command[0] == STEER:
        return 0 <= command[1] < len(COMPASS) and 0 <= command[2] <= MAX_REACH
    return command in TAPS
