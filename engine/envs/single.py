"""Gymnasium's interface: one agent, in the first seat."""

from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from engine.envs.episodes import RENDER_MODES, Episodes, Start, Transition
from engine.run import AnyRun


class ArcadeEnv(gymnasium.Env[NDArray[Any], Any]):
    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        preset: str | None = None,
        max_steps: int | None = None,
        render_mode: str | None = None,
        **values: object,
    ) -> None:
        self._episodes = Episodes(game, 1, preset, max_steps, render_mode, values)
        task = self._episodes.task
        self.observation_space, self.action_space = task.observation_space, task.action_space
        self.metadata = self.metadata | {"render_fps": task.steps_a_second}
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Start:
        super().reset(seed=seed)
        return self._episodes.reset(seed, self.np_random)[0]

    def step(self, action: Any) -> Transition:
        return self._episodes.step({0: action})[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """Minesweeper's, under the name that sb3-contrib's MaskablePPO looks for."""
        mask: NDArray[np.int8] = self._episodes.task.info(0)["action_mask"]
        return mask.astype(bool)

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
