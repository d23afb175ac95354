"""What a player can call out to their team. A signal moves nothing: teammates and bots heed it."""

from enum import IntEnum
from typing import NamedTuple

from games.arena.options import TICK_RATE

LASTS_TICKS = 6 * TICK_RATE
PAUSE_TICKS = TICK_RATE // 2
"""A player's next signal is ignored for so long, so that nobody can flood a team."""


class Call(IntEnum):
    FEED = 0
    COME = 1
    RUN = 2


class Signal(NamedTuple):
    seat: int
    call: Call
    tick: int
