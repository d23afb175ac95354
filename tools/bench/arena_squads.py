"""Whether a squad of bots whose leader signals outgrows one that does not.

python -m tools.bench.arena_squads [--games N] [--seed N] [--bots LEVEL] [--minutes N]

Every squad has a hard bot for its leader, and two teammates of one level. In each game half of the
leaders signal, and the halves change sides from one game to the next.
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
from games.arena.signals import Call
from games.arena.standings import team_masses
from games.arena.view import View
from games.protocol import Occupant

SQUADS = 10
_WORTH_GATHERING = 80
_LAST_TICKS = 5 * TICK_RATE
_WORTH_SAVING, _SPLIT_KILLS, _REACH = 30, 2.6, 650


def leaders_call(view: View, leader: int, squad_mass: float) -> Call | None:
    """Warn a teammate that a rival could split at. Otherwise gather what the others have grazed."""
    sight = view.look([leader], grazing_range=0)
    rivals, mates = sight.rivals, sight.teammates
    gaps = abs(rivals.place[:, None] - mates.place) - rivals.radius[:, None]
    is_prey = (rivals.mass[:, None] > _SPLIT_KILLS * mates.mass) & (mates.mass > _WORTH_SAVING)
    if (is_prey & (gaps < _REACH)).any():
        return Call.RUN
    spare = squad_mass - sight.mass[0]
    return Call.FEED if spare > _WORTH_GATHERING and (view.ticks_left or 0) > _LAST_TICKS else None


def play(options: Options, seed: int) -> tuple[float, float]:
    """The mean final mass of the squads that signal, and of the others."""
    run = Run(GAME, options, seed, humans=0)
    world, leaders = run.state, run.state.team.searchsorted(np.arange(SQUADS))
    for leader in leaders.tolist():
        run.hand_over(leader, Occupant(kind="bot", level="hard"))
    signals = np.arange(SQUADS) % 2 == seed % 2
    while not run.is_over:
        orders = []
        for leader in leaders[signals].tolist() if run.tick % TICK_RATE == 0 else ():
            if world.tally.alive[leader]:
                view = View(world, [leader])
                call = leaders_call(view, leader, view.team_masses[world.team[leader]])
                orders += [] if call is None else [(leader, commands.signal(call))]
        run.step(orders)
    totals = team_masses(world) / UNIT
    return totals[signals].mean(), totals[~signals].mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", default="normal")
    parser.add_argument("--minutes", default="2")
    arguments = parser.parse_args()
    values = {"teams": str(SQUADS), "bots": arguments.bots, "minutes": arguments.minutes}
    options, games = GAME.configure("squads", values, assets), []
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        games.append(play(options, seed))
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
