"""The bots. All of one level think together, as array operations.

They remember nothing: what they do follows from the view, the tick and the seed. So they can take
a seat at any moment, and a loaded game goes on exactly as it would have.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from games.arena import commands
from games.arena.bots import forces, hard, heeding, master, partners
from games.arena.bots.plan import Plan
from games.arena.drills import Role
from games.arena.geometry import Integers, Points
from games.arena.options import TICK_RATE, Options, Skill
from games.arena.view import Sight, View
from games.protocol import Order, Seat
from games.rng import Rng, derive

_RESPAWN_TICKS = 2 * TICK_RATE
_BATCH_SIZE = 100  # more bots than this take turns to think, so that no tick is slow


class Mind(NamedTuple):
    think: Callable[[View, Sight, Points], Plan]
    reaction_ticks: int
    grazing_range: float


_GENTLE = Mind(forces.gentle, 15, 200)


def _mind(skill: Skill | Role) -> Mind:
    return {
        "easy": Mind(forces.easy, 15, 200),
        "normal": Mind(forces.normal, 6, 260),
        "hard": Mind(hard.think, 6, 360),
        "master": Mind(master.think, 6, 360),
        "still": Mind(partners.still, 15, 0),
        "runner": Mind(partial(partners.runner, notice=340), 6, 0),
        "skittish": Mind(partial(partners.runner, notice=620), 6, 0),
        "chaser": Mind(partners.chaser, 6, 0),
        "lurker": Mind(partners.lurker, 15, 0),
    }[skill]


class Batch(NamedTuple):
    """Bots that think in the same tick."""

    mind: Mind
    seats: Integers
    turn: int


class Bots:
    def __init__(
        self, options: Options, seed: int, seats: Sequence[Seat], mind: Mind | None = None
    ) -> None:
        """`mind` takes the place of every level's own, for tuning."""
        self._may_respawn = options.has_respawns
        self._batches: list[Batch] = []
        for skill in sorted({options.skill(seat) for seat in seats}):
            is_gentle = (options.mode, skill, options.bots) == ("classic", "easy", "easy")
            used = mind or (_GENTLE if is_gentle else _mind(skill))
            members = np.array([seat for seat in seats if options.skill(seat) == skill])
            count = min(-(-len(members) // _BATCH_SIZE), used.reaction_ticks)
            for part in np.array_split(members, count):
                self._batches.append(Batch(used, part, len(self._batches) % used.reaction_ticks))
        streams = [Rng(derive(seed, "bot", seat)) for seat in range(options.players)]
        self._bearing = np.array([rng.fraction() * 2 * np.pi for rng in streams])
        self._veer = np.array([rng.choice((-1, 1)) * (0.1 + rng.fraction() / 5) for rng in streams])

    def decide(self, view: View) -> list[Order]:
        orders: list[Order] = []
        for batch in self._batches:
            if view.tick % batch.mind.reaction_ticks == batch.turn:
                orders += self._think(view, batch)
        return orders

    def memory(self) -> bytes:
        return b""

    def _think(self, view: View, batch: Batch) -> Iterator[Order]:
        alive = view.is_alive(batch.seats)
        if self._may_respawn:
            rested = ~alive & (view.ticks_since_death(batch.seats) >= _RESPAWN_TICKS)
            yield from ((seat, commands.RESPAWN) for seat in batch.seats[rested].tolist())
        if alive.any():
            seats = batch.seats[alive]
            # Where each would go with nothing in sight: a wide curve of its own.
            whim = np.exp(1j * (self._bearing[seats] + self._veer[seats] * view.tick / TICK_RATE))
            sight = view.look(seats, batch.mind.grazing_range)
            plan = batch.mind.think(view, sight, whim)
            heeding.heed(view, sight, plan)
            yield from plan.orders(seats)
