"""How balls, spores and viruses move."""

import numpy as np

from games.arena.geometry import (
    COMPASS,
    Integers,
    Points,
    Reals,
    capped,
    indices,
    length,
    spans,
    sum_by,
    unit,
)
from games.arena.measures import FLIGHT_RATE, radius, speed
from games.arena.world import World

PASSING_TICKS = 15
"""For so long after a split, a ball passes through its siblings."""
_FULL_SPEED_DISTANCE = 48  # with the pointer nearer than this, a ball slows down
_AGILITY = 0.4  # the part of a turn that is made in one tick
_COHESION = 0.8  # enough for the quickest ball to wait for the slowest
_FIRMNESS = 0.5  # the part of an overlap that is undone in one tick


def move(world: World) -> None:
    balls = world.balls
    radii = radius(balls.mass)
    speeds = speed(world.tuning, radii)
    wanted = _course(world) * speeds
    balls.velocity = _settled(balls.velocity + (wanted - balls.velocity) * _AGILITY)
    step = balls.velocity + balls.flight * FLIGHT_RATE + _shoves(world, radii, speeds)
    balls.before, balls.place = balls.place, world.terrain.confine(balls.place + step)
    balls.flight = _settled(balls.flight * (1 - FLIGHT_RATE))
    for loose in (world.spores, world.viruses):
        if np.count_nonzero(loose.flight):
            loose.place = world.terrain.confine(loose.place + loose.flight * FLIGHT_RATE)
            loose.flight = _settled(loose.flight * (1 - FLIGHT_RATE))


def siblings(world: World) -> tuple[Integers, Integers]:
    """Every pair of balls that have one owner."""
    owners, tally = world.balls.owner, world.tally
    return spans(np.arange(1, len(owners) + 1), (tally.first + tally.balls)[owners])


def _course(world: World) -> Points:
    """Towards the pointer, and for a ball that may merge, towards its siblings as well."""
    balls = world.balls
    to_pointer = world.pointers()[balls.owner] - balls.place
    to_centre = (world.tally.centre[balls.owner] - balls.place) * (balls.merges_at <= world.tick)
    course = capped(to_pointer, _FULL_SPEED_DISTANCE)
    course += capped(to_centre, _FULL_SPEED_DISTANCE) * _COHESION
    return capped(course * (1 / _FULL_SPEED_DISTANCE), 1)


def _shoves(world: World, radii: Reals, speeds: Reals) -> Points | complex:
    """Siblings that may not merge yet push each other apart, and the lighter one gives way."""
    balls = world.balls
    first, second = siblings(world)
    if not len(first):
        return 0j
    apart = balls.place[first] - balls.place[second]
    overlap = radii[first] + radii[second] - length(apart)
    solid, waiting = balls.split_at <= world.tick - PASSING_TICKS, balls.merges_at > world.tick
    pushing = indices(
        (overlap > 0) & solid[first] & solid[second] & (waiting[first] | waiting[second])
    )
    if not len(pushing):
        return 0j
    first, second = first[pushing], second[pushing]
    # Balls on the very same spot, as in a corner, each leave it in a direction of their own.
    outward = unit(apart[pushing], otherwise=COMPASS[balls.id[second] * 99 % len(COMPASS)])
    first_mass, second_mass = balls.mass[first], balls.mass[second]
    push = outward * (overlap[pushing] * _FIRMNESS / (first_mass + second_mass))
    shoves = sum_by(first, push * second_mass, len(radii))
    shoves -= sum_by(second, push * first_mass, len(radii))
    return capped(shoves, 2 * speeds)


def _settled(vectors: Points) -> Points:
    """Brings what has all but stopped to a stop."""
    parts = vectors.view(np.float64)
    parts[abs(parts) < 0.01] = 0
    return vectors
