"""Keeps a life's last seconds, as far as the player saw them, and shows them again."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from pygame import Rect

from engine.shell.canvas import Canvas
from games.arena.measures import radius
from games.arena.options import TICK_RATE
from games.arena.world import World
from games.protocol import Event
from scenes.arena.picture import WorldPicture
from scenes.arena.viewpoint import Viewpoint

_BEFORE_TICKS, _AFTER_TICKS = 4 * TICK_RATE, TICK_RATE // 2
_SLOW_TICKS, _SLOW_SPEED = _AFTER_TICKS + 20, 0.4
_MARGIN = 200  # world units round the screen, since the camera is not kept


class LastSeconds:
    def __init__(self, live: WorldPicture) -> None:
        self._live = live
        self._ticks: deque[tuple[World, Sequence[Event]]] = deque(
            maxlen=_BEFORE_TICKS + _AFTER_TICKS
        )
        self._picture: WorldPicture | None = None
        self._position = 0.0

    @property
    def is_offered(self) -> bool:
        viewpoint = self._live.viewpoint
        return bool(self._ticks) and not viewpoint.position.state.tally.alive[viewpoint.seat]

    @property
    def is_showing(self) -> bool:
        return self._picture is not None

    def record(self, events: Sequence[Event]) -> None:
        viewpoint = self._live.viewpoint
        world, lens, seat = viewpoint.world, viewpoint.lens, viewpoint.seat
        is_alive = world.tally.alive[seat]
        if is_alive and self._ticks and not self._ticks[-1][0].tally.alive[seat]:
            self._ticks.clear()
            self.stop()
        has_just_died = self._ticks and world.tick - world.players.died_at[seat] < _AFTER_TICKS
        if is_alive or (has_just_died and not self.is_showing):
            seen = world.copy()
            is_near = lens.shows(seen.balls.place, radius(seen.balls.mass) + _MARGIN)
            seen.balls.keep(is_near | (seen.balls.owner == viewpoint.followed))
            seen.particles.keep(lens.shows(seen.particles.place, _MARGIN))
            seen.recount()
            self._ticks.append((seen, events))

    def toggle(self) -> None:
        if self.is_showing:
            self.stop()
        elif self.is_offered:
            live = self._live.viewpoint
            self._picture = WorldPicture(Viewpoint(live.context, live.position, live.seat))
            self._picture.camera.zoom_level = self._live.camera.zoom_level
            self._position = 0

    def stop(self) -> None:
        self._picture = None

    def update(self, seconds: float) -> None:
        """The fatal moment is in slow motion."""
        if picture := self._picture:
            seconds *= _SLOW_SPEED if len(self._ticks) - self._position < _SLOW_TICKS else 1
            before, self._position = int(self._position), self._position + seconds * TICK_RATE
            for world, events in islice(self._ticks, before + 1, int(self._position) + 1):
                picture.viewpoint.stand_in = world
                picture.after_tick(events)
            picture.update(seconds)
            if self._position >= len(self._ticks):
                self.stop()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if picture := self._picture:
            picture.viewpoint.stand_in = self._ticks[int(self._position)][0]
            picture.draw(canvas, area, self._position % 1)
            done = area.move_to(
                width=(area.width - self._live.covered) * self._position / len(self._ticks),
                height=canvas.px(4),
            )
            canvas.surface.fill(canvas.theme.palette("arena")["accent"], done)
