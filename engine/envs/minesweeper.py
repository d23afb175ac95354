"""Minesweeper as a task: a step opens one cell."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from engine.envs.task import Task, choice
from engine.session import Session
from games.minesweeper.board import BoardPosition
from games.minesweeper.commands import TICK_MS, Action, centre
from games.minesweeper.grid import widened
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.minesweeper.view import View
from games.protocol import Game, Seat

COVERED = 9
"""What the observation shows in place of a number."""
_OPEN = int(Action.OPEN)
_IS_COVERED = bytes(value == COVERED for value in range(256))


def observe(view: View, seat: Seat) -> NDArray[np.int8]:
    """The observation for a bot file's view."""
    shape = (view.grid.height, view.grid.width)
    return np.ndarray(shape, np.int8, bytearray(_shown(view.position())))


def _shown(position: BoardPosition) -> bytes:
    """A byte for each cell. As whole numbers, two such rows add up in one operation."""
    grid, _, covered, numbers = position
    shown = int.from_bytes(numbers, "little") + COVERED * widened(covered)
    return shown.to_bytes(grid.size, "little")


class MinesweeperTask(Task[Options, State]):
    steps_a_second = 4

    def __init__(self, game: Game[Options, State, Any], options: Options) -> None:
        if options.is_race:
            raise ValueError("mode: an agent plays Minesweeper alone")
        super().__init__(game, options)
        grid, shape = options.grid(), (options.height, options.width)
        self._clicks = [centre(grid, cell) for cell in range(grid.size)]
        self._shown = self._covered = b""
        self.max_steps = grid.size
        self.observation_space = spaces.Box(0, COVERED, shape, np.int8)
        self.action_space = spaces.Discrete(grid.size)

    @staticmethod
    def defaults(agents: int) -> tuple[str, dict[str, object]]:
        return "beginner", {}

    def reset(self, seed: int, seats: Sequence[Seat]) -> None:
        super().reset(seed, seats)
        self._look()

    def act(self, actions: Mapping[Seat, Any]) -> None:
        run, cell = self.run, choice(actions[0], len(self._clicks))
        if not self._covered[cell]:
            return
        command = (_OPEN, run.tick * TICK_MS, *self._clicks[cell])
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
        return np.ndarray(
            (self.options.height, self.options.width), np.int8, bytearray(self._shown)
        )

    def earned(self, seat: Seat) -> float:
        state = self.run.state
        share = state.board.share_cleared
        return share if not self._is_over else share - 1 if state.is_lost else share + 1

    def is_done(self, seat: Seat) -> bool:
        return self._is_over

    def info(self, seat: Seat) -> dict[str, Any]:
        """Counting a board's 3BV and ZiNi takes as long as 15 steps, so those wait for the end."""
        state, mask = self.run.state, {"action_mask": self.mask()}
        if self._is_over:
            return super().info(seat) | mask
        return {"score": None, "time_ms": state.time_ms(), "left": state.clicks.left, **mask}

    def mask(self) -> NDArray[np.int8]:
        return np.ndarray(len(self._covered), np.int8, bytearray(self._covered))

    def _look(self) -> None:
        state = self.run.state
        self._shown = shown = _shown(state.board.position())
        self._covered = shown.translate(_IS_COVERED)
        self._is_over = state.is_over
