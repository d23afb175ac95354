"""The world as it is seen by whoever is followed. Play, the theatre and the demo all show this."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from engine.run import Position
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Point
from games.arena.events import Died, Spawned
from games.arena.options import Options
from games.arena.standings import ranking
from games.arena.world import NOBODY, World
from games.arena.zone import zone
from games.protocol import Event
from scenes.arena import ground
from scenes.arena.balls import BallPainter
from scenes.arena.camera import Camera, Lens
from scenes.arena.cast import Look, cast
from scenes.arena.effects import Effects
from scenes.cabinet import Picture

_NEWS_KEPT = 40


class News(NamedTuple):
    tick: int
    death: Died


class WorldPicture(Picture):
    def __init__(self, context: Context, position: Position[Options, World]) -> None:
        self.context, self._position = context, position
        self.camera = Camera()
        self.lens = Lens(Rect(0, 0, 1, 1), 0j, 1)
        """As of the last frame."""
        self.chosen: int | None = 0
        """The seat to follow, or None for whoever leads."""
        self.shows_whole_map = False
        self.news: deque[News] = deque(maxlen=_NEWS_KEPT)
        self._shown: int | None = None
        self._balls, self._effects = BallPainter(), Effects()
        self._cast: tuple[object, list[Look]] = (None, [])

    @property
    def world(self) -> World:
        return self._position.state

    @property
    def looks(self) -> list[Look]:
        made_for = (self.context.t, self.world.first_seat_is_bot)
        if self._cast[0] != made_for:
            self._cast = made_for, cast(self.context, self.world)
        return self._cast[1]

    @property
    def followed(self) -> int:
        """While the chosen player is dead, the one who ate it, and so on to the living."""
        world, seat = self.world, self.chosen
        for _ in range(3):
            if seat is None or seat == NOBODY:
                break
            if world.tally.alive[seat]:
                return seat
            seat = int(world.players.killer[seat])
        return int(ranking(world)[0])

    def follow(self, seat: int | None) -> None:
        self.chosen, self.shows_whole_map = seat, False

    def follow_next(self, step: int) -> None:
        """Go down the ranking of the living, or up it."""
        living = [seat for seat in ranking(self.world).tolist() if self.world.tally.alive[seat]]
        self.follow(living[(living.index(self.followed) + step) % len(living)])

    def seat_at(self, point: Point) -> int | None:
        """The owner of the topmost ball at a point, which is generous to small ones."""
        for pixel, size, owner in reversed(self._balls.drawn.values()):
            if abs(pixel - complex(*point)) < max(size, 12):
                return owner
        return None

    def largest_ball(self, seat: int) -> tuple[complex, float] | None:
        """Its pixel and its size, as last drawn."""
        drawn = reversed(self._balls.drawn.values())
        return next(((pixel, size) for pixel, size, owner in drawn if owner == seat), None)

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        world, seat = self.world, self.followed
        self.lens = lens = self._frame(seat, area, blend)
        with canvas.clipped(area):
            ground.draw_map(canvas, lens, world.terrain, zone(world))
            ground.draw_particles(canvas, lens, world.particles.place)
            ground.draw_spores(canvas, lens, world, self.looks, blend)
            viewer = None if self.shows_whole_map else seat
            self._balls.draw(canvas, lens, world, self.looks, viewer, blend)
            self._effects.draw(canvas, lens, self._balls.drawn)

    def after_tick(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Died):
                self.news.append(News(self.world.tick, event))
            elif isinstance(event, Spawned) and event.seat == self.chosen:
                self.camera.cut()
            elif not self.context.settings.reduced_motion:
                self._effects.add(event, self.lens, self.looks, self.world.tuning)

    def update(self, seconds: float) -> None:
        for moving in (self.camera, self._balls, self._effects):
            moving.advance(seconds)

    def jumped(self) -> None:
        self.camera.cut()
        self.news.clear()
        self._balls, self._effects = BallPainter(), Effects()

    @property
    def is_moving(self) -> bool:
        return bool(self._effects)

    def _frame(self, seat: int, area: Rect, blend: float) -> Lens:
        if seat != self._shown and not self._shown_was_eaten_by(seat):
            self.camera.cut()
        self._shown = seat
        lens = self.camera.follow(self.world, seat, area, blend)
        return Lens.on_all_of(self.world.terrain, area) if self.shows_whole_map else lens

    def _shown_was_eaten_by(self, seat: int) -> bool:
        """Then the two are in one place, and the camera can glide."""
        shown, world = self._shown, self.world
        is_fresh = shown is not None and world.tick - world.players.died_at[shown] < 5
        return bool(is_fresh and world.players.killer[shown] == seat)


class Showcase(WorldPicture):
    """A whole world that fills its card, with nobody followed."""

    def __init__(self, context: Context, position: Position[Options, World]) -> None:
        super().__init__(context, position)
        self.shows_whole_map = True
        self._balls = BallPainter(with_names=False)

    def _frame(self, seat: int, area: Rect, blend: float) -> Lens:
        terrain = self.world.terrain
        scale = max(area.width / terrain.half_width, area.height / terrain.half_height) / 2
        return Lens(area, 0j, 1.02 * scale)
