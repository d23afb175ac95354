"""The mine counter, the face and the timer, and the map of a board that does not fit."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect, Vector2

from engine.shell import images, sounds
from engine.shell.canvas import HEADING, Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Move
from engine.shell.theme import Colour, mix
from engine.widgets import Drawing, Row, Widget
from games.minesweeper.state import State
from scenes.minesweeper.camera import Camera
from scenes.minesweeper.preferences import is_classic
from scenes.minesweeper.render import classic

_READOUT, _GAP = 104, 8
HEIGHT = 46
WIDTH = 2 * (_READOUT + _GAP) + HEIGHT


class Gauges(NamedTuple):
    mines: Widget
    face: Widget
    timer: Widget

    @staticmethod
    def of(
        context: Context,
        state: Callable[[], State],
        time_ms: Callable[[], int],
        face: Widget | None = None,
    ) -> "Gauges":
        """Without a `face` to press, there is one to look at."""
        return Gauges(
            Drawing(lambda _, area: _draw_mines_left(context, area, state())),
            face or Drawing(lambda _, area: _draw_face(context, area, _mood(state()))),
            Drawing(lambda _, area: _draw_timer(context, area, time_ms())),
        )

    def in_a_row(self) -> Widget:
        mines, timer = (each.sized(_READOUT, 42) for each in (self.mines, self.timer))
        return Row(mines, self.face.sized(HEIGHT, HEIGHT), timer, gap=_GAP)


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
        context, is_held = self.ui.context, self.ui.pressed is self and self.ui.hovered is self
        mood = "calm" if is_held else _mood(self._state)
        _draw_face(context, self.rect, mood, self.glow, is_held=is_held)
        self.draw_focus(canvas, 0 if is_classic(context) else HEIGHT / 2)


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


def _mood(state: State) -> str:
    if state.is_over:
        return "won" if state.is_won else "lost"
    is_tense = state.mouse.gesture_on_release or state.awaiting_deal is not None
    return "tense" if is_tense else "calm"


def _draw_face(
    context: Context, area: Rect, mood: str, glow: float = 0, *, is_held: bool = False
) -> None:
    canvas = context.canvas
    if is_classic(context):
        classic.face(canvas, area, mood, is_held=is_held)
        return
    colours = canvas.theme.palette("minesweeper")
    radius = canvas.px(HEIGHT / 2 - 2 + 2 * (glow - is_held))
    for reach, colour in (
        (radius, mix(colours["face"], colours["features"], 0.3)),
        (radius - canvas.px(2), colours["face"]),
    ):
        canvas.stamp(images.disc(reach, colour), area.center)
    canvas.icon(f"minesweeper/face-{mood}", area.center, HEIGHT - 4, colours["features"])


def _draw_mines_left(context: Context, area: Rect, state: State) -> None:
    canvas, left = context.canvas, 0 if state.is_won else state.board.mines_left
    if is_classic(context):
        classic.counter(canvas, area, left)
        return
    colour = canvas.theme.danger if left < 0 else canvas.theme.text
    _draw_readout(canvas, area, "minesweeper/mine", str(left), colour)
    canvas.icon("minesweeper/glint", (area.x + canvas.px(20), area.centery), 20, canvas.theme.panel)


def _draw_timer(context: Context, area: Rect, ms: int) -> None:
    canvas = context.canvas
    if is_classic(context):
        classic.counter(canvas, area, ms // 1000)
        return
    text = f"{ms // 100 / 10:.1f}" if ms < 1_000_000 else str(ms // 1000)
    _draw_readout(canvas, area, "clock", text, canvas.theme.text)


def _draw_readout(canvas: Canvas, area: Rect, icon: str, text: str, colour: Colour) -> None:
    canvas.panel(area, radius=12)
    accent = canvas.theme.palette("minesweeper")["accent"]
    canvas.icon(icon, (area.left + canvas.px(20), area.centery), 20, accent)
    room = Rect(area.x + canvas.px(34), area.y, area.width - canvas.px(46), area.height)
    canvas.text(text, room, HEADING, colour, "right")
