"""How a bot of any level heeds a teammate's signal. It never dies for one."""

import numpy as np

from games.arena.bots.plan import CRUISING_REACH, Plan
from games.arena.bots.situation import half_radius
from games.arena.geometry import (
    Integers,
    Mask,
    Points,
    Reals,
    best_of_each,
    indices,
    length,
    sum_by,
    unit,
)
from games.arena.measures import outsizes
from games.arena.signals import Call
from games.arena.view import Sight, View

_DANGER = 260
_BESIDE = 220
_THROW = 0.8  # of a spore's flight
_HAND_OVER = 0.55  # of a half's flight; any further, and the caller may have turned
_BERTH = 700  # beyond a split's reach
_EAGER = 1.5


def heed(view: View, sight: Sight, plan: Plan) -> None:
    bots, call = sight.signals.watcher, sight.signals.call
    if not len(bots):
        return
    from_threats, is_hunted = _threats(view, sight)
    to_caller = sight.signals.place - sight.centre[bots]
    distance = length(to_caller)
    # A strike that has been decided on goes ahead, and a hunted bot saves itself first.
    is_free = ~is_hunted[bots] & ~plan.split[bots]

    comes = (call == Call.COME) & is_free & (distance > _BESIDE)
    _lean(plan, bots[comes], to_caller[comes], _EAGER)

    spare = sight.own.mass[sight.largest[bots]] - view.tuning.eject_mass
    feeds = (call == Call.FEED) & is_free & (spare >= 0)
    # With little to give and far to go, it grazes on the way.
    load = (spare / view.tuning.eject_cost + 0.4) * np.minimum(1, _BERTH / (distance + 1))
    _lean(plan, bots[feeds], to_caller[feeds], np.minimum(load, _EAGER)[feeds])
    _feed(view, sight, plan, indices(feeds))

    # One that is clear of both the caller and any threat goes on grazing.
    runs = (call == Call.RUN) & ((from_threats[bots] != 0) | (distance < _BERTH))
    away = unit(from_threats[bots], otherwise=-unit(to_caller))
    plan.split[bots[runs]] = plan.eject[bots[runs]] = False
    _lean(plan, bots[runs], away[runs], np.where(is_hunted[bots], 0.9, _EAGER)[runs])


def _lean(plan: Plan, bots: Integers, way: Points, weight: Reals | float) -> None:
    """The bot's own plan weighs 1, and takes it round viruses and rocks."""
    plan.pointer[bots] = unit(weight * unit(way) + unit(plan.pointer[bots])) * CRUISING_REACH


def _threats(view: View, sight: Sight) -> tuple[Points, Mask]:
    """For each bot, the way from all that could soon eat it, and whether one is close."""
    rivals = sight.rivals
    own = sight.largest[rivals.watcher]
    offset, size = rivals.place - sight.own.place[own], sight.own.radius[own]
    gap: Reals = np.maximum(length(offset) - rivals.radius, 1)
    reach = np.where(outsizes(half_radius(view.tuning, rivals), size), _BERTH, _DANGER)
    is_threat = outsizes(rivals.radius, size) & (gap < reach)
    away = sum_by(rivals.watcher, -unit(offset) * is_threat / gap, len(sight))
    return away, np.bincount(rivals.watcher, is_threat & (gap < _DANGER), len(sight)) > 0


def _feed(view: View, sight: Sight, plan: Plan, signals: Integers) -> None:
    """Split into the caller's largest ball, which wastes nothing, or else throw spores at it."""
    mates, caller = sight.teammates, np.full(len(sight), -1)
    caller[sight.signals.watcher[signals]] = sight.signals.seat[signals]
    theirs = indices(mates.owner == caller[mates.watcher])
    theirs = theirs[best_of_each(mates.watcher[theirs], mates.mass[theirs])]
    bots = mates.watcher[theirs]
    own = sight.largest[bots]
    gap = length(mates.place[theirs] - sight.own.place[own]) - sight.own.radius[own]
    aim = (
        mates.place[theirs]
        + mates.velocity[theirs] * (np.maximum(gap, 0) / 30)
        - sight.centre[bots]
    )
    # From too close, a spore would start beyond the caller.
    in_range = (gap > -0.5 * mates.radius[theirs]) & (gap < _THROW * view.tuning.spore_distance)
    plan.pointer[bots[in_range]], plan.eject[bots[in_range]] = aim[in_range], True
    if view.has_squads:
        half = half_radius(view.tuning, sight.own)[own]
        fits = (half > 0) & (sight.own.siblings[own] == 1) & outsizes(mates.radius[theirs], half)
        is_close = gap < _HAND_OVER * view.tuning.split_distance
        plan.eject[bots[fits & (sight.mass[bots] > 2 * view.tuning.eject_mass)]] = False
        givers = bots[fits & in_range & is_close]
        plan.split[givers], plan.eject[givers] = True, False
