"""Bot files in real time, where a slow or stuck one must freeze nothing."""

import time
from collections.abc import Iterator, Sequence

from engine.bots.botfile import BotFile
from engine.bots.process import Limits, Report, SeatedBot, seat_bots
from engine.run import AnyRun
from engine.session import Session
from games.protocol import Background, Options, Order, State

_WAIT_SECONDS = 0.004
"""The most of a frame that waiting for one answer may take."""
_PATIENCE_SECONDS = 0.5
"""A game waits so long for an answer. Then it goes on, and plays the answer when it comes."""


class LiveBot(SeatedBot):
    _asked_at = 0.0

    def holds_up(self, run: AnyRun, *, may_have_changed: bool = False) -> bool:
        """Asks about this tick, if it is free to. Returns whether the tick should wait."""
        if not (self.has_started or self.has_forfeited):
            if not self.has_answered():
                return True
            self.receive()
        if not self.is_asked:
            self.ask(run, may_have_changed=may_have_changed)
            self._asked_at = time.perf_counter()
        is_recent = time.perf_counter() - self._asked_at < _PATIENCE_SECONDS
        return is_recent and not self.has_answered(_WAIT_SECONDS)

    def orders(self, run: AnyRun) -> Sequence[Order]:
        return self.receive() if self.has_started and self.is_asked and self.has_answered() else ()


class LiveSession(Session[Options, State]):
    """Bot files take the first seats."""

    def __init__(
        self, run: AnyRun, background: Background, files: Sequence[BotFile], report: Report
    ) -> None:
        super().__init__(run, background)
        self._bots = seat_bots(LiveBot, self, dict(enumerate(files)), report, Limits())

    @property
    def is_forsaken(self) -> bool:
        """Whether every seat is a bot file's that has forfeited."""
        return sum(bot.has_forfeited for bot in self._bots) == self.run.game.seats(self.run.options)

    def due_ticks(self, elapsed: int) -> Iterator[None]:
        for _ in super().due_ticks(elapsed):
            if sum(bot.holds_up(self.run) for bot in self._bots):
                return
            yield

    def close(self) -> None:
        super().close()
        while self._bots:
            self._bots.pop().close()
