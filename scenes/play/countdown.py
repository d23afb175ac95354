"""The count before a moving game goes on."""

from pygame import Rect

from engine.session import AnySession
from engine.shell import sounds
from engine.shell.canvas import HUGE, Canvas
from engine.shell.context import Context


class Countdown:
    def __init__(self, context: Context, session: AnySession) -> None:
        self._context, self._session, self._number = context, session, 0

    def follow(self) -> bool:
        """Sound each new number. Returns whether the game has just gone on."""
        before, self._number = self._number, self._session.countdown
        goes_on = before > 0 and self._session.is_running
        if self._number not in (0, before):
            self._context.audio.play(sounds.COUNT)
        elif goes_on:
            self._context.audio.play(sounds.GO)
        return goes_on

    def draw(self, canvas: Canvas, field: Rect) -> None:
        """Above the middle, where the player's own piece is least likely to be."""
        disc = Rect(0, 0, canvas.px(96), canvas.px(96))
        disc.center = (field.centerx, field.top + field.height // 4)
        canvas.box(disc, canvas.theme.panel, 48, opacity=225)
        canvas.text(str(self._session.countdown), disc, HUGE, align="center")
