"""The world as it is seen by whoever is followed. Play, the theatre and the demo all show this."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.shell.canvas import CAPTION, Canvas
from engine.shell.events import Click, Input, Point, Wheel
from engine.widgets import Button, Label, Widget
from games.arena.events import Spawned, Swallowed
from games.arena.zone import zone
from games.protocol import Event
from scenes.arena import actions, preferences
from scenes.arena.camera import USUAL_ZOOM, Camera, Lens
from scenes.arena.hud.overlay import MARGIN, Hud
from scenes.arena.hud.podium import RISE_SECONDS, draw_podium
from scenes.arena.render import ground, signals
from scenes.arena.render.balls import BallPainter, Frame, Shown
from scenes.arena.render.effects import Effects
from scenes.arena.viewpoint import Viewpoint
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
        balls, rows = self.viewpoint.world.balls, self.viewpoint.world.rows_of(seat)
        heaviest_last = balls.id[rows[balls.mass[rows].argsort(kind="stable")]].tolist()
        drawn = self._balls.drawn
        return next((drawn[ball][:2] for ball in reversed(heaviest_last) if ball in drawn), None)

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        viewpoint, painter = self.viewpoint, self._balls
        world, seat, looks = viewpoint.world, viewpoint.followed, viewpoint.looks
        viewpoint.lens = lens = self._lens(seat, area, blend)
        viewer = None if viewpoint.shows_whole_map else viewpoint.side
        with canvas.clipped(area):
            ground.draw_map(canvas, lens, world.terrain, zone(world))
            ground.draw_ring(canvas, lens, world)
            ground.draw_particles(canvas, lens, world.particles.place)
            ground.draw_spores(canvas, lens, world, looks, blend)
            self._effects.draw(canvas, lens, painter.drawn)
            frame = Frame(canvas, lens, world, looks, viewer, self._shown_on_balls())
            painter.draw(frame, blend, is_soft=self._is_soft and self._is_close)

    def after_tick(self, events: Sequence[Event]) -> None:
        viewpoint = self.viewpoint
        viewpoint.note_news(events)
        for event in events:
            if isinstance(event, Spawned) and event.seat == viewpoint.chosen:
                self.camera.cut()
            elif isinstance(event, Swallowed) and self._is_soft:
                self._balls.bodies.swallow(event)
            elif self._is_soft:
                self._effects.add(event, viewpoint.lens, viewpoint.world.tuning)

    def update(self, seconds: float) -> None:
        for moving in (self.camera, self._balls, self._effects):
            moving.advance(seconds)

    def jumped(self) -> None:
        self.camera.cut()
        self.viewpoint.news.clear()
        self._balls, self._effects = BallPainter(), Effects()

    @property
    def is_moving(self) -> bool:
        return bool(self._effects) or self._balls.bodies.is_moving

    @property
    def _is_soft(self) -> bool:
        return not self.viewpoint.context.settings.reduced_motion

    @property
    def _is_close(self) -> bool:
        """Whether a wobble would be large enough to see."""
        return not self.viewpoint.shows_whole_map

    def _shown_on_balls(self) -> Shown:
        wanted = (preferences.NAMES, preferences.MASSES, preferences.SKINS)
        return Shown(*(self.viewpoint.context.preference(each.key, True) for each in wanted))

    def _uncovered(self, area: Rect) -> Rect:
        return area.move_to(width=area.width - self.covered)

    def _lens(self, seat: int, area: Rect, blend: float) -> Lens:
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

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        """As one stroke, so that the rest of the screen need not be drawn again."""
        draw = super().draw
        canvas.paint(area, lambda _: draw(canvas, area, blend), is_opaque=True)

    @property
    def _is_close(self) -> bool:
        return True

    def _shown_on_balls(self) -> Shown:
        return Shown(badges=False)

    def _lens(self, seat: int, area: Rect, blend: float) -> Lens:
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
        self.has_podium = True
        self._since_end = 0.0
        remembered = viewpoint.context.preference(preferences.ZOOM, USUAL_ZOOM)
        self.camera.zoom_level = USUAL_ZOOM if viewpoint.world.options.drill else remembered
        self.camera.zoom(0)  # back within its range, after an edit by hand

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        super().draw(canvas, area, blend)
        room = self._uncovered(area)
        panels = self.hud.draw(canvas, room, self.indent)
        with canvas.clipped(area):
            signals.draw_in_world(canvas, self.viewpoint, blend)
        self.uncover_threats(panels)
        # A signal may be anywhere.
        self._balls.marks.draw_warnings(canvas, [area] if self.viewpoint.world.signals else panels)
        if self._shows_podium:
            inside = room.inflate(-2 * canvas.px(MARGIN), -2 * canvas.px(MARGIN))
            draw_podium(
                canvas, inside, self.viewpoint, self._since_end if self._is_soft else math.inf
            )

    def uncover_threats(self, panels: Sequence[Rect]) -> None:
        """Only a player whose ball is in play needs that more than what the panels say."""
        viewpoint = self.viewpoint
        if viewpoint.followed == viewpoint.own and not viewpoint.world.is_over:
            self._balls.draw_threats_over(panels)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._since_end = (self._since_end + seconds) * self._shows_podium

    @property
    def is_moving(self) -> bool:
        return super().is_moving or (self._shows_podium and self._since_end < RISE_SECONDS + 0.1)

    @property
    def _shows_podium(self) -> bool:
        world = self.viewpoint.world
        is_race = world.options.mode != "classic" and not world.options.drill
        return self.has_podium and is_race and world.is_over and not self.viewpoint.shows_whole_map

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
        name = Label(self._caption, CAPTION, align="center", elide=True).sized(130)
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
        context = self.viewpoint.context
        steps = event.up if isinstance(event, Wheel) else 0
        steps += 2 * context.keys.pressed(event, actions.ZOOM_IN)
        steps -= 2 * context.keys.pressed(event, actions.ZOOM_OUT)
        if steps:
            self.camera.zoom(steps)
            if not self.viewpoint.world.options.drill:
                context.prefer(preferences.ZOOM, round(self.camera.zoom_level))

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
