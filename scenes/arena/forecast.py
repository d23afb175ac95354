"""In a shared game, shows the player's own balls ahead of the rest, so that steering is instant."""

import math
from collections.abc import Sequence

import numpy as np

from games.arena.events import Grazed, Swallowed
from games.arena.geometry import Points
from games.arena.prediction import foresee
from games.arena.world import World
from games.protocol import Command, Event, Seat
from scenes.arena.camera import ball_places, eased

_MOST_TICKS = 20  # in a longer stall the balls wait, rather than run far from the truth
_CORRECTION_SECONDS = 0.12
_FAR = 400  # a ball that was this far out is somewhere else, and does not glide there


class Forecast:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._own: World | None = None
        self._made_from: object = None
        self._errors: dict[int, complex] = {}
        """By ball, how far from the latest prediction it is still being drawn."""

    def advance(self, seconds: float) -> None:
        left = 1 - eased(seconds, _CORRECTION_SECONDS)
        self._errors = {ball: error * left for ball, error in self._errors.items()}

    def world(
        self, world: World, unconfirmed: Sequence[tuple[int, Command]], ahead: float
    ) -> World:
        """A world to draw, with the seat's balls `ahead` ticks on from the tick before."""
        ahead = min(ahead, _MOST_TICKS)
        ticks = max(math.ceil(ahead) - 1, 0)
        made_from = (world, world.tick, ticks, tuple(unconfirmed))
        if self._own is None or made_from != self._made_from:
            self._own, self._made_from = self._predict(world, unconfirmed, ticks), made_from
        own, shown = self._own, world.copy()
        errors = [self._errors.get(ball, 0j) for ball in own.balls.id.tolist()]
        places = world.terrain.confine(ball_places(own, ahead - ticks) + errors)
        shown.balls.remove(world.rows_of(self._seat))
        shown.balls.add(len(places), **vars(own.balls) | {"place": places, "before": places})
        shown.balls.keep(shown.balls.owner.argsort(kind="stable"))
        shown.particles = own.particles
        shown.players.direction[self._seat] = own.players.direction[self._seat]
        shown.recount()
        return shown

    def _predict(
        self, world: World, unconfirmed: Sequence[tuple[int, Command]], ticks: int
    ) -> World:
        """Also notes how far this prediction is from the last one, at that one's tick."""
        last, wanted = self._own, world
        compared = last.tick if last and 0 <= last.tick - world.tick <= _MOST_TICKS else world.tick
        for own in foresee(world, self._seat, unconfirmed):
            if last and own.tick == last.tick:
                self._note_errors(last, own)
            if own.tick == world.tick + ticks:
                wanted = own.copy()
            if own.tick >= max(compared, world.tick + ticks):
                break
        return wanted

    def _note_errors(self, old: World, new: World) -> None:
        balls, old_rows, new_rows = np.intersect1d(old.balls.id, new.balls.id, return_indices=True)
        errors: Points = old.balls.place[old_rows] - new.balls.place[new_rows]
        self._errors = {
            ball: self._errors.get(ball, 0j) + error
            for ball, error in zip(balls.tolist(), errors.tolist(), strict=True)
            if abs(error) < _FAR
        }


def unforeseen(events: Sequence[Event], seat: Seat) -> list[Event]:
    """A seat's own grazing and merging have been shown already, ahead of their events."""
    return [
        event
        for event in events
        if not (isinstance(event, Grazed) and seat in event.seats)
        and not (isinstance(event, Swallowed) and event.seat == event.prey_seat == seat)
    ]
