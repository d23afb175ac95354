"""How far the results of a few games can be trusted."""

import math
import statistics
from collections.abc import Sequence

import numpy as np

_Z = statistics.NormalDist().inv_cdf(0.975)
_FIRST_T = (12.706, 4.303, 3.182, 2.776)
"""Student's t at 97.5% for 1 to 4 degrees of freedom, where its series is still rough."""
_EXACT_PAIRS = 14


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean, or None for a single value."""
    if (freedom := len(values) - 1) < 1:
        return None
    series = _Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    t = _FIRST_T[freedom - 1] if freedom <= len(_FIRST_T) else series
    mean, margin = statistics.fmean(values), t * statistics.stdev(values) / math.sqrt(len(values))
    return mean - margin, mean + margin


def share_interval(wins: int, games: int) -> tuple[float, float]:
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
    if len(gaps) <= _EXACT_PAIRS:
        flips = np.arange(1 << len(gaps))[:, None] >> np.arange(len(gaps)) & 1
        totals = (1 - 2 * flips) @ gaps
    else:
        rng = np.random.default_rng(0)
        totals = sum(rng.choice((-gap, gap), 1 << _EXACT_PAIRS) for gap in gaps)
    return float(np.mean(abs(totals) >= abs(gaps.sum()) * (1 - 1e-9)))
