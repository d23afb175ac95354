"""Scores a fan of headings for each hard bot or master. A score is roughly mass gained or lost.

Adding up pulls and pushes fails when they cancel, as between two threats or in a corner. Trying
each heading finds the gap instead.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.arena.bots.situation import Situation, split_range
from games.arena.bots.style import Weights
from games.arena.geometry import (
    Integers,
    Mask,
    Points,
    Reals,
    capped,
    indices,
    length,
    sum_by,
    unit,
)
from games.arena.measures import MAX_BALLS, UNIT, outsizes, radius, speed
from games.arena.options import TICK_RATE
from games.arena.view import Things

Scores: TypeAlias = NDArray[np.float32]
"""A row for each thing and a column for each heading. Single precision is much quicker."""

_TURNS = np.exp(2j * np.pi * np.arange(24) / 24)
_LOOK_AHEAD_TICKS = 10


class Fan:
    def __init__(self, situation: Situation, whim: Points, weights: Weights) -> None:
        self._situation, self._weights = situation, weights
        self._sight = sight = situation.sight
        self._headings = sight.heading[:, None] * _TURNS
        # A turn has a price, in step with the stakes, or two equal choices would make a twitch.
        steadiness = weights.steadiness + 0.001 * sight.mass + 0.03 * situation.peril
        self._scores = steadiness[:, None] * _TURNS.real
        self._lean(0.15 * whim)

    def best(self) -> Points:
        headings: Points = self._headings[np.arange(len(self._sight)), self._scores.argmax(axis=1)]
        return headings

    def seek_food(self, food: Things, worth: int, range_: float) -> None:
        """A heading earns what lies in its lane, the sooner the better: that is a short route."""
        sight, situation = self._sight, self._situation
        if not len(food.watcher):
            return
        lane = np.sqrt(situation.total(sight.own.watcher, sight.own.radius**2))[food.watcher]
        offset = food.place - sight.centre[food.watcher]
        distance = length(offset) + 1e-6
        toward = offset * (1 / distance)
        # Beyond the range, it is enough to know which side is the richer.
        self._lean(0.04 * worth * sum_by(food.watcher, toward, len(sight)))
        near = indices(distance < lane + range_)
        watcher, lane, distance = food.watcher[near], lane[near], distance[near]
        pace = situation.own_speed[sight.largest][watcher] * TICK_RATE
        gain = worth / (0.3 + np.maximum(distance - lane, 0) / pace)
        self._add_lanes(watcher, toward[near], 0.9 * lane / distance, gain)

    def seek_rich_ground(self) -> None:
        """Lean towards the map's feeding grounds, and away from equals who would share the food."""
        situation, sight, terrain = self._situation, self._sight, self._situation.view.terrain
        equals = indices(~situation.is_prey & ~situation.is_threat & (situation.distance < 200))
        away = unit(situation.offset[equals]) * (situation.distance[equals] / 200 - 1)
        self._lean(
            self._weights.shyness * capped(sum_by(situation.watcher[equals], away, len(sight)), 1)
        )
        if grounds := terrain.map.feeding_grounds:
            centres, radii = terrain.scaled(grounds)
            offset = centres - sight.centre[:, None]
            shares = np.array([ground.share for ground in grounds])
            worth = (1 + 8 * shares) * 500 / (abs(offset) + 500)
            pull = unit(offset) * worth * np.clip(2 * abs(offset) / radii - 1.2, 0, 1)
            self._lean(pull[np.arange(len(pull)), worth.argmax(axis=1)])

    def hunt(self) -> None:
        """Head for where prey is going.

        A smaller ball is faster, so a plain chase only costs food. Prey is worth following when it
        is at hand, has a wall behind it, or can be brought within a split.
        """
        situation, own, rivals = self._situation, self._sight.own, self._sight.rivals
        is_largest = situation.mine == self._sight.largest[situation.watcher]
        rows = indices(situation.is_prey & (situation.distance < 250 + 650 * is_largest))
        if not len(rows):
            return
        mine, theirs, terrain = situation.mine[rows], situation.theirs[rows], situation.view.terrain
        gap = np.maximum(situation.distance[rows] - own.radius[mine], 0)
        ticks = gap / situation.own_speed[mine]
        lead = rivals.velocity[theirs] * np.minimum(ticks, 20) * 0.7
        aim = unit(terrain.confine(rivals.place[theirs] + lead) - own.place[mine])
        is_cornered = terrain.clearance(rivals.place[theirs] + aim * 200) < 0
        chance = self._weights.cornered_prey * is_cornered
        chance += self._weights.split_prey * situation.is_split_prey[rows]
        chance += self._weights.near_prey * np.exp(-gap / 40)
        gain = rivals.mass[theirs] * chance / (0.5 + ticks / TICK_RATE)
        watcher = situation.watcher[rows]
        self.favour(watcher, aim, gain / np.sqrt(situation.ball_count[watcher]))

    def favour(self, watchers: Integers, aim: Points, gain: Reals) -> None:
        """Credit each gain to the headings that lead roughly along its aim."""
        facing = np.maximum(self._cosines(watchers, aim), 0)
        self._add(watchers, _column(gain) * facing * facing * facing)

    def avoid_threats(self) -> None:
        """Keep every ball, not only the largest, out of reach of rivals and of their halves."""
        situation, own, rivals = self._situation, self._sight.own, self._sight.rivals
        weights, halves = self._weights, situation.rival_half[situation.theirs]
        range_ = weights.split_caution * split_range(situation.tuning, halves)
        if weights.second_split:
            quarters = radius(rivals.mass * UNIT / 4)[situation.theirs]
            range_ *= 1 + weights.second_split * outsizes(quarters, own.radius[situation.mine])
        gap = situation.distance - rivals.radius[situation.theirs]
        matters = gap < np.where(situation.is_split_threat, range_ + 250, 330)
        rows = indices(situation.is_threat & matters)
        if not len(rows):
            return
        mine, theirs = situation.mine[rows], situation.theirs[rows]
        # Half on its course, and half straight at us: it may have seen us too.
        chase = -unit(situation.offset[rows]) * speed(situation.tuning, rivals.radius[theirs])
        coming = (rivals.velocity[theirs] + chase) * _LOOK_AHEAD_TICKS / 2
        coming *= np.minimum(1, 0.5 * situation.distance[rows] / (length(coming) + 1))
        threat = rivals.place[theirs] + coming
        x, y = self._places_ahead()
        across, down = x[mine] - _column(threat.real), y[mine] - _column(threat.imag)
        gaps = np.sqrt(across * across + down * down) - _column(rivals.radius[theirs])

        by_contact = weights.contact_fear * np.exp(np.maximum(gaps, -60) / -weights.contact_range)
        by_split = np.log1p(
            np.exp(np.minimum((_column(range_[rows]) - gaps) / weights.split_blur, 80))
        )
        tempting = np.clip(weights.tempting * own.mass[mine] / rivals.mass[theirs], 0.25, 1)
        by_split *= _column(weights.split_fear * tempting * situation.is_split_threat[rows])
        stake = _column(-weights.life - own.mass[mine])
        self._add(situation.watcher[rows], (by_contact + by_split) * stake)

    def mind_viruses(self, hungry: Mask) -> None:
        """Steer round those that would burst a ball, unless the bot can afford to eat them."""
        situation, own, viruses = self._situation, self._sight.own, self._sight.viruses
        virus, mine = situation.with_own_balls(viruses)
        offset = viruses.place[virus] - own.place[mine]
        distance = length(offset) + 1e-6
        is_meal = (own.siblings[mine] == MAX_BALLS) | hungry[viruses.watcher[virus]]
        gap = np.maximum(distance - own.radius[mine], 0)
        bursts = outsizes(own.radius[mine] * 1.02, situation.virus_radius)
        near = indices(bursts & (gap < np.where(is_meal, 700, 300)))
        mine, gap, is_meal = mine[near], gap[near], is_meal[near]
        gain = np.where(
            is_meal,
            situation.tuning.virus_mass * self._weights.virus_appetite / (gap + 150),
            -self._weights.virus_fear * own.mass[mine] * np.exp(-gap / 35),
        )
        lane = own.radius[mine] + np.where(is_meal, -10, 20)
        self._add_lanes(own.watcher[mine], unit(offset[near]), lane / distance[near], gain)

    def keep_room(self) -> None:
        """Never push against a wall, stay in the zone, and leave the edge before being pinned."""
        sight, situation, weights = self._sight, self._situation, self._weights
        ahead = sight.centre[:, None] + self._headings * np.array([50, 260])[:, None, None]
        near, far = situation.view.terrain.clearance(ahead)
        stakes = (3 + 0.03 * sight.mass + 1.5 * situation.peril)[:, None]
        self._scores -= stakes * (np.maximum(-near, 0) / 25 + np.maximum(60 - far, 0) / 900)
        is_hunted = situation.is_threat & (situation.distance < 1000)
        exposed = situation.total(situation.watcher, sight.own.mass[situation.mine] * is_hunted)
        exposed = np.minimum(exposed, 2 * sight.mass)[:, None]
        self._scores -= (
            weights.wall_fear * exposed * np.maximum(1 - far / weights.elbow_room, 0) ** 2
        )
        if zone := situation.view.zone:
            beyond = abs(ahead[1] - zone.centre) - max(zone.radius - weights.zone_margin, 0)
            self._scores -= (sight.mass[:, None] + 30) * np.maximum(beyond, 0) / 400

    def _places_ahead(self) -> tuple[Scores, Scores]:
        """Where each own ball would soon be on each heading, walls allowing."""
        own, situation = self._sight.own, self._situation
        step = self._headings[own.watcher] * (situation.own_speed * _LOOK_AHEAD_TICKS)[:, None]
        places = own.place[:, None] + step
        edgy = situation.view.terrain.clearance(own.place) < situation.own_speed * _LOOK_AHEAD_TICKS
        places[edgy] = situation.view.terrain.confine(places[edgy].ravel()).reshape(-1, len(_TURNS))
        return places.real.astype(np.float32), places.imag.astype(np.float32)

    def _lean(self, pulls: Points) -> None:
        self._scores += (self._headings * pulls.conj()[:, None]).real

    def _cosines(self, watchers: Integers, directions: Points) -> Scores:
        """Between each direction and each of its watcher's headings."""
        turn = directions * self._sight.heading[watchers].conj()
        along, aside = _column(_TURNS.real).T, _column(_TURNS.imag).T
        return _column(turn.real) * along + _column(turn.imag) * aside

    def _add_lanes(self, watchers: Integers, toward: Points, width: Reals, gain: Reals) -> None:
        """Credit each gain to the headings that pass within `width` of a thing one unit away."""
        widest = np.minimum(np.sqrt(1 - np.minimum(width, 1) ** 2), np.cos(np.pi / len(_TURNS)))
        self._add(watchers, (self._cosines(watchers, toward) > _column(widest)) * _column(gain))

    def _add(self, watchers: Integers, scores: Scores) -> None:
        """Add rows of scores, sorted by watcher, to their watchers' fans."""
        if len(watchers):
            starts = indices(np.concatenate(([True], watchers[1:] != watchers[:-1])))
            self._scores[watchers[starts]] += np.add.reduceat(scores, starts)


def _column(values: Reals) -> Scores:
    return values.astype(np.float32)[:, None]
