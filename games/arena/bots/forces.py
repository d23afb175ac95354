"""Easy and normal bots: drawn to food and prey, and pushed off by threats, viruses and walls."""

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation
from games.arena.geometry import Points, Reals, best_of_each, indices, sum_by, unit
from games.arena.measures import outsizes, split_flight
from games.arena.view import Sight, Things, View

_WALL_RANGE = 140
_MOST_BALLS_TO_SPLIT = 2
_BEGINNER = 100
_BERTH = 450
_GROWTH = 1.05


def easy(view: View, sight: Sight, whim: Points) -> Plan:
    """Ambles, notices others only when they are close, blunders into viruses and never splits."""
    situation = Situation(view, sight)
    pull = 0.4 * _grazing(sight) + 1.2 * whim + 0.5 * sight.heading + _from_the_zone(view, sight)
    pull += _fear(situation, notice=130) + 0.1 * _greed(situation) + _off_walls(view, sight)
    return Plan(_along_walls(view, sight, unit(pull, whim)))


def gentle(view: View, sight: Sight, whim: Points) -> Plan:
    """An easy bot that gives way to a beginner, who may not yet look where they are going."""
    situation, plan = Situation(view, sight), easy(view, sight, whim)
    rivals, theirs = sight.rivals, situation.theirs
    is_beginner = (rivals.mass[theirs] < _BEGINNER) & (rivals.siblings[theirs] == 1)
    own_size = sight.own.radius[situation.mine]
    could_eat = outsizes(own_size * _GROWTH, rivals.radius[theirs])
    closeness = np.maximum(1 - (situation.distance - own_size) / _BERTH, 0)
    push = unit(situation.offset) * (is_beginner & could_eat) * 12 * closeness**2
    pull = unit(plan.pointer) - sum_by(situation.watcher, push, len(sight))
    return Plan(_along_walls(view, sight, unit(pull, whim)))


def normal(view: View, sight: Sight, whim: Points) -> Plan:
    situation = Situation(view, sight)
    pull = _grazing(sight) + 0.1 * whim + 0.5 * sight.heading + _from_the_zone(view, sight)
    pull += _fear(situation, notice=420) + _greed(situation) + _round_viruses(situation)
    plan = Plan(_along_walls(view, sight, unit(pull, whim)))
    _split_at_prey(situation, plan)
    return plan


def _offsets(sight: Sight, things: Things) -> tuple[Points, Reals]:
    """The direction of each thing from its watcher's largest ball, and the gap to that rim."""
    largest = sight.largest[things.watcher]
    offset = things.place - sight.own.place[largest]
    return unit(offset), np.maximum(abs(offset) - sight.own.radius[largest], 0)


def _grazing(sight: Sight) -> Points:
    """A pull of length 1, in which the nearest food counts for most."""
    pull = np.zeros(len(sight), np.complex128)
    for food, worth in ((sight.particles, 1), (sight.spores, 14)):
        toward, gap = _offsets(sight, food)
        pull += sum_by(food.watcher, toward * worth / (gap + 10) ** 3, len(sight))
    return unit(pull * 1e6)


def _fear(situation: Situation, notice: float) -> Points:
    """A push on each ball from each threat whose rim is within notice."""
    sight = situation.sight
    gap = situation.distance - sight.rivals.radius[situation.theirs]
    stake = np.sqrt(sight.own.mass[situation.mine] / sight.mass[situation.watcher])
    fear = 8 * situation.is_threat * stake * np.maximum(1 - gap / notice, 0) ** 2
    return -sum_by(situation.watcher, unit(situation.offset) * fear, len(sight))


def _greed(situation: Situation) -> Points:
    """A pull towards the most tempting prey."""
    sight, watcher = situation.sight, situation.watcher
    gap = np.maximum(situation.distance - sight.own.radius[situation.mine], 0)
    meal = np.minimum(8 * sight.rivals.mass[situation.theirs] / sight.mass[watcher], 2)
    hunger = situation.is_prey * meal * 150 / (gap + 150)
    best = best_of_each(watcher, hunger)
    return sum_by(watcher[best], unit(situation.offset[best]) * hunger[best], len(sight))


def _round_viruses(situation: Situation) -> Points:
    """Partly sideways, so that a ball goes round a virus and does not bounce off it."""
    sight, viruses = situation.sight, situation.sight.viruses
    toward, gap = _offsets(sight, viruses)
    bursts = outsizes(sight.own.radius[sight.largest[viruses.watcher]], situation.virus_radius)
    side = np.where((toward * sight.heading[viruses.watcher].conj()).imag > 0, 1j, -1j)
    strength = 3 * bursts * np.maximum(1 - gap / 110, 0)
    return -sum_by(viruses.watcher, toward * (0.6 + side) * strength, len(sight))


def _from_the_zone(view: View, sight: Sight) -> Points | complex:
    if not view.zone:
        return 0j
    inward = view.zone.centre - sight.centre
    pull: Points = unit(inward) * np.clip((abs(inward) - view.zone.radius + 250) / 60, 0, 6)
    return pull


def _off_walls(view: View, sight: Sight) -> Points:
    """Or a bot that ambles would spend half its life scraping along them."""
    probes = np.array([1, 1j, -1, -1j])
    room = view.terrain.clearance(sight.centre[:, None] + 100 * probes)
    push: Points = -np.clip(1 - room / 150, 0, 2) @ probes
    return push * (1.2 + 1j)  # partly sideways, so that it cannot just cancel the wish to go on


def _along_walls(view: View, sight: Sight, heading: Points) -> Points:
    """Turn each heading by as little as leaves its way clear, keeping to the side it is on."""
    turns = np.exp(1j * np.pi / 8 * np.arange(-7, 9))
    options = heading[:, None] * turns
    place = sight.own.place[sight.largest, None]
    blocked = np.maximum(-view.terrain.clearance(place + options * _WALL_RANGE / 2), 0)
    steady = (options * sight.heading[:, None].conj()).real
    best = (turns.real + 0.6 * steady * blocked.any(axis=1, keepdims=True) - blocked).argmax(axis=1)
    turned: Points = heading * turns[best]
    return turned


def _split_at_prey(situation: Situation, plan: Plan) -> None:
    """Split when a half can eat a rival that is in range and worth it, and no match is near."""
    sight, watcher = situation.sight, situation.watcher
    rivals, half = sight.rivals, situation.own_half[situation.mine]
    is_race = outsizes(rivals.radius[situation.theirs], half) & (half > 0)
    is_watched = situation.total(watcher, is_race & (situation.distance < 500)) > 0
    chances = indices(
        situation.is_split_prey
        & (situation.distance < 0.85 * split_flight(situation.tuning, half))
        & (rivals.mass[situation.theirs] > 0.06 * sight.mass[watcher])
        & ((situation.ball_count <= _MOST_BALLS_TO_SPLIT) & ~is_watched)[watcher]
        & ~situation.is_in_the_air[watcher]
    )
    chosen = chances[best_of_each(watcher[chances], rivals.mass[situation.theirs[chances]])]
    hunters = watcher[chosen]
    plan.pointer[hunters] = rivals.place[situation.theirs[chosen]] - sight.centre[hunters]
    plan.split[hunters] = True
