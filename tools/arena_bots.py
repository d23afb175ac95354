"""How the arena's bot levels compare over whole matches, and how those matches go.

python -m tools.arena_bots [--games N] [--seed N] [--map NAME] [--newcomer]
"""

import argparse
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, median

import numpy as np

import assets
from engine.run import Run
from games.arena.commands import SPLIT
from games.arena.entry import GAME
from games.arena.events import Spawned
from games.arena.measures import UNIT
from games.arena.options import SKILLS, TICK_RATE, Options
from games.arena.standings import ranking, ranks
from games.arena.world import World

STILL_SECONDS = 3
STILL_DISTANCE = 40


@dataclass
class Findings:
    masses: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    wins: Counter[str] = field(default_factory=Counter)
    lead_changes: list[int] = field(default_factory=list)
    comebacks: list[int] = field(default_factory=list)
    """The best rank of each hard bot after respawning in the third or fourth minute."""
    spells: int = 0
    still_spells: int = 0


def play(options: Options, seed: int, findings: Findings) -> None:
    run = Run(GAME, options, seed, humans=0)
    world: World = run.state
    leaders, trail, comebacks = [], [], {}
    while not run.is_over:
        for event in run.step():
            is_late = 120 <= run.tick / TICK_RATE < 240
            if isinstance(event, Spawned) and is_late and options.skill(event.seat) == "hard":
                comebacks.setdefault(event.seat, options.players)
        if run.tick % (TICK_RATE // 2) == 0:
            trail.append(np.where(at_large(world), world.tally.centre, np.nan))
            comebacks = {seat: min(best, ranks(world)[seat]) for seat, best in comebacks.items()}
        if run.tick % (5 * TICK_RATE) == 0 and run.tick >= 60 * TICK_RATE:
            leaders.append(ranking(world)[0])

    for seat, mass in enumerate(world.tally.mass):
        findings.masses[options.skill(seat)].append(mass / UNIT)
    findings.wins[options.skill(ranking(world)[0])] += 1
    findings.lead_changes.append(sum(old != new for old, new in pairwise(leaders)))
    findings.comebacks += comebacks.values()
    spells = np.reshape(trail, (-1, 2 * STILL_SECONDS, options.players))
    strayed = abs(spells - spells[:, :1]).max(axis=1)
    findings.spells += np.count_nonzero(~np.isnan(strayed))
    findings.still_spells += np.count_nonzero(strayed < STILL_DISTANCE)


def at_large(world: World) -> np.ndarray:
    """The seats that are alive, and neither hiding under a virus nor feeding one."""
    to_viruses = abs(world.tally.centre[:, None] - world.viruses.place).min(axis=1)
    is_ejecting = world.players.ejects_at + TICK_RATE > world.tick
    return world.tally.alive & (to_viruses > STILL_DISTANCE) & ~is_ejecting


def newcomer(seed: int) -> int:
    """The best rank, after the first minute of five, of a stand-in for a new player.

    It steers as a normal bot would, but 0.3 s late, and never splits.
    """
    run = Run(GAME, GAME.configure("timed", {}, assets), seed)
    pilot = GAME.bots(GAME.configure("timed", {"bots": "normal"}, assets), seed, [0])
    delayed, best = deque([[]] * 9), run.options.players
    while not run.is_over:
        orders = pilot.decide(GAME.rules.view(run.state, [0]))
        delayed.append([order for order in orders if order[1] != SPLIT])
        run.step(delayed.popleft())
        if run.tick > 60 * TICK_RATE:
            best = min(best, int(ranks(run.state)[0]))
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--map", default="meadow")
    parser.add_argument("--newcomer", action="store_true", help="try one against easy bots")
    arguments = parser.parse_args()
    if arguments.newcomer:
        print("best ranks:", [newcomer(arguments.seed + game) for game in range(arguments.games)])
        return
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
    print(
        f"{STILL_SECONDS} s spells spent on one spot: {findings.still_spells} of {findings.spells}"
    )


if __name__ == "__main__":
    main()
