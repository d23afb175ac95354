"""The ways a ball gives up mass: splitting, bursting, ejecting and decay."""

from collections.abc import Iterator

import numpy as np

from games.arena.events import Ejected, Event, Split
from games.arena.geometry import COMPASS, Integers, Points, Reals, unit
from games.arena.measures import MAX_BALLS, UNIT, merge_ticks, radius, split_flight, spore_radius
from games.arena.options import shares
from games.arena.world import World

EJECT_TICKS = 4
_SPORES_PER_SHARE = 30
_LIGHTEST_SHARD = 12 * UNIT
_SHARD_FLIGHT = 0.55  # of a half's


def split(world: World, seat: int, least_mass: int) -> Iterator[Event]:
    """Halve each of a seat's balls that is heavy enough, heaviest first, while there is room."""
    balls = world.balls
    rows = world.rows_of(seat)
    room = MAX_BALLS - len(rows)
    rows = rows[(-balls.mass[rows]).argsort(kind="stable")]
    rows = rows[balls.mass[rows] >= least_mass * UNIT][:room]
    if len(rows):
        halves = balls.mass[rows] // 2
        flight = _aim(world, rows) * split_flight(world.tuning, radius(halves))
        _break_off(world, rows, halves, flight)
        yield Split(seat)


def split_giants(world: World) -> Iterator[Event]:
    giants = world.balls.mass >= world.tuning.giant_mass * UNIT
    for seat in sorted(set(world.balls.owner[giants].tolist())):
        yield from split(world, seat, world.tuning.giant_mass)


def burst(world: World, row: int) -> None:
    """Scatter half of a ball all round it, in as many shards as its owner has room for."""
    balls = world.balls
    half = balls.mass[row] // 2
    count = min(MAX_BALLS - world.tally.balls[balls.owner[row]], half // _LIGHTEST_SHARD)
    if count:
        turns = world.rng.below(len(COMPASS)) + np.arange(count) * len(COMPASS) // count
        distance = _SHARD_FLIGHT * split_flight(world.tuning, radius(half))
        flight = COMPASS[turns % len(COMPASS)] * distance
        masses: Integers = np.full(count, half // count, np.int64)
        if world.options.rules_version > 1:
            masses, flight = _uneven(world, int(half), turns, distance)
        _break_off(world, np.full(count, row), masses, flight)


def _uneven(world: World, mass: int, turns: Integers, distance: Reals) -> tuple[Integers, Points]:
    """A few large shards among many small ones, each off its place in the ring."""
    rng, count = world.rng, len(turns)
    luck = np.array([1 + rng.below(10) for _ in range(count)])
    weights = luck * luck * luck * luck
    spare = mass - count * _LIGHTEST_SHARD
    masses = _LIGHTEST_SHARD + np.asarray(spare * (weights / weights.sum()), np.int64)
    turns = turns + np.array([rng.below(len(COMPASS) // count) for _ in range(count)])
    reach = np.array([0.55 + 0.8 * rng.fraction() for _ in range(count)])
    return masses, COMPASS[turns % len(COMPASS)] * (distance * reach)


def eject(world: World, seat: int) -> Iterator[Event]:
    """Each of a seat's balls that is heavy enough throws a spore at the pointer."""
    balls, spores, tuning = world.balls, world.spores, world.tuning
    rows = world.rows_of(seat)
    rows = rows[balls.mass[rows] >= tuning.eject_mass * UNIT]
    if not len(rows) or world.tick < world.players.ejects_at[seat]:
        return
    world.players.ejects_at[seat] = world.tick + EJECT_TICKS
    balls.mass[rows] -= tuning.eject_cost * UNIT
    aim = _aim(world, rows)
    rim = balls.place[rows] + aim * (radius(balls.mass[rows]) + spore_radius(tuning))
    # A little spread, so that a stream of spores lands as a heap that can be seen.
    spread = COMPASS[[world.rng.below(len(COMPASS)) for _ in rows]] * (0.04 * world.rng.fraction())
    flight = (aim + spread) * tuning.spore_distance
    spores.add(len(rows), owner=seat, place=world.terrain.confine(rim), flight=flight)
    spores.keep(slice(-spore_limit(world), None))
    yield Ejected(seat)


def spore_limit(world: World) -> int:
    """Beyond this many spores, the oldest vanish."""
    return _SPORES_PER_SHARE * shares(world.options.players)


def decay(world: World) -> None:
    """One second's loss. It takes no ball below the starting mass."""
    balls, tuning = world.balls, world.tuning
    rate = tuning.decay * (1 + world.tally.mass[balls.owner] / (tuning.decay_doubles_at * UNIT))
    spare = np.maximum(balls.mass - tuning.start_mass * UNIT, 0)
    balls.mass -= np.minimum((balls.mass * rate).astype(np.int64), spare)


def _aim(world: World, rows: Integers) -> Points:
    """At the pointer. A ball that is right under it uses the direction last given."""
    owners = world.balls.owner[rows]
    to_pointer = world.pointers()[owners] - world.balls.place[rows]
    return unit(to_pointer, otherwise=COMPASS[world.players.direction[owners]])


def _break_off(world: World, rows: Integers, masses: Integers, flight: Points) -> None:
    balls = world.balls
    np.subtract.at(balls.mass, rows, masses)
    balls.merges_at[rows] = world.tick + merge_ticks(world.tuning, balls.mass[rows])
    world.add_balls(
        balls.owner[rows],
        masses,
        balls.place[rows],
        velocity=balls.velocity[rows],
        flight=flight,
        split_at=world.tick,
        merges_at=balls.merges_at[rows],
    )
