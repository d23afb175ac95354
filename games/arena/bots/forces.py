"""Easy and normal bots: drawn to food and prey, and pushed off by threats, viruses and walls."""

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.geometry import Points, Reals, best_of_each, sum_by, unit
from games.arena.measures import UNIT, outsizes, radius, split_flight, virus_radius
from games.arena.view import Sight, Things, View

_WALL_RANGE = 140
_MOST_BALLS_TO_SPLIT = 2


def easy(view: View, sight: Sight, whim: Points) -> Plan:
    """Ambles, notices others only when they are close, and never splits."""
    pull = _grazing(sight) + 0.9 * whim + 0.5 * sight.heading
    pull += _rivals(sight, fear_range=130, greed=0.4) + _hazards(view, sight)
    return Plan(_along_walls(view, sight, unit(pull, whim)))


def normal(view: View, sight: Sight, whim: Points) -> Plan:
    pull = _grazing(sight) + 0.1 * whim + 0.5 * sight.heading
    pull += _rivals(sight, fear_range=320, greed=1) + _hazards(view, sight)
    plan = Plan(_along_walls(view, sight, unit(pull, whim)))
    _split_at_prey(view, sight, plan)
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


def _rivals(sight: Sight, fear_range: float, greed: float) -> Points:
    rivals = sight.rivals
    toward, gap = _offsets(sight, rivals)
    size = sight.own.radius[sight.largest[rivals.watcher]]
    nearness = np.maximum(1 - (gap + size - rivals.radius) / fear_range, 0)
    fear = 8 * nearness**2 * outsizes(rivals.radius, size)
    meal = np.minimum(6 * rivals.mass / sight.mass[rivals.watcher], 2)
    is_prey = outsizes(size, rivals.radius) & ~rivals.is_shielded
    hunger = greed * is_prey * meal * 150 / (gap + 150)
    return sum_by(rivals.watcher, toward * (hunger - fear), len(sight))


def _hazards(view: View, sight: Sight) -> Points:
    """Away from viruses that would burst the ball, and in from the zone's edge."""
    viruses = sight.viruses
    toward, gap = _offsets(sight, viruses)
    bursts = outsizes(sight.own.radius[sight.largest[viruses.watcher]], virus_radius(view.tuning))
    # Partly sideways, so that a ball goes round a virus and does not bounce off it.
    side = np.where((toward * sight.heading[viruses.watcher].conj()).imag > 0, 1j, -1j)
    strength = 4 * bursts * np.maximum(1 - gap / 110, 0)
    push = -sum_by(viruses.watcher, toward * (1 + side) * strength, len(sight))
    if view.zone:
        inward = view.zone.centre - sight.centre
        push += unit(inward) * np.clip((abs(inward) - view.zone.radius + 250) / 60, 0, 6)
    return push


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


def _split_at_prey(view: View, sight: Sight, plan: Plan) -> None:
    """Split when half of the largest ball can eat a rival that is in range and worth it."""
    own, rivals = sight.own, sight.rivals
    largest = sight.largest[rivals.watcher]
    half = radius(own.mass[largest] * UNIT / 2)
    distance = abs(rivals.place - own.place[largest])
    chances = np.flatnonzero(
        outsizes(half, rivals.radius)
        & (distance < 0.85 * split_flight(view.tuning, half))
        & (own.mass[largest] >= view.tuning.split_mass)
        & (own.siblings[largest] <= _MOST_BALLS_TO_SPLIT)
        & (rivals.mass > 0.06 * own.mass[largest])
        & ~rivals.is_shielded
    )
    chosen = chances[best_of_each(rivals.watcher[chances], rivals.mass[chances])]
    hunters = rivals.watcher[chosen]
    plan.pointer[hunters] = rivals.place[chosen] - sight.centre[hunters]
    plan.split[hunters] = True
