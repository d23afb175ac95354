"""Writing when the disk says no, and where the data goes."""

import os
import threading
import time
from functools import partial
from pathlib import Path

import pytest

from engine.run import new_id
from engine.store import files, paths
from engine.store import writer as writer_module
from engine.store.writer import Writer
from tests.engine.store.helpers import told
from tests.support.stored_games import check_replay, opened, played


def refuse():
    raise OSError("no room")


def test_an_unwritable_folder_is_reported_once_and_everything_is_kept_once_it_is_writable(tmp_path):
    obstacle = tmp_path / "disk"
    with opened(obstacle / "data") as store:
        obstacle.write_text("a plain file, where a folder should be")
        store.settings.change(volume=5)
        store.reassign(store.finish(played(), "Ada"), "Grace", "first")
        store.save(played(ticks=10), "Quick")
        store.autosave(played(ticks=20), "Ada")
        store.writer.settle(None)
        assert (told(store), store.settings.now.volume) == (["unwritable"], 5)
        assert (store.saves.all(), store.results.select("true")) == ([], [])
        obstacle.unlink()
    assert store.writer.failure is None
    with opened(obstacle / "data") as store:
        (entry,) = store.results.select("true")
        check_replay(store, entry)
        assert (entry.name, store.settings.now.volume) == ("Grace", 5)
        assert [save.header.ticks for save in store.saves.all()] == [20, 10]


def test_an_autosave_gives_up_when_its_folder_is_a_plain_file(tmp_path):
    (tmp_path / "saves").touch()
    with opened(tmp_path) as store:
        store.autosave(played(ticks=20), "Ada")
    assert told(store) == ["unwritable", "store.unwritten.lost"]


def test_a_full_disk_keeps_the_old_file_and_loses_nothing_once_there_is_room(tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with opened(tmp_path) as store:
        run = played(ticks=10)
        store.autosave(run, "Ada")
        store.finish(played(), "Ada")
        store.writer.settle(None)
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, limits[1]))
        try:
            store.autosave(played(run, ticks=20), "Ada")
            store.finish(played(), "Grace")
            store.writer.settle(None)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert (told(store), list(tmp_path.rglob("*.tmp"))) == (["unwritable"], [])
        assert store.saves.all()[0].header.ticks == 10
    assert store.saves.all()[0].header.ticks == 20
    assert len(store.results.select("true")) == 2


def test_a_write_waits_behind_a_failed_one_of_its_queue(tmp_path):
    done, writer = [], Writer(tmp_path, lambda notice: None)
    has_room = threading.Event()
    writer.submit(1, lambda: done.append("add") if has_room.is_set() else refuse(), queue="rows")
    writer.submit(2, lambda: done.append("rename"), queue="rows")
    writer.submit(3, lambda: done.append("settings"))
    writer.settle(None)
    has_room.set()
    writer.close()
    assert done == ["settings", "add", "rename"]


def test_a_slow_disk_holds_nobody_up_and_only_the_latest_of_a_key_is_written(tmp_path):
    done, disk, writer = [], threading.Event(), Writer(tmp_path, lambda notice: None)
    has_begun = threading.Event()
    writer.submit("slow", lambda: (has_begun.set(), disk.wait()))
    has_begun.wait()
    for number in range(3):
        writer.submit("autosave", lambda number=number: done.append(number))
    disk.set()
    writer.close()
    assert done == [2]


def test_a_bug_in_one_write_is_raised_and_spares_the_others(tmp_path):
    done, disk, writer = [], threading.Event(), Writer(tmp_path, lambda notice: None)
    writer.submit("slow", disk.wait)
    writer.submit("bug", lambda: 1 / 0)
    writer.submit("result", lambda: done.append("result"))
    disk.set()
    with pytest.raises(ZeroDivisionError):
        writer.close()
    assert done == ["result"]


def test_only_our_own_old_temporary_files_are_swept(tmp_path):
    stale, fresh, foreign = (tmp_path / f"{name}.tmp" for name in (new_id(), new_id(), "essay"))
    for path in (stale, fresh, foreign):
        path.touch()
    for path in (stale, foreign):
        os.utime(path, (0, 0))
    with opened(tmp_path):
        pass
    assert set(tmp_path.iterdir()) == {fresh, foreign}


def test_a_replace_that_finds_the_file_busy_is_tried_again(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()]

    def busy_once(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(files, "_BUSY_RETRIES", 20)  # as on Windows
    monkeypatch.setattr(Path, "replace", busy_once)
    files.write(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_the_folder_is_the_argument_else_the_variable_else_the_checkouts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HERO_ARCADE_DATA", "variable")
    assert paths.data_folder(Path("argument")) == Path.cwd() / "argument"
    assert paths.data_folder() == Path.cwd() / "variable"
    monkeypatch.delenv("HERO_ARCADE_DATA")
    assert paths.data_folder() == Path(__file__).resolve().parents[3] / "saves"


def test_a_read_sees_what_was_just_written_however_slow_the_disk(tmp_path):
    def slowly():
        store.writer.submit("slow", partial(time.sleep, 0.05))

    with opened(tmp_path) as store:
        slowly()
        entry = store.finish(played(), "Ada")
        assert store.replays.read(entry.replay).header.run == entry.run
        slowly()
        store.reassign(entry, "Grace", "first")
        assert [row.name for row in store.results.select("true")] == ["Grace"]
        slowly()
        store.autosave(played(ticks=20), "Ada")
        assert store.saves.all()[0].header.ticks == 20


@pytest.fixture
def waits(monkeypatch):
    """Each wait for the writer is noted, and times out at once."""
    noted, wait = [], writer_module.wait
    monkeypatch.setattr(writer_module, "wait", lambda rounds, _: noted.append(1) or wait(rounds, 0))
    return noted


def test_what_a_game_reads_during_play_never_waits_for_the_disk(tmp_path, waits):
    disk = threading.Event()
    with opened(tmp_path) as store:
        store.writer.submit("stuck", disk.wait)
        entry = store.reassign(store.finish(played(score=2), "Ada"), "Grace", "first")
        found = store.results.board("catch", "classic"), store.results.best("catch", "classic")
        store.replays.has(new_id())
        disk.set()
    assert (found, waits, store.results.unwritten) == (([entry], entry), [], {})


def test_reads_wait_only_once_behind_a_stuck_write(tmp_path, waits):
    disk = threading.Event()
    with opened(tmp_path) as store:
        store.writer.submit("stuck", disk.wait)
        for _ in range(3):
            store.finish(played(), "Ada")
            store.results.select("true")
            store.saves.all()
        disk.set()
    assert len(waits) == 1
