"""How a bot of any level heeds a teammate's signal. It never dies for one."""

import numpy as np

from games.arena.bots.plan import CRUISING_REACH, Plan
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
_EARSHOT = 1200


def heed(view: View, sight: Sight, plan: Plan) -> None:
    bots, call = sight.signals.watcher, sight.signals.call
    if not len(bots):
        return
    from_threats, is_hunted = _threats(sight)
    to_caller = sight.signals.place - sight.centre[bots]
    # A strike that has been decided on goes ahead, and a hunted bot saves itself first.
    is_free = ~is_hunted[bots] & ~plan.split[bots]
    can_throw = sight.own.mass[sight.largest[bots]] >= view.tuning.eject_mass
    feeds = (call == Call.FEED) & is_free & can_throw

    comes = feeds | ((call == Call.COME) & is_free & (length(to_caller) > _BESIDE))
    _lean(plan, bots[comes], to_caller[comes])
    _feed(view, sight, plan, indices(feeds))

    runs = (call == Call.RUN) & (length(to_caller) < _EARSHOT)
    away = unit(from_threats[bots], otherwise=-unit(to_caller))
    plan.split[bots[runs]] = plan.eject[bots[runs]] = False
    _lean(plan, bots[runs & ~is_hunted[bots]], away[runs & ~is_hunted[bots]])


def _lean(plan: Plan, bots: Integers, way: Points) -> None:
    """Some of the bot's own plan stays, which takes it round viruses and rocks."""
    plan.pointer[bots] = unit(1.5 * unit(way) + unit(plan.pointer[bots])) * CRUISING_REACH


def _threats(sight: Sight) -> tuple[Points, Mask]:
    """For each bot, the way from all in sight that could eat it, and whether one is close."""
    rivals = sight.rivals
    own = sight.largest[rivals.watcher]
    offset, is_threat = (
        rivals.place - sight.own.place[own],
        outsizes(rivals.radius, sight.own.radius[own]),
    )
    gap: Reals = np.maximum(length(offset) - rivals.radius, 1)
    away = sum_by(rivals.watcher, -unit(offset) * is_threat / gap, len(sight))
    return away, np.bincount(rivals.watcher, is_threat & (gap < _DANGER), len(sight)) > 0


def _feed(view: View, sight: Sight, plan: Plan, signals: Integers) -> None:
    """Throw at the caller's largest ball, once a spore would reach it."""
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
