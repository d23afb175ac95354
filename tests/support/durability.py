"""Real processes that are killed, or that crowd one folder. Each fails at the first loss."""

import contextlib
import multiprocessing
import random
import sqlite3
import time
from collections.abc import Callable
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path

from engine.recording import decode
from engine.store.store import Store
from tests.support import old_folder
from tests.support.stored_games import CATCH, check_replay, opened, played


def kills(folder: Path, times: int = 200) -> str:
    """Kill a program that does nothing but write, again and again, on the same folder."""
    rng, finished, checked, mid_write = random.Random(1), set(), set(), 0
    for _ in range(times):
        reports, pipe = multiprocessing.Pipe(duplex=False)
        program = _start(_write_for_ever, folder, pipe)
        pipe.close()
        finished.add(reports.recv())
        time.sleep(rng.uniform(0, 0.2))
        program.kill()
        program.join()
        with reports, contextlib.suppress(EOFError):
            while True:
                finished.add(reports.recv())
        leftovers = [*folder.rglob("*.tmp"), *folder.glob("*-journal")]
        mid_write += bool(leftovers)

        with opened(folder) as store:
            entries = {entry.id: entry for entry in store.results.select("true")}
            assert finished <= entries.keys(), "a finished result is lost"
            for entry_id in entries.keys() - checked:
                check_replay(store, entries[entry_id])
                checked.add(entry_id)
            for save in store.saves.all():
                store.load(save)
        assert not store.notices, store.notices
        _check_files(folder)
        for path in folder.rglob("*.tmp"):
            path.unlink()
    for path in folder.glob("replays/*"):
        decode(path.read_bytes())
    return (
        f"{times} kills, {mid_write} of them inside a write: all {len(finished)} finished results "
        "kept, no unreadable file"
    )


def crowd(folder: Path, each: int = 150, processes: int = 4) -> str:
    """Several programs finish games and change settings in one folder, all at once."""
    start = _context().Barrier(processes)
    programs = [_start(_finish_games, folder, f"P{n}", each, start) for n in range(processes)]
    for program in programs:
        program.join()
    assert [program.exitcode for program in programs] == [0] * processes
    with opened(folder) as store:
        entries = store.results.select("true")
        for entry in entries:
            check_replay(store, entry)
        assert len(entries) == len(store.settings.now.preferences) == each * processes
    assert not store.notices, store.notices
    with contextlib.closing(sqlite3.connect(folder / "results.sqlite.copy")) as copy:
        assert copy.execute("SELECT count(*) FROM results").fetchone() == (len(entries),)
    return f"{processes} processes: all {len(entries)} results, replays and settings changes kept"


def upgrades(folder: Path, times: int = 200) -> str:
    """Two programs upgrade a folder of format 1 at once, and one of them is killed."""
    rng, cut_short = random.Random(1), 0
    for _ in range(times):
        data = old_folder.old_folder(folder)
        pipes = [multiprocessing.Pipe() for _ in range(2)]
        victim, survivor = (_start(_upgrade, data, theirs) for _, theirs in pipes)
        for ours, _ in pipes:
            ours.recv()
        for ours, _ in pipes:
            ours.send("go")
        time.sleep(rng.uniform(0, 0.06))
        victim.kill()
        victim.join()
        survivor.join()
        added = old_folder.check_whole(data)
        assert (survivor.exitcode, added) in ((0, 1), (0, 2))
        cut_short += added == 1
    return f"{times} kills, {cut_short} of them before the result was stored: nothing lost"


def _upgrade(folder: Path, pipe: Connection) -> None:
    with opened(folder) as store:
        pipe.send("ready")
        pipe.recv()
        old_folder.upgrade(store)
    assert not store.notices, store.notices


def _write_for_ever(folder: Path, reports: Connection) -> None:
    store = Store(folder, CATCH)
    store.settings.change(replay_limit=None)
    for number in count():
        run = played(ticks=50)
        store.autosave(run, "Ada")
        named = [save for save in store.saves.all() if not save.is_auto]
        store.save(run, "Quick", over=named[0] if named else None)
        store.settings.change(volume=number % 100)
        entry = store.finish(played(run), "Ada")
        store.reassign(entry, "Grace", entry.player)
        while not store.results.select("run = ?", run.id):
            store.writer.settle(None)
        reports.send(entry.id)


def _finish_games(folder: Path, name: str, games: int, start) -> None:
    with opened(folder) as store:
        store.settings.change(replay_limit=None)
        start.wait()
        for number in range(games):
            store.finish(played(), name)
            store.settings.put("preferences", f"{name}.{number}", True)
    assert not store.notices, store.notices


def _check_files(folder: Path) -> None:
    """The copies too, which the store reads only when it needs them."""
    for path in folder.glob("saves/*.save*"):
        decode(path.read_bytes())
    for path in [folder / "results.sqlite", *folder.glob("results.sqlite.copy")]:
        with contextlib.closing(sqlite3.connect(path)) as database:
            assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert not list(folder.rglob("damaged"))


def _context():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "filelock"])
    return context


def _start(program: Callable[..., None], *arguments: object):
    process = _context().Process(target=program, args=arguments, daemon=True)
    process.start()
    return process
