"""A drill's sparring partners. Each does one thing, the same way every time."""

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.geometry import Points, best_of_each, length, unit
from games.arena.measures import outsizes
from games.arena.view import Sight, Things, View


def still(view: View, sight: Sight, whim: Points) -> Plan:
    return Plan(np.zeros(len(sight), np.complex128))


def runner(view: View, sight: Sight, whim: Points, notice: float) -> Plan:
    """Runs straight away from a larger ball that comes within notice."""
    rivals = sight.rivals
    threats = outsizes(rivals.radius, sight.own.radius[sight.largest[rivals.watcher]])
    offset = _to_nearest(sight, Things(rivals.watcher[threats], rivals.place[threats]))
    return Plan(-unit(offset) * (abs(offset) < notice))


def chaser(view: View, sight: Sight, whim: Points) -> Plan:
    rivals = sight.rivals
    prey = outsizes(sight.own.radius[sight.largest[rivals.watcher]], rivals.radius)
    return Plan(unit(_to_nearest(sight, Things(rivals.watcher[prey], rivals.place[prey]))))


def lurker(view: View, sight: Sight, whim: Points) -> Plan:
    """Lives under a virus, and leaves it only for a spore."""
    plan, to_spore = still(view, sight, whim), _to_nearest(sight, sight.spores)
    plan.pointer = np.where(to_spore, to_spore, _to_nearest(sight, sight.viruses))
    return plan


def _to_nearest(sight: Sight, things: Things) -> Points:
    """From each bot to the nearest of these things, or 0 if it sees none."""
    offsets, found = (
        things.place - sight.centre[things.watcher],
        np.zeros(len(sight), np.complex128),
    )
    nearest = best_of_each(things.watcher, -length(offsets))
    found[things.watcher[nearest]] = offsets[nearest]
    return found
