"""Bots playing a game live, over and over."""

from pygame import Rect

from engine.run import Run, fresh_seed
from engine.session import Session
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.ticker import SECOND
from games.protocol import Model
from scenes.cabinet import AnyCabinet

_LINGER = 2 * SECOND
_LONGEST_SECONDS = 240
_STILL_SECONDS = 3


class Demo:
    def __init__(self, context: Context, cabinet: AnyCabinet, options: Model) -> None:
        self._context, self._cabinet = context, cabinet
        self._game = context.games[cabinet.id]
        self._options = options
        self._start()

    def update(self, elapsed: int) -> None:
        session, run = self._session, self._session.run
        for _ in session.due_ticks(elapsed):
            self._picture.after_tick(session.step())
        self._picture.update(elapsed / SECOND)
        self._since_over += elapsed if run.is_over else 0
        if self._since_over > _LINGER or run.tick > _LONGEST_SECONDS * run.game.rules.tick_rate:
            self._picture.close()
            self._start()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        with canvas.clipped(area):
            self._picture.draw(canvas, area, self._session.blend)

    def _start(self) -> None:
        self._session = Session(Run(self._game, self._options, fresh_seed(), humans=0))
        self._session.begin()
        if self._context.settings.reduced_motion:  # it will stand still, so show a game under way
            for _ in range(_STILL_SECONDS * self._game.rules.tick_rate):
                self._session.step()
        self._picture = self._cabinet.demo(self._context, self._session.run)
        self._since_over = 0
