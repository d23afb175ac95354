"""A moving picture of a game, for play, the theatre and the launcher alike."""

from collections.abc import Sequence

from pygame import Rect

from engine.run import Position
from engine.shell.canvas import STRONG, Canvas
from engine.shell.context import Context
from games.protocol import Event
from games.snake.options import TICK_RATE, Options
from games.snake.state import Phase, State
from scenes.cabinet import Picture
from scenes.snake import players, text
from scenes.snake.camera import Camera
from scenes.snake.hud.banners import draw_match
from scenes.snake.render.effects import Effects
from scenes.snake.render.painter import Extras, Painter

_SETTLE_SECONDS = 0.25


class SnakePicture(Picture):
    def __init__(self, context: Context, position: Position[Options, State]) -> None:
        self.extras = Extras()
        self._context, self._position = context, position
        self._painter = Painter()
        self._stopped_for = _SETTLE_SECONDS

    @property
    def is_moving(self) -> bool:
        is_settling = self._position.is_over and self._stopped_for < _SETTLE_SECONDS
        return self.extras.effects.are_moving or is_settling

    def after_tick(self, events: Sequence[Event]) -> None:
        self.extras.effects.add(self._position.state, events)
        if self._position.state.phase == Phase.PLAYING:
            self._stopped_for = 0

    def update(self, seconds: float) -> None:
        self.extras.effects.update(seconds)
        if self._position.state.phase != Phase.PLAYING:
            self._stopped_for += seconds

    def jumped(self) -> None:
        self.extras.effects = Effects()
        self._stopped_for = _SETTLE_SECONDS

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        self.paint(canvas, area, blend)

    def paint(self, canvas: Canvas, area: Rect, blend: float) -> Camera:
        state = self._position.state
        # When play stops, the snakes still glide to the end of their last step.
        is_playing = state.phase == Phase.PLAYING
        self.extras.blend = blend if is_playing else self._stopped_for * TICK_RATE
        self.extras.calm = self._context.settings.reduced_motion
        self.extras.colours = players.colours(self._position)
        camera = self._painter.draw(canvas, area, state, self.extras)
        if state.options.mode == "versus":
            draw_match(canvas, camera, self._position, self._context.t)
        return camera


class TheatrePicture(SnakePicture):
    """With a line of figures above it, since the theatre has no side panel."""

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        line = Rect(area.topleft, (area.width, canvas.font(STRONG).height + canvas.px(8)))
        status = text.status_line(self._context.t, self._position)
        canvas.text(status, line, STRONG, align="center")
        self.paint(canvas, Rect(line.bottomleft, (area.width, area.height - line.height)), blend)
