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
    length,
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
from games.arena.world import Particles, Spores, World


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


def _passed(
    world: World, places: Points, least: float = 0
) -> tuple[Integers, Integers, Reals, Reals]:
    """Balls of at least a radius that came near these places: ball, place, radius and miss."""
    balls = world.balls
    radii = radius(balls.mass)
    large = np.flatnonzero(radii >= least)
    step = balls.place[large] - balls.before[large]
    across, down = radii[large] + abs(step.real), radii[large] + abs(step.imag)
    rows, found = within(balls.place[large], across, down, places)
    rows = large[rows]
    miss = squared_miss(balls.before[rows], balls.place[rows], places[found])
    return rows, found, radii[rows], miss


def _graze(world: World, food: Particles | Spores, size: float, mass: int) -> Iterator[Event]:
    if not len(food):
        return
    balls = world.balls
    rows, found, radii, miss = _passed(world, food.place)
    eaten = covers(radii, size, miss)
    if eaten.any():
        rows, found = rows[eaten], found[eaten]
        heaviest = best_of_each(found, balls.mass[rows])
        rows, found = rows[heaviest], found[heaviest]
        balls.mass += np.bincount(rows, minlength=len(balls)) * (mass * UNIT)
        yield Grazed(food.place[found], balls.id[rows], balls.owner[rows], food is world.spores)
        food.remove(found)


def _feed_viruses(world: World) -> Iterator[Event]:
    """A virus takes in the spores that fly into it. The last one sends a new virus on its way."""
    spores, viruses, tuning = world.spores, world.viruses, world.tuning
    flying = np.flatnonzero(spores.flight)
    if not len(flying):
        return
    reach = np.full(len(flying), virus_radius(tuning) + spore_radius(tuning))
    near, hit = within(spores.place[flying], reach, reach, viruses.place)
    distance = length(spores.place[flying[near]] - viruses.place[hit])
    nearest = best_of_each(near, -distance)
    nearest = nearest[distance[nearest] < reach[0]]
    for spore, virus in zip(flying[near[nearest]], hit[nearest], strict=True):
        viruses.fed[virus] += 1
        if viruses.fed[virus] >= tuning.virus_feeds:
            viruses.fed[virus] = 0
            flight = unit(spores.flight[spore], otherwise=COMPASS[0]) * tuning.virus_distance
            viruses.add(1, place=viruses.place[virus], flight=flight)
            yield VirusFired(int(spores.owner[spore]), complex(viruses.place[virus]))
    spores.remove(flying[near[nearest]])
    viruses.keep(slice(-virus_limit(world), None))


def _eat_viruses(world: World) -> Iterator[Event]:
    balls, viruses, size = world.balls, world.viruses, virus_radius(world.tuning)
    rows, found, radii, miss = _passed(world, viruses.place, least=size)
    eaten = outsizes(radii, size) & covers(radii, size, miss)
    if not eaten.any():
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
    gone: list[int] = []
    left = world.tally.balls.copy()
    for eater, eaten in zip(eaters.tolist(), prey.tolist(), strict=True):
        if eater in gone or eaten in gone:
            continue
        gone.append(eaten)
        balls.mass[eater] += balls.mass[eaten]
        seat, loser = int(balls.owner[eater]), int(balls.owner[eaten])
        place, mass = complex(balls.place[eaten]), int(balls.mass[eaten])
        yield Swallowed(seat, int(balls.id[eater]), loser, place, mass)
        left[loser] -= 1
        if not left[loser]:
            yield die(world, loser, killer=seat)
    balls.remove(gone)


def _meals(world: World) -> tuple[Integers, Integers]:
    """Each ball that may take in another, and that other. The heaviest eaters come first."""
    balls = world.balls
    eaters, prey, radii, miss = _passed(world, balls.place)
    prey_radii = radius(balls.mass[prey])
    over = np.flatnonzero(
        (eaters != prey) & (radii >= prey_radii) & covers(radii, prey_radii, miss)
    )
    eaters, prey, radii, prey_radii = eaters[over], prey[over], radii[over], prey_radii[over]
    if not len(eaters):
        return eaters, prey

    seats, losers = balls.owner[eaters], balls.owner[prey]
    ready = balls.merges_at <= world.tick
    merges = (seats == losers) & ready[eaters] & ready[prey]
    exposed = world.shield_ticks() == 0
    eats = (world.team[seats] != world.team[losers]) & outsizes(radii, prey_radii)
    eats &= exposed[seats] & exposed[losers]
    if eats.any():
        eats[eats] = ~sheltered(world, prey[eats])
    eaters, prey = eaters[merges | eats], prey[merges | eats]
    order = np.lexsort((prey, eaters, -balls.mass[eaters]))
    return eaters[order], prey[order]
