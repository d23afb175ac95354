"""The balls as drawn: each grows smoothly, shakes after a change, and draws its prey in."""

from dataclasses import dataclass

import numpy as np

from games.arena.events import Swallowed
from games.arena.measures import radius
from games.arena.world import World
from scenes.arena.camera import Lens, ball_places, eased
from scenes.arena.render.softness import Body

_GROWTH_SECONDS, _SHAKE_SECONDS, _MEAL_SECONDS = 0.1, 0.4, 0.3
_PARTING_TICKS = 12
_LABEL_REACH = 60  # world units: how far a name or a badge may reach beyond a rim


@dataclass(slots=True)
class _Meal:
    event: Swallowed
    offset: complex | None = None
    """From the eater, when it was first drawn."""
    progress: float = 0


class Bodies:
    def __init__(self) -> None:
        self._earlier: dict[int, Body] = {}
        self._meals: list[_Meal] = []
        self._seconds = 0.0

    @property
    def is_moving(self) -> bool:
        return bool(self._meals)

    def swallow(self, event: Swallowed) -> None:
        if event.ball_id in self._earlier:
            self._meals.append(_Meal(event))

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        for meal in self._meals:
            meal.progress += seconds / _MEAL_SECONDS
        self._meals = [meal for meal in self._meals if meal.progress < 1]

    def in_view(self, world: World, lens: Lens, blend: float) -> list[Body]:
        """Smallest first."""
        balls, places, radii = world.balls, ball_places(world, blend), radius(world.balls.mass)
        rows = np.flatnonzero(lens.shows(places, radii + _LABEL_REACH))
        growth, calm = eased(self._seconds, _GROWTH_SECONDS), eased(self._seconds, _SHAKE_SECONDS)
        is_parting = (world.tick - balls.split_at < _PARTING_TICKS) & (balls.flight != 0)
        columns = (balls.id, balls.owner, places, radii, balls.flight, is_parting, balls.merges_at)
        now: dict[int, Body] = {}
        for row, ball, owner, place, size, flight, parts, merges_at in zip(
            rows.tolist(), *(column[rows].tolist() for column in columns), strict=True
        ):
            body = now[ball] = Body(ball, owner, place, size, row, flight, float(parts), parts)
            body.may_merge = merges_at <= world.tick
            if earlier := self._earlier.get(ball):
                body.radius += (earlier.radius - size) * (1 - growth)
                body.shake = max(
                    earlier.shake * (1 - calm), min(9 * abs(body.radius / size - 1), 1)
                )
        self._earlier, self._seconds = now, 0
        prey = (
            self._prey(meal, now[meal.event.ball_id])
            for meal in self._meals
            if meal.event.ball_id in now
        )
        return sorted([*prey, *now.values()], key=lambda body: body.radius)

    def _prey(self, meal: _Meal, eater: Body) -> Body:
        if meal.offset is None:
            meal.offset = meal.event.place - eater.place
        size = min(float(radius(meal.event.mass)), eater.radius) * (1 - 0.45 * meal.progress**2)
        place = eater.place + meal.offset * (1 - meal.progress**2)
        return Body(-eater.id, meal.event.prey_seat, place, size, shake=0.5, may_merge=True)
