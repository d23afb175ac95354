"""A moving picture of a game, for play, the theatre and the launcher alike."""

from collections.abc import Sequence

from pygame import Rect

from engine.language import Translator
from engine.run import Position
from engine.shell.canvas import CAPTION, HEADING, HUGE, SMALL, STRONG, Canvas, Style
from engine.shell.context import Context
from engine.shell.theme import Colour
from games.protocol import Event
from games.snake.options import TICK_RATE, Options
from games.snake.state import Phase, Snake, State
from scenes.cabinet import Picture
from scenes.snake import words
from scenes.snake.body import colour_of, skin_of
from scenes.snake.effects import Effects
from scenes.snake.floor import Frame
from scenes.snake.painter import Extras, Painter

COUNTDOWN_BEATS = 3
_SETTLE_SECONDS = 0.25


def countdown_beat(state: State) -> int:
    """The number that a round's countdown shows, or 0 outside one."""
    ticks = state.delay if state.phase == Phase.COUNTDOWN else 0
    return -(-ticks * COUNTDOWN_BEATS // state.options.tuning.countdown_ticks)


class Board(Picture):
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

    def paint(self, canvas: Canvas, area: Rect, blend: float) -> Frame:
        state = self._position.state
        # When play stops, the snakes still glide to the end of their last step.
        is_playing = state.phase == Phase.PLAYING
        self.extras.blend = blend if is_playing else self._stopped_for * TICK_RATE
        self.extras.calm = self._context.settings.reduced_motion
        frame = self._painter.draw(canvas, area, state, self.extras)
        if state.options.mode == "versus":
            _draw_match(canvas, frame, state, self._context.t)
        return frame


class Replayed(Board):
    """With a line of figures above it, since the theatre has no side panel."""

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        line = Rect(area.topleft, (area.width, canvas.font(STRONG).height + canvas.px(8)))
        text = words.status_line(self._context.t, self._position.state)
        canvas.text(text, line, STRONG, align="center")
        self.paint(canvas, Rect(line.bottomleft, (area.width, area.height - line.height)), blend)


def banner(canvas: Canvas, room: Rect, y: int, lines: Sequence[tuple[str, Style, Colour]]) -> None:
    """Lines of text on a card over the board, centred at a height."""
    pad = canvas.px(14)
    widest = max(canvas.text_width(text, style) for text, style, _ in lines)
    width = min(widest + pad, room.width - 3 * pad)
    heights = [canvas.text_height(text, style, width) for text, style, _ in lines]
    card = Rect(0, 0, width + 2 * pad, sum(heights) + pad)
    card.center = (room.centerx, y)
    card.clamp_ip(room)
    canvas.box(card, canvas.theme.panel, 14, opacity=235)
    canvas.outline(card, canvas.theme.line, 14)
    top = card.top + pad // 2
    for (text, style, colour), height in zip(lines, heights, strict=True):
        box = Rect(card.left + pad, top, width, height)
        canvas.text(text, box, style, colour, "center", wrap=True)
        top += height


def _draw_match(canvas: Canvas, frame: Frame, state: State, t: Translator) -> None:
    theme, room = canvas.theme, frame.outside.inflate(canvas.px(24), 0)
    room = room.union(Rect(0, 0, canvas.px(300), 0).move_to(center=room.center))
    if state.phase in (Phase.WAITING, Phase.COUNTDOWN):
        for snake in state.snakes:
            _draw_name(canvas, frame, state, snake, words.seat_name(t, state.options, snake.seat))
    if beat := countdown_beat(state):
        title = t("snake.round", number=state.round + 1)
        lines = [(title, STRONG, theme.muted), (str(beat), HUGE, theme.text)]
        banner(canvas, room, room.centery, lines)
    elif state.phase == Phase.INTERVAL:
        crashes = [frame.centre(snake.head)[1] for snake in state.snakes if snake.crash]
        is_low = sum(crashes) > room.centery * len(crashes)  # keep clear of what happened
        headline, reason = words.round_verdict(t, state)
        lines = [(headline, HEADING, theme.text)]
        lines += [(line, SMALL, theme.muted) for line in reason.splitlines()]
        banner(canvas, room, room.top + room.height * (1 if is_low else 3) // 4, lines)


def _draw_name(canvas: Canvas, frame: Frame, state: State, snake: Snake, name: str) -> None:
    """On the tail, where it hides neither the head nor the way ahead."""
    tag = Rect(0, 0, canvas.text_width(name, CAPTION), canvas.font(CAPTION).height)
    tag = tag.inflate(canvas.px(18), canvas.px(4)).move_to(center=frame.centre(snake.body[-1]))
    tag.clamp_ip(frame.outside)
    canvas.box(tag, canvas.theme.panel, 9)
    canvas.outline(tag, skin_of(colour_of(state.options, snake.seat), canvas.theme)[0], 9, 2)
    canvas.text(name, tag, CAPTION, align="center")
