"""The one thread that writes, so that a slow disk never stalls a frame."""

import sqlite3
import threading
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from engine.problem import ArcadeError, cause
from engine.store.files import Notify

PATIENCE_SECONDS = 2.0
"""How long a read waits for a write before it goes on without it."""


class _Write(NamedTuple):
    do: Callable[[], None]
    queue: Hashable
    retry: bool


class Writer:
    def __init__(self, folder: Path, notify: Notify) -> None:
        self._folder = folder
        self._notify = notify
        self._waiting: dict[Hashable, _Write] = {}
        self._guard = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "writer", self._note_thread)
        self._thread_id: int | None = None
        self._rounds: list[Future[None]] = []
        self._latest: dict[Path, Future[None]] = {}
        """For each path that is about to change, the last round that changes it."""
        self._stuck: Future[None] | None = None
        self.failure: ArcadeError | None = None
        """Why the latest round of writes did not all succeed."""

    def submit(
        self,
        key: Hashable,
        do: Callable[[], None],
        *,
        changes: Collection[Path] = (),
        queue: Hashable = None,
        retry: bool = True,
    ) -> None:
        """Write soon, in place of a waiting write with the same key.

        `changes` are the files or folders whose readers must wait for it.
        A write that fails is tried again with each later one: the disk may have room by then.
        The rest of its `queue` waits behind it, so that an old write never undoes a newer one.
        """
        with self._guard:
            self._waiting.pop(key, None)
            self._waiting[key] = _Write(do, queue or key, retry)
            this_round = self._thread.submit(self._write_all)
            self._rounds.append(this_round)
            self._latest = {path: each for path, each in self._latest.items() if not each.done()}
            self._latest |= dict.fromkeys(changes, this_round)
        self._collect()

    def wait_for(self, path: Path) -> None:
        """Wait until the writes that change a path have been tried.

        Once a wait has timed out, nobody waits again until that write is done.
        """
        pending = self._latest.get(path)
        is_stuck = self._stuck is not None and not self._stuck.done()
        if pending is None or is_stuck or threading.get_ident() == self._thread_id:
            return
        if wait([pending], PATIENCE_SECONDS).not_done:
            self._stuck = pending

    def settle(self, seconds: float | None = None) -> None:
        """Wait until every write has been tried. For commands, tests and benchmarks."""
        wait(list(self._rounds), seconds)
        self._collect()

    def try_again(self) -> ArcadeError | None:
        """Try whatever is still unwritten, and wait. Returns why some of it still is."""
        self.submit("again", lambda: None)
        self.settle()
        return self.failure if self._waiting else None

    def give_up(self) -> None:
        with self._guard:
            self._waiting.clear()

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting)

    def close(self) -> None:
        self._rounds.append(self._thread.submit(self._write_all))
        self._thread.shutdown()
        self._collect()

    def _note_thread(self) -> None:
        self._thread_id = threading.get_ident()

    def _collect(self) -> None:
        """Raise a bug in the writing thread here, where it is seen."""
        with self._guard:
            while self._rounds and self._rounds[0].done():
                self._rounds.pop(0).result()

    def _write_all(self) -> None:
        with self._guard:
            writes, self._waiting = self._waiting, {}
        if not writes:
            return
        held: dict[Hashable, _Write] = {}
        failure = bug = None
        for key, write in writes.items():
            if any(earlier.queue == write.queue for earlier in held.values()):
                held[key] = write
                continue
            try:
                write.do()
                continue
            except ArcadeError as error:
                failure = error
            except (OSError, sqlite3.Error) as error:
                failure = ArcadeError("unwritable", path=self._folder, cause=cause(error))
            except Exception as error:  # the other writes must not be lost with it
                bug = error
                continue
            if write.retry:
                held[key] = write
        with self._guard:
            still_wanted = {key: write for key, write in held.items() if key not in self._waiting}
            self._waiting = still_wanted | self._waiting
        if failure and not self.failure:
            self._notify(failure)
        self.failure = failure
        if bug:
            raise bug
