"""The timeline: where the replay is, how far it is indexed, and the moments that matter."""

from pygame import Rect

from engine.language import clock
from engine.shell.canvas import Canvas
from engine.shell.events import Click, Input, Key, Move
from engine.widgets import Widget
from scenes.cabinet import AnyCabinet
from scenes.theatre.replayer import Mark, Replayer

_ICON = 14
_SKIP_SECONDS = 5


class SeekBar(Widget):
    interactive = solid = True
    grow = 1

    def __init__(self, replayer: Replayer, cabinet: AnyCabinet) -> None:
        super().__init__()
        self._replayer, self._cabinet = replayer, cabinet
        self._track = Rect()
        self._shown: list[tuple[int, Mark]] = []
        self._marks_seen = 0

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        self._track = Rect(0, 0, max(rect.width - canvas.px(24), 1), canvas.px(6))
        self._track.midbottom = (rect.centerx, rect.bottom - canvas.px(10))

    def handle(self, event: Input) -> bool:
        replayer = self._replayer
        skip = min(_SKIP_SECONDS * replayer.rate, max(replayer.length // 10, 1))
        match event:
            case Click(down=True) if mark := self._mark_at(event.pos):
                replayer.seek(mark.tick)
            case Click(pos, down=True) | Move(pos) if self.ui.pressed is self:
                replayer.seek(self._tick_at(pos[0]))
            case Key(intent="left" | "right" as way):
                replayer.seek(replayer.tick + (skip if way == "right" else -skip))
            case Key(intent="up" | "down" as way, pad=None):
                replayer.change_speed(1 if way == "up" else -1)
            case Key(intent="accept"):
                replayer.toggle()
            case _:
                return False
        return True

    def draw(self, canvas: Canvas) -> None:
        theme, replayer, track = canvas.theme, self._replayer, self._track
        head = self._x_of(replayer.tick)
        canvas.box(track, theme.raised, 3)
        canvas.box(Rect(track.topleft, (track.width * replayer.indexed, track.h)), theme.line, 3)
        canvas.box(Rect(track.topleft, (head - track.left, track.h)), self.ui.accent, 3)
        self._lay_out_marks(canvas)
        for x, mark in self._shown:
            centre = (x, track.top - canvas.px(13))
            canvas.icon(self._cabinet.marks[mark.kind], centre, _ICON, theme.text)
        knob = Rect(0, 0, canvas.px(16), canvas.px(16))
        knob.center = (head, track.centery)
        canvas.box(knob, theme.text, 8)
        self.draw_focus(canvas)
        self.tip = self._describe_pointer() if self.ui.hovered is self else ""

    @property
    def tip_anchor(self) -> Rect:
        return Rect(self.ui.pointer[0], self.rect.top, 0, self.rect.height)

    def _lay_out_marks(self, canvas: Canvas) -> None:
        """Where marks crowd, show as many as there is room for."""
        for mark in self._replayer.marks[self._marks_seen :]:
            x = self._x_of(mark.tick)
            if not self._shown or x - self._shown[-1][0] >= canvas.px(_ICON):
                self._shown.append((x, mark))
            elif mark.kind != self._shown[-1][1].kind:  # such as the death after many kills
                self._shown[-1] = (x, mark)
        self._marks_seen = len(self._replayer.marks)

    def _describe_pointer(self) -> str:
        mark = self._mark_at(self.ui.pointer)
        tick = mark.tick if mark else self._tick_at(self.ui.pointer[0])
        time = clock(tick * 1000 // self._replayer.rate)
        return (
            f"{time}  {self.ui.context.t(f'{self._cabinet.id}.mark.{mark.kind}')}" if mark else time
        )

    def _mark_at(self, point: tuple[int, int]) -> Mark | None:
        canvas = self.ui.context.canvas
        self._lay_out_marks(canvas)
        near = (mark for x, mark in self._shown if abs(x - point[0]) <= canvas.px(_ICON / 2))
        return next(near, None) if point[1] < self._track.top - canvas.px(5) else None

    def _x_of(self, tick: int) -> int:
        return self._track.left + self._track.width * tick // max(self._replayer.length, 1)

    def _tick_at(self, x: int) -> int:
        share = max(0, min((x - self._track.left) / self._track.width, 1))
        return round(share * self._replayer.length)
