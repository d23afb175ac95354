"""Scores a fan of headings for each hard bot. Every score is in mass gained or lost.

Adding up pulls and pushes fails when they cancel, as between two threats or in a corner. Trying
each heading finds the gap instead.
"""

import numpy as np

from games.arena.bots.situation import Situation, split_range
from games.arena.geometry import Integers, Mask, Points, Reals, sum_by, unit
from games.arena.measures import MAX_BALLS, outsizes, speed
from games.arena.options import TICK_RATE

_TURNS = np.exp(2j * np.pi * np.arange(24) / 24)
_LOOK_AHEAD_TICKS = 10
CONTACT = 3.0
SPLITFEAR = 0.6
HUNT = 0.08
CHASE = 0.005
STEADY = 0.5
ROOM = 0.4
IDLE = 0.0
FAR = 0.04
VIRUS = 0.4


class Fan:
    def __init__(self, situation: Situation, whim: Points) -> None:
        self._situation = situation
        self._sight = sight = situation.sight
        self._headings = sight.heading[:, None] * _TURNS
        # A turn has a price, in step with the stakes, or two equal choices would make a twitch.
        steadiness = STEADY + 0.001 * sight.mass + 0.03 * situation.peril
        self._scores = steadiness[:, None] * _TURNS.real + 0.15 * self._facing(whim)

    def best(self) -> Points:
        headings: Points = self._headings[np.arange(len(self._sight)), self._scores.argmax(axis=1)]
        return headings

    def seek_food(self) -> None:
        """A heading earns what lies in its lane, the sooner the better: that is a short route."""
        sight, situation = self._sight, self._situation
        lane = np.sqrt(situation.total(sight.own.watcher, sight.own.radius**2))
        pace = situation.own_speed[sight.largest] * TICK_RATE
        for food, worth in ((sight.particles, 1), (sight.spores, situation.tuning.spore_mass)):
            offset = food.place - sight.centre[food.watcher]
            # Further off, it is enough to know which side is the richer.
            self._scores += (
                FAR * worth * self._facing(sum_by(food.watcher, unit(offset), len(sight)))
            )
            near = abs(offset) < lane[food.watcher] + (220 if worth == 1 else 500)
            watcher = food.watcher[near]
            if not len(watcher):
                continue
            offset = offset[near] * sight.heading[watcher].conj()
            distance = abs(offset) + 1e-6
            gain = worth / (0.3 + np.maximum(distance - lane[watcher], 0) / pace[watcher])
            # The cosine of the widest angle at which the lane still covers the food.
            widest = np.sqrt(1 - np.minimum(0.9 * lane[watcher] / distance, 1) ** 2)
            widest = np.minimum(widest, np.cos(np.pi / len(_TURNS)))
            facing = _cosines(offset / distance)
            self._add(watcher, (facing > widest[:, None]) * gain[:, None])

    def seek_rich_ground(self) -> None:
        """Lean towards the map's feeding grounds, the richer and nearer the more."""
        terrain = self._situation.view.terrain
        if grounds := terrain.map.feeding_grounds:
            centres, radii = terrain.scaled(grounds)
            offset = centres - self._sight.centre[:, None]
            shares = np.array([ground.share for ground in grounds])
            worth = (1 + 8 * shares) * 500 / (abs(offset) + 500)
            pull = unit(offset) * worth * (abs(offset) > 0.7 * radii)
            self._scores += self._facing(pull[np.arange(len(pull)), worth.argmax(axis=1)])

    def hunt(self) -> None:
        """Head for where prey is going. A smaller ball is faster, so it must be cornered or
        brought within a split."""
        situation, rivals = self._situation, self._sight.rivals
        rows = np.flatnonzero(situation.is_prey & (situation.distance < 900))
        if not len(rows):
            return
        mine, theirs, watcher = (
            situation.mine[rows],
            situation.theirs[rows],
            situation.watcher[rows],
        )
        gap = np.maximum(situation.distance[rows] - self._sight.own.radius[mine], 0)
        ticks = gap / situation.own_speed[mine]
        terrain = situation.view.terrain
        lead = rivals.velocity[theirs] * np.minimum(ticks, 20) * 0.7
        aim = unit(terrain.confine(rivals.place[theirs] + lead) - self._sight.own.place[mine])
        escape = rivals.place[theirs] + unit(situation.offset[rows]) * 200
        is_cornered = terrain.clearance(escape) < 0
        chance = CHASE + 0.06 * is_cornered
        chance = chance + HUNT * situation.is_split_prey[rows] + 1.5 * np.exp(-gap / 40)
        gain = rivals.mass[theirs] * chance / (0.5 + ticks / TICK_RATE)
        gain /= np.sqrt(situation.ball_count[watcher])
        facing = np.maximum(_cosines(aim * self._sight.heading[watcher].conj()), 0)
        self._add(watcher, gain[:, None] * facing * facing * facing)

    def avoid_threats(self) -> None:
        """Keep every ball, not only the largest, out of reach of rivals and of their halves."""
        situation, own, rivals = self._situation, self._sight.own, self._sight.rivals
        range_ = split_range(situation.tuning, situation.rival_half[situation.theirs])
        gap = situation.distance - rivals.radius[situation.theirs]
        matters = gap < 330 + range_ * situation.is_split_threat
        rows = np.flatnonzero(situation.is_threat & matters)
        if not len(rows):
            return
        mine, theirs, watcher = (
            situation.mine[rows],
            situation.theirs[rows],
            situation.watcher[rows],
        )
        step = self._headings[watcher] * (situation.own_speed[mine] * _LOOK_AHEAD_TICKS)[:, None]
        start = own.place[mine, None]
        step = situation.view.terrain.confine((start + step).ravel()).reshape(step.shape) - start
        # Half on its course, and half straight at us: it may have seen us too.
        chase = -unit(situation.offset[rows]) * speed(situation.tuning, rivals.radius[theirs])
        coming = (rivals.velocity[theirs] + chase) * _LOOK_AHEAD_TICKS / 2
        coming *= np.minimum(1, 0.5 * situation.distance[rows] / (abs(coming) + 1))
        gaps = abs((situation.offset[rows] + coming)[:, None] - step) - rivals.radius[theirs, None]
        tempting = np.clip(10 * own.mass[mine] / rivals.mass[theirs], 0.25, 1)
        risk = CONTACT * np.exp(-np.maximum(gaps, -60) / 60)
        within_split = np.logaddexp(0, (range_[rows, None] - gaps) / 40) / 3
        risk += (SPLITFEAR * tempting * situation.is_split_threat[rows])[:, None] * within_split
        self._add(watcher, -risk * (own.mass[mine] + 15)[:, None])

    def mind_viruses(self, hungry: Mask) -> None:
        """Steer round those that would burst a ball, unless the bot can afford to eat them."""
        situation, own, viruses = self._situation, self._sight.own, self._sight.viruses
        virus, mine = situation.with_own_balls(viruses)
        offset = viruses.place[virus] - own.place[mine]
        gap = abs(offset) - own.radius[mine]
        near = outsizes(own.radius[mine] * 1.02, situation.virus_radius) & (gap < 700)
        if not near.any():
            return
        mine, offset, gap = mine[near], offset[near], np.maximum(gap[near], 0)
        watcher = own.watcher[mine]
        is_meal = (own.siblings[mine] == MAX_BALLS) | hungry[watcher]
        gain = np.where(
            is_meal,
            VIRUS * situation.tuning.virus_mass * 150 / (gap + 150),
            -1.5 * own.mass[mine] * np.exp(-gap / 35),
        )
        lane = own.radius[mine] + np.where(is_meal, -10, 20)
        widest = np.sqrt(1 - np.minimum(lane / (abs(offset) + 1e-6), 1) ** 2)
        facing = _cosines(unit(offset) * self._sight.heading[watcher].conj())
        self._add(watcher, (facing > np.minimum(widest, 0.99)[:, None]) * gain[:, None])

    def keep_room(self) -> None:
        """Never push against a wall, and when hunted, keep well away from them."""
        sight, situation = self._sight, self._situation
        ahead = sight.centre[:, None, None] + self._headings[..., None] * np.array([50, 260])
        near, far = np.moveaxis(situation.view.terrain.clearance(ahead), -1, 0)
        stakes = (3 + 0.03 * sight.mass + 1.5 * situation.peril)[:, None]
        self._scores -= stakes * (np.maximum(-near, 0) / 25 + np.maximum(60 - far, 0) / 900)
        # Most deaths come from being pinned, so the edge is left before a threat is close.
        is_near = situation.is_threat & (situation.distance < 1000)
        exposed = situation.total(situation.watcher, sight.own.mass[situation.mine] * is_near)
        exposed = np.minimum(exposed, 2 * sight.mass) + IDLE * sight.mass
        self._scores -= ROOM * exposed[:, None] * (np.maximum(520 - far, 0) / 520) ** 2
        if zone := situation.view.zone:
            beyond = abs(ahead[..., 1] - zone.centre) - max(zone.radius - 120, 0)
            self._scores -= (sight.mass[:, None] + 30) * np.maximum(beyond, 0) / 400

    def _facing(self, vectors: Points) -> Reals:
        along: Reals = (self._headings * vectors.conj()[:, None]).real
        return along

    def _add(self, watchers: Integers, scores: Reals) -> None:
        """Add rows of scores, sorted by watcher, to their watchers' fans."""
        starts = np.flatnonzero(np.diff(watchers, prepend=-1))
        self._scores[watchers[starts]] += np.add.reduceat(scores, starts)


def _cosines(directions: Points) -> Reals:
    """Between each direction, given relative to its watcher's heading, and each turn."""
    cosines: Reals = (directions[:, None] * _TURNS.conj()).real
    return cosines
