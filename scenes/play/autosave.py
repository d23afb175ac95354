"""Saves a run while it is played, and records its results when it has them."""

import contextlib

from engine.problem import ArcadeError
from engine.recording import Header
from engine.run import Run
from engine.session import AnySession
from engine.shell.context import Context
from engine.store.results import Entry
from games.protocol import Result

AUTOSAVE_MS = 10_000


class Autosave:
    def __init__(self, context: Context, session: AnySession) -> None:
        self._context, self._session = context, session
        self._run = run = session.run
        self._saved = (run.tick, run.unranked)  # a game that was only looked at replaces nothing
        self._saved_ms = run.clock_ms
        self._given_up = False
        self.entry: Entry | None = None
        """The result that the viewer has now, if any."""
        for model in (Result, Entry, Header):  # now, or the first result's frame would pay for it
            model.model_rebuild()
        if run.viewer in session.results:  # saved between two lives
            self.entry = context.store.results.last_life(run) or Entry.of(run, context.player)

    @property
    def is_finished(self) -> bool:
        return self._given_up or self._run.is_over or bool(self.entry and self.entry.final)

    @property
    def due_in_ms(self) -> int:
        return self._saved_ms + AUTOSAVE_MS - self._run.clock_ms

    def record_result(self) -> bool:
        """Record a result that has just come, or forget one that has gone. Returns if either."""
        run, store = self._run, self._context.store
        if (run.viewer in self._session.results) == (self.entry is not None):
            return False
        self.entry = None if self.entry else store.finish(run, self._context.player)
        if self.entry:
            self.save()  # or a crash would bring the life back, to be counted again
        return True

    def save(self) -> None:
        run = self._run
        self._saved_ms = run.clock_ms
        moment = (run.tick, run.unranked)
        if moment != self._saved and not (self.is_finished or self._session.is_mid_tick):
            self._saved = moment
            self._context.store.autosave(run, self._context.player)

    def save_if_sound(self) -> None:
        """The last autosave may follow a crash, and must not put a bad state over a good one."""
        if not (self.is_finished or self._session.is_mid_tick):
            with contextlib.suppress(ArcadeError, ValueError):
                Run.load(self._run.save(), self._context.games)
                self.save()

    def give_up(self) -> None:
        self._given_up = True
        self._context.store.abandon(self._run, self._context.player)
