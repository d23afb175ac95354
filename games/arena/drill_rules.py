"""A drill's rules: how it is laid out, when it is over, and how many stars it earns."""

import numpy as np

from games.arena.drills import PUPIL, RING_RADIUS, Drill
from games.arena.geometry import length
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.world import World

_BURST_TICKS = 24  # time to see the shards fly


def lay_out(world: World, drill: Drill) -> None:
    """The pupil's pieces cannot merge before the time is up."""
    balls = [(PUPIL, *ball) for ball in drill.pupil]
    balls += [(seat, *partner.ball) for seat, partner in enumerate(drill.partners, PUPIL + 1)]
    owners, masses, x, y = np.array(balls).T
    merges_at = (world.options.last_tick or 0) * (len(drill.pupil) > 1)
    world.add_balls(owners, masses * UNIT, world.terrain.confine(x + 1j * y), merges_at=merges_at)
    places = np.array([complex(*spot) for spot in drill.viruses], np.complex128)
    world.viruses.add(len(places), place=world.terrain.confine(places))


def targets(drill: Drill) -> list[int]:
    return [seat for seat, partner in enumerate(drill.partners, PUPIL + 1) if partner.is_target]


def is_decided(world: World, drill: Drill) -> bool:
    return not world.tally.alive[PUPIL] or _has_met_goal(world, drill)


def stars(world: World, drill: Drill) -> int:
    ticks = [round(seconds * TICK_RATE) for seconds in drill.stars]
    if drill.goal == "survive":
        return sum(world.tick >= needed for needed in ticks)
    return sum(world.tick <= allowed for allowed in ticks) if _has_met_goal(world, drill) else 0


def _has_met_goal(world: World, drill: Drill) -> bool:
    counts = world.tally.balls[targets(drill)]
    if drill.goal == "reach":
        own = world.balls.place[world.rows_of(PUPIL)]
        return bool((length(own - complex(*drill.ring)) < RING_RADIUS).any())
    if drill.goal == "burst":
        shards = world.balls.split_at[np.isin(world.balls.owner, targets(drill))]
        return bool((counts > 1).any()) and world.tick >= shards.max() + _BURST_TICKS
    return drill.goal == "eat" and not counts.any()
