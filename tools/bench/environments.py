"""What a step of each environment costs, beside the bare ticks and the view that it stands for.

python -m tools.bench.environments

Random agents play some episodes. The environment then plays them again, in turn with a plain `Run`
that is given the same commands and is asked for the same views. Neither's start is timed.
"""

import statistics
import time
from collections import defaultdict

import gymnasium

import engine.envs  # noqa: F401  (registers the environments)
from engine import log
from engine.envs.task import AGENT
from engine.run import Run

STEPS = {"Minesweeper": 3000, "Snake": 5000, "Arena": 300}
ROUNDS = 7
LOOKS = {
    "Minesweeper": lambda game, state: game.bot_views(state, [0])[0].position(),
    "Snake": lambda game, state: game.bot_views(state, [0])[0],
    "Arena": lambda game, state: (
        state.tally.alive[0] and game.rules.view(state, [0]).look([0], 400)
    ),
}


class Episode:
    def __init__(self, env: gymnasium.Env, seed: int) -> None:
        self.seed, self.actions, self.ends = seed, [], []
        (_, info), is_over = env.reset(seed=seed), False
        run = env.unwrapped.run
        while not is_over:
            self.actions.append(env.action_space.sample(info.get("action_mask")))
            *_, terminated, truncated, info = env.step(self.actions[-1])
            self.ends.append(run.tick)
            is_over = terminated or truncated or len(self.ends) == 300
        self.game, self.options, self.orders = run.game, run.options, defaultdict(list)
        for tick, order in log.rows(run.replay().log):
            if order[0] == 0:
                self.orders[tick].append(order)

    def in_env(self, env: gymnasium.Env) -> float:
        env.reset(seed=self.seed)
        env.step(self.actions[0])  # which deals Minesweeper's mines
        began = time.process_time()
        for action in self.actions[1:]:
            env.step(action)
        return time.process_time() - began

    def bare(self, look) -> float:
        run, orders = Run(self.game, self.options, self.seed, humans=0), self.orders
        run.hand_over(0, AGENT)
        while run.tick < self.ends[0]:
            run.step(orders.get(run.tick, ()))
        began = time.process_time()
        for end in self.ends[1:]:
            while run.tick < end:
                run.step(orders.get(run.tick, ()))
            look(self.game, run.state)
        return time.process_time() - began


def measure(name: str) -> None:
    env, episodes = gymnasium.make(f"HeroArcade/{name}-v0"), []
    env.action_space.seed(0)
    while (steps := sum(len(episode.actions) - 1 for episode in episodes)) < STEPS[name]:
        episodes.append(Episode(env, len(episodes)))
    ours, bare = [], []
    for _ in range(ROUNDS):
        pairs = [(episode.in_env(env), episode.bare(LOOKS[name])) for episode in episodes]
        for times, spent in zip((ours, bare), zip(*pairs, strict=True), strict=True):
            times.append(sum(spent) / steps * 1e6)
    ours, bare = statistics.median(ours), statistics.median(bare)
    print(f"{name}: {ours:.0f} µs a step, bare {bare:.0f} µs, ratio {ours / bare:.2f}")


if __name__ == "__main__":
    for name in STEPS:
        measure(name)
