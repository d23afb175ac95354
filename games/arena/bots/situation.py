"""What a bot makes of its view: how each of its balls stands to each rival ball."""

import numpy as np

from games.arena.geometry import Integers, Mask, Reals, indices, length, spans
from games.arena.measures import (
    MAX_BALLS,
    UNIT,
    outsizes,
    radius,
    speed,
    split_flight,
    virus_radius,
)
from games.arena.options import Tuning
from games.arena.view import SeenBalls, Sight, Things, View

_GROWTH_ALLOWED_FOR = 1.03  # a rival that is nearly large enough soon will be
_NEAR = 420


class Situation:
    """The arrays from `mine` on have a row for each encounter of an own ball and a rival one."""

    def __init__(self, view: View, sight: Sight) -> None:
        self.view, self.sight, self.tuning = view, sight, view.tuning
        own, rivals = sight.own, sight.rivals
        self.ball_count = own.siblings[sight.largest]
        self.own_speed = speed(view.tuning, own.radius)
        self.is_in_the_air = self.total(own.watcher, abs(own.velocity) > 2.5 * self.own_speed) > 0
        self.own_half = half_radius(view.tuning, own)
        self.rival_half = half_radius(view.tuning, rivals)
        self.virus_radius = virus_radius(view.tuning)
        self.is_out_of_reach = self._hidden(rivals) | rivals.is_shielded

        self.theirs, self.mine = self._encounters()
        self.watcher = rivals.watcher[self.theirs]
        self.offset = rivals.place[self.theirs] - own.place[self.mine]
        self.distance = length(self.offset)
        my_size, their_size = own.radius[self.mine], rivals.radius[self.theirs]
        self.is_threat = outsizes(their_size * _GROWTH_ALLOWED_FOR, my_size)
        self.is_split_threat = outsizes(self.rival_half[self.theirs] * _GROWTH_ALLOWED_FOR, my_size)
        self.is_prey = outsizes(my_size, their_size) & ~self.is_out_of_reach[self.theirs]
        self.is_split_prey = self.is_prey & outsizes(self.own_half[self.mine], their_size)
        their_range = their_size + self.is_split_threat * split_range(
            view.tuning, self.rival_half[self.theirs]
        )
        self.peril = self.total(
            self.watcher,
            own.mass[self.mine] * self.is_threat * (self.distance < their_range + 120),
        )
        """How much of each bot's mass is within a rival's reach, counted once for each rival."""

    def with_own_balls(self, things: Things) -> tuple[Integers, Integers]:
        """Each thing in sight, paired with each ball of its watcher."""
        ends = self.ball_count.cumsum()[things.watcher]
        return spans(ends - self.ball_count[things.watcher], ends)

    def total(self, watchers: Integers, values: Reals | Mask) -> Reals:
        return np.bincount(watchers, values, len(self.sight)).astype(np.float64)

    def _encounters(self) -> tuple[Integers, Integers]:
        """A rival that is near meets every own ball. One further off meets only the largest."""
        sight, rivals = self.sight, self.sight.rivals
        watcher = rivals.watcher
        gap = length(rivals.place - sight.centre[watcher]) - 2 * rivals.radius
        is_near = gap < _NEAR + sight.spread[watcher]
        ends, largest = self.ball_count.cumsum()[watcher], sight.largest[watcher]
        starts = np.where(is_near, ends - self.ball_count[watcher], largest)
        return spans(starts, np.where(is_near, ends, largest + 1))

    def _hidden(self, balls: SeenBalls) -> Mask:
        viruses = self.sight.viruses
        small = indices(balls.radius <= self.virus_radius)
        ball, virus = seen_by(balls.watcher[small], viruses)
        under = length(balls.place[small[ball]] - viruses.place[virus]) < self.virus_radius
        hidden = np.zeros(len(balls.place), np.bool_)
        hidden[small[ball[under]]] = True
        return hidden


def seen_by(bots: Integers, things: Things) -> tuple[Integers, Integers]:
    """Each of these bots, by its place among them, paired with each thing that it sees."""
    return spans(things.watcher.searchsorted(bots), things.watcher.searchsorted(bots, side="right"))


def half_radius(tuning: Tuning, balls: SeenBalls) -> Reals:
    """The radius of each ball's halves, or 0 if it cannot split."""
    can_split = (balls.mass >= tuning.split_mass) & (balls.siblings < MAX_BALLS)
    return radius(balls.mass * UNIT / 2) * can_split


def split_range(tuning: Tuning, half: Reals) -> Reals:
    """How far a half gets before its prey can have turned and run."""
    return 0.9 * split_flight(tuning, half)
