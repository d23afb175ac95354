"""How the arena's bot levels compare over whole matches, and how those matches go.

python -m tools.bench.arena_bots [--games N] [--seed N] [--map NAME]
                           [--masters | --food [LEVEL]]
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, product
from statistics import fmean, median

import numpy as np

import assets
from engine.run import Run
from games.arena.entry import GAME
from games.arena.events import Spawned
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE, Options
from games.arena.standings import ranking, ranks
from games.arena.world import World
from games.protocol import Occupant
from games.rng import Rng

SKILLS = ("easy", "normal", "hard")
BAND = 100


@dataclass
class Findings:
    masses: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    wins: Counter[str] = field(default_factory=Counter)
    lead_changes: list[int] = field(default_factory=list)
    comebacks: list[int] = field(default_factory=list)
    """The best rank of each hard bot after respawning in the third or fourth minute."""


def play(options: Options, seed: int, findings: Findings) -> None:
    run = Run(GAME, options, seed, humans=0)
    world: World = run.state
    leaders, comebacks = [], {}
    while not run.is_over:
        for event in run.step():
            is_late = 120 <= run.tick / TICK_RATE < 240
            if isinstance(event, Spawned) and is_late and options.skill(event.seat) == "hard":
                comebacks.setdefault(event.seat, options.players)
        if run.tick % (TICK_RATE // 2) == 0:
            comebacks = {seat: min(best, ranks(world)[seat]) for seat, best in comebacks.items()}
        if run.tick % (5 * TICK_RATE) == 0 and run.tick >= 60 * TICK_RATE:
            leaders.append(ranking(world)[0])

    for seat, mass in enumerate(world.tally.mass):
        findings.masses[options.skill(seat)].append(mass / UNIT)
    findings.wins[options.skill(ranking(world)[0])] += 1
    findings.lead_changes.append(sum(old != new for old, new in pairwise(leaders)))
    findings.comebacks += comebacks.values()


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


def food(options: Options, seed: int) -> None:
    """Where the particles lie after three minutes, as multiples of each region's share."""
    run = Run(GAME, options, seed, humans=0)
    while run.tick < 180 * TICK_RATE:
        run.step()
    terrain, places = run.state.terrain, run.state.particles.place
    ground = terrain.scatter(Rng(seed), 50_000)
    centres, radii = terrain.scaled(terrain.map.feeding_grounds)
    band = np.mean(terrain.clearance(places) < BAND) / np.mean(terrain.clearance(ground) < BAND)
    rich = np.count_nonzero((abs(places[:, None] - centres) < radii).any(axis=1))
    print(
        f"rules {options.rules_version}, seed {seed}: the outer {BAND} units hold {band:.2f} times "
        f"their share; {rich} of {len(places)} particles are in feeding grounds",
        flush=True,
    )


def levels(arguments: argparse.Namespace) -> None:
    options = GAME.configure("timed", {"bots": "mixed", "map": arguments.map}, assets)
    findings = Findings()
    for game in range(arguments.games):
        play(options, arguments.seed + game, findings)
        means = (f"{skill} {fmean(findings.masses[skill]):.0f}" for skill in SKILLS)
        print(f"after game {game + 1}:", ", ".join(means), dict(findings.wins), flush=True)

    easy, normal, hard = (fmean(findings.masses[skill]) for skill in SKILLS)
    print(f"mean final mass: easy {easy:.0f}, normal {normal:.0f}, hard {hard:.0f}")
    print(f"hard over normal {hard / normal:.1f}, normal over easy {normal / easy:.1f}")
    print(f"first places: {dict(findings.wins)}")
    changes, comebacks = findings.lead_changes, findings.comebacks
    print(f"lead changes after the first minute: median {median(changes)}, least {min(changes)}")
    reached = sum(rank <= 10 for rank in comebacks)
    print(f"hard bots that respawned late and reached the top 10: {reached} of {len(comebacks)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--map", default="meadow")
    parser.add_argument("--masters", action="store_true", help="play masters against hard bots")
    parser.add_argument("--food", nargs="?", const="mixed", help="see where particles pile up")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    if arguments.masters:
        masters(arguments.games, arguments.seed)
    elif arguments.food:
        for seed, version in product(seeds, (1, 2)):
            values = {"bots": arguments.food, "map": arguments.map}
            food(
                GAME.configure("timed", values, assets).model_copy(
                    update={"rules_version": version}
                ),
                seed,
            )
    else:
        levels(arguments)


if __name__ == "__main__":
    main()
