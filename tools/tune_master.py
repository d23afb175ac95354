"""Tunes the master's numbers by self-play, and prints them after each game.

python -m tools.tune_master [--games N] [--seed N] [--rate X] [--spread X]

Each game has a few masters of each of several variants, among hard bots. Variants come in pairs
that depart from the present numbers in opposite ways. The numbers move towards those that did well.
"""

import argparse
from functools import partial

import numpy as np

import assets
from games.arena import rules
from games.arena.bots import Bots, Mind, master
from games.arena.bots.style import MASTER_STYLE, MASTER_WEIGHTS, Temperament, Weights
from games.arena.entry import GAME
from games.arena.options import TICK_RATE

PLAYERS, PAIRS, SEATS_EACH = 100, 4, 4
FIRST_SEED = 1000  # the benchmark plays from 1
NAMES = (*Weights._fields, *Temperament._fields)
UNTUNED = ("zone_margin",)  # a timed game has no zone


def mind(numbers: np.ndarray) -> Mind:
    weights, style = np.split(numbers, [len(Weights._fields)])
    think = partial(
        master.think, weights=Weights(*weights.tolist()), style=Temperament(*style.tolist())
    )
    return Mind(think, 6, 360)


def play(variants: np.ndarray, seed: int) -> tuple[np.ndarray, float]:
    """How each variant did, and the masters' final mass as a multiple of the hard bots'."""
    options = GAME.configure("timed", {"bots": "hard", "players": str(PLAYERS)}, assets)
    world, seats = rules.start(options, seed), np.random.default_rng(seed).permutation(PLAYERS)
    masters, others = np.split(seats, [len(variants) * SEATS_EACH])
    teams = masters.reshape(len(variants), SEATS_EACH)
    bots = [Bots(options, seed, others.tolist())]
    for team, numbers in zip(teams, variants, strict=True):
        bots.append(Bots(options, seed, team.tolist(), mind(numbers)))
    merit = np.zeros(PLAYERS)
    while not world.is_over:
        view = rules.view(world, range(PLAYERS))
        rules.step(world, [order for each in bots for order in each.decide(view)])
        if world.tick % TICK_RATE == 0:  # far steadier than the final mass alone
            merit += np.sqrt(world.tally.mass)
    final = world.tally.mass
    return merit[teams].mean(axis=1), final[masters].mean() / final[others].mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--rate", type=float, default=0.45)
    parser.add_argument("--spread", type=float, default=0.35)
    arguments = parser.parse_args()
    numbers, rng = np.array([*MASTER_WEIGHTS, *MASTER_STYLE]), np.random.default_rng(arguments.seed)
    spread = arguments.spread * np.array([name not in UNTUNED for name in NAMES])
    spread[[name.endswith(("reach", "caution")) for name in NAMES]] /= 3  # they are touchy
    for game in range(arguments.games):
        steps = rng.standard_normal((PAIRS, len(numbers))) * spread
        steps = np.concatenate([steps, -steps])
        merit, ratio = play(numbers * np.exp(steps), arguments.seed + game)
        numbers *= np.exp(
            arguments.rate * (merit - merit.mean()) / merit.std() @ steps / len(steps)
        )
        found = (f"{name}={number:.3g}" for name, number in zip(NAMES, numbers, strict=True))
        print(f"game {game + 1}: {ratio:.2f} times hard:", *found, flush=True)


if __name__ == "__main__":
    main()
