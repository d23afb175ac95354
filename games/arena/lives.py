"""Being born and dying."""

import numpy as np

from games.arena.charts import Chart
from games.arena.events import Died, Spawned
from games.arena.geometry import COMPASS, Points, indices, length
from games.arena.measures import UNIT, radius
from games.arena.world import NOBODY, World

_SPOTS_TRIED = 12
_BESIDE_A_MATE, _CLEAR_OF_A_FIGHT = 110, 800
_LARGEST_VETERAN = 0.25  # of a giant's mass
_EDGE_WEIGHT = 1.5  # an edge is less of a danger than a ball, but half the view is then empty


def clear_spot(world: World, spots: Points) -> Points:
    """The one of these spots that has the most room, as an array of one."""
    balls = world.balls
    to_rims = length(spots[:, None] - balls.place) - radius(balls.mass)
    room = np.minimum(
        to_rims.min(axis=1, initial=np.inf), _EDGE_WEIGHT * world.terrain.clearance(spots)
    )
    return spots[[room.argmax()]]


def spawn(world: World, seat: int) -> Spawned:
    players, mass = world.players, world.tuning.start_mass * UNIT
    spot = clear_spot(world, _spots_for(world, seat))
    world.add_balls(np.array([seat]), np.array([mass]), spot)
    players.born_at[seat] = world.tick
    players.reach[seat] = 0
    if world.options.mode == "classic":  # each life has a result of its own
        _clear_record(world, seat)
    return Spawned(seat)


def _spots_for(world: World, seat: int) -> Points:
    """Round the squad's heaviest ball, further off if that is in a fight, or else anywhere."""
    balls = world.balls
    mates = indices(world.team[balls.owner] == world.team[seat])
    if not (world.options.has_squads and len(mates)):
        return world.terrain.scatter(world.rng, _SPOTS_TRIED)
    heaviest = mates[balls.mass[mates].argmax()]
    turns = world.rng.below(len(COMPASS)) + np.arange(_SPOTS_TRIED) * len(COMPASS) // _SPOTS_TRIED
    is_rival = world.team[balls.owner] != world.team[seat]
    is_threat = is_rival & (balls.mass > world.tuning.start_mass * UNIT)
    gaps = length(balls.place[is_threat] - balls.place[heaviest]) - radius(balls.mass[is_threat])
    gap = _CLEAR_OF_A_FIGHT if np.any(gaps < _CLEAR_OF_A_FIGHT / 2) else _BESIDE_A_MATE
    ring = COMPASS[turns % len(COMPASS)] * (radius(balls.mass[heaviest]) + gap)
    return world.terrain.confine(balls.place[heaviest] + ring)


def start_afresh(world: World, seat: int) -> Spawned:
    """For someone who takes a seat over: nothing is left of whoever had it."""
    players = world.players
    world.balls.remove(world.rows_of(seat))
    players.kills[seat] = players.deaths[seat] = 0
    players.ejects_at[seat], players.killer[seat] = 0, NOBODY
    _clear_record(world, seat)
    return spawn(world, seat)


def _clear_record(world: World, seat: int) -> None:
    players = world.players
    players.peak[seat] = world.tuning.start_mass * UNIT
    players.best_rank[seat] = len(players)
    players.earlier_kills[seat] = players.kills[seat]
    world.charts[seat] = Chart.of()


def spawn_veterans(world: World) -> None:
    """From a giant in the last seat down to small fry, so that anyone soon has prey in sight."""
    count, tuning = world.options.veterans, world.tuning
    for rank in range(count):
        seat, part = world.options.players - 1 - rank, 1 - rank / count
        spawn(world, seat)
        grown = int(tuning.giant_mass * _LARGEST_VETERAN * part * part * part * part) * UNIT
        world.balls.mass[world.rows_of(seat)] += grown
        world.players.peak[seat] += grown
        world.players.born_at[seat] = -world.shield_ticks()[seat]
    world.recount()


def stagger(world: World) -> None:
    """Spread the bots from a quarter of the first seat's mass to twice it: prey and threats."""
    balls, bots = world.balls, world.options.players - 1
    twelfths = np.where(balls.owner, 3 + 22 * (balls.owner - 1) // bots, 12)
    balls.mass = balls.mass * twelfths // 12
    world.recount()


def die(world: World, seat: int, killer: int) -> Died:
    """Note that a seat has lost its last ball."""
    players = world.players
    players.deaths[seat] += 1
    players.died_at[seat] = world.tick
    players.killer[seat] = killer
    if killer != NOBODY:
        players.kills[killer] += 1
    if world.options.mode == "royale":
        players.final_place[seat] = np.count_nonzero(players.final_place == 0)
    return Died(seat, killer)
