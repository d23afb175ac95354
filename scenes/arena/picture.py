"""The world as it is seen by whoever is followed. Play, the theatre and the demo all show this."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.shell.canvas import CAPTION, Canvas
from engine.shell.events import Click, Input, Point, Wheel
from engine.widgets import Button, Label, Widget
from games.arena.events import Died, Spawned
from games.arena.zone import zone
from games.protocol import Event
from scenes.arena import actions
from scenes.arena.camera import Camera, Lens
from scenes.arena.hud.overlay import Hud
from scenes.arena.render import ground
from scenes.arena.render.balls import BallPainter
from scenes.arena.render.effects import Effects
from scenes.arena.viewpoint import News, Viewpoint
from scenes.cabinet import Picture


class WorldPicture(Picture):
    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.camera = Camera()
        self.covered = 0
        """So many pixels at the right lie under a panel."""
        self._shown: int | None = None
        self._balls, self._effects = BallPainter(), Effects()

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
        world, seat = self.viewpoint.world, self.viewpoint.followed
        self.viewpoint.lens = lens = self._frame(seat, area, blend)
        with canvas.clipped(area):
            ground.draw_map(canvas, lens, world.terrain, zone(world))
            ground.draw_particles(canvas, lens, world.particles.place)
            ground.draw_spores(canvas, lens, world, self.viewpoint.looks, blend)
            viewer = None if self.viewpoint.shows_whole_map else seat
            self._balls.draw(canvas, lens, world, self.viewpoint.looks, viewer, blend)
            self._effects.draw(canvas, lens, self._balls.drawn)

    def after_tick(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Died):
                self.viewpoint.news.append(News(self.viewpoint.world.tick, event))
            elif isinstance(event, Spawned) and event.seat == self.viewpoint.chosen:
                self.camera.cut()
            elif not self.viewpoint.context.settings.reduced_motion:
                self._effects.add(
                    event, self.viewpoint.lens, self.viewpoint.looks, self.viewpoint.world.tuning
                )

    def update(self, seconds: float) -> None:
        for moving in (self.camera, self._balls, self._effects):
            moving.advance(seconds)

    def jumped(self) -> None:
        self.camera.cut()
        self.viewpoint.news.clear()
        self._balls, self._effects = BallPainter(), Effects()

    @property
    def is_moving(self) -> bool:
        return bool(self._effects)

    def _uncovered(self, area: Rect) -> Rect:
        return area.move_to(width=area.width - self.covered)

    def _frame(self, seat: int, area: Rect, blend: float) -> Lens:
        if seat != self._shown and not self._shown_was_eaten_by(seat):
            self.camera.cut()
        self._shown = seat
        lens = self.camera.follow(self.viewpoint.world, seat, area, blend)
        return (
            Lens.on_all_of(self.viewpoint.world.terrain, self._uncovered(area)).spread_over(area)
            if self.viewpoint.shows_whole_map
            else lens
        )

    def _shown_was_eaten_by(self, seat: int) -> bool:
        """Then the two are in one place, and the camera can glide."""
        shown, world = self._shown, self.viewpoint.world
        is_fresh = shown is not None and world.tick - world.players.died_at[shown] < 5
        return bool(is_fresh and world.players.killer[shown] == seat)


class Showcase(WorldPicture):
    """A whole world that fills its card, with nobody followed."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        super().__init__(viewpoint)
        self.viewpoint.shows_whole_map = True
        self._balls = BallPainter(with_names=False)

    def _frame(self, seat: int, area: Rect, blend: float) -> Lens:
        terrain = self.viewpoint.world.terrain
        scale = max(area.width / terrain.half_width, area.height / terrain.half_height) / 2
        return Lens(area, 0j, 1.02 * scale)


class HudPicture(WorldPicture):
    """The world with its ranking and minimap, and controls for the camera."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        super().__init__(viewpoint)
        self.hud = Hud(viewpoint)
        self.indent: float = 0
        """Room at the top left for a button, in layout units."""

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        super().draw(canvas, area, blend)
        self.hud.draw(canvas, self._uncovered(area), self.indent)

    def tools(self) -> Sequence[Widget]:
        t, keys = self.viewpoint.context.t, self.viewpoint.context.keys
        icons = dict(
            zip(actions.WATCHING, ("right", "left", "arena/royale", "arena/map"), strict=True)
        )
        after, before, leader, whole = (
            Button("", partial(self._act, action), icon, tip=keys.tip(t(action.id), action)).sized(
                34, 34
            )
            for action, icon in icons.items()
        )
        name = Label(self._caption, CAPTION, align="center", elide=True).sized(170)
        return before, name, after, leader, whole

    def handle(self, event: Input) -> None:
        self.handle_zoom(event)
        if isinstance(event, Click) and event.down:
            seat = self.hud.seat_at(event.pos)
            seat = self.seat_at(event.pos) if seat is None else seat
            if seat is not None:
                self.viewpoint.follow(seat)
        for action in actions.WATCHING:
            if self.viewpoint.context.keys.pressed(event, action):
                self._act(action)

    def handle_zoom(self, event: Input) -> None:
        if isinstance(event, Wheel):
            self.camera.zoom(event.up)
        for action, steps in ((actions.ZOOM_IN, 2), (actions.ZOOM_OUT, -2)):
            if self.viewpoint.context.keys.pressed(event, action):
                self.camera.zoom(steps)

    def _act(self, action: object) -> None:
        if action == actions.WHOLE_MAP:
            self.viewpoint.shows_whole_map = not self.viewpoint.shows_whole_map
        elif action == actions.WATCH_LEADER:
            self.viewpoint.follow(None)
        else:
            self.viewpoint.follow_next(1 if action == actions.WATCH_NEXT else -1)

    def _caption(self) -> str:
        if self.viewpoint.shows_whole_map:
            return self.viewpoint.context.t(actions.WHOLE_MAP.id)
        return self.viewpoint.looks[self.viewpoint.followed].title
