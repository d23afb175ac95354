"""Snake as a task: a step moves each snake by one cell."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from engine.envs.task import Task, choice
from games.protocol import Game, Seat
from games.snake.commands import GO, aim
from games.snake.grid import Direction
from games.snake.options import MAX_SEATS, TICK_RATE, Options
from games.snake.state import Kind, Phase, State


class Plane(IntEnum):
    HEAD = 0
    NECK = 1
    BODY = 2
    RIVAL_HEADS = 3
    RIVAL_BODIES = 4
    WALLS = 5
    FOOD = 6
    POISON = 7
    SPOTS = 8


_PLANES = len(Plane)
_AIMS = [aim(direction) for direction in Direction]


def observe(view: State, seat: Seat) -> NDArray[np.int8]:
    """The observation for a bot file's view."""
    shape = (_PLANES, view.options.height, view.options.width)
    planes = bytearray(_PLANES * (size := shape[1] * shape[2]))
    starts = range(0, len(planes), size)
    head, neck, body, rival_heads, rival_bodies, walls, food, poison, spots = starts
    for snake in view.snakes:
        cells = snake.body
        if snake.seat == seat:
            planes[head + cells[0]] = planes[neck + cells[min(len(cells) - 1, 1)]] = 1
            for cell in cells:
                planes[body + cell] = 1
        elif not snake.crash:
            planes[rival_heads + cells[0]] = 1
            for cell in cells:
                planes[rival_bodies + cell] = 1
    for cell in view.solids:
        planes[walls + cell] = 1
    for cell in view.spots:
        planes[spots + cell] = 1
    for cell, served in view.foods.items():
        planes[(poison if served.kind == Kind.POISON else food) + cell] = 1
    return np.ndarray(shape, np.int8, planes)


class SnakeTask(Task[Options, State]):
    max_steps = 2000
    steps_a_second = 8

    def __init__(self, game: Game[Options, State, Any], options: Options) -> None:
        super().__init__(game, options)
        self.observation_space = spaces.Box(0, 1, (_PLANES, options.height, options.width), np.int8)
        self.action_space = spaces.Discrete(len(Direction))

    @staticmethod
    def defaults(agents: int) -> tuple[str, dict[str, object]]:
        if agents == 1:
            return "classic", {"size": "small"}
        return "versus", {"size": "small", "bots": min(agents, MAX_SEATS) - 1}

    def reset(self, seed: int, seats: Sequence[Seat]) -> None:
        super().reset(seed, seats)
        if len(self.run.state.snakes) > 1:  # rivals get a countdown, and move in its last tick
            self.run.step([(0, GO)])
            while self.run.state.delay > 1:
                self.run.step()

    def act(self, actions: Mapping[Seat, Any]) -> None:
        run, state = self.run, self.run.state
        orders = [(seat, _AIMS[choice(way, len(_AIMS))]) for seat, way in actions.items()]
        snakes = [state.snakes[seat] for seat in actions]
        run.step(orders if state.phase != Phase.WAITING else [*orders, (0, GO)])
        # A snake that meets an obstacle waits there for a person's late turn. An agent gets none.
        for snake in snakes:
            while 0 < snake.waited < TICK_RATE and not snake.crash and state.phase == Phase.PLAYING:
                run.step()
        for snake in snakes:
            if not snake.crash:
                while not state.is_due(snake) and state.phase == Phase.PLAYING:
                    run.step()
                break

    def observe(self, seat: Seat) -> NDArray[np.int8]:
        return observe(self.game.rules.view(self.run.state, [seat]), seat)

    def earned(self, seat: Seat) -> float:
        state, snake = self.run.state, self.run.state.snakes[seat]
        if snake.crash:
            return snake.meals - 1
        return snake.meals + (state.round_winner == seat or state.phase == Phase.WON)

    def is_done(self, seat: Seat) -> bool:
        state = self.run.state
        return state.snakes[seat].crash is not None or state.phase > Phase.PLAYING
