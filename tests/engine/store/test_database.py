import contextlib
import random
import shutil
import sqlite3

import pytest

from engine.store import database
from engine.store.entry import Entry
from tests.engine.store.helpers import contents, set_aside, told
from tests.support.damage import DAMAGES, PAGE
from tests.support.stored_games import opened, played

NAMES = [f"Player {number}" for number in range(30)]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("sound")) as store:
        for name in NAMES:
            bulk = {"details": {"filler": "." * 500}}  # six rows to a page
            store.results.add(Entry.of(played(), name).model_copy(update=bulk))
    return store.folder


@pytest.fixture
def main(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "data") / "results.sqlite"


@pytest.fixture
def copy(main):
    return main.with_name("results.sqlite.copy")


def names(store):
    return [entry.name for entry in store.results.select("true ORDER BY number")]


def run_sql(path, sql, *values):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def spoil(path, kind):
    path.write_bytes(DAMAGES[kind](path.read_bytes(), random.Random(1)))
    return path.read_bytes()


def wipe_page_of(path, name):
    data = path.read_bytes()
    for start in range(2 * PAGE, len(data), PAGE):
        if f"{name}2".encode() in data[start : start + PAGE]:  # the date follows the name
            data = data[:start] + bytes(PAGE) + data[start + PAGE :]
    path.write_bytes(data)
    return data


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("name", ""),
        ("name", b"\xff\xfe"),
        ("date", "yesterday"),
        ("date", "0001-01-01T00:00:00+14:00"),
        ("merit", "high"),
        ("figures", "{"),
        ("details", "[" * 5000),
        ("replay", "../settings"),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_one_bad_row_leaves_the_others_readable(main, column, value):
    run_sql(main, f"UPDATE results SET {column} = ? WHERE number = 1", value)
    with opened(main.parent) as store:
        assert store.results.best("catch", "classic").name == NAMES[1]
        assert [hero.name for hero in store.results.board("catch", "classic")] == NAMES[1:11]
        store.finish(played(), "New")
        store.writer.settle(None)
        assert names(store) == [*NAMES[1:], "New"]
    assert told(store) == ["bad-row"]
    assert run_sql(main, "SELECT count(*) FROM results") == [(31,)]


@pytest.mark.parametrize("kind", ["header", "layout", "truncated", "emptied", "middle"])
def test_a_damaged_database_is_set_aside_and_restored(main, kind):
    damaged = wipe_page_of(main, NAMES[15]) if kind == "middle" else spoil(main, kind)
    with opened(main.parent) as store:
        assert names(store) == NAMES
    assert (told(store), set_aside(main.parent)) == (["results-restored"], [damaged])
    with opened(main.parent) as store:
        assert (names(store), told(store)) == (NAMES, [])


def test_a_bad_revision_does_not_leave_the_copy_behind(main, copy):
    run_sql(main, "UPDATE results SET revision = 'bad' WHERE number = 1")
    with opened(main.parent) as store:
        for name in ("New", "Newer"):
            store.finish(played(), name)
    assert run_sql(copy, "SELECT name FROM results WHERE number > 30") == [("New",), ("Newer",)]


def test_a_deleted_database_comes_back_with_its_latest_changes(main):
    with opened(main.parent) as store:
        store.star(store.reassign(store.results.best("catch", "classic"), "Ada", "first"), True)
    main.unlink()
    with opened(main.parent) as store:
        best = store.results.best("catch", "classic")
    assert (best.name, best.starred, told(store)) == ("Ada", True, ["refilled"])


def test_a_damaged_copy_is_made_anew_by_the_next_write(main, copy):
    damaged = spoil(copy, "header")
    with opened(main.parent) as store:
        store.finish(played(), "New")
    assert set_aside(main.parent) == [damaged]
    assert run_sql(copy, "SELECT count(*) FROM results") == [(31,)]


def test_two_files_damaged_in_different_places_make_a_whole_one(main, copy):
    damaged = [wipe_page_of(main, NAMES[10]), wipe_page_of(copy, NAMES[20])]
    with opened(main.parent) as store:
        assert names(store) == NAMES
    assert set_aside(main.parent) == sorted(damaged)


def test_rows_are_salvaged_behind_a_bad_header_and_between_bad_pages(main, copy):
    wipe_page_of(main, NAMES[8])
    wipe_page_of(main, NAMES[21])
    spoil(main, "header")
    spoil(copy, "emptied")
    with opened(main.parent) as store:
        assert {NAMES[0], NAMES[15], NAMES[29]} < set(names(store)) < set(NAMES)


def test_when_nothing_can_be_read_both_files_are_kept_and_play_goes_on(main, copy):
    main.write_bytes(b"not a database" * 100)
    copy.write_bytes(b"nor is this" * 100)
    with opened(main.parent) as store:
        store.finish(played(), "New")
        store.writer.settle(None)
        assert (names(store), told(store)) == (["New"], ["set-aside"])
    assert len(set_aside(main.parent)) == 2


def test_an_old_backup_put_in_its_place_is_merged_with_the_copy(main):
    backup = main.read_bytes()
    with opened(main.parent) as store:
        store.finish(played(), "Since")
    main.write_bytes(backup)
    with opened(main.parent) as store:
        store.finish(played(), "New")
        store.writer.settle(None)
        assert names(store) == [*NAMES, "Since", "New"]


def test_a_newer_releases_database_is_left_untouched(main):
    run_sql(main, "PRAGMA user_version = 4")
    before = contents(main.parent)
    with opened(main.parent) as store:
        assert names(store) == []
        store.finish(played(), "New")
    assert set(told(store)) == {"newer-data", "store.unwritten.lost"}
    assert before.items() <= contents(main.parent).items()


def test_a_busy_database_is_not_a_damaged_one(main, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with opened(main.parent) as store, contextlib.closing(sqlite3.connect(main)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert names(store) == []
        store.finish(played(), "New")
        store.writer.settle(None)
        assert told(store) == ["unreadable", "unwritable"]
    with opened(main.parent) as store:
        assert names(store) == [*NAMES, "New"]
    assert set_aside(main.parent) == []


def test_putting_back_an_older_file_undoes_no_star_and_no_name(main):
    older = main.read_bytes()
    with opened(main.parent) as store:
        store.star(store.reassign(store.results.select("number = 1")[0], "Renamed", "first"), True)
    main.write_bytes(older)
    with opened(main.parent) as store:
        store.results.add(Entry.of(played(), "Later"))
        (first,) = store.results.select("number = 1")
    assert (first.name, first.starred) == ("Renamed", True)
