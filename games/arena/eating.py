"""Who eats what. A ball eats along its whole path, so a flying half skips over nothing."""

from collections.abc import Iterator

import numpy as np

from games.arena.events import Burst, Event, Grazed, Swallowed, VirusFired
from games.arena.geometry import (
    COMPASS,
    Integers,
    Mask,
    Points,
    Reals,
    best_of_each,
    dot,
    indices,
    length,
    near,
    squared_miss,
    unit,
    within,
)
from games.arena.lives import die
from games.arena.measures import (
    PARTICLE_RADIUS,
    UNIT,
    covers,
    outsizes,
    radius,
    spore_radius,
    virus_radius,
)
from games.arena.splitting import burst
from games.arena.world import Balls, Particles, Spores, World

_OFFER_TICKS = 24  # by then a half has all but landed


def eat(world: World) -> Iterator[Event]:
    yield from _feed_viruses(world)
    yield from graze(world)
    yield from _eat_viruses(world)
    yield from eat_balls(world)


def graze(world: World) -> Iterator[Event]:
    yield from _graze(world, world.particles, PARTICLE_RADIUS, 1)
    yield from _graze(world, world.spores, spore_radius(world.tuning), world.tuning.spore_mass)


def sheltered(world: World, rows: Integers) -> Mask:
    """Which of these balls are hiding: no larger than a virus, with their centres under one."""
    balls, size = world.balls, virus_radius(world.tuning)
    offset = balls.place[rows, None] - world.viruses.place
    under = (dot(offset, offset) < size * size).any(axis=1)
    hiding: Mask = under & (radius(balls.mass[rows]) <= size)
    return hiding


def virus_limit(world: World) -> int:
    """Beyond this many viruses, the oldest vanish."""
    return 2 * world.terrain.viruses + 8


def _passed(balls: Balls, radii: Reals, places: Points) -> tuple[Integers, Integers]:
    """Each ball with each place that it may have passed over. In most ticks most have none."""
    return near(balls.place, radii + length(balls.place - balls.before), places)


def _has_covered(
    balls: Balls, rows: Integers, radii: Reals, places: Points, sizes: Reals | float
) -> Integers:
    """Which of these pairs of a ball and a place it has covered on its way."""
    if not len(rows):
        return rows
    miss = squared_miss(balls.before[rows], balls.place[rows], places)
    return indices(covers(radii[rows], sizes, miss))


def _graze(world: World, food: Particles | Spores, size: float, mass: int) -> Iterator[Event]:
    if not len(food):
        return
    balls, radii = world.balls, radius(world.balls.mass)
    rows, found = _passed(balls, radii, food.place)
    if len(eaten := _has_covered(balls, rows, radii, food.place[found], size)):
        rows, found = rows[eaten], found[eaten]
        heaviest = best_of_each(found, balls.mass[rows])
        rows, found = rows[heaviest], found[heaviest]
        balls.mass += np.bincount(rows, minlength=len(balls)) * (mass * UNIT)
        yield Grazed(food.place[found], balls.id[rows], balls.owner[rows], food is world.spores)
        food.remove(found)


def _feed_viruses(world: World) -> Iterator[Event]:
    """A virus takes in the spores that fly into it. The last one sends a new virus on its way."""
    spores, viruses, tuning = world.spores, world.viruses, world.tuning
    flying = spores.flight.nonzero()[0]
    if not len(flying):
        return
    reach = np.full(len(flying), virus_radius(tuning) + spore_radius(tuning))
    close, hit = within(spores.place[flying], reach, reach, viruses.place)
    distance = length(spores.place[flying[close]] - viruses.place[hit])
    nearest = best_of_each(close, -distance)
    nearest = nearest[distance[nearest] < reach[0]]
    for spore, virus in zip(flying[close[nearest]], hit[nearest], strict=True):
        viruses.fed[virus] += 1
        if viruses.fed[virus] >= tuning.virus_feeds:
            viruses.fed[virus] = 0
            flight = unit(spores.flight[spore], otherwise=COMPASS[0]) * tuning.virus_distance
            viruses.add(1, place=viruses.place[virus], flight=flight)
            yield VirusFired(int(spores.owner[spore]), complex(viruses.place[virus]))
    spores.remove(flying[close[nearest]])
    viruses.keep(slice(-virus_limit(world), None))


