"""The win rate: `python -m tools.bench.minesweeper_wins [--games N] [--start safe opening]`."""

import argparse
import time
from math import sqrt

from tqdm import trange

import assets
from engine.run import Run
from games.minesweeper.entry import GAME

Z_95 = 1.96


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    middle = wins + Z_95**2 / 2
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return (middle - margin) / (games + Z_95**2), (middle + margin) / (games + Z_95**2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", default="expert", choices=GAME.presets)
    parser.add_argument("--start", nargs="+", default=["safe", "opening"])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument(
        "--seed", type=int, default=0, help="game k has this seed plus k, as in sim"
    )
    arguments = parser.parse_args()
    for start in arguments.start:
        options = GAME.configure(arguments.preset, {"start": start}, assets)
        wins, began = 0, time.process_time()
        for game in trange(arguments.games, leave=False, disable=None):
            run = Run(GAME, options, arguments.seed + game, humans=0)
            while not run.is_over:
                run.step()
            wins += run.state.is_won
        seconds = (time.process_time() - began) / arguments.games
        low, high = wilson_interval(wins, arguments.games)
        print(
            f"start={start}: won {wins} of {arguments.games}, {wins / arguments.games:.2%} "
            f"(95% interval {low:.1%} to {high:.1%}), {seconds:.3f} s of CPU a game",
            flush=True,
        )


if __name__ == "__main__":
    main()
