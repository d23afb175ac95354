"""Where a stand-in of each bot level settles in the league, and how long the way to Whale is.

python -m tools.bench.arena_league [--matches N]

A stand-in plays a few real matches in each rank that it reaches. Many careers then draw their
places from those, since playing each one out would take days.
"""

import argparse
from collections import Counter
from functools import cache
from statistics import median

import assets
from engine.run import Run
from games.arena import league
from games.arena.entry import GAME
from games.arena.options import SKILLS
from games.protocol import Occupant
from games.rng import Rng

CAREERS, LENGTH = 200, 100


@cache
def place(skill: str, rank: int, seed: int) -> int:
    run = Run(GAME, GAME.configure("league", {"rank": str(rank)}, assets), seed, humans=0)
    run.hand_over(0, Occupant(kind="bot", level=skill))
    while not run.is_over:
        run.step()
    return int(run.result(0).figures["place"] or 0)


def career(skill: str, matches: int, rng: Rng) -> list[league.Standing]:
    """The standing after each match, up to the top rank."""
    standings = [league.Standing()]
    while len(standings) <= LENGTH and (now := standings[-1]).next:
        drawn = place(skill, now.rank, 1 + rng.below(matches))
        standings.append(now.after(now.rank, league.POINTS[drawn - 1]))
    return standings[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5, help="real ones, for each level and rank")
    matches = parser.parse_args().matches
    for skill in SKILLS:
        careers = [career(skill, matches, Rng(number)) for number in range(CAREERS)]
        ends = Counter(each[-1].name for each in careers)
        print(f"{skill}, after {LENGTH} matches: {dict(ends.most_common())}", flush=True)
        if to_the_top := [len(each) for each in careers if not each[-1].next]:
            print(f"  matches to the top rank: median {median(to_the_top):g}")


if __name__ == "__main__":
    main()
