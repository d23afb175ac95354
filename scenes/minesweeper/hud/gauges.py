"""The mine counter, the face and the timer, and the map of a board that does not fit."""

from collections.abc import Callable

from pygame import Rect, Vector2

from engine.shell import images, sounds
from engine.shell.canvas import HEADING, Canvas
from engine.shell.events import Click, Input, Move
from engine.shell.theme import Colour, mix
from engine.widgets import Drawing, Row, Widget
from games.minesweeper.state import State
from scenes.minesweeper.camera import Camera

HEIGHT = 46


def mood(state: State) -> str:
    if state.is_over:
        return "won" if state.is_won else "lost"
    is_tense = state.mouse.gesture_on_release or state.awaiting_deal is not None
    return "tense" if is_tense else "calm"


def draw_face(canvas: Canvas, area: Rect, mood: str, glow: float = 0) -> None:
    colours = canvas.theme.palette("minesweeper")
    radius = canvas.px(HEIGHT / 2 - 2 + 2 * glow)
    for reach, colour in (
        (radius, mix(colours["face"], colours["features"], 0.3)),
        (radius - canvas.px(2), colours["face"]),
    ):
        disc = images.disc(reach, colour)
        images.stamp(canvas.surface, disc, area.center)
    canvas.icon(f"minesweeper/face-{mood}", area.center, HEIGHT - 4, colours["features"])


def draw_mines_left(canvas: Canvas, area: Rect, state: State) -> None:
    left = 0 if state.is_won else state.board.mines_left
    colour = canvas.theme.danger if left < 0 else canvas.theme.text
    _draw_readout(canvas, area, "minesweeper/mine", str(left), colour)
    canvas.icon("minesweeper/glint", (area.x + canvas.px(20), area.centery), 20, canvas.theme.panel)


def draw_timer(canvas: Canvas, area: Rect, ms: int) -> None:
    text = f"{ms // 100 / 10:.1f}" if ms < 1_000_000 else str(ms // 1000)
    _draw_readout(canvas, area, "clock", text, canvas.theme.text)


def _draw_readout(canvas: Canvas, area: Rect, icon: str, text: str, colour: Colour) -> None:
    canvas.panel(area, radius=12)
    accent = canvas.theme.palette("minesweeper")["accent"]
    canvas.icon(icon, (area.left + canvas.px(20), area.centery), 20, accent)
    room = Rect(area.x + canvas.px(34), area.y, area.width - canvas.px(46), area.height)
    canvas.text(text, room, HEADING, colour, "right")


def gauges(
    state: Callable[[], State], time_ms: Callable[[], int], face: Widget | None = None
) -> Widget:
    """Without a `face` to press, there is one to look at."""
    mines = Drawing(lambda canvas, area: draw_mines_left(canvas, area, state()))
    timer = Drawing(lambda canvas, area: draw_timer(canvas, area, time_ms()))
    face = face or Drawing(lambda canvas, area: draw_face(canvas, area, mood(state())))
    return Row(mines.sized(104, 42), face.sized(HEIGHT, HEIGHT), timer.sized(104, 42), gap=8)


class Face(Widget):
    interactive = solid = True

    def __init__(self, state: State, restart: Callable[[], object], tip: str) -> None:
        super().__init__()
        self._state, self._restart, self.tip = state, restart, tip

    def handle(self, event: Input) -> bool:
        if activated := self.is_activated_by(event):
            self.ui.context.audio.play(sounds.PRESS)
            self._restart()
        return activated

    def draw(self, canvas: Canvas) -> None:
        is_held = self.ui.pressed is self and self.ui.hovered is self
        draw_face(canvas, self.rect, "calm" if is_held else mood(self._state), self.glow - is_held)
        self.draw_focus(canvas, HEIGHT / 2)


class Map(Widget):
    """Shows which part of the board is in sight. Dragging in it pans."""

    interactive = solid = True
    focusable = False

    def __init__(self, camera: Camera) -> None:
        super().__init__()
        self._camera = camera

    def handle(self, event: Input) -> bool:
        if not isinstance(event, Click | Move):
            return False
        grid, offset = self._camera.grid, Vector2(event.pos) - self.rect.topleft
        self._camera.look_at(
            Vector2(offset.x * grid.width / self.rect.w, offset.y * grid.height / self.rect.h)
        )
        return True

    def draw(self, canvas: Canvas) -> None:
        board, view, rect = self._camera.board, self._camera.view, self.rect
        across, down = rect.width / board.width, rect.height / board.height
        corner = (rect.x + (view.x - board.x) * across, rect.y + (view.y - board.y) * down)
        canvas.box(rect, canvas.theme.ground, 2)
        canvas.outline(rect, canvas.theme.line, 2)
        canvas.outline(Rect(corner, (view.w * across + 1, view.h * down + 1)), self.ui.accent, 2, 2)
