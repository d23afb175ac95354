"""When a hard bot splits. Each function takes over the plan of the bots that it suits."""

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation, seen_by, split_range
from games.arena.geometry import Integers, Mask, Points, Reals, best_of_each, indices, unit
from games.arena.measures import FLIGHT_RATE, UNIT, outsizes, radius, speed, split_flight

_FLIGHT_TICKS = np.array([3, 6, 9, 12, 15])
_SECOND_SPLIT_TICKS = 9
_DODGING = 0.5  # how far prey is expected to leave its course and run straight away


def split_to_kill(situation: Situation, plan: Plan) -> None:
    """Split at where the prey will be, if a half gets there first and nothing can punish it."""
    rows = situation.is_split_prey & (situation.ball_count <= 4)[situation.watcher]
    _pounce(situation, plan, rows, splits=1, least_share=0.04)


def split_twice(situation: Situation, plan: Plan) -> None:
    """Prey that a quarter can eat is not safe beyond a split's range: the half splits again."""
    sight = situation.sight
    quarter = radius(sight.own.mass * UNIT / 4) * (
        sight.own.mass >= 2 * situation.tuning.split_mass
    )
    is_ready = (situation.ball_count <= 2) & ~situation.is_in_the_air
    rows = situation.is_split_prey & is_ready[situation.watcher]
    rows &= outsizes(quarter[situation.mine], sight.rivals.radius[situation.theirs])
    _pounce(situation, plan, rows, splits=2, least_share=0.05)


def _pounce(situation: Situation, plan: Plan, able: Mask, splits: int, least_share: float) -> None:
    sight, tuning = situation.sight, situation.tuning
    is_worth_it = sight.rivals.mass[situation.theirs] > least_share * sight.mass[situation.watcher]
    rows = indices(able & is_worth_it & (situation.distance < 600 * splits))
    if not len(rows):
        return
    mine, theirs, watcher = situation.mine[rows], situation.theirs[rows], situation.watcher[rows]
    piece = radius(sight.own.mass[mine, None] * UNIT / 2**splits)
    ticks = _FLIGHT_TICKS + (splits - 1) * _SECOND_SPLIT_TICKS
    flown = _flown(_FLIGHT_TICKS) + (splits - 1) * _flown(_SECOND_SPLIT_TICKS)
    reached = split_flight(tuning, piece) * flown + speed(tuning, piece) * ticks + 0.6 * piece
    offset = situation.offset[rows, None]
    expected = offset + sight.rivals.velocity[theirs, None] * np.minimum(ticks, 15)
    fleeing = abs(offset) + speed(tuning, sight.rivals.radius[theirs, None]) * ticks
    caught = reached > abs(expected) + min(_DODGING * splits, 1) * (fleeing - abs(expected))
    target = sight.own.place[mine] + expected[np.arange(len(rows)), caught.argmax(axis=1)]

    chances = indices(caught.any(axis=1))
    if not len(chances):
        return
    chosen = chances[best_of_each(watcher[chances], sight.rivals.mass[theirs[chances]])]
    hunters, target = watcher[chosen], situation.view.terrain.confine(target[chosen])
    safe = _may_split(situation, hunters, piece[chosen, 0], target, margin=230)
    plan.pointer[hunters[safe]] = (target - sight.centre[hunters])[safe]
    plan.split[hunters[safe]] = True


def follow_through(situation: Situation, plan: Plan) -> None:
    """While a half is flying at prey, keep it on target, and split no more if it will arrive."""
    own, rivals = situation.sight.own, situation.sight.rivals
    flying = indices(situation.is_prey & situation.is_in_the_air[situation.watcher])
    if not len(flying):
        return
    mine, theirs, watcher = (
        situation.mine[flying],
        situation.theirs[flying],
        situation.watcher[flying],
    )
    velocity = own.velocity[mine]
    way_left = (abs(velocity) - situation.own_speed[mine]) / FLIGHT_RATE
    expected = situation.offset[flying] + 6 * rivals.velocity[theirs]
    ahead = expected * unit(velocity).conj()
    rows = indices(
        (way_left > 60)
        & (ahead.real > 0)
        & (ahead.real < way_left + 400)
        & (abs(ahead.imag) < own.radius[mine] + 0.3 * ahead.real)
    )
    rows = rows[best_of_each(watcher[rows], rivals.mass[theirs[rows]])]
    hunters = watcher[rows]
    target = own.place[mine[rows]] + expected[rows] + 40 * unit(expected[rows])
    plan.pointer[hunters] = target - situation.sight.centre[hunters]
    arrives = ahead.real[rows] < 0.7 * way_left[rows] + own.radius[mine[rows]]
    plan.split[hunters[arrives]] = False


def _flown(ticks: Integers | int) -> Reals:
    """The part of a flight that is over after so many ticks."""
    return 1 - np.power(1 - FLIGHT_RATE, ticks, dtype=np.float64)


def split_to_graze(
    situation: Situation, plan: Plan, below: float = 300, balls: float = 4, margin: float = 600
) -> None:
    """Several small balls sweep a wider lane than one, and faster."""
    sight = situation.sight
    grazers = indices(
        (situation.ball_count < balls)
        & (situation.own_half[sight.largest] > 0)
        & (sight.mass < below)
        & ~situation.is_in_the_air
    )
    if not len(grazers):
        return
    landing = sight.centre[grazers] + unit(plan.pointer[grazers]) * situation.tuning.split_distance
    is_open = situation.view.terrain.clearance(landing) > 0
    half = situation.own_half[sight.largest[grazers]]
    plan.split[grazers[is_open & _may_split(situation, grazers, half, landing, margin)]] = True


def _may_split(
    situation: Situation, bots: Integers, half: Reals, landing: Points, margin: float
) -> Mask:
    """Whether the halves would be out of every rival's reach, and clear of viruses."""
    sight, rivals, viruses = situation.sight, situation.sight.rivals, situation.sight.viruses
    start = sight.centre[bots]
    bot, rival = seen_by(bots, rivals)
    their_half = situation.rival_half[rival]
    reach = rivals.radius[rival] + margin
    reach += outsizes(their_half, half[bot]) * split_range(situation.tuning, their_half)
    distance = np.minimum(
        abs(rivals.place[rival] - landing[bot]), abs(rivals.place[rival] - start[bot])
    )
    safe = np.ones(len(bots), np.bool_)
    safe[bot[outsizes(rivals.radius[rival], half[bot]) & (distance < reach)]] = False

    bot, virus = seen_by(bots, viruses)
    path = (viruses.place[virus] - start[bot]) * unit(landing - start)[bot].conj()
    flight = split_flight(situation.tuning, half[bot]) + 2 * half[bot]
    in_the_way = (path.real > 0) & (path.real < flight) & (abs(path.imag) < half[bot])
    safe[bot[in_the_way & outsizes(half[bot], situation.virus_radius)]] = False
    if zone := situation.view.zone:
        safe &= zone.holds(landing)
    return safe
