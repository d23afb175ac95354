import math
from statistics import stdev

import pytest

from engine.bots.significance import mean_interval, p_value, share_interval


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (31, 2.042)])
def test_the_interval_of_a_mean_agrees_with_the_tables(count, t):
    low, high = mean_interval(range(count))
    assert (low + high) / 2 == pytest.approx((count - 1) / 2)
    assert (high - low) / 2 == pytest.approx(t * stdev(range(count)) / math.sqrt(count), rel=0.002)


def test_one_game_gives_no_interval():
    assert mean_interval([3]) is None


def test_a_share_of_none_or_all_still_has_an_interval():
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert share_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("differences", "expected"),
    [([], 1), ([0, 0], 1), ([5], 1), ([1, 2, 3, 0], 0.25), ([1] * 15 + [-1] * 5, 0.0414)],
)
def test_the_chance_of_a_difference(differences, expected):
    assert p_value(differences) == pytest.approx(expected, abs=0.005)
