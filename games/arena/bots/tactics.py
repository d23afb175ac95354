"""A hard bot's set pieces. Each takes over the plan of the bots that it suits."""

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation, split_range
from games.arena.geometry import Integers, Mask, Points, Reals, best_of_each, length, spans, unit
from games.arena.measures import FLIGHT_RATE, MAX_BALLS, outsizes, speed, split_flight

_FLIGHT_TICKS = np.array([3, 6, 9, 12, 15])
_CREEP = 10  # a pointer this near aims a ball but hardly moves it
DODGE = 0.5
WORTH = 0.04
MOST = 4
FARM = 4
FARMMASS = 400
MARGIN = 150
FARMMARGIN = 600


def split_to_kill(situation: Situation, plan: Plan) -> None:
    """Split at where the prey will be, if a half gets there first and nothing can punish it."""
    sight, tuning = situation.sight, situation.tuning
    rows = np.flatnonzero(
        situation.is_split_prey
        & (situation.distance < 700)
        & (situation.ball_count[situation.watcher] <= MOST)
        & (sight.rivals.mass[situation.theirs] > WORTH * sight.mass[situation.watcher])
    )
    if not len(rows):
        return
    mine, theirs = situation.mine[rows], situation.theirs[rows]
    half, offset = situation.own_half[mine, None], situation.offset[rows, None]
    flown = split_flight(tuning, half) * (1 - (1 - FLIGHT_RATE) ** _FLIGHT_TICKS)
    reached = flown + speed(tuning, half) * _FLIGHT_TICKS + 0.6 * half
    expected = offset + sight.rivals.velocity[theirs, None] * _FLIGHT_TICKS
    fleeing = abs(offset) + speed(tuning, sight.rivals.radius[theirs, None]) * _FLIGHT_TICKS
    caught = reached > abs(expected) + DODGE * (fleeing - abs(expected))
    target = sight.own.place[mine] + expected[np.arange(len(rows)), caught.argmax(axis=1)]

    chances = np.flatnonzero(caught.any(axis=1))
    watcher = situation.watcher[rows]
    chosen = chances[best_of_each(watcher[chances], sight.rivals.mass[theirs[chances]])]
    hunters, target = watcher[chosen], target[chosen]
    safe = _may_split(situation, hunters, target, MARGIN)
    plan.pointer[hunters[safe]] = (target - sight.centre[hunters])[safe]
    plan.split[hunters[safe]] = True


def split_to_graze(situation: Situation, plan: Plan) -> None:
    """Several small balls sweep a wider lane than one, and faster."""
    sight = situation.sight
    grazers = np.flatnonzero(
        (situation.ball_count < FARM)
        & (situation.own_half[sight.largest] > 0)
        & (sight.mass < FARMMASS)
    )
    landing = sight.centre[grazers] + unit(plan.pointer[grazers]) * situation.tuning.split_distance
    is_open = situation.view.terrain.clearance(landing) > 0
    plan.split[grazers[is_open & _may_split(situation, grazers, landing, FARMMARGIN)]] = True


def _may_split(situation: Situation, bots: Integers, landing: Points, margin: float) -> Mask:
    """Whether the halves would be out of every rival's reach, and clear of viruses."""
    sight, rivals, viruses = situation.sight, situation.sight.rivals, situation.sight.viruses
    half, start = situation.own_half[sight.largest[bots]], sight.centre[bots]
    bot, rival = _seen_by(bots, rivals.watcher)
    their_half = situation.rival_half[rival]
    reach = rivals.radius[rival] + margin
    reach += outsizes(their_half, half[bot]) * split_range(situation.tuning, their_half)
    distance = np.minimum(
        abs(rivals.place[rival] - landing[bot]), abs(rivals.place[rival] - start[bot])
    )
    safe = np.ones(len(bots), np.bool_)
    safe[bot[outsizes(rivals.radius[rival], half[bot]) & (distance < reach)]] = False

    bot, virus = _seen_by(bots, viruses.watcher)
    path = (viruses.place[virus] - start[bot]) * unit(landing - start)[bot].conj()
    flight = split_flight(situation.tuning, half[bot]) + 2 * half[bot]
    in_the_way = (path.real > 0) & (path.real < flight) & (abs(path.imag) < half[bot])
    safe[bot[in_the_way & outsizes(half[bot], situation.virus_radius)]] = False
    if zone := situation.view.zone:
        safe &= zone.holds(landing)
    return safe


def hide(situation: Situation, plan: Plan) -> None:
    """A small ball that is hunted dives under a virus, if it can get there first."""
    sight, viruses = situation.sight, situation.sight.viruses
    is_small = sight.own.radius[sight.largest] <= situation.virus_radius
    hiders = np.flatnonzero(is_small & (situation.ball_count == 1) & (situation.peril > 0))
    if not len(hiders):
        return
    bot, virus = _seen_by(hiders, viruses.watcher)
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
    targets = np.flatnonzero(
        (able & (situation.peril == 0))[rivals.watcher]
        & (rivals.mass > 0.7 * sight.mass[rivals.watcher])
        & (rivals.siblings < MAX_BALLS / 2)
    )
    if not len(targets):
        return
    target, virus = _seen_by(rivals.watcher[targets], viruses.watcher)
    target, watcher = targets[target], viruses.watcher[virus]
    gun = sight.largest[watcher]
    to_virus = viruses.place[virus] - sight.own.place[gun]
    gap = abs(to_virus) - sight.own.radius[gun]
    shot = (rivals.place[target] - viruses.place[virus]) * unit(to_virus).conj()
    lined_up = np.flatnonzero(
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
    near = np.flatnonzero(
        (gap > 0)
        & (gap < 0.7 * situation.tuning.spore_distance)
        & (mates.mass > sight.own.mass[giver])
        & (sight.own.mass[giver] > 2 * situation.tuning.eject_mass)
    )
    mate, rival = _seen_by(mates.watcher[near], rivals.watcher)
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


def regroup(situation: Situation, plan: Plan) -> None:
    """Draw scattered balls in, by holding the pointer close, once they may merge."""
    sight, own = situation.sight, situation.sight.own
    straying: Reals = abs(own.place - sight.centre[own.watcher]) * own.mass
    spread = situation.total(own.watcher, straying) / sight.mass
    gather = sight.may_merge & (spread > own.radius[sight.largest]) & (situation.peril == 0)
    plan.pointer[gather] *= 0.25


def _seen_by(bots: Integers, watchers: Integers) -> tuple[Integers, Integers]:
    """Each of these bots, paired with each row that it is the watcher of."""
    return spans(watchers.searchsorted(bots), watchers.searchsorted(bots, side="right"))
