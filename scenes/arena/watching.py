"""Choosing whom to watch, after a death or in the theatre."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.run import Position
from engine.shell.canvas import CAPTION, Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Wheel
from engine.widgets import Button, Label, Widget
from games.arena.options import Options
from games.arena.world import World
from scenes.arena import actions
from scenes.arena.hud import Hud
from scenes.arena.picture import WorldPicture


class WatchedPicture(WorldPicture):
    """The world with its ranking and minimap, and controls for the camera."""

    def __init__(self, context: Context, position: Position[Options, World]) -> None:
        super().__init__(context, position)
        self.hud = Hud(self)
        self.indent: float = 0

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        super().draw(canvas, area, blend)
        self.hud.draw(canvas, area, own=0, indent=self.indent)

    def tools(self) -> Sequence[Widget]:
        t, keys = self.context.t, self.context.keys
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
            if seat is not None:
                self.follow(seat)
        for action in actions.WATCHING:
            if self.context.keys.pressed(event, action):
                self._act(action)

    def handle_zoom(self, event: Input) -> None:
        if isinstance(event, Wheel):
            self.camera.zoom(event.up)
        for action, steps in ((actions.ZOOM_IN, 2), (actions.ZOOM_OUT, -2)):
            if self.context.keys.pressed(event, action):
                self.camera.zoom(steps)

    def _act(self, action: object) -> None:
        if action == actions.WHOLE_MAP:
            self.shows_whole_map = not self.shows_whole_map
        elif action == actions.WATCH_LEADER:
            self.follow(None)
        else:
            self.follow_next(1 if action == actions.WATCH_NEXT else -1)

    def _caption(self) -> str:
        if self.shows_whole_map:
            return self.context.t(actions.WHOLE_MAP.id)
        return self.looks[self.followed].title
