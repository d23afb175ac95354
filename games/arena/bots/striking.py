"""When a master splits at prey: once, twice or three times, whichever is expected to pay best.

It keeps no plan. In the air it weighs the same choice again, from where its pieces will land.
"""

from typing import NamedTuple

import numpy as np

from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation, seen_by, split_range
from games.arena.bots.style import Temperament
from games.arena.geometry import Integers, Points, Reals, best_of_each, indices, length, unit
from games.arena.measures import FLIGHT_RATE, MAX_BALLS, UNIT, outsizes, radius, split_flight
from games.arena.view import Things

_SPLITS = np.arange(4)
"""The choices. With none, a piece that is already flying is only steered."""


class Chances(NamedTuple):
    """A row for each encounter with prey, and a column for each number of splits."""

    rows: Integers
    aim: Points
    """From the own ball to where the prey will be."""
    piece: Reals
    """The mass that would arrive."""
    shortfall: Reals
    """How far beyond its reach the prey is. Infinite if the piece could not eat it."""


def chances(situation: Situation, style: Temperament) -> Chances:
    own, rivals, tuning = situation.sight.own, situation.sight.rivals, situation.tuning
    rows = indices(situation.is_prey)
    mine, theirs = situation.mine[rows], situation.theirs[rows]
    ahead = rivals.place[theirs] + rivals.velocity[theirs] * style.lead_ticks
    aim = situation.view.terrain.confine(ahead) - own.place[mine]
    piece = own.mass[mine, None] / 2**_SPLITS
    size = radius(piece * UNIT)
    # A flight shows as speed beyond a ball's own. Only what leads towards the prey counts.
    closing = (own.velocity[mine] * unit(aim).conj()).real - situation.own_speed[mine]
    flying = np.maximum(closing, 0)[:, None] / FLIGHT_RATE
    flights = np.where(_SPLITS, style.first_reach + style.further_reach * (_SPLITS - 1), 0)
    reach = split_flight(tuning, size) * flights + 0.8 * size
    reach += flying * np.where(_SPLITS, 0.1, style.first_reach)
    balls = situation.ball_count[situation.watcher[rows], None] * 2**_SPLITS
    is_able = outsizes(size, rivals.radius[theirs, None] * 1.01)
    is_able[:, 1:] &= ((2 * piece >= tuning.split_mass) & (balls < 1.5 * MAX_BALLS))[:, 1:]
    is_able[:, :1] &= flying > 60
    return Chances(rows, aim, piece, np.where(is_able, abs(aim)[:, None] - reach, np.inf))


def strike(
    situation: Situation, plan: Plan, style: Temperament, found: Chances, care: Reals
) -> None:
    """`care` multiplies what each bot fears to lose."""
    sight = situation.sight
    watcher, theirs = situation.watcher[found.rows], situation.theirs[found.rows]
    catch = _falling(found.shortfall / style.doubt) * sight.rivals.mass[theirs, None]
    best = np.zeros(len(sight))
    for splits in _SPLITS.tolist():
        likely = indices(found.shortfall[:, splits] < style.doubt)
        if not len(likely):
            continue
        chosen = likely[best_of_each(watcher[likely], catch[likely, splits])]
        bots, aim = watcher[chosen], found.aim[chosen]
        start = sight.own.place[situation.mine[found.rows[chosen]]]
        piece = found.piece[chosen, splits]

        # Whatever else lies in the lane is caught as well, and counts once.
        likely = likely[best_of_each(theirs[likely], catch[likely, splits])]
        bot = bots.searchsorted(watcher[likely])
        aside = ((found.aim[likely]) * unit(aim)[bot].conj()) / radius(piece * UNIT)[bot]
        in_lane = (aside.real > 0) & (abs(aside.imag) < 1.3)
        gain = np.bincount(bot, catch[likely, splits] * in_lane, len(bots))

        worth = gain - style.least_catch
        if splits:
            loss = _loss(situation, style, bots, start + aim, splits)
            worth -= care[bots] * (style.split_cost * splits * sight.mass[bots] + loss)
        better = worth > best[bots]
        bots = bots[better]
        best[bots] = worth[better]
        plan.pointer[bots] = (start + aim + 60 * unit(aim))[better] - sight.centre[bots]
        plan.split[bots], plan.eject[bots] = splits > 0, False


def _loss(
    situation: Situation, style: Temperament, bots: Integers, target: Points, splits: int
) -> Reals:
    """The mass that each bot can expect to lose by splitting all its balls at a target."""
    sight, tuning = situation.sight, situation.tuning
    bot, ball = seen_by(bots, sight.own)
    mass, start = sight.own.mass[ball], sight.own.place[ball]
    size = radius(mass * UNIT / np.where(mass >= tuning.split_mass, 2**splits, 1))
    heading = unit(target[bot] - start)
    flight = split_flight(tuning, size) * (0.4 + 0.6 * splits) + 100

    def misses(things: Things) -> tuple[Integers, Integers, Reals]:
        """Each ball, each thing that its owner sees, and how near the ball's flight comes to it."""
        mine, thing = seen_by(bots[bot], things)
        path = (things.place[thing] - start[mine]) * heading[mine].conj()
        return mine, thing, length(path - np.clip(path.real, 0, flight[mine]))

    mine, rival, miss = misses(sight.rivals)
    theirs, their_half = sight.rivals.radius[rival], situation.rival_half[rival]
    reach = theirs + style.risk_margin
    reach += outsizes(their_half, size[mine]) * split_range(tuning, their_half)
    threat = _falling((miss - reach) / 80) * outsizes(theirs * 1.03, size[mine])
    danger = style.risk * np.minimum(np.bincount(mine, threat, len(ball)), 1)

    mine, _, miss = misses(sight.viruses)
    is_hit = (miss < size[mine] + 15) & outsizes(size[mine] * 1.1, situation.virus_radius)
    danger += style.burst_cost * (np.bincount(mine, is_hit, len(ball)) > 0)
    if zone := situation.view.zone:
        danger += ~zone.holds(start + heading * flight)
    return np.bincount(bot, danger * mass, len(bots)).astype(np.float64)


def _falling(excess: Reals) -> Reals:
    """From 1 down to 0, passing a half where the excess is 0."""
    falling: Reals = 0.5 - 0.5 * np.tanh(excess / 2)
    return falling
