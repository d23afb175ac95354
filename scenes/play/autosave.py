"""Saves a run while it is played, and records its results when it has them."""

import contextlib

from engine.problem import ArcadeError
from engine.recording import Header
from engine.run import Run
from engine.session import AnySession
from engine.shell.context import Context
from engine.store.entry import Entry
from engine.store.saving import owners
from games.protocol import Result, Seat

AUTOSAVE_MS = 10_000


class Autosave:
    def __init__(self, context: Context, session: AnySession, *, may_save: bool) -> None:
        self._context, self._session, self._may_save = context, session, may_save
        self._run = run = session.run
        self._saved = (run.tick, run.unranked)  # a game that was only looked at replaces nothing
        self._saved_ms = run.clock_ms
        self._given_up = False
        self._entries: dict[Seat, Entry] = {}
        for model in (Result, Entry, Header):  # now, or the first result's frame would pay for it
            model.model_rebuild()
        for seat in session.results:  # saved between two lives
            stored = context.store.results.last_life(run, seat)
            self._entries[seat] = stored or self._unstored(seat)

    @property
    def entry(self) -> Entry | None:
        """The viewer's result, while everyone at the window has one."""
        are_all_out = all(seat in self._entries for seat in self._session.seats)
        return self._entries.get(self._run.viewer) if are_all_out else None

    @property
    def is_finished(self) -> bool:
        has_ended = any(entry.final for entry in self._entries.values())
        return self._given_up or self._run.is_over or has_ended

    @property
    def due_in_ms(self) -> int:
        return self._saved_ms + AUTOSAVE_MS - self._run.clock_ms

    def record_results(self) -> bool:
        """Record results that have just come, and forget those that have gone.

        Returns whether `entry` has come or gone.
        """
        results, before = self._session.results, self._entries
        if results.keys() == before.keys():
            return False
        had_entry = self.entry is not None
        self._entries = {seat: before.get(seat) or self._record(seat) for seat in results}
        if results.keys() - before.keys():
            self.save()  # or a crash would bring the life back, to be counted again
        return had_entry != (self.entry is not None)

    def reassigned(self, entry: Entry) -> None:
        self._entries[entry.seat] = entry

    def save(self) -> None:
        run = self._run
        self._saved_ms = run.clock_ms
        moment = (run.tick, run.unranked)
        if moment != self._saved and self._can_save:
            self._saved = moment
            self._context.store.autosave(run, self._context.player)

    def save_if_sound(self) -> None:
        """The last autosave may follow a crash, and must not put a bad state over a good one."""
        if self._can_save:
            with contextlib.suppress(ArcadeError, ValueError):
                Run.load(self._run.save(), self._context.games)
                self.save()

    def give_up(self) -> None:
        self._given_up = True
        self._context.store.abandon(self._run, self._context.player)

    @property
    def _can_save(self) -> bool:
        return self._may_save and not (self.is_finished or self._session.is_mid_tick)

    def _record(self, seat: Seat) -> Entry:
        if self._run.occupant(seat).kind == "script":  # what it does is not the player's history
            return self._unstored(seat)
        context, store = self._context, self._context.store
        for owner in owners(self._run, context.player, store.players.current.id):
            if owner.seat == seat:
                return store.finish(self._run, owner.name, seat=seat, player=owner.player)
        return self._unstored(seat)

    def _unstored(self, seat: Seat) -> Entry:
        name = self._run.occupant(seat).name or self._context.player
        return Entry.of(self._run, name, self._context.store.players.current.id, seat)
