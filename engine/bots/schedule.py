"""Who sits where on which seed, so that no bot has better seats or weaker rivals than another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import ceil, comb, gcd, log2
from typing import NamedTuple

from engine.bots.significance import SIGNIFICANT
from games.rng import MAX_SEED

_LEAST_GAMES = 20
"""For each bot."""
_MOST_TURNED = 8
"""More in one game would need hundreds of games to take every seat on every seed."""
_SPARE_SEEDS = 3
"""Beyond the fewest that could give a verdict, so that one bad seed does not spoil it."""


class Table(NamedTuple):
    seed: int
    entrants: Sequence[int]
    """By their numbers, in the order of their seats."""


def schedule(entrants: int, seats: int, games: int | None, first_seed: int) -> list[Table]:
    """On each seed, every entrant plays once from each seat. `games` is for each entrant.

    Where there are more entrants than seats, it is rounded up to whole seeds. Many who share
    one game play each seed once, and move on a seat from one to the next.
    """
    size = min(entrants, seats)
    if size == entrants > _MOST_TURNED:
        least = max(_seeds_for_a_verdict(entrants, size), _LEAST_GAMES)
        return [
            Table((first_seed + turn) & MAX_SEED, [(seat - turn) % size for seat in range(size)])
            for turn in range(games or ceil(least / size) * size)
        ]
    seeds = ceil(games / size) if games else _seeds_for_a_verdict(entrants, size)
    tables = [
        Table((first_seed + number) & MAX_SEED, [(gap - turn) % entrants for gap in gaps])
        for number, gaps in enumerate(islice(_gaps(entrants, size), seeds))
        for turn in range(entrants)
    ]
    return tables[:games] if size == entrants else tables


def _seeds_for_a_verdict(entrants: int, size: int) -> int:
    """Winning all of n seeds has a chance of 2 in 2ⁿ, and every pair is compared."""
    fewest = ceil(log2(2 * comb(entrants, 2) / SIGNIFICANT))
    seeds = max(fewest + _SPARE_SEEDS, ceil(_LEAST_GAMES / size))
    cycle = (entrants - 1) // gcd(entrants - 1, size * (size - 1))  # until all have met equally
    return ceil(seeds / cycle) * cycle


def _gaps(entrants: int, size: int) -> Iterator[list[int]]:
    """For each seed, one table. The others are that one, turned round the circle of entrants.

    Two entrants meet whenever their distance on the circle occurs in it, so the rarest is taken.
    """
    met: Counter[int] = Counter()

    def distances(gap: int, others: Sequence[int]) -> list[int]:
        return [sign * (gap - other) % entrants for other in others for sign in (1, -1)]

    for _ in count():
        gaps = [0]
        while len(gaps) < size:
            costs = {
                gap: sum(
                    (met[each] + times) ** 2 - met[each] ** 2
                    for each, times in Counter(distances(gap, gaps)).items()
                )
                for gap in range(entrants)
                if gap not in gaps
            }
            gap = len(gaps) if size == entrants else min(costs, key=costs.__getitem__)
            met.update(distances(gap, gaps))
            gaps.append(gap)
        yield gaps