def _eat_viruses(world: World) -> Iterator[Event]:
    balls, viruses, size = world.balls, world.viruses, virus_radius(world.tuning)
    radii = radius(balls.mass)
    if not len(large := indices(outsizes(radii, size))):
        return
    reach = radii[large] + length(balls.place[large] - balls.before[large])
    rows, found = within(balls.place[large], reach, reach, viruses.place)
    rows = large[rows]
    if not len(eaten := _has_covered(balls, rows, radii, viruses.place[found], size)):
        return
    rows, found = rows[eaten], found[eaten]
    heaviest = best_of_each(found, balls.mass[rows])
    for ball_id, virus in zip(balls.id[rows[heaviest]], found[heaviest], strict=True):
        row = int((balls.id == ball_id).argmax())
        balls.mass[row] += world.tuning.virus_mass * UNIT
        yield Burst(int(balls.owner[row]), complex(viruses.place[virus]))
        burst(world, row)
    viruses.remove(found[heaviest])


def eat_balls(world: World) -> Iterator[Event]:
    balls = world.balls
    eaters, prey = _meals(world)
    if not len(eaters):
        return
    gone: list[int] = []
    left = world.tally.balls.copy()
    for eater, eaten in zip(eaters.tolist(), prey.tolist(), strict=True):
        seat, loser = int(balls.owner[eater]), int(balls.owner[eaten])
        is_a_mates_last = world.team[seat] == world.team[loser] and left[loser] == 1
        if eater in gone or eaten in gone or is_a_mates_last:
            continue
        gone.append(eaten)
        balls.mass[eater] += balls.mass[eaten]
        place, mass = complex(balls.place[eaten]), int(balls.mass[eaten])
        yield Swallowed(seat, int(balls.id[eater]), loser, place, mass)
        left[loser] -= 1
        if not left[loser]:
            yield die(world, loser, killer=seat)
    balls.remove(gone)


def _is_offered(world: World, rows: Integers) -> Mask:
    """Whether each ball has just been split off, so that a teammate may take it in."""
    balls = world.balls
    offered: Mask = (balls.flight[rows] != 0) & (world.tick - balls.split_at[rows] <= _OFFER_TICKS)
    return offered


def _meals(world: World) -> tuple[Integers, Integers]:
    """Each ball that may take in another, and that other. The heaviest eaters come first."""
    balls = world.balls
    sizes = radius(balls.mass)
    eaters, prey = _passed(balls, sizes, balls.place)
    seats, losers, ready = balls.owner[eaters], balls.owner[prey], balls.merges_at <= world.tick
    own_size, prey_size = sizes[eaters], sizes[prey]
    merges = (seats == losers) & (eaters != prey) & (own_size >= prey_size)
    merges &= ready[eaters] & ready[prey]
    eats = world.team[seats] != world.team[losers]
    if world.options.has_squads:
        eats |= (seats != losers) & _is_offered(world, prey)
    eats &= outsizes(own_size, prey_size)
    able = indices(merges | eats)
    able = able[_has_covered(balls, eaters[able], sizes, balls.place[prey[able]], prey_size[able])]
    if not len(able):
        return able, able

    eaters, prey, merges, eats = eaters[able], prey[able], merges[able], eats[able]
    exposed = world.shield_ticks() == 0
    eats &= exposed[seats[able]] & exposed[losers[able]]
    if eats.any():
        eats[eats] = ~sheltered(world, prey[eats])
    eaters, prey = eaters[merges | eats], prey[merges | eats]
    order = np.lexsort((prey, eaters, -balls.mass[eaters]))
    return eaters[order], prey[order]
