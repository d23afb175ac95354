"""A moving picture of a game, for play, the theatre and the launcher alike."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.replay import Playback
from engine.run import Position
from engine.shell.canvas import CAPTION, HEADING, SMALL, Canvas
from engine.shell.context import Context
from engine.widgets import Choice, Widget
from games.protocol import Event, Seat
from games.snake.options import TICK_RATE, Options
from games.snake.state import Phase, State
from scenes.cabinet import Picture
from scenes.snake import players, text
from scenes.snake.camera import Camera
from scenes.snake.hud.banners import draw_match
from scenes.snake.render.corrections import Corrections
from scenes.snake.render.effects import Effects
from scenes.snake.render.extras import Extras
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.render.painter import Painter

_SETTLE_SECONDS = 0.25
_FIGURES_WIDTH = 110


class SnakePicture(Picture):
    def __init__(self, context: Context, position: Position[Options, State]) -> None:
        self.extras = Extras()
        self.own: Seat | None = None
        """In a room, the snake that is marked as this window's."""
        self._context, self._position = context, position
        self._painter = Painter()
        self._stopped_for = _SETTLE_SECONDS

    @property
    def is_moving(self) -> bool:
        is_settling = self._position.is_over and self._stopped_for < _SETTLE_SECONDS
        return self.extras.effects.are_moving or is_settling

    def after_tick(self, events: Sequence[Event]) -> None:
        self.extras.effects.add(self._position.state, events)
        self.extras.corrections.after_tick(self._position.state)
        if self._position.state.phase == Phase.PLAYING:
            self._stopped_for = 0

    def update(self, seconds: float) -> None:
        self.extras.effects.update(seconds)
        self.extras.corrections.update(seconds)
        if self._position.state.phase != Phase.PLAYING:
            self._stopped_for += seconds

    def jumped(self) -> None:
        self.extras.effects, self.extras.corrections = Effects(), Corrections()
        self._stopped_for = _SETTLE_SECONDS

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        self.paint(canvas, area, blend)

    def paint(self, canvas: Canvas, area: Rect, blend: float) -> Camera:
        state = self._position.state
        # When play stops, the snakes still glide to the end of their last step.
        is_playing = state.phase == Phase.PLAYING
        self.extras.blend = blend if is_playing else self._stopped_for * TICK_RATE
        self.extras.calm = self._context.settings.reduced_motion
        self.extras.fruit = chosen_fruit(self._context)
        self.extras.colours = players.colours(self._position)
        camera = self._painter.draw(canvas, area, state, self.extras)
        if state.options.mode == "versus":
            draw_match(canvas, camera, self._position, self._context.t, self.own)
        return camera


class TheatrePicture(SnakePicture):
    """With its figures at the side, so that the board has the theatre's whole height."""

    def __init__(self, context: Context, playback: Playback) -> None:
        super().__init__(context, playback)
        self._playback = playback

    def tools(self) -> Sequence[Widget]:
        t, playback = self._context.t, self._playback
        seats = range(playback.options.seats)
        names = {seat: t("theatre.follow", name=players.name(t, playback, seat)) for seat in seats}
        follow = Choice(names, playback.viewer, partial(setattr, playback, "viewer"))
        follow.name = "follow"
        return [follow.sized(260)] if len(seats) > 1 else []

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        side, line = canvas.px(_FIGURES_WIDTH), canvas.font(HEADING).height
        camera = self.paint(canvas, area.inflate(-2 * side, 0), blend)
        board = camera.outside
        if self._position.options.seats > 1:
            self._name_the_followed(canvas, camera)
        figures = text.status(self._context.t, self._position)
        pitch = min(2 * line, area.height // len(figures))
        box = Rect(board.right + canvas.px(8), 0, side - canvas.px(8), line)
        box.top = board.centery - len(figures) * pitch // 2
        for name, value in figures:
            canvas.text(value, box, HEADING, align="center")
            under = box.move(0, line * 0.8)
            canvas.text(name, under, SMALL, canvas.theme.muted, "center", elide=True)
            box.y += pitch

    def _name_the_followed(self, canvas: Canvas, camera: Camera) -> None:
        position = self._position
        if position.state.phase == Phase.PLAYING:  # before that, every snake has its name
            x, y = camera.centre(position.state.snakes[position.viewer].head)
            canvas.badge(
                players.name(self._context.t, position, position.viewer),
                CAPTION,
                edge=canvas.theme.text,
                opacity=210,
                max_width=canvas.px(130),
                within=camera.outside,
                midbottom=(x, y - canvas.px(18)),
            )
