"""Every seat's mass over time. A chart is thinned as it fills, so none ever grows large."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.arena.geometry import Integers, Mask
from games.arena.options import TICK_RATE

CHART_POINTS = 80
FIRST_INTERVAL = TICK_RATE // 2


@dataclass(slots=True)
class Chart:
    interval: int
    """Ticks from one point to the next."""
    masses: list[int]
    """In particles."""

    @staticmethod
    def of(interval: int = FIRST_INTERVAL, masses: Sequence[int] = ()) -> "Chart":
        chart = Chart(interval, list(masses))
        chart.thin()
        return chart

    def thin(self) -> None:
        while len(self.masses) >= CHART_POINTS:
            self.masses, self.interval = self.masses[1::2], self.interval * 2


def plot(charts: Sequence[Chart], tick: int, masses: Integers, is_charted: Mask) -> None:
    """Add a point to each chart that is due one."""
    for seat in np.flatnonzero(is_charted).tolist():
        if tick % charts[seat].interval == 0:
            charts[seat].masses.append(int(masses[seat]))
            charts[seat].thin()
