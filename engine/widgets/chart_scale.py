"""The arithmetic of charts: round numbers for an axis, a moving average, and bins."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

_WINDOWS = (3, 5, 10, 20, 50, 100, 200, 500)


class Scale(NamedTuple):
    """Equal steps, the first of which starts at `first * step`."""

    step: float
    first: int
    steps: int

    @property
    def ticks(self) -> list[float]:
        return [(self.first + index) * self.step for index in range(self.steps + 1)]

    def share(self, value: float) -> float:
        """How far along a value lies, from 0 to 1."""
        return max(0.0, min((value / self.step - self.first) / self.steps, 1.0))


def scale_over(low: float, high: float, most: int, *, whole: bool) -> Scale:
    """Steps of 1, 2 or 5 times a power of ten, about `most` at most. `whole` forbids fractions."""
    rough = ((high - low) or abs(high) or 1) / most
    power = 10.0 ** math.floor(math.log10(max(rough, 1 if whole else 1e-9)))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999999)
    first = _steps_below(low, step)
    return Scale(step, first, max(-_steps_below(-high, step) - first, 1))


def extent(values: Sequence[float], best: float | None) -> tuple[float, float]:
    """The range of an axis. It leaves out outliers, which would flatten all the other values."""
    ordered = sorted(values)
    usual = ordered[len(ordered) * 95 // 100]
    ceiling = max(3 * usual, best or 0) if usual > 0 else math.inf
    return ordered[0], ordered[bisect_right(ordered, ceiling) - 1]


def window_for(count: int) -> int:
    """How many results a moving average takes in: an eighth of them at most, but three at least."""
    return max((window for window in _WINDOWS if window <= count / 8), default=_WINDOWS[0])


def moving_average(values: Sequence[float], window: int) -> list[float]:
    """The mean of each value and those just before it."""
    sums = list(accumulate(values, initial=0.0))
    return [
        (sums[end] - sums[max(end - window, 0)]) / min(end, window) for end in range(1, len(sums))
    ]


def bins(
    values: Sequence[float], low: float, high: float, *, whole: bool
) -> tuple[Scale, list[int]]:
    """How many values fall in each step of a scale. Those above `high` join the last."""
    most = max(6, min(round(2.5 * math.sqrt(len(values))), 30))
    step, first, _ = scale_over(low, high, most, whole=whole)
    last = _steps_below(high, step)
    ordered, place = sorted(values), partial(_steps_below, step=step)
    starts = [bisect_left(ordered, at, key=place) for at in range(first, last + 1)]
    counts = [end - start for start, end in pairwise([*starts, len(values)])]
    return Scale(step, first, len(counts)), counts


def _steps_below(value: float, step: float) -> int:
    return math.floor(value / step + 1e-9)  # or 0.3 would be only two steps of 0.1
