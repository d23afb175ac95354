"""How often a slow, clumsy stand-in survives its first minute in the arena's easiest game.

python -m tools.bench.arena_newcomer [--games N] [--seed N]

Once a second it heads for the nearest particle, up to 60° off and half a second late. It never
looks at another ball.
"""

import argparse
import cmath
import math

import assets
from engine.run import Run
from games.arena.commands import steer
from games.arena.entry import GAME
from games.arena.options import TICK_RATE, Options
from games.rng import Rng

SECONDS = 60


def seconds_alive(options: Options, seed: int) -> int:
    run, rng, heading = Run(GAME, options, seed), Rng(seed), 1 + 0j
    while run.tick < SECONDS * TICK_RATE and run.state.tally.alive[0]:
        if run.tick % TICK_RATE == 0:
            sight = GAME.rules.view(run.state, [0]).look([0])
            food = min(sight.particles.place - sight.centre, key=abs, default=heading)
            heading = cmath.rect(400, cmath.phase(food) + (rng.fraction() - 0.5) * math.tau / 3)
        run.step([(0, steer(heading))] if run.tick % TICK_RATE == TICK_RATE // 2 else [])
    return run.tick // TICK_RATE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    options = GAME.configure("classic", {}, assets)
    lives = [seconds_alive(options, arguments.seed + game) for game in range(arguments.games)]
    eaten = sorted(life for life in lives if life < SECONDS)
    print(f"survived {len(lives) - len(eaten)} of {len(lives)}; eaten after {eaten} seconds")


if __name__ == "__main__":
    main()
