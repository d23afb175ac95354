"""A hard bot's set pieces. Each takes over the plan of the bots that it suits."""

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation, split_range
from games.arena.geometry import Integers, Mask, Points, Reals, best_of_each, length, spans, unit
from games.arena.measures import FLIGHT_RATE, MAX_BALLS, UNIT, outsizes, radius, speed, split_flight

_FLIGHT_TICKS = np.array([3, 6, 9, 12, 15])
_CREEP = 10  # a pointer this near aims a ball but hardly moves it
DODGE = 0.5
WORTH = 0.04
MOST = 4
MOST2 = 2
WORTH2 = 0.05
_SECOND_SPLIT_TICKS = 9
FARM = 4
FARMMASS = 300
MARGIN = 230
FARMMARGIN = 600


def split_to_kill(situation: Situation, plan: Plan) -> None:
    """Split at where the prey will be, if a half gets there first and nothing can punish it."""
    rows = situation.is_split_prey & (situation.ball_count <= MOST)[situation.watcher]
    _pounce(situation, plan, rows, splits=1, least_share=WORTH)


def split_twice(situation: Situation, plan: Plan) -> None:
    """Prey that a quarter can eat is not safe beyond a split's range: the half splits again."""
    sight = situation.sight
    quarter = radius(sight.own.mass[situation.mine] * UNIT / 4)
    is_ready = (situation.ball_count <= MOST2) & ~situation.is_in_the_air
    rows = situation.is_split_prey & is_ready[situation.watcher]
    rows &= outsizes(quarter, sight.rivals.radius[situation.theirs])
    rows &= sight.own.mass[situation.mine] >= 2 * situation.tuning.split_mass
    _pounce(situation, plan, rows, splits=2, least_share=WORTH2)


def _pounce(situation: Situation, plan: Plan, able: Mask, splits: int, least_share: float) -> None:
    sight, tuning = situation.sight, situation.tuning
    is_worth_it = sight.rivals.mass[situation.theirs] > least_share * sight.mass[situation.watcher]
    rows = np.flatnonzero(able & is_worth_it & (situation.distance < 600 * splits))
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
    caught = reached > abs(expected) + min(DODGE * splits, 1) * (fleeing - abs(expected))
    target = sight.own.place[mine] + expected[np.arange(len(rows)), caught.argmax(axis=1)]

    chances = np.flatnonzero(caught.any(axis=1))
    chosen = chances[best_of_each(watcher[chances], sight.rivals.mass[theirs[chances]])]
    hunters, target = watcher[chosen], situation.view.terrain.confine(target[chosen])
    safe = _may_split(situation, hunters, piece[chosen, 0], target, MARGIN)
    plan.pointer[hunters[safe]] = (target - sight.centre[hunters])[safe]
    plan.split[hunters[safe]] = True


def follow_through(situation: Situation, plan: Plan) -> None:
    """While a half is flying at prey, keep it on target, and split no more if it will arrive."""
    own, rivals = situation.sight.own, situation.sight.rivals
    mine, theirs = situation.mine, situation.theirs
    velocity = own.velocity[mine]
    way_left = (abs(velocity) - situation.own_speed[mine]) / FLIGHT_RATE
    expected = situation.offset + 6 * rivals.velocity[theirs]
    ahead = expected * unit(velocity).conj()
    rows = np.flatnonzero(
        situation.is_prey
        & (way_left > 60)
        & (ahead.real > 0)
        & (ahead.real < way_left + 400)
        & (abs(ahead.imag) < own.radius[mine] + 0.3 * ahead.real)
    )
    rows = rows[best_of_each(situation.watcher[rows], rivals.mass[theirs[rows]])]
    hunters = situation.watcher[rows]
    target = own.place[mine[rows]] + expected[rows] + 40 * unit(expected[rows])
    plan.pointer[hunters] = target - situation.sight.centre[hunters]
    arrives = ahead.real[rows] < 0.7 * way_left[rows] + own.radius[mine[rows]]
    plan.split[hunters[arrives]] = False


def _flown(ticks: Integers | int) -> Reals:
    """The part of a flight that is over after so many ticks."""
    return 1 - np.power(1 - FLIGHT_RATE, ticks, dtype=np.float64)


def split_to_graze(situation: Situation, plan: Plan) -> None:
    """Several small balls sweep a wider lane than one, and faster."""
    sight = situation.sight
    grazers = np.flatnonzero(
        (situation.ball_count < FARM)
        & (situation.own_half[sight.largest] > 0)
        & (sight.mass < FARMMASS)
        & ~situation.is_in_the_air
    )
    landing = sight.centre[grazers] + unit(plan.pointer[grazers]) * situation.tuning.split_distance
    is_open = situation.view.terrain.clearance(landing) > 0
    half = situation.own_half[sight.largest[grazers]]
    plan.split[grazers[is_open & _may_split(situation, grazers, half, landing, FARMMARGIN)]] = True


def _may_split(
    situation: Situation, bots: Integers, half: Reals, landing: Points, margin: float
) -> Mask:
    """Whether the halves would be out of every rival's reach, and clear of viruses."""
    sight, rivals, viruses = situation.sight, situation.sight.rivals, situation.sight.viruses
    start = sight.centre[bots]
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
