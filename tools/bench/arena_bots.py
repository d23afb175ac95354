"""How the arena's bot levels compare over whole matches.

python -m tools.bench.arena_bots [--games N] [--seed N] [--masters | --food [LEVEL]]
"""

import argparse
from collections import Counter, defaultdict
from statistics import fmean

import numpy as np

import assets
from engine.run import Run
from games.arena.entry import GAME
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.standings import ranking
from games.protocol import Occupant
from games.rng import Rng

BAND = 100


def levels(games: int, first_seed: int) -> None:
    options = GAME.configure("timed", {"bots": "mixed"}, assets)
    masses, wins = defaultdict(list), Counter[str]()
    for game in range(games):
        run = Run(GAME, options, first_seed + game, humans=0)
        while not run.is_over:
            run.step()
        for seat, mass in enumerate(run.state.tally.mass):
            masses[options.skill(seat)].append(mass / UNIT)
        wins[options.skill(ranking(run.state)[0])] += 1
        means = ", ".join(f"{skill} {fmean(its):.0f}" for skill, its in masses.items())
        print(f"after game {game + 1}: mean final mass {means}; wins {dict(wins)}", flush=True)


def masters(games: int, first_seed: int) -> None:
    """Six masters, spread over the seats, against 24 hard bots."""
    options = GAME.configure("timed", {"bots": "hard"}, assets)
    is_master, masses, wins = np.arange(options.players) % 5 == 0, [], 0
    for seed in range(first_seed, first_seed + games):
        run = Run(GAME, options, seed, humans=0)
        for seat in np.flatnonzero(is_master).tolist():
            run.hand_over(seat, Occupant(kind="bot", level="master"))
        while not run.is_over:
            run.step()
        masses.append(run.state.tally.mass / UNIT)
        wins += is_master[ranking(run.state)[0]]
        master, hard = (np.mean(masses, axis=0)[seats].mean() for seats in (is_master, ~is_master))
        means = f"mean final mass {master:.0f}, hard {hard:.0f} ({master / hard:.2f} times)"
        print(f"after game {len(masses)}: masters won {wins}; {means}", flush=True)


def food(bots: str, seed: int) -> None:
    """How many particles lie along the edges after three minutes, as a multiple of their share."""
    run = Run(GAME, GAME.configure("timed", {"bots": bots}, assets), seed, humans=0)
    while run.tick < 180 * TICK_RATE:
        run.step()
    terrain, places = run.state.terrain, run.state.particles.place
    ground = terrain.scatter(Rng(seed), 50_000)
    band = np.mean(terrain.clearance(places) < BAND) / np.mean(terrain.clearance(ground) < BAND)
    print(f"seed {seed}: the outer {BAND} units hold {band:.2f} times their share", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--masters", action="store_true", help="play masters against hard bots")
    parser.add_argument("--food", nargs="?", const="mixed", help="see where particles pile up")
    arguments = parser.parse_args()
    if arguments.food:
        for game in range(arguments.games):
            food(arguments.food, arguments.seed + game)
    else:
        (masters if arguments.masters else levels)(arguments.games, arguments.seed)


if __name__ == "__main__":
    main()
