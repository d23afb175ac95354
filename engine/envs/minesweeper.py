"""Minesweeper as a task: a step opens one cell."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from engine.envs.task import Task
from engine.session import Session
from games.minesweeper.commands import Action, centre
from games.minesweeper.grid import widened
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import Game, Seat

COVERED = 9
"""What the observation shows in place of a number."""
_OPEN = int(Action.OPEN)
_MS_A_STEP = 10


class MinesweeperTask(Task[Options, State]):
    steps_a_second = 4

    def __init__(self, game: Game[Options, State, Any], options: Options) -> None:
        super().__init__(game, options)
        grid, self._shape = options.grid(), (options.height, options.width)
        self._clicks = [centre(grid, cell) for cell in range(grid.size)]
        self.max_steps = grid.size
        self.observation_space = spaces.Box(0, COVERED, self._shape, np.int8)
        self.action_space = spaces.Discrete(grid.size)

    @staticmethod
    def defaults(agents: int) -> tuple[str, dict[str, object]]:
        return "beginner", {}

    def reset(self, seed: int, seats: Sequence[Seat]) -> None:
        super().reset(seed, seats)
        self._look()

    def act(self, actions: Mapping[Seat, Any]) -> None:
        run, cell = self.run, operator.index(actions[0])
        if not 0 <= cell < len(self._clicks):
            raise ValueError(f"action: {cell} is not from 0 to {len(self._clicks) - 1}")
        if not self._covered[cell]:
            return
        command = (_OPEN, run.tick * _MS_A_STEP, *self._clicks[cell])
        if run.tick:
            run.step([(0, command)])
        else:  # only the first click needs a session, to deal the mines
            session = Session(run)
            session.send(0, command)
            session.step()
            while run.state.awaiting_deal is not None:
                session.step()
        self._look()

    def observe(self, seat: Seat) -> NDArray[np.int8]:
        return np.ndarray(self._shape, np.int8, bytearray(self._shown))

    def earned(self, seat: Seat) -> float:
        state = self.run.state
        share = state.board.share_cleared
        return share if not self._is_over else share - 1 if state.is_lost else share + 1

    def is_done(self, seat: Seat) -> bool:
        return self._is_over

    def info(self, seat: Seat) -> dict[str, Any]:
        return {"action_mask": np.ndarray(len(self._covered), np.int8, bytearray(self._covered))}

    def _look(self) -> None:
        """A byte for each cell. As whole numbers, two such rows add up in one operation."""
        view, size = self.game.rules.view(self.run.state, [0]), len(self._clicks)
        covered = widened(view.covered)
        shown = int.from_bytes(view.numbers, "little") + COVERED * covered
        self._covered = covered.to_bytes(size, "little")
        self._shown = shown.to_bytes(size, "little")
        self._is_over: bool = view.is_over
