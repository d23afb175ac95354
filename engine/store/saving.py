"""Saving and loading one player's games, so that no play is lost and none counts twice."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from engine.problem import ArcadeError
from engine.recording import Header, Recording, encode
from engine.run import AnyRun, Run
from engine.store import files
from engine.store.entry import Entry, seats_of_people
from engine.store.fairness import DAILY, Ledger
from engine.store.save_folder import Save, SaveFolder, Slot, lane_of
from engine.store.writer import Writer
from games.protocol import Seat


class Saving:
    """`Store` describes the methods that it passes on."""

    def __init__(
        self,
        player: str,
        saves: SaveFolder,
        ledger: Ledger,
        writer: Writer,
        keep: Callable[[Entry, Recording], None],
    ) -> None:
        """`keep` writes a result, for a game whose autosave is replaced or deleted."""
        self.saves = saves
        self._player, self._ledger, self._writer, self._keep = player, ledger, writer, keep
        self._slots: dict[str, Slot] = {}
        self._saves_and_rows = [saves.folder, saves.results.database.path]

    def save(self, run: AnyRun, name: str, over: Save | None) -> ArcadeError | None:
        if run.is_over:
            raise ArcadeError("finished")
        path, save = over.path if over else self.saves.new_path(), run.save(name)
        self._writer.submit(
            path, lambda: files.write_with_copy(path, encode(save)), changes=[self.saves.folder]
        )
        self._writer.wait_for(self.saves.folder)
        return self._writer.failure

    def load(self, save: Save) -> AnyRun:
        with self._taking(save):
            if (recording := self.saves.read(save.path)) is None:
                raise ArcadeError("gone")
            return self._resume(recording)

    def peek(self, save: Save) -> AnyRun | None:
        """A game as loading would give it, or None if it cannot be loaded. It takes no lock."""
        with contextlib.suppress(ArcadeError):
            if recording := self.saves.read(save.path):
                return self._resume(recording)
        return None

    def at_risk(self, lane: str) -> Save | None:
        """The waiting game that this window's next autosave in a lane would replace."""
        saves = self.saves.all(f"auto.{lane}.*")
        if slot := self._slots.get(lane):
            return next((save for save in saves if save.path == slot.path), None)
        return self.saves.waiting(lane) if saves else None

    def autosave(self, run: AnyRun, name: str) -> None:
        save = run.save()
        header, lane = save.header, lane_of(save.header)

        def write() -> None:
            if lane not in self._slots and (slot := self.saves.claim(lane)):
                self._slots[lane] = slot
            slot = self._slots[lane]
            # Reading the file back every ten seconds would take time from the game's frames.
            earlier = None if slot.replay == header.replay else self.saves.read(slot.path)
            if earlier and self._would_be_lost(earlier.header, header):
                self._record(earlier, slot.path, name)
            slot.replay = None  # a write that fails may have left either
            files.write_with_copy(slot.path, encode(save))
            slot.replay = header.replay
            self._ledger.note_tick(header.run, header.ticks)
            self._ledger.note_standing(header)

        key = ("autosave", self._player, header.replay)
        self._writer.submit(key, write, changes=self._saves_and_rows, queue=self._queue(lane))

    def delete(self, save: Save, name: str) -> None:
        def remove() -> None:
            if save.is_auto and (recording := self.saves.read(save.path)):
                self._record(recording, save.path, name, only_if_it_counts=True)
            files.remove_with_copy(save.path)

        with self._taking(save):
            self._writer.submit(save.path, remove, changes=self._saves_and_rows, retry=False)

    def hand_over(self, run: AnyRun, heir: "Saving") -> None:
        """Let another player have a game, beside any that is waiting for them."""
        header = run.replay().header
        lane = lane_of(header)

        def write() -> None:
            if lane not in heir._slots and (slot := heir.saves.claim(lane, empty=True)):
                heir._slots[lane] = slot
            if (slot := self._slots.get(lane)) and slot.replay == header.replay:
                if save := self.saves.read(slot.path):
                    files.write_with_copy(heir._slots[lane].path, encode(save))
                    heir._slots[lane].replay = header.replay
                files.remove_with_copy(slot.path)

        folders = [self.saves.folder, heir.saves.folder]
        self._writer.submit(object(), write, changes=folders, queue=self._queue(lane))

    def drop_if_ended(self, ended: Header) -> None:
        """On the writing thread, once a game's last result is stored."""
        slot = self._slots.get(lane_of(ended))
        with contextlib.suppress(ArcadeError):  # one that cannot be read is not this game's
            if slot and self.saves.read(slot.path) is None:
                files.remove_with_copy(slot.path)

    def release(self) -> None:
        while self._slots:
            self._slots.popitem()[1].lock.release()

    def _queue(self, lane: str) -> tuple[str, ...]:
        return "autosaves", self._player, lane

    @contextlib.contextmanager
    def _taking(self, save: Save) -> Iterator[None]:
        """Make an autosave this window's own, unless the block fails."""
        self._writer.wait_for(self.saves.folder)
        held, slot = self._slots.get(save.lane), None
        if save.is_auto and not (held and held.path == save.path):
            with contextlib.suppress(OSError):  # a read-only folder can still be played from
                if (slot := self.saves.claim(save.lane, save.path)) is None:
                    raise ArcadeError("in-use")
        spare = slot
        try:
            yield
            if slot:
                self._slots[save.lane], spare = slot, held
        finally:
            if spare:
                spare.lock.release()

    def _resume(self, save: Recording) -> AnyRun:
        run = Run.load(save, self.saves.games)
        # The same play-through keeps its replay, unless a result needs the replay as it is.
        if save.header.name is None and not self.saves.results.was_played_further(save.header):
            run.replay_id = save.header.replay
        self._writer.wait_for(self.saves.results.database.path)
        self._ledger.review(run, self._player)
        return run

    def _would_be_lost(self, earlier: Header, later: Header) -> bool:
        """Whether an autosave holds play that is kept nowhere else once a later one replaces it."""
        if earlier.run != later.run:
            return True
        if earlier.replay == later.replay or self.saves.results.was_played_further(earlier):
            return False
        # A named save was loaded, and the run now goes another way.
        if DAILY in earlier.unranked and DAILY not in later.unranked:
            return True
        named = (save.header for save in self.saves.all() if not save.is_auto)
        return not any((one.run, one.digest) == (earlier.run, earlier.digest) for one in named)

    def _record(
        self, save: Recording, path: Path, name: str, *, only_if_it_counts: bool = False
    ) -> None:
        """Record the game in an autosave as given up."""
        try:
            run = self._resume(save)
        except ArcadeError:
            self.saves.notify(ArcadeError("set-aside", path=files.set_aside(path)))
            return
        for seat, seat_name, player in give_up(run, name, self._player):
            entry = Entry.of(run, seat_name, player, seat)
            if entry.daily or entry.counts or run.mode.is_at_stake or not only_if_it_counts:
                self._keep(entry, run.replay())


class Owner(NamedTuple):
    """Whose history a seat's result goes in."""

    seat: Seat
    name: str
    player: str


def owners(run: AnyRun, name: str, player: str) -> list[Owner]:
    """A game played alone, or by guests only, is `player`'s. Otherwise a guest gets no result."""
    people = {seat: run.occupant(seat) for seat in seats_of_people(run)}
    named = [
        Owner(seat, one.name or name, one.player) for seat, one in people.items() if one.player
    ]
    return named if named and len(people) > 1 else [Owner(run.viewer, name, player)]


def give_up(run: AnyRun, name: str, player: str) -> list[Owner]:
    """End an endless game. Returns the `owners` of the results that are yet to be recorded."""
    waiting = [
        one for one in owners(run, name, player) if not run.game.has_result(run.state, one.seat)
    ]
    if waiting and (ending := run.game.ending(run.options)) is not None:
        run.step([(run.viewer, ending)])
    return waiting
