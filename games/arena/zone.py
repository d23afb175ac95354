"""The royale's shrinking zone."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.arena.events import Event
from games.arena.geometry import Mask, Points, length
from games.arena.lives import die
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.world import NOBODY, World

GRACE = 0.1
"""The part of the game that passes before the zone starts to shrink."""
_LEAST_DRAIN = 2 * UNIT  # a second, so that the lightest ball cannot live on what it finds


class Zone(NamedTuple):
    centre: complex
    radius: float

    def holds(self, points: Points) -> Mask:
        return length(points - self.centre) <= self.radius


def zone(world: World, ticks_ahead: int = 0) -> Zone | None:
    """It starts round the whole world, and closes on its target as the time runs out."""
    last_tick = world.options.last_tick
    if world.options.mode != "royale" or last_tick is None:
        return None
    closed = min(max(((world.tick + ticks_ahead) / last_tick - GRACE) / (1 - GRACE), 0), 1)
    centre = complex(world.zone_target.real * closed, world.zone_target.imag * closed)
    return Zone(centre, world.terrain.outer_radius * (1 - closed))


def drain(world: World, safe: Zone) -> Iterator[Event]:
    """Balls outside the zone waste away. Once it has closed, all do, at once."""
    balls = world.balls
    loss = ((balls.mass * world.tuning.zone_drain + _LEAST_DRAIN) / TICK_RATE).astype(np.int64)
    left = balls.mass - loss * ~safe.holds(balls.place)
    spent = (left < UNIT) | (safe.radius == 0)
    if spent.any():
        world.recount()
        alive = np.flatnonzero(world.tally.alive)
        doomed = np.setdiff1d(alive, balls.owner[~spent])
        doomed = doomed[world.tally.mass[doomed].argsort(kind="stable")]
        if len(doomed) == len(alive):  # somebody has to win: the heaviest holds out
            spent &= balls.owner != doomed[-1]
            doomed = doomed[:-1]
        for seat in doomed.tolist():
            yield die(world, seat, killer=NOBODY)
    balls.mass = np.maximum(left, UNIT)
    balls.keep(~spent)
