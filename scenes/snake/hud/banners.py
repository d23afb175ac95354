"""What is written over the board: how to start, the countdown, names and verdicts."""

from collections.abc import Sequence
from typing import TypeAlias

from pygame import Rect

from engine.language import Translator
from engine.shell.canvas import CAPTION, HEADING, HUGE, SMALL, STRONG, Canvas, Style
from engine.shell.context import Context
from engine.shell.theme import Colour
from games.protocol import Seat
from games.snake.state import Phase, State
from scenes.snake import actions, players, text
from scenes.snake.camera import Camera
from scenes.snake.players import SnakePosition
from scenes.snake.render.body import skin_of

_COUNTDOWN_BEATS = 3
_PAD = 14
_Lines: TypeAlias = Sequence[tuple[str, Style, Colour]]


def countdown_beat(state: State) -> int:
    """The number that a round's countdown shows, or 0 outside one."""
    ticks = state.delay if state.phase == Phase.COUNTDOWN else 0
    return -(-ticks * _COUNTDOWN_BEATS // state.options.tuning.countdown_ticks)


def draw_invitation(context: Context, area: Rect, camera: Camera, state: State) -> None:
    """How to start, and what this game asks. It says less if it would otherwise hide something."""
    canvas, t, options = context.canvas, context.t, state.options
    theme, steering = canvas.theme, actions.solo_controls(context)[0].keys
    lines = [(t("snake.press-to-start", keys=steering), STRONG, theme.text)]
    if options.stage and options.mode != "versus":
        lines.insert(0, (text.goal(t, options.stage), STRONG, theme.palette("snake")["accent"]))
    topics = options.rules or ([] if options.stage else [options.mode])
    lines += [(t(f"snake.about.{topic}"), SMALL, theme.muted) for topic in topics]
    things = [*state.foods, *state.boxes, *state.crates, *state.spots]
    things += [snake.head for snake in state.snakes]
    vital = [camera.square(cell).inflate(camera.cell // 3, camera.cell // 3) for cell in things]
    bodies = [camera.square(cell) for cell in state.taken]
    for count in range(len(lines), 0, -1):
        places = _places(_card(canvas, area, lines[:count]), area, camera.inside)
        if clear := [card for card in places if card.collidelist(vital) < 0]:
            _draw_card(
                canvas, min(clear, key=lambda card: card.collidelist(bodies) >= 0), lines[:count]
            )
            return


def _places(card: Rect, area: Rect, board: Rect) -> list[Rect]:
    """Where a card may go, the best first: in the middle, and somewhat low."""
    heights = [board.top + board.height * part // 24 for part in range(-2, 27)]
    heights.sort(key=lambda y: abs(y - board.top - board.height * 2 // 3))
    columns = (board.centerx, board.left + card.width // 2, board.right - card.width // 2)
    return [card.move_to(center=(x, y)).clamp(area) for x in columns for y in heights]


def _card(canvas: Canvas, room: Rect, lines: _Lines) -> Rect:
    pad = canvas.px(_PAD)
    widest = max(canvas.text_width(line, style) for line, style, _ in lines)
    width = min(widest + pad, room.width - 3 * pad)
    height = sum(canvas.text_height(line, style, width) for line, style, _ in lines)
    return Rect(0, 0, width + 2 * pad, height + pad)


def _draw_card(canvas: Canvas, card: Rect, lines: _Lines) -> None:
    pad = canvas.px(_PAD)
    canvas.box(card, canvas.theme.panel, 14, opacity=235)
    canvas.outline(card, canvas.theme.line, 14)
    box = Rect(card.left + pad, card.top + pad // 2, card.width - 2 * pad, 0)
    for line, style, colour in lines:
        box.top, box.height = box.bottom, canvas.text_height(line, style, box.width)
        canvas.text(line, box, style, colour, "center", wrap=True)


def _banner(canvas: Canvas, room: Rect, y: int, lines: _Lines) -> None:
    card = _card(canvas, room, lines).move_to(center=(room.centerx, y))
    _draw_card(canvas, card.clamp(room), lines)


def draw_match(
    canvas: Canvas, camera: Camera, position: SnakePosition, t: Translator, own: Seat | None
) -> None:
    state = position.state
    theme, room = canvas.theme, camera.outside.inflate(canvas.px(24), 0)
    room = room.union(Rect(0, 0, canvas.px(300), 0).move_to(center=room.center))
    if state.phase in (Phase.WAITING, Phase.COUNTDOWN):
        _draw_names(canvas, camera, position, t, own)
    if beat := countdown_beat(state):
        title = t("snake.round", number=state.round + 1)
        lines = [(title, STRONG, theme.muted), (str(beat), HUGE, theme.text)]
        _banner(canvas, room, room.centery, lines)
    elif state.phase == Phase.INTERVAL:
        crashes = [camera.centre(snake.head)[1] for snake in state.snakes if snake.crash]
        is_low = sum(crashes) > room.centery * len(crashes)  # keep clear of what happened
        headline, reason = text.round_verdict(t, position)
        lines = [(headline, HEADING, theme.text)]
        lines += [(line, SMALL, theme.muted) for line in reason.splitlines()]
        _banner(canvas, room, room.top + room.height * (1 if is_low else 3) // 4, lines)


def _draw_names(
    canvas: Canvas, camera: Camera, position: SnakePosition, t: Translator, own: Seat | None
) -> None:
    """On the tails, where they hide neither the heads nor the way ahead."""
    for snake, colour in zip(position.state.snakes, players.colours(position), strict=False):
        canvas.badge(
            t("snake.you") if snake.seat == own else players.name(t, position, snake.seat),
            CAPTION,
            edge=skin_of(colour, canvas.theme)[0],
            edge_width=2,
            max_width=canvas.px(130),
            within=camera.outside,
            center=camera.centre(snake.body[-1]),
        )
