"""Fails the Nth file operation of a write, for every N."""

import contextlib
import errno
import functools
import os
import shutil
import sqlite3
import subprocess
import threading
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from unittest import mock

from engine.run import AnyRun
from engine.store.store import Store
from tests.support.stored_games import check_replay, opened, played

Deed = Callable[[Store, AnyRun], object]
Fault = Callable[[int], contextlib.AbstractContextManager[list[str]]]
"""Fails the Nth operation inside its block and all that follow, and lists them.

Were only one to fail, a retry would mend the state before anyone could look at it.
"""

DEEDS: dict[str, Deed] = {
    "autosave": lambda store, run: store.autosave(run, "Ada"),
    "save": lambda store, run: store.save(run, "Quick", over=store.saves.all("[0-9a-f]" * 32)[0]),
    "finish": lambda store, run: store.finish(played(run), "Ada"),
    "settings": lambda store, run: store.settings.change(volume=5),
}
_SYSTEM_CALLS = "openat read pread64 write pwrite64 fsync fdatasync rename unlink mkdir flock"


def operations(folder: Path) -> str:
    """Fail each call that Python makes to the file system, and each SQL statement."""
    tried = {name: every_n(folder, deed, failing_operation) for name, deed in DEEDS.items()}
    return f"the old state or the new one after each of these failures: {tried}"


def system_calls(folder: Path) -> str:
    """Fail each system call, SQLite's own too. It needs strace, and leave to trace a parent."""
    if not shutil.which("strace"):
        return "skipped: strace is not installed"
    faults = [functools.partial(_failing_call, folder, call) for call in _SYSTEM_CALLS.split()]
    tried = {
        name: sum(every_n(folder, deed, fault) for fault in faults) for name, deed in DEEDS.items()
    }
    return f"the old state or the new one after each of these failures: {tried}"


def every_n(parent: Path, deed: Deed, fault: Fault, stride: int = 1) -> int:
    """Returns how many failures were tried."""
    with _game_under_way(parent) as (store, run):
        old = _state(store.folder)
        deed(store, run)
    new = _state(store.folder)
    assert old != new
    for n in count(1, stride):
        with _game_under_way(parent) as (store, run):
            with fault(n) as failed:
                deed(store, run)
                store.writer.settle(None)
            state = _state(store.folder)
            assert state in (old, new), (n, failed, state)
            assert state == new or store.notices, f"nobody was told that {failed} failed"
        assert _state(store.folder) == new, f"not tried again after {failed} failed"
        if not failed:
            break
    return (n - 1) // stride


@contextlib.contextmanager
def failing_operation(n: int) -> Iterator[list[str]]:
    calls, failed = count(1), []

    def failing(function: Callable, error: Exception) -> Callable:
        def call(*arguments, **named):
            if threading.current_thread().name.startswith("writer") and next(calls) >= n:
                failed.append(f"{function.__name__}{arguments}")
                raise error
            return function(*arguments, **named)

        return call

    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    broken = sqlite3.OperationalError("disk I/O error")

    class Connection(sqlite3.Connection):
        execute = failing(sqlite3.Connection.execute, broken)
        __exit__ = failing(sqlite3.Connection.__exit__, broken)  # the commit

    connect = functools.partial(failing(sqlite3.connect, broken), factory=Connection)
    with contextlib.ExitStack() as patches:
        patches.enter_context(mock.patch("sqlite3.connect", connect))
        for owner, names in ((os, "open fsync"), (Path, "open mkdir replace unlink")):
            for name in names.split():
                patches.enter_context(
                    mock.patch.object(owner, name, failing(getattr(owner, name), full))
                )
        yield failed


@contextlib.contextmanager
def _failing_call(folder: Path, call: str, n: int) -> Iterator[list[str]]:
    (writer,) = (thread for thread in threading.enumerate() if thread.name.startswith("writer"))
    log, failed = folder / "trace", []
    command = ["strace", f"-p{writer.native_id}", f"-o{log}", f"-etrace={call}"]
    command.append(f"-einject={call}:error=EIO:when={n}+")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as tracer:
        try:
            assert "attached" in (said := tracer.stderr.readline()), said
            yield failed
        finally:
            tracer.terminate()
    failed += [line for line in log.read_text().splitlines() if "INJECTED" in line]


@contextlib.contextmanager
def _game_under_way(parent: Path) -> Iterator[tuple[Store, AnyRun]]:
    """One of everything is stored, and the game has gone on since it was saved."""
    shutil.rmtree(parent / "data", ignore_errors=True)
    with opened(parent / "data") as store:
        store.settings.change(volume=50)
        store.finish(played(), "Grace")
        run = played(ticks=10)
        store.autosave(run, "Ada")
        store.save(run, "Quick")
        store.writer.settle(None)
        yield store, played(run, ticks=20)


def _state(folder: Path) -> tuple[object, ...]:
    """What the next window would find."""
    with opened(folder) as store:
        entries = store.results.select("true ORDER BY number")
        for entry in entries:
            check_replay(store, entry)
        saves = {save.header.name: save.header.ticks for save in store.saves.all()}
    assert not store.notices, store.notices
    return [entry.name for entry in entries], saves, store.settings.now.volume
