"""Masters score the same fan of headings as hard bots, but stalk, and weigh every strike."""

import numpy as np

from games.arena.bots import hard, pouncing, striking, tactics
from games.arena.bots.fan import Fan
from games.arena.bots.plan import Plan
from games.arena.bots.situation import Situation
from games.arena.bots.striking import Chances
from games.arena.bots.style import MASTER_STYLE, MASTER_WEIGHTS, Temperament, Weights
from games.arena.geometry import Points, Reals, best_of_each, indices, sum_by, unit
from games.arena.options import TICK_RATE
from games.arena.view import Sight, View

_ENDGAME_TICKS = 25 * TICK_RATE
_SHORT_GAME_TICKS = 120 * TICK_RATE
_GUARDED = 1.5


def think(
    view: View,
    sight: Sight,
    whim: Points,
    weights: Weights = MASTER_WEIGHTS,
    style: Temperament = MASTER_STYLE,
) -> Plan:
    situation = Situation(view, sight)
    chances = striking.chances(situation, style)
    fan = Fan(situation, whim, weights)
    fan.seek_food(sight.particles, worth=1, range_=220)
    fan.seek_food(sight.spores, worth=view.tuning.spore_mass, range_=500)
    fan.seek_rich_ground()
    fan.hunt()
    _stalk(situation, fan, style, chances)
    fan.avoid_threats()
    # A short game is won by growing first, so there it grazes and bursts as boldly as a hard bot.
    is_short = view.ticks_left is not None and view.tick + view.ticks_left <= _SHORT_GAME_TICKS
    bursting = () if is_short else (style.burst_below, style.burst_rival, style.burst_margin)
    grazing = () if is_short else (style.graze_below, style.graze_balls, style.graze_margin)
    fan.mind_viruses(hungry=hard.can_afford_to_burst(situation, *bursting))
    fan.keep_room()
    plan = Plan(fan.best())
    # A later one overrides an earlier one.
    tactics.regroup(situation, plan, style.gather)
    pouncing.split_to_graze(situation, plan, *grazing)
    _bait(situation, plan, style, chances)
    tactics.feed_teammate(situation, plan)
    tactics.fire_virus(situation, plan)
    _feed_self(situation, plan, style)
    tactics.hide(situation, plan)
    striking.strike(situation, plan, style, chances, _care(situation, chances))
    return plan


def _care(situation: Situation, chances: Chances) -> Reals:
    """As time runs out it guards its place, unless the prey in sight would win it the game."""
    view, sight = situation.view, situation.sight
    if view.zone:
        return np.full(len(sight), _GUARDED)  # there is only one life
    if view.ticks_left is None or view.ticks_left > _ENDGAME_TICKS:
        return np.ones(len(sight))
    prey = np.unique(situation.theirs[chances.rows])
    in_reach = sight.mass + situation.total(sight.rivals.watcher[prey], sight.rivals.mass[prey])
    gambles = (view.rank(sight.seats) > 1) & (in_reach > view.leaders.mass[0])
    return np.where(gambles, view.ticks_left / _ENDGAME_TICKS, _GUARDED)


def _stalk(situation: Situation, fan: Fan, style: Temperament, chances: Chances) -> None:
    """Close in on prey that is nearly within a strike, such as a rival that has just split."""
    theirs = situation.theirs[chances.rows]
    shortfall = np.maximum(chances.shortfall[:, 1:3].min(axis=1, initial=np.inf), 0)
    gain = situation.sight.rivals.mass[theirs] * np.exp(-shortfall / style.stalking_range)
    nearest = best_of_each(theirs, gain)
    watcher = situation.watcher[chances.rows[nearest]]
    fan.favour(watcher, unit(chances.aim[nearest]), style.stalking * gain[nearest])


def _bait(situation: Situation, plan: Plan, style: Temperament, chances: Chances) -> None:
    """Throw a spore to fat prey that keeps just out of reach. It lands within a split."""
    sight = situation.sight
    watcher, shortfall = situation.watcher[chances.rows], chances.shortfall[:, 1]
    mass = sight.rivals.mass[situation.theirs[chances.rows]]
    has_laid_one = np.bincount(sight.spores.watcher, minlength=len(sight)) > 0
    is_free = (situation.ball_count == 1) & (situation.peril == 0) & ~has_laid_one
    lured = indices(
        is_free[watcher] & (mass > style.bait_for) & (shortfall > 80) & (shortfall < 300)
    )
    chosen = lured[best_of_each(watcher[lured], mass[lured])]
    plan.pointer[watcher[chosen]] = chances.aim[chosen]
    plan.eject[watcher[chosen]] = True


def _feed_self(situation: Situation, plan: Plan, style: Temperament) -> None:
    """Pour small pieces that are about to be eaten into a large one that is safe."""
    sight, own = situation.sight, situation.sight.own
    gap = situation.distance - sight.rivals.radius[situation.theirs]
    is_hunted = np.bincount(situation.mine, situation.is_threat & (gap < 200), len(own.mass)) > 0
    can_throw = is_hunted & (own.mass >= situation.tuning.eject_mass)
    feeders = (
        ~is_hunted[sight.largest]
        & (situation.total(own.watcher, can_throw) >= 3)
        & (situation.total(own.watcher, own.mass * can_throw) > style.self_feed_at * sight.mass)
    )
    # Just inside the large ball, so that its own spore goes back to the others.
    large = own.place[sight.largest]
    side = unit(sum_by(own.watcher, own.place - large[own.watcher], len(sight)))
    plan.pointer[feeders] = (large + side * 0.3 * own.radius[sight.largest] - sight.centre)[feeders]
    plan.eject[feeders] = True
