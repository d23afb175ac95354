"""What is written over the board: how to start, the countdown, names and verdicts."""

from collections.abc import Sequence

from pygame import Rect

from engine.language import Translator
from engine.shell.canvas import CAPTION, HEADING, HUGE, SMALL, STRONG, Canvas, Style
from engine.shell.context import Context
from engine.shell.theme import Colour
from games.snake.state import Phase, State
from scenes.snake import actions, players, text
from scenes.snake.camera import Camera
from scenes.snake.players import SnakePosition
from scenes.snake.render.body import skin_of

_COUNTDOWN_BEATS = 3


def countdown_beat(state: State) -> int:
    """The number that a round's countdown shows, or 0 outside one."""
    ticks = state.delay if state.phase == Phase.COUNTDOWN else 0
    return -(-ticks * _COUNTDOWN_BEATS // state.options.tuning.countdown_ticks)


def draw_invitation(context: Context, area: Rect, camera: Camera, state: State) -> None:
    """How to start, and what this game asks, placed clear of the snake and its food."""
    canvas, t, options = context.canvas, context.t, state.options
    theme = canvas.theme
    steering = actions.solo_controls(context)[0].keys
    lines = [(t("snake.press-to-start", keys=steering), STRONG, theme.text)]
    if options.stage:
        lines.insert(0, (text.goal(t, options.stage), STRONG, theme.palette("snake")["accent"]))
    topics = options.rules or ([] if options.stage else [options.mode])
    lines += [(t(f"snake.about.{topic}"), SMALL, theme.muted) for topic in topics]
    busy = [camera.centre(cell)[1] for cell in (*state.taken, *state.foods)]
    heights = [camera.top + camera.inside.height * sixth // 6 for sixth in (4, 2, 5, 1, 3)]
    clear = max(heights, key=lambda y: min(canvas.px(70), *(abs(y - at) for at in busy)))
    _banner(canvas, area, clear, lines)


def _banner(canvas: Canvas, room: Rect, y: int, lines: Sequence[tuple[str, Style, Colour]]) -> None:
    """Lines of text on a card over the board, centred at a height."""
    pad = canvas.px(14)
    widest = max(canvas.text_width(line, style) for line, style, _ in lines)
    width = min(widest + pad, room.width - 3 * pad)
    heights = [canvas.text_height(line, style, width) for line, style, _ in lines]
    card = Rect(0, 0, width + 2 * pad, sum(heights) + pad)
    card.center = (room.centerx, y)
    card.clamp_ip(room)
    canvas.box(card, canvas.theme.panel, 14, opacity=235)
    canvas.outline(card, canvas.theme.line, 14)
    top = card.top + pad // 2
    for (line, style, colour), height in zip(lines, heights, strict=True):
        box = Rect(card.left + pad, top, width, height)
        canvas.text(line, box, style, colour, "center", wrap=True)
        top += height


def draw_match(canvas: Canvas, camera: Camera, position: SnakePosition, t: Translator) -> None:
    state = position.state
    theme, room = canvas.theme, camera.outside.inflate(canvas.px(24), 0)
    room = room.union(Rect(0, 0, canvas.px(300), 0).move_to(center=room.center))
    if state.phase in (Phase.WAITING, Phase.COUNTDOWN):
        _draw_names(canvas, camera, position, t)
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


def _draw_names(canvas: Canvas, camera: Camera, position: SnakePosition, t: Translator) -> None:
    """On the tails, where they hide neither the heads nor the way ahead."""
    for snake, colour in zip(position.state.snakes, players.colours(position), strict=False):
        canvas.badge(
            players.name(t, position, snake.seat),
            CAPTION,
            edge=skin_of(colour, canvas.theme)[0],
            edge_width=2,
            max_width=canvas.px(130),
            within=camera.outside,
            center=camera.centre(snake.body[-1]),
        )
