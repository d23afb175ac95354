"""What some bots have decided to do."""

from collections.abc import Iterator

import numpy as np

from games.arena import commands
from games.arena.geometry import Integers, Points
from games.protocol import Order

CRUISING_REACH = 400
"""How far ahead a bot holds its pointer when it simply travels."""


class Plan:
    def __init__(self, heading: Points) -> None:
        self.pointer: Points = heading * CRUISING_REACH
        """As an offset from each bot's centre of mass."""
        self.split = np.zeros(len(heading), np.bool_)
        self.eject = np.zeros(len(heading), np.bool_)

    def orders(self, seats: Integers) -> Iterator[Order]:
        for seat, pointer in zip(seats.tolist(), self.pointer.tolist(), strict=True):
            yield seat, commands.steer(pointer)
        yield from ((seat, commands.SPLIT) for seat in seats[self.split].tolist())
        yield from ((seat, commands.EJECT) for seat in seats[self.eject].tolist())
