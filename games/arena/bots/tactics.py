"""A hard bot's set pieces. Each takes over the plan of the bots that it suits."""

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation, seen_by
from games.arena.geometry import Reals, best_of_each, indices, length, unit
from games.arena.measures import MAX_BALLS, outsizes

_CREEP = 10  # a pointer this near aims a ball but hardly moves it


def hide(situation: Situation, plan: Plan) -> None:
    """A small ball that is hunted dives under a virus, if it can get there first."""
    sight, viruses = situation.sight, situation.sight.viruses
    is_small = sight.own.radius[sight.largest] <= situation.virus_radius
    hiders = indices(is_small & (situation.ball_count == 1) & (situation.peril > 0))
    if not len(hiders):
        return
    bot, virus = seen_by(hiders, viruses)
    offset = viruses.place[virus] - sight.centre[hiders[bot]]
    is_on_the_way = (unit(offset) * unit(plan.pointer[hiders[bot]]).conj()).real > 0.2
    usable = (abs(offset) < 60) | (is_on_the_way & (abs(offset) < 220))
    if zone := situation.view.zone:
        usable &= zone.holds(viruses.place[virus])
    bot, offset = bot[usable], offset[usable]
    nearest = best_of_each(bot, -length(offset))
    plan.pointer[hiders[bot[nearest]]] = offset[nearest]


def fire_virus(situation: Situation, plan: Plan) -> None:
    """Feed a virus that has a large rival behind it, so that the new one bursts the rival."""
    sight, tuning = situation.sight, situation.tuning
    rivals, viruses = sight.rivals, sight.viruses
    cost = tuning.virus_feeds * tuning.eject_cost
    able = (sight.own.mass[sight.largest] > 3 * cost) & (situation.ball_count <= 2)
    targets = indices(
        (able & (situation.peril == 0))[rivals.watcher]
        & (rivals.mass > 0.7 * sight.mass[rivals.watcher])
        & (rivals.siblings < MAX_BALLS / 2)
    )
    if not len(targets):
        return
    target, virus = seen_by(rivals.watcher[targets], viruses)
    target, watcher = targets[target], viruses.watcher[virus]
    gun = sight.largest[watcher]
    to_virus = viruses.place[virus] - sight.own.place[gun]
    gap = abs(to_virus) - sight.own.radius[gun]
    shot = (rivals.place[target] - viruses.place[virus]) * unit(to_virus).conj()
    lined_up = indices(
        (gap > 30)
        & (gap < 0.8 * tuning.spore_distance)
        & (shot.real > 0)
        & (shot.real < tuning.virus_distance)
        & (abs(shot.imag) < 1.3 * rivals.radius[target])
    )
    chosen = lined_up[best_of_each(watcher[lined_up], -gap[lined_up])]
    shooters = watcher[chosen]
    at_virus = viruses.place[virus[chosen]] - sight.centre[shooters]
    is_whole = situation.ball_count[shooters] == 1
    plan.pointer[shooters] = np.where(is_whole, unit(at_virus) * _CREEP, at_virus)
    plan.eject[shooters] = True


def feed_teammate(situation: Situation, plan: Plan) -> None:
    """Pass mass to a teammate nearby that is just short of being able to eat a rival."""
    sight, mates, rivals = situation.sight, situation.sight.teammates, situation.sight.rivals
    if not len(mates.watcher):
        return
    giver = sight.largest[mates.watcher]
    gap = abs(mates.place - sight.own.place[giver]) - sight.own.radius[giver] - mates.radius
    near = indices(
        (gap > 0)
        & (gap < 0.7 * situation.tuning.spore_distance)
        & (mates.mass > sight.own.mass[giver])
        & (sight.own.mass[giver] > 2 * situation.tuning.eject_mass)
    )
    mate, rival = seen_by(mates.watcher[near], rivals)
    mate = near[mate]
    needy = mate[
        (abs(rivals.place[rival] - mates.place[mate]) < mates.radius[mate] + 350)
        & ~outsizes(mates.radius[mate], rivals.radius[rival])
        & (mates.mass[mate] + sight.own.mass[giver[mate]] / 2 > 1.4 * rivals.mass[rival])
    ]
    chosen = needy[best_of_each(mates.watcher[needy], mates.mass[needy])]
    givers = mates.watcher[chosen]
    plan.pointer[givers] = mates.place[chosen] + 6 * mates.velocity[chosen] - sight.centre[givers]
    plan.eject[givers] = True


def regroup(situation: Situation, plan: Plan, pull: float = 0.25) -> None:
    """Draw scattered balls in, by holding the pointer close, once they may merge."""
    sight, own = situation.sight, situation.sight.own
    straying: Reals = abs(own.place - sight.centre[own.watcher]) * own.mass
    spread = situation.total(own.watcher, straying) / sight.mass
    gather = sight.may_merge & (spread > own.radius[sight.largest]) & (situation.peril == 0)
    plan.pointer[gather] *= pull
