"""PettingZoo's parallel interface: agents in the first seats, and built-in bots in any others."""

from collections.abc import Iterable
from copy import deepcopy
from os import PathLike
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.spaces import Box
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from engine.envs.episodes import RENDER_MODES, Episodes
from engine.run import AnyRun


class ParallelArcadeEnv(ParallelEnv[str, NDArray[Any], Any]):
    def __init__(
        self,
        game: str,
        agents: int = 2,
        preset: str | None = None,
        max_steps: int | None = None,
        render_mode: str | None = None,
        **values: object,
    ) -> None:
        self._episodes = Episodes(game, agents, preset, max_steps, render_mode, values)
        task = self._episodes.task
        self.metadata = {
            "name": f"hero_arcade_{game}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": task.steps_a_second,
        }
        self.render_mode = render_mode
        self._seats = {f"player_{seat}": seat for seat in self._episodes.seats}
        self.possible_agents, self.agents = list(self._seats), []
        # Copies, since each agent's space is seeded on its own.
        self.observation_spaces = {agent: deepcopy(task.observation_space) for agent in self._seats}
        self.action_spaces = {agent: deepcopy(task.action_space) for agent in self._seats}
        one = task.observation_space
        assert isinstance(one, Box)
        low, high = (np.stack([bound] * agents) for bound in (one.low, one.high))
        self.state_space = Box(low, high, dtype=low.dtype.type)
        self._rng = np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.agents = list(self._seats)
        return _by_agent(self.agents, self._episodes.reset(seed, self._rng).values())

    def step(self, actions: dict[str, Any]) -> Any:
        """Returns observations, rewards, terminations, truncations and infos, each by agent."""
        if not self.agents:
            raise ValueError("step: no agent is playing, so call reset first")
        steps = self._episodes.step({self._seats[agent]: actions[agent] for agent in self.agents})
        answer = _by_agent(self.agents, steps.values())
        _, _, terminated, truncated, _ = answer
        self.agents = [each for each in self.agents if not (terminated[each] or truncated[each])]
        return answer

    def state(self) -> NDArray[Any]:
        """For a critic that sees all: every agent's observation, in the order of their seats."""
        if not hasattr(self._episodes.task, "run"):
            raise ValueError("state: no game has begun, so call reset first")
        return np.stack([self._episodes.task.observe(seat) for seat in self._episodes.seats])

    def render(self) -> Any:
        return self._episodes.render()

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Write the episode so far, for `hero-arcade replay`."""
        self._episodes.save_replay(path)

    def close(self) -> None:
        self._episodes.close()

    @property
    def run(self) -> AnyRun:
        """The episode's game."""
        return self._episodes.task.run


def _by_agent(agents: list[str], rows: Iterable[tuple[Any, ...]]) -> tuple[dict[str, Any], ...]:
    return tuple(dict(zip(agents, column, strict=True)) for column in zip(*rows, strict=True))
