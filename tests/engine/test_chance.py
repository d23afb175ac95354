import math
from collections import Counter
from itertools import combinations
from statistics import stdev

import numpy as np
import pytest

from engine.bots.schedule import schedule
from engine.bots.significance import allowing_for_all, mean_interval, p_value, share_interval


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (31, 2.042)])
def test_the_interval_of_a_mean_is_never_narrower_than_the_tables_give(count, t):
    (low, high), mean = mean_interval(range(count)), (count - 1) / 2
    students = t * stdev(range(count)) / math.sqrt(count)
    assert min(mean - low, high - mean) >= 0.998 * students
    assert max(mean - low, high - mean) <= 1.3 * students


def test_an_interval_covers_the_mean_of_skewed_scores():
    rng, mean = np.random.default_rng(1), math.exp(0.5)
    intervals = [mean_interval(rng.lognormal(size=12).tolist()) for _ in range(300)]
    assert sum(low <= mean <= high for low, high in intervals) >= 0.91 * 300


def test_comparing_many_pairs_is_allowed_for():
    assert allowing_for_all([0.04, 0.01, 0.5, 0.011]) == pytest.approx([0.08, 0.04, 0.5, 0.04])


@pytest.mark.parametrize(
    ("bots", "seats"), [(2, 2), (4, 30), (3, 1), (3, 2), (7, 3), (9, 4), (30, 2), (8, 30), (31, 8)]
)
def test_a_schedule_is_fair_and_long_enough_for_a_verdict(bots, seats):
    tables = schedule(bots, seats, None, 0)
    seeds = {table.seed for table in tables}
    taken = Counter((t.seed, bot, seat) for t in tables for seat, bot in enumerate(t.entrants))
    assert (len(taken), set(taken.values())) == (len(seeds) * bots * min(bots, seats), {1})
    met = Counter(pair for t in tables for pair in combinations(sorted(t.entrants), 2))
    meetings = [met[pair] for pair in combinations(range(bots), 2)]
    assert max(meetings) - min(meetings) <= (0 if seats <= 2 or seats >= bots else 2)
    assert p_value([1] * len(seeds)) * len(meetings) < 0.05


@pytest.mark.parametrize(("bots", "games"), [(9, 27), (20, 20), (30, 30)])
def test_a_class_in_one_arena_has_a_seed_for_each_game_and_takes_every_seat_equally(bots, games):
    tables = schedule(bots, 30, None, 0)
    assert len({table.seed for table in tables}) == len(tables) == games
    taken = Counter((bot, seat) for table in tables for seat, bot in enumerate(table.entrants))
    assert (len(taken), set(taken.values())) == (bots * bots, {games // bots})
    assert p_value([1] * games) * bots * (bots - 1) / 2 < 0.05
    assert schedule(bots, 30, 7, 0) == tables[:7]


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
