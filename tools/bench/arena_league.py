"""Where a stand-in of each bot level settles in the league, and how long the way to Whale is.

python -m tools.bench.arena_league [--matches N]

A stand-in plays real matches in each rank that it reaches: more of them where it neither clearly
rises nor clearly stays. Many careers then draw their points from those, since playing each one out
would take days.
"""

import argparse
import math
from collections import Counter
from functools import cache, partial
from multiprocessing import Pool
from statistics import fmean, median, stdev

import assets
from engine.run import Run
from games.arena import league
from games.arena.entry import GAME
from games.arena.options import SKILLS
from games.protocol import Occupant
from games.rng import Rng

CAREERS, LENGTH = 200, 100
SEASON = 40
"""The matches in which a good player should reach the top."""
FEWEST, PRECISION = 15, 0.2
"""Matches in a rank, and the standard error that ends them, as a part of their mean points."""
FIRST_SEED = 3000
"""Neither the points nor the fields were tuned on these."""


def place(skill: str, rank: int, seed: int) -> int:
    run = Run(GAME, GAME.configure("league", {"rank": str(rank)}, assets), seed, humans=0)
    run.hand_over(0, Occupant(kind="bot", level=skill))
    while not run.is_over:
        run.step()
    return int(run.result(0).figures["place"] or 0)


@cache
def sample(skill: str, rank: int, most: int) -> list[int]:
    """The points of real matches."""
    places, points = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + most):
        places.append(place(skill, rank, seed))
        points.append(league.POINTS[places[-1] - 1])
        if (
            len(points) >= FEWEST
            and stdev(points) < PRECISION * abs(fmean(points)) * len(points) ** 0.5
        ):
            break
    name = league.RANKS[rank - 1].name
    print(
        f"{skill} as {name}: {fmean(points):+.0f} points a match, from places", *places, flush=True
    )
    return points


def career(skill: str, matches: int, rng: Rng) -> list[league.Standing]:
    """The standing after each match, up to the top rank."""
    standings = [league.Standing()]
    while len(standings) <= LENGTH and (now := standings[-1]).next:
        standings.append(now.after(now.rank, rng.choice(sample(skill, now.rank, matches))))
    return standings[1:]


def report(skill: str, matches: int) -> str:
    careers = [career(skill, matches, Rng(number)) for number in range(CAREERS)]
    lines = []
    for length in (SEASON, LENGTH):
        ends = Counter(each[:length][-1].name for each in careers)
        lines.append(f"{skill}, after {length} matches: {dict(ends.most_common())}")
    to_the_top = median(math.inf if each[-1].next else len(each) for each in careers)
    lines.append(f"  matches to the top rank: median {to_the_top:g}")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--matches", type=int, default=80, help="the most real ones for a level and a rank"
    )
    with Pool() as pool:
        for text in pool.imap(partial(report, matches=parser.parse_args().matches), SKILLS[::-1]):
            print(text, flush=True)


if __name__ == "__main__":
    main()
