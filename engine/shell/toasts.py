"""Short messages that appear over any screen, one at a time."""

from collections import deque

from pygame import Rect

from engine.shell.canvas import BODY, SMALL, Canvas
from engine.shell.events import Point


class Toasts:
    def __init__(self) -> None:
        self._waiting: deque[tuple[str, bool]] = deque()
        self._age = 0.0
        self._rect = Rect()

    @property
    def showing(self) -> str | None:
        return self._waiting[0][0] if self._waiting else None

    def show(self, text: str, *, warning: bool = False) -> None:
        """A warning is always seen to its end. Other messages give way to the next."""
        if self._waiting and not self._waiting[0][1]:
            self._next()
        if (text, warning) not in self._waiting:
            self._waiting.append((text, warning))

    def update(self, seconds: float) -> None:
        if self._waiting:
            self._age += min(seconds, 0.1)
            if self._age > 2 + len(self._waiting[0][0].encode()) / 22:
                self._next()

    def dismiss_at(self, point: Point) -> bool:
        if hit := bool(self._waiting) and self._rect.collidepoint(point):
            self._next()
        return hit

    def draw(self, canvas: Canvas, aside: Rect | None = None) -> None:
        """At the top of the window, or else small and at the foot of `aside`."""
        if not self._waiting:
            return
        text, warning = self._waiting[0]
        area = canvas.area.inflate(0, -canvas.px(22))
        widest = max(aside.width, canvas.px(200)) if aside else area.width - canvas.px(16)
        rect = canvas.badge(
            text,
            SMALL if aside else BODY,
            fill=canvas.theme.raised,
            edge=canvas.theme.danger if warning else canvas.theme.good,
            edge_width=2,
            pad=(14, 6) if aside else (20, 11),
            radius=12,
            max_width=min(canvas.px(780), widest),
            wrap=True,
            within=area,
            midbottom=aside.midbottom if aside else area.midtop,  # which `within` moves down
        )
        self._rect = Rect() if aside else rect

    def _next(self) -> None:
        self._waiting.popleft()
        self._age, self._rect = 0, Rect()
