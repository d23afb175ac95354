"""The view that someone's own bot is given: a copy of what one seat could know, and no more."""

from dataclasses import replace

import numpy as np

from games.arena.geometry import Integers, Mask
from games.arena.view import Seats, Sight, Things, View, extent
from games.arena.world import World

_ALL_IN_SIGHT = 1e9


class BotView:
    """It answers as a `View` does, from what was seen when it was made."""

    def __init__(self, world: World, seat: int) -> None:
        live, everyone = View(world, [seat]), np.arange(world.options.players)
        vars(self).update({key: item for key, item in vars(live).items() if key[0] != "_"})
        self.leaders, self.team_masses = live.leaders, live.team_masses
        self._seat, self._rank, self._minimap = seat, live.rank([seat]), live.minimap(seat)
        self._alive, self._since_death = live.is_alive(everyone), live.ticks_since_death(everyone)
        self._sight = live.look([seat], _ALL_IN_SIGHT) if self._alive[seat] else None
        self._spread = complex(extent(world)[seat])

    def rank(self, seats: Seats) -> Integers:
        return self._rank.repeat(self._count_own(seats))

    def minimap(self, seat: int) -> dict[int, complex]:
        self._count_own([seat])
        return dict(self._minimap)

    def is_alive(self, seats: Seats) -> Mask:
        return self._alive[np.asarray(seats, np.int64)]

    def ticks_since_death(self, seats: Seats) -> Integers:
        return self._since_death[np.asarray(seats, np.int64)]

    def look(self, seats: Seats, grazing_range: float = 300) -> Sight:
        if self._count_own(seats) != 1 or (sight := self._sight) is None:
            raise ValueError("a player can look only from its own seat, while it is alive")
        offset = sight.particles.place - sight.centre[0]
        near = (abs(offset.real) <= self._spread.real + grazing_range) & (
            abs(offset.imag) <= self._spread.imag + grazing_range
        )
        particles = Things(sight.particles.watcher[near], sight.particles.place[near])
        return replace(sight, particles=particles)

    def _count_own(self, seats: Seats) -> int:
        if any(seat != self._seat for seat in seats):
            raise ValueError("a player can look only from its own seat")
        return len(seats)
