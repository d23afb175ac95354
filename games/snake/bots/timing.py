"""Star times for a level, from how long the autopilot takes over it."""

import math
import statistics
from collections.abc import Callable

from games.snake import rules
from games.snake.bots.autopilot import Autopilot
from games.snake.options import TICK_RATE, Options
from games.snake.state import Phase

_RUNS = 5
_LONGEST_RUN = 10 * 60 * TICK_RATE
_TWO_STARS, _THREE_STARS = 2.3, 1.45
"""Times the autopilot's time, as in the campaign."""


def star_seconds(usual: float) -> tuple[int, int]:
    """For two stars and for three, given the autopilot's usual time."""
    three = math.ceil(usual * _THREE_STARS)
    return max(math.ceil(usual * _TWO_STARS), three + 1), three


def usual_seconds(options: Options, cancelled: Callable[[], bool] = lambda: False) -> float | None:
    """The autopilot's median time, or None if it never reaches the goal."""
    times = []
    for seed in range(_RUNS):
        state, pilot = rules.start(options, seed), Autopilot(options, seed)
        for _ in range(_LONGEST_RUN):
            if state.is_over or cancelled():
                break
            rules.step(state, pilot.decide(state))
        if state.phase == Phase.WON:
            times.append(state.clock / TICK_RATE)
    return statistics.median(times) if times else None
