"""Everything that a player keeps, behind one object.

Writes are queued for the writing thread. A read sees every write that came before it.
"""

import contextlib
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from pathlib import Path

from engine.problem import ArcadeError
from engine.recording import Header, Recording, encode
from engine.run import AnyRun, Run
from engine.store import files
from engine.store.database import Database
from engine.store.replays import Replays
from engine.store.results import Entry, Results
from engine.store.saves import Save, Saves, Slot, lane
from engine.store.settings import SettingsFile
from engine.store.writer import Writer
from games.protocol import AnyGame
from games.text import clean_name


class Store:
    def __init__(self, folder: Path, games: Mapping[str, AnyGame]) -> None:
        self.folder = folder
        self.notices: deque[ArcadeError] = deque()
        """What the player has yet to be told."""
        self._told: set[str] = set()
        self.writer = Writer(folder, self.notices.append)
        self.replays = Replays(folder / "replays", games, self.writer)
        self.settings = SettingsFile(
            folder / "settings.json", self.writer, self._notify_once, self.replays.count
        )
        self._database = Database(folder / "results.sqlite", self.writer, self._notify_once)
        self.results = Results(self._database, self._notify_once)
        self.saves = Saves(folder / "saves", games, self.results, self.writer, self._notify_once)
        self.games = games
        self._slots: dict[str, Slot] = {}

    def finish(self, run: AnyRun, name: str) -> Entry:
        """Keep a result: its replay first, then its row, and only then let the autosave go."""
        entry, replay = Entry.of(run, name), run.replay()

        def write() -> None:
            self._keep(entry, replay)
            slot = self._slots.get(lane(entry.game, entry.daily is not None))
            with contextlib.suppress(ArcadeError):  # one that cannot be read is not this game's
                if slot and entry.final and self.saves.read(slot.path) is None:
                    files.remove_with_copy(slot.path)

        self._write_row(entry.id, entry, write, self.replays.path(entry.replay), self.saves.folder)
        self.writer.submit("expiry", self._expire_replays, retry=False)
        return entry

    def abandon(self, run: AnyRun, name: str) -> None:
        """Record a game that will not be played on, as it stands."""
        if _give_up(run):
            self.finish(run, name)

    def rename(self, entry: Entry, name: str) -> Entry:
        renamed = entry.model_copy(update={"name": clean_name(name)})
        write = partial(self.results.rename, entry.id, renamed.name)
        self._write_row(("name", entry.id), renamed, write)
        return renamed

    def star(self, entry: Entry, starred: bool) -> Entry:
        changed = entry.model_copy(update={"starred": starred})
        self._write_row(("star", entry.id), changed, partial(self.results.star, entry.id, starred))
        return changed

    def save(self, run: AnyRun, name: str, over: Save | None = None) -> ArcadeError | None:
        """Make a named save. Waits for the disk, and returns why it could not be written."""
        if run.is_over:
            raise ArcadeError("finished")
        path, save = over.path if over else self.saves.new_path(), run.save(name)
        self.writer.submit(
            path, lambda: files.write_with_copy(path, encode(save)), changes=[self.saves.folder]
        )
        self.writer.wait_for(self.saves.folder)
        return self.writer.failure

    def delete(self, save: Save, name: str) -> None:
        """A daily challenge under way is recorded, under `name`: its first attempt counts."""

        def remove() -> None:
            if save.is_auto and save.header.daily and (recording := self.saves.read(save.path)):
                self._record_replaced(recording, save.path, name)
            files.remove_with_copy(save.path)

        with self._taking(save):
            self.writer.submit(save.path, remove, changes=self._saves_and_rows, retry=False)

    def load(self, save: Save) -> AnyRun:
        """The game in a save. Raises ArcadeError, having changed nothing, if it cannot go on."""
        with self._taking(save):
            if (recording := self.saves.read(save.path)) is None:
                raise ArcadeError("gone")
            return self._resume(recording)

    def autosave(self, run: AnyRun, name: str) -> None:
        """Keep a game for Continue. The game that it replaces is recorded, under `name`."""
        key, save = lane(run.game.id, run.daily is not None), run.save()

        def write() -> None:
            if key not in self._slots and (slot := self.saves.claim(key)):
                self._slots[key] = slot
            slot, replay = self._slots[key], save.header.replay
            # Reading the file back every ten seconds would take time from the game's frames.
            earlier = None if slot.replay == replay else self.saves.read(slot.path)
            if earlier and self._would_be_lost(earlier.header, save.header):
                self._record_replaced(earlier, slot.path, name)
            slot.replay = None  # a write that fails may have left either
            files.write_with_copy(slot.path, encode(save))
            slot.replay = replay

        self.writer.submit(
            ("autosave", save.header.replay),
            write,
            changes=self._saves_and_rows,
            queue=("autosave", key),
        )

    def release(self) -> None:
        """Let other windows have the autosaves that this one was playing."""
        self.writer.submit("release", self._release_all, changes=[self.saves.folder], retry=False)

    def close(self) -> None:
        def sweep() -> None:
            for folder in (self.folder, self.saves.folder, self.replays.folder):
                files.sweep(folder)

        try:
            self.writer.submit("sweep", sweep, retry=False)
        finally:
            self.writer.close()
            self._release_all()

    @property
    def _saves_and_rows(self) -> list[Path]:
        """A game whose autosave is replaced or deleted may get a row."""
        return [self.saves.folder, self._database.path]

    def _write_row(self, key: Hashable, entry: Entry, do: Callable[[], None], *also: Path) -> None:
        unwritten = self.results.unwritten

        def write() -> None:
            do()
            if unwritten.get(entry.id) is entry:  # unless it has changed again meanwhile
                del unwritten[entry.id]

        unwritten[entry.id] = entry
        self.writer.submit(key, write, changes=[self._database.path, *also], queue="results")

    def _release_all(self) -> None:
        while self._slots:
            self._slots.popitem()[1].lock.release()

    @contextlib.contextmanager
    def _taking(self, save: Save) -> Iterator[None]:
        """Make an autosave this window's own, unless the block fails."""
        self.writer.wait_for(self.saves.folder)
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
        run = Run.load(save, self.games)
        # The same play-through keeps its replay, unless a result needs the replay as it is.
        if save.header.name is None and not self.results.outran(save.header):
            run.replay_id = save.header.replay
        return run

    def _would_be_lost(self, earlier: Header, later: Header) -> bool:
        """Whether an autosave holds play that is kept nowhere else once a later one replaces it."""
        if earlier.run != later.run:
            return True
        if earlier.replay == later.replay or self.results.outran(earlier):
            return False
        # A named save was loaded, and the run now goes another way.
        named = (save.header for save in self.saves.all() if not save.is_auto)
        return not any((one.run, one.digest) == (earlier.run, earlier.digest) for one in named)

    def _record_replaced(self, save: Recording, path: Path, name: str) -> None:
        try:
            run = self._resume(save)
        except ArcadeError:
            self._notify_once(ArcadeError("set-aside", path=files.set_aside(path)))
            return
        if _give_up(run):
            self._keep(Entry.of(run, name), run.replay())

    def _expire_replays(self) -> None:
        # Read afresh, since another window may have lifted the limit.
        if limit := self.settings.stored().replay_limit:
            for expired in self.results.expire_replays(limit):
                self.replays.path(expired).unlink(missing_ok=True)

    def _keep(self, entry: Entry, replay: Recording) -> None:
        self.replays.write(replay)
        self.results.add(entry)

    def _notify_once(self, notice: ArcadeError) -> None:
        if (told := str(notice)) not in self._told:
            self._told.add(told)
            self.notices.append(notice)


def _give_up(run: AnyRun) -> bool:
    """End an endless game. Returns whether the run has a result that is yet to be recorded."""
    if run.game.has_result(run.state, run.viewer):
        return False
    if (ending := run.game.ending(run.options)) is not None:
        run.step([(run.viewer, ending)])
    return True
