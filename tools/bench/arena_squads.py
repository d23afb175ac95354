"""Whether a squad of bots whose leader signals outgrows one that does not.

python -m tools.bench.arena_squads [--games N] [--seed N] [--leaders LEVEL] [--bots LEVEL]

Every squad has a leader of one level, and two teammates of another. In each game half of the
leaders call to be fed, and the halves change sides from one game to the next.
"""

import argparse
from statistics import fmean, stdev

import numpy as np

import assets
from engine.run import Run
from games.arena import commands
from games.arena.entry import GAME
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE, Options
from games.arena.standings import team_masses
from games.arena.view import View
from games.protocol import Occupant

SQUADS = 10
_WORTH_A_HALF, _WORTH_A_TRIP = 72, 400


def wants_feeding(view: View, leader: int, squad_mass: float) -> bool:
    """A trip costs a teammate its grazing, so only one in sight is asked for little."""
    sight = view.look([leader], grazing_range=0)
    is_at_hand = (sight.teammates.mass > _WORTH_A_HALF).any()
    return is_at_hand or squad_mass - sight.mass[0] > _WORTH_A_TRIP


def play(options: Options, level: str, seed: int) -> tuple[float, float]:
    """The mean final mass of the squads that signal, and of the others."""
    run = Run(GAME, options, seed, humans=0)
    world, leaders = run.state, run.state.team.searchsorted(np.arange(SQUADS))
    for leader in leaders.tolist():
        run.hand_over(leader, Occupant(kind="bot", level=level))
    signals = np.arange(SQUADS) % 2 == seed % 2
    while not run.is_over:
        orders = []
        for leader in leaders[signals].tolist() if run.tick % TICK_RATE == 0 else ():
            if world.tally.alive[leader]:
                view = View(world, [leader])
                if wants_feeding(view, leader, view.team_masses[world.team[leader]]):
                    orders.append((leader, commands.FEED_ME))
        run.step(orders)
    totals = team_masses(world) / UNIT
    return totals[signals].mean(), totals[~signals].mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--leaders", default="master")
    parser.add_argument("--bots", default="normal")
    arguments = parser.parse_args()
    values = {"teams": str(SQUADS), "bots": arguments.bots}
    options, games = GAME.configure("squads", values, assets), []
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        games.append(play(options, arguments.leaders, seed))
        print(
            f"seed {seed}: {games[-1][0]:.0f} with signals, {games[-1][1]:.0f} without", flush=True
        )
    led, unled = map(fmean, zip(*games, strict=True))
    leads = [ours - theirs for ours, theirs in games]
    print(f"mean {led:.0f} with signals, {unled:.0f} without: {led / unled:.2f} times")
    error = stdev(leads) / len(leads) ** 0.5
    print(f"ahead in {sum(lead > 0 for lead in leads)} of {len(leads)}; standard error {error:.0f}")


if __name__ == "__main__":
    main()
