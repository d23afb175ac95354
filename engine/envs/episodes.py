"""What Gymnasium's and PettingZoo's environments have in common: episodes, keyed by seat."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import assets
from engine import performance
from engine.envs.task import Task
from engine.problem import cause
from engine.recording import encode
from games.catalog import GAMES, Catalog
from games.protocol import Seat

if TYPE_CHECKING:
    from engine.envs.render import Renderer

RENDER_MODES = ["human", "rgb_array"]
TASKS: Catalog[type[Task[Any, Any]]] = Catalog(
    minesweeper="engine.envs.minesweeper:MinesweeperTask",
    snake="engine.envs.snake:SnakeTask",
    arena="engine.envs.arena:ArenaTask",
)


Start: TypeAlias = tuple[NDArray[Any], dict[str, Any]]
"""The observation and the info."""
Transition: TypeAlias = tuple[NDArray[Any], float, bool, bool, dict[str, Any]]
"""The observation, the reward, whether it is terminated, whether truncated, and the info."""


class Episodes:
    def __init__(
        self,
        game: str,
        agents: int,
        preset: str | None,
        max_steps: int | None,
        render_mode: str | None,
        values: Mapping[str, object],
    ) -> None:
        """`values` are the game's `--set` values. Raises ValueError, naming what is wrong."""
        if game not in TASKS:
            raise ValueError(f"game: {game!r} is not one of {', '.join(TASKS)}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode: {render_mode!r} is not None, 'human' or 'rgb_array'")
        if agents < 1:
            raise ValueError(f"agents: {agents} is less than 1")
        usual, defaults = TASKS[game].defaults(agents)
        chosen = {**(defaults if preset in (None, usual) else {}), **values}
        typed = {key: str(value) for key, value in chosen.items()}
        try:
            options = GAMES[game].configure(preset or usual, typed, assets)
        except ValueError as error:
            raise ValueError(str(cause(error))) from None
        if agents > (seats := GAMES[game].seats(options)):
            raise ValueError(f"agents: there are {agents}, but this game has seats for {seats}")
        performance.keep_freed_memory()
        self.task = TASKS[game](GAMES[game], options)
        self.seats = range(agents)
        self._max_steps = max_steps or self.task.max_steps
        self._render_mode = render_mode
        self._renderer: Renderer | None = None
        self._earned: dict[Seat, float] = {}
        self._steps = 0

    def reset(self, seed: int | None, rng: np.random.Generator) -> dict[Seat, Start]:
        """A given seed is the game's own, so `--seed` plays the same game."""
        task = self.task
        task.reset(int(rng.integers(1 << 48)) if seed is None else seed, self.seats)
        self._earned, self._steps = {seat: task.earned(seat) for seat in self.seats}, 0
        self._show()
        return {seat: (task.observe(seat), task.info(seat)) for seat in self.seats}

    def step(self, actions: Mapping[Seat, Any]) -> dict[Seat, Transition]:
        task, steps = self.task, {}
        task.act(actions)
        self._steps += 1
        self._show()
        is_cut = self._steps >= self._max_steps
        for seat in actions:
            earned, is_done = task.earned(seat), task.is_done(seat)
            reward, self._earned[seat] = earned - self._earned[seat], earned
            truncated = is_cut and not is_done
            steps[seat] = task.observe(seat), reward, is_done, truncated, task.info(seat)
        return steps

    def render(self) -> NDArray[np.uint8] | None:
        return self._drawer().draw(self.task.run) if self._render_mode == "rgb_array" else None

    def _show(self) -> None:
        if self._render_mode == "human":
            self._drawer().show(self.task.run, self.task.steps_a_second)

    def _drawer(self) -> "Renderer":
        from engine.envs.render import Renderer  # training that draws nothing needs no pygame

        self._renderer = self._renderer or Renderer()
        return self._renderer

    def save_replay(self, path: str | PathLike[str]) -> None:
        Path(path).write_bytes(encode(self.task.run.replay()))

    def __getstate__(self) -> dict[str, Any]:
        """A copy draws with a renderer of its own, and opens no window: a search makes many."""
        mode = None if self._render_mode == "human" else self._render_mode
        return vars(self) | {"_renderer": None, "_render_mode": mode}

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self._renderer = None
