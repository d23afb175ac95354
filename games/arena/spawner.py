"""Keeps the world stocked with particles and viruses."""

import math

import numpy as np

from games.arena.geometry import length
from games.arena.measures import radius, virus_radius
from games.arena.options import TICK_RATE
from games.arena.world import World
from games.arena.zone import zone

_VIRUS_REGROWTH_TICKS = 90 * TICK_RATE  # from none to all


def stock(world: World) -> None:
    terrain = world.terrain
    _add_particles(world, world.options.particles)
    places = terrain.scatter(world.rng, terrain.viruses, terrain.map.virus_fields)
    world.viruses.add(len(places), place=places)


def regrow(world: World) -> None:
    limit = world.options.particles
    most = math.ceil(limit * world.tuning.regrowth / TICK_RATE)
    if (count := min(limit - len(world.particles), most)) > 0:
        _add_particles(world, count)
    wanted = world.terrain.viruses
    if len(world.viruses) < wanted and world.tick % math.ceil(_VIRUS_REGROWTH_TICKS / wanted) == 0:
        _add_virus(world)


def _add_particles(world: World, count: int) -> None:
    places = world.terrain.scatter(world.rng, count, world.terrain.map.feeding_grounds)
    if world.pasture:
        places = world.pasture.spread(world.rng, places, world.particles.place)
    if safe := zone(world):
        places = places[safe.holds(places)]
    world.particles.add(len(places), place=places)


def _add_virus(world: World) -> None:
    """Unless it would appear so near a ball that the ball could not avoid it."""
    balls = world.balls
    place = world.terrain.scatter(world.rng, 1, world.terrain.map.virus_fields)
    room = length(balls.place - place) - radius(balls.mass)
    if np.all(room > 3 * virus_radius(world.tuning)):
        world.viruses.add(1, place=place)
