"""The arena as a task: a step steers for a tenth of a second, and an episode is one life."""

import cmath
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from engine.envs.task import Task, choice
from games.arena.commands import EJECT, SPLIT, steer
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE, Options
from games.arena.view import SeenBalls, Things, View
from games.arena.world import World
from games.protocol import Command, Game, Seat

TICKS_A_STEP = 3
DIRECTIONS = 16
NEAREST = {"own": 4, "rivals": 8, "teammates": 2, "viruses": 4, "spores": 4, "particles": 16}
"""How many rows of the observation each group of a `Sight` has, after the two of the seat."""
COLUMNS = 6

_SHAPE = (2 + sum(NEAREST.values()), COLUMNS)
_REACH = 1000
"""The distance in world units that an observation calls 1."""
_FAST = 30
"""The speed in world units a tick that it calls 1."""
_GRAZING_RANGE = 400
_WAYS = [cmath.rect(_REACH, math.tau * way / DIRECTIONS) for way in range(DIRECTIONS)]
_STEERS = [*map(steer, _WAYS), steer(0)]
_EXTRAS = ((), (SPLIT,), (EJECT,))
_FEELERS = np.array([0, 1, 1j, -1, -1j]) * _REACH / 5


def observe(view: View, seat: Seat) -> NDArray[np.float32]:
    """The observation for a bot file's view."""
    rows, seats = np.zeros(_SHAPE, np.float32), np.array([seat])
    if not view.is_alive(seats)[0]:
        return rows
    sight = view.look(seats, _GRAZING_RANGE)
    centre, mass = sight.centre[0], sight.mass[0]
    to_zone = (view.zone.centre - centre) / _REACH if view.zone else 0j
    inside = view.zone.radius / _REACH - abs(to_zone) if view.zone else 1
    rows[0] = 1, to_zone.real, to_zone.imag, inside, sight.may_merge[0], math.log10(mass) / 5
    rows[1, :-1] = view.terrain.clearance(centre + _FEELERS) / _REACH
    rows[1, -1] = sight.own.is_shielded[0]
    first, largest = 2, sight.own.mass[sight.largest[0]]
    for group, count in NEAREST.items():
        _describe(getattr(sight, group), centre, largest, rows[first : first + count])
        first += count
    return rows.clip(-1, 1, rows)


def commands(action: Any) -> list[Command]:
    """What a bot file returns for an action."""
    if np.shape(action) != (2,):
        raise ValueError(f"action: {action!r} is not a pair of whole numbers")
    return [_STEERS[choice(action[0], len(_STEERS))], *_EXTRAS[choice(action[1], len(_EXTRAS))]]


class ArenaTask(Task[Options, World]):
    max_steps = 3000
    steps_a_second = TICK_RATE // TICKS_A_STEP

    def __init__(self, game: Game[Options, World, Any], options: Options) -> None:
        super().__init__(game, options)
        self.observation_space = spaces.Box(-1, 1, _SHAPE, np.float32)
        self.action_space = spaces.MultiDiscrete([len(_STEERS), len(_EXTRAS)])

    @staticmethod
    def defaults(agents: int) -> tuple[str, dict[str, object]]:
        return "classic", {"players": agents + 9}

    def act(self, actions: Mapping[Seat, Any]) -> None:
        orders = [(seat, each) for seat, action in actions.items() for each in commands(action)]
        for tick in range(TICKS_A_STEP):
            if not self.run.is_over:
                self.run.step(() if tick else orders)

    def observe(self, seat: Seat) -> NDArray[np.float32]:
        return observe(self.game.rules.view(self.run.state, [seat]), seat)

    def earned(self, seat: Seat) -> float:
        world = self.run.state
        if world.players.deaths[seat]:
            return -1
        return math.log2(world.tally.mass[seat] / UNIT / world.tuning.start_mass)

    def is_done(self, seat: Seat) -> bool:
        return bool(self.run.state.players.deaths[seat]) or self.run.is_over


def _describe(things: Things, centre: complex, mass: float, rows: NDArray[np.float32]) -> None:
    """Fill in a row for each of the nearest, and leave any others at zero."""
    if not len(things.place):
        return
    offsets = (things.place - centre) / _REACH
    nearest = abs(offsets).argsort(kind="stable")[: len(rows)]
    rows = rows[: len(nearest)]
    rows[:, 0] = 1
    rows[:, 1:3] = offsets[nearest, None].view(np.float64)
    if isinstance(things, SeenBalls):
        rows[:, 3:5] = things.velocity[nearest, None].view(np.float64) / _FAST
        rows[:, 5] = np.log2(things.mass[nearest] / mass) / 4
