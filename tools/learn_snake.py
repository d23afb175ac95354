"""Teach an agent small Snake with Stable-Baselines3's PPO, and compare it with random play.

python -m tools.learn_snake [--steps N] [--replay FILE]

It needs the `rl` extra, and stable-baselines3, which nothing else here uses.
"""

import argparse
import statistics
import time
from collections.abc import Callable

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import engine.envs  # noqa: F401  (registers the environments)
from engine.bots.significance import mean_interval
from engine.envs.snake import Plane

SIDE, GAMES = 8, 200


def around_the_head(planes: np.ndarray) -> np.ndarray:
    """Obstacles and food, with the head in the middle: what is learnt in one place holds in all."""
    y, x = divmod(int(planes[Plane.HEAD].argmax()), SIDE)
    seen = np.zeros((2, 2 * SIDE - 1, 2 * SIDE - 1), np.float32)
    seen[0] = 1
    seen[:, SIDE - 1 - y : 2 * SIDE - 1 - y, SIDE - 1 - x : 2 * SIDE - 1 - x] = planes[
        [Plane.BODY, Plane.FOOD]
    ]
    near = seen[0, SIDE - 3 : SIDE + 2, SIDE - 3 : SIDE + 2]
    return np.concatenate([near.ravel(), seen[1].sum(0), seen[1].sum(1)])


def make() -> gymnasium.Env:
    env = gymnasium.make("HeroArcade/Snake-v0", width=SIDE, height=SIDE, max_steps=500)
    space = gymnasium.spaces.Box(0, 1, around_the_head(env.reset()[0]).shape, np.float32)
    return gymnasium.wrappers.TransformObservation(env, around_the_head, space)


def report(name: str, env: gymnasium.Env, choose: Callable[[np.ndarray], int]) -> None:
    apples = []
    for seed in range(10**6, 10**6 + GAMES):
        (seen, _), is_over = env.reset(seed=seed), False
        apples.append(0)
        while not is_over:
            seen, reward, terminated, truncated, _ = env.step(choose(seen))
            apples[-1] += reward > 0
            is_over = terminated or truncated
    low, high = mean_interval(apples)
    print(f"{name}: {statistics.fmean(apples):.2f} apples a game (95%: {low:.2f} to {high:.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--replay", metavar="FILE", help="write the agent's last game there")
    arguments, env = parser.parse_args(), make()
    torch.set_num_threads(1)
    env.action_space.seed(0)
    report("random play", env, lambda _: env.action_space.sample())

    cpu, wall = time.process_time(), time.perf_counter()
    agent = PPO(
        "MlpPolicy",
        make_vec_env(make, 16, seed=0),
        learning_rate=1e-3,
        n_steps=128,
        batch_size=256,
        n_epochs=4,
        gamma=0.95,
        seed=0,
    ).learn(arguments.steps)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    print(f"{arguments.steps:,} steps of training: {cpu:.0f} s of CPU, {wall:.0f} s in all")
    report("the agent", env, lambda seen: agent.predict(seen, deterministic=True)[0])
    if arguments.replay:
        env.unwrapped.save_replay(arguments.replay)


if __name__ == "__main__":
    main()
