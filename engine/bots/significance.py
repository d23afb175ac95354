"""How far the results of a few games can be trusted."""

import math
import statistics
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_Z = statistics.NormalDist().inv_cdf(0.975)
_FIRST_T = (12.706, 4.303, 3.182, 2.776)
"""Student's t at 97.5% for 1 to 4 degrees of freedom, where its series is still rough."""
SIGNIFICANT = 0.05
_EXACT_PAIRS = 17
_RESAMPLES = 4000


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """A 95% interval for the mean, or None for a single value.

    Student's falls short on the long side of skewed scores, such as masses. So each end is the
    further of his and the studentised bootstrap's.
    """
    if (freedom := len(values) - 1) < 1:
        return None
    series = _Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    t = _FIRST_T[freedom - 1] if freedom <= len(_FIRST_T) else series
    mean, spread = statistics.fmean(values), statistics.stdev(values)
    samples = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values)))
    varied = samples[np.ptp(samples, axis=1) > 0]
    low = high = 0.0
    if len(varied):
        scaled = (varied.mean(axis=1) - mean) / varied.std(axis=1, ddof=1)
        low, high = np.quantile(scaled, (0.025, 0.975)).tolist()
    margin = t / math.sqrt(len(values))
    return mean - spread * max(margin, high), mean + spread * max(margin, -low)


def share_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays honest at none and at all."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(middle - margin, 0), min(middle + margin, 1)


def p_value(differences: Sequence[float]) -> float:
    """How often two equal players would be this far apart, given their difference on each seed.

    If they are equal, each difference might as well have had the other sign. So this tries every
    choice of signs, or a sample of them, and assumes nothing of how scores are spread.
    """
    gaps = np.array([gap for gap in differences if gap])
    totals = _signs(len(gaps)) @ gaps
    return float(np.mean(abs(totals) >= abs(gaps.sum()) * (1 - 1e-9)))


def allowing_for_all(chances: Sequence[float]) -> list[float]:
    """Holm's correction: the chance of any false alarm among these comparisons stays at 5%."""
    allowed, highest = [0.0] * len(chances), 0.0
    for place, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        allowed[index] = highest = max(highest, min((len(chances) - place) * chances[index], 1))
    return allowed


@lru_cache(4)
def _signs(count: int) -> NDArray[np.int8]:
    """A row for each choice. The first is all plus, as in the games themselves."""
    if count <= _EXACT_PAIRS:
        flips = np.arange(1 << count)[:, None] >> np.arange(count) & 1
    else:
        flips = np.random.default_rng(0).integers(2, size=(1 << _EXACT_PAIRS, count), dtype=np.int8)
        flips[0] = 0
    signs: NDArray[np.int8] = (1 - 2 * flips).astype(np.int8)
    return signs
