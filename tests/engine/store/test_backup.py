import contextlib
import json
import os
import random
import shutil
import sqlite3
import sys
import zipfile

import pytest

from engine.problem import ArcadeError
from engine.store import files
from engine.store.archive import MANIFEST
from engine.store.backup import write_backup
from engine.store.notes import VERSIONS, Versions
from engine.store.restore import Added, restore
from games.protocol import Model
from tests.engine.store.helpers import contents
from tests.support.old_folder import EVERY_GAME, old_folder
from tests.support.stored_games import check_replay, opened, played


class Rank(Model):
    name: str


def fill(store, *names, score=1):
    """A result, a waiting game, a named save and a note for each player. The first is renamed."""
    store.rename_player(store.players.current, names[0])
    for name in names:
        store.players.switch(store.players.add(name))
        store.settings.put("preferences", f"score.{score}", True)
        store.finish(played(score=score), name)
        store.autosave(played(ticks=score), name)
        store.save(played(ticks=10 + score), "Quick")
        store.notes("catch").put(f"rank/{score}", Rank(name=name))
    (store.folder / "boards" / "snake").mkdir(parents=True)
    (store.folder / "boards" / "snake" / "湖.txt").write_text(f"level {score}")


def everything(store):
    """By each player's name."""
    found = {}
    for player in store.players.all():
        rows = store.results.select("player = ?", player.id)
        for entry in rows:
            check_replay(store, entry)
        found[player.name] = (
            sorted(entry.score for entry in rows),
            sorted(save.header.ticks for save in store.saving(player.id).saves.all()),
            sorted(store.notes("catch", player.id).keys()),
            sorted(store.settings.profile(player.id).now.preferences),
        )
    return found


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laptop")
    with opened(folder / "data") as store:
        fill(store, "Ann", "Ben")
        store.settings.change(volume=5, language="zh-Hant")
        write_backup(store, folder / "backup.zip")
    return folder / "backup.zip"


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path / "data") as store:
        yield store


@pytest.mark.parametrize("source", ["backup.zip", "data"])
def test_a_new_computer_gets_everything_and_twice_is_the_same_as_once(store, archive, source):
    theirs = contents(archive.parent)
    assert restore(store, archive.with_name(source)) == Added(2, 2, 2, 4, 0)
    once = contents(store.folder)
    assert restore(store, archive.with_name(source)) == Added(0, 0, 0, 0, 0)
    assert (contents(store.folder), contents(archive.parent)) == (once, theirs)
    with opened(archive.with_name("data")) as original, opened(store.folder) as restored:
        assert everything(restored) == everything(original)
        assert restored.settings.now == original.settings.now


def test_namesakes_on_two_computers_stay_apart_until_they_are_merged(store, archive):
    fill(store, "ben", "Cat", score=2)
    assert [restore(store, archive).apart for _ in range(2)] == [("Ben (2)",), ()]
    assert everything(store)["Ben (2)"] == ([1], [1, 11], ["rank/1"], ["score.1"])
    store.merge_players(store.players.named("Ben (2)"), store.players.named("ben"))
    assert restore(store, archive) == Added(0, 0, 0, 0, 0)
    assert everything(store) == {
        "ben": ([1, 2], [1, 2, 11, 12], ["rank/1", "rank/2"], ["score.1", "score.2"]),
        "Ann": ([1], [1, 11], ["rank/1"], ["score.1"]),
        "Cat": ([2], [2, 12], ["rank/2"], ["score.2"]),
    }
    levels = sorted(path.read_text() for path in store.folder.glob("boards/snake/湖*.txt"))
    assert (levels, store.settings.now.volume) == (["level 1", "level 2"], 70)


@pytest.mark.parametrize("ours_is_later", [False, True])
def test_a_levels_earlier_versions_are_all_kept_and_follow_their_file(tmp_path, ours_is_later):
    def edit(store, file, *texts):
        files.write(store.folder / "boards" / "snake" / file, texts[-1].encode())
        store.notes("snake").put(VERSIONS + file, Versions(texts=texts[:-1]))

    def edit_ours(store):
        edit(store, "same.txt", "both", "ours", "now")
        edit(store, "other.txt", "our draft", "our level")
        edit(store, "deleted.txt", "draft", "level")

    def edit_theirs(store):
        edit(store, "same.txt", "both", "theirs", "now")
        edit(store, "other.txt", "their draft", "their level")
        store.notes("snake").remove(VERSIONS + "deleted.txt")

    with opened(tmp_path / "ours") as ours, opened(tmp_path / "theirs") as theirs:
        theirs.rename_player(theirs.players.current, "Ann")
        theirs.writer.settle(None)
        restore(ours, theirs.folder)
        for change, store in [(edit_ours, ours), (edit_theirs, theirs)][
            :: -1 if ours_is_later else 1
        ]:
            change(store)
            store.writer.settle(None)
        for _ in range(2):
            restore(ours, theirs.folder)
            notes = ours.notes("snake").items("", Versions)
            assert {
                path.read_text(): sorted(notes[VERSIONS + path.name].texts)
                for path in ours.folder.glob("boards/snake/*")
            } == {
                "now": ["both", "ours", "theirs"],
                "our level": ["our draft"],
                "their level": ["their draft"],
                "level": ["draft"],
            }


def test_an_old_backup_undoes_nothing_that_has_happened_since(store, tmp_path):
    run = played(ticks=10)
    entry = store.finish(played(), "Player")
    store.autosave(run, "Player")
    store.notes("catch").put("rank", Rank(name="bronze"))
    write_backup(store, tmp_path / "old.zip")
    store.rename_player(store.players.current, "Ann")
    store.star(entry, True)
    store.finish(played(run, score=2), "Ann")
    store.notes("catch").put("rank", Rank(name="gold"))
    store.writer.settle(None)
    before = contents(store.folder)
    restore(store, tmp_path / "old.zip")
    assert contents(store.folder) == before


def test_a_folder_of_the_first_release_can_be_merged_in(tmp_path):
    with opened(tmp_path / "new", EVERY_GAME) as store:
        fill(store, "Ann")
        assert restore(store, old_folder(tmp_path)) == Added(1, 3, 3, 2, 0)
        theirs = store.results.select("player = ?", store.players.named("英雄").id)
        assert sorted(entry.name for entry in theirs) == ["Ada", "Ada 🐍", "英雄"]


def test_restored_results_push_no_replay_out(store, archive):
    store.settings.change(name="Ann", replay_limit=2)
    mine = store.finish(played(score=0), "Ann")
    restore(store, archive)
    store.settings.change(replay_limit=2)
    store.finish(played(score=0), "Ann")
    store.writer.settle(None)
    assert store.replays.has(mine.replay)


def rewritten(archive, path, change):
    with zipfile.ZipFile(archive) as original:
        members = change({name: original.read(name) for name in original.namelist()})
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as changed:
        for name, data in members.items():
            changed.writestr(name, data)
    return path


def database_with(members, sql):
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(members["results.sqlite"])
        connection.executescript(sql)
        return members | {"results.sqlite": connection.serialize()}


def link():
    member = zipfile.ZipInfo("boards/link")
    member.external_attr = 0o120777 << 16
    return member


BAD = {
    "no manifest": (lambda members: {"essay.txt": b"Dear all"}, "backup.not-ours"),
    "parent": (lambda members: members | {"boards/../../out": b""}, "backup.foreign"),
    "backslashes": (lambda members: members | {"boards/..\\..\\out": b""}, "backup.foreign"),
    "absolute": (lambda members: members | {"/out": b""}, "backup.foreign"),
    "link": (lambda members: members | {link(): b"../.."}, "backup.foreign"),
    "program": (lambda members: members | {"sitecustomize.py": b""}, "backup.foreign"),
    "view": (lambda members: database_with(members, "CREATE VIEW v AS SELECT 1"), "backup.foreign"),
    "bomb": (lambda members: members | {"logs/a": bytes(40 << 20)}, "too-large-unpacked"),
    "newer": (lambda members: members | {MANIFEST: json.dumps({"format": 4})}, "newer"),
    "newer rows": (lambda members: database_with(members, "PRAGMA user_version = 4"), "newer"),
    "manifest": (lambda members: members | {MANIFEST: b"[]"}, "backup.damaged"),
    "rows": (lambda members: members | {"results.sqlite": b"spoilt" * 999}, "backup.damaged"),
    "settings": (lambda members: members | {"settings.json": b"{"}, "backup.damaged"),
    "file in a file": (
        lambda members: members | {"logs/a": b"", "logs/a/b": b""},
        "backup.damaged",
    ),
    "file over a folder": (
        lambda members: members | {"logs/a/b": b"", "logs/a": b""},
        "backup.damaged",
    ),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_archive_is_refused_and_writes_nothing(store, archive, tmp_path, case):
    change, kind = BAD[case]
    path = rewritten(archive, tmp_path / "bad.zip", change)
    with pytest.raises(ArcadeError) as refusal:
        restore(store, path)
    assert (refusal.value.kind, list(tmp_path.iterdir())) == (kind, [path])


def test_an_archive_damaged_anywhere_is_refused_or_restores_whole(archive, tmp_path):
    rng, data, refused = random.Random(1), archive.read_bytes(), 0
    for number in range(25):
        at, path = rng.randrange(len(data)), tmp_path / "damaged.zip"
        flipped = data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
        path.write_bytes(flipped if number % 5 else data[:at])
        with opened(tmp_path / str(number)) as store:
            try:
                assert restore(store, path) == Added(2, 2, 2, 4, 0)
            except ArcadeError:
                refused += 1
                assert not store.folder.exists()
    assert refused > 10


def test_a_replay_that_was_damaged_before_the_backup_costs_only_itself(store, archive, tmp_path):
    def spoil(members):
        return members | {next(name for name in members if name.endswith(".replay")): b"spoilt"}

    assert restore(store, rewritten(archive, tmp_path / "a.zip", spoil)) == Added(2, 2, 1, 4, 1)


def test_a_backup_never_replaces_another_kind_of_file_nor_is_too_large_to_restore(
    store, tmp_path, monkeypatch
):
    fill(store, "Ann")
    (tmp_path / "essay.zip").write_text("Dear all")
    with pytest.raises(ArcadeError, match="in-the-way"):
        write_backup(store, tmp_path / "essay.zip")
    monkeypatch.setattr("engine.store.archive.MAX_FILES", 3)
    with pytest.raises(ArcadeError, match="too-many"):
        write_backup(store, tmp_path / "big.zip")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "essay.zip"]


def test_a_restore_never_gives_two_players_one_name(tmp_path):
    with opened(tmp_path / "data") as store:
        store.rename_player(store.players.current, "Mum")
        store.finish(played(score=1), "Mum")
        ben = store.players.add("Ben")
        write_backup(store, tmp_path / "before.zip")
        store.players.change(ben.id, name=None)
        store.rename_player(store.players.current, "Ben")
        restore(store, tmp_path / "before.zip")
        assert [player.name for player in store.players.all()] == ["Ben", None]


@pytest.mark.parametrize(("results", "kind"), [(0, "nothing"), (1, "holds-more")])
def test_a_backup_is_never_replaced_by_one_that_lacks_its_results(
    store, archive, tmp_path, results, kind
):
    out = shutil.copyfile(archive, tmp_path / "family.zip")
    for _ in range(results):
        store.finish(played(), "Cat")
    with pytest.raises(ArcadeError, match=kind):
        write_backup(store, out)
    assert out.read_bytes() == archive.read_bytes()
    restore(store, out)
    write_backup(store, out)
    with opened(tmp_path / "new") as new:
        assert restore(new, out).results == 2 + results


def test_a_backup_takes_whatever_is_damaged_or_lost_from_its_copy(store, tmp_path):
    fill(store, "Ann", "Ben")
    before = everything(store)
    store.writer.settle()
    for pattern in ("*.save", "settings.json", "*.sqlite"):
        for number, path in enumerate(sorted(store.folder.rglob(pattern))):
            path.unlink() if number % 2 else path.write_bytes(b"spoilt")
    write_backup(store, tmp_path / "backup.zip")
    with opened(tmp_path / "new") as new:
        assert (restore(new, tmp_path / "backup.zip").damaged, everything(new)) == (0, before)


@pytest.mark.skipif(sys.platform != "linux", reason="links, and names that are not Unicode")
@pytest.mark.parametrize("source", ["backup.zip", "data"])
def test_linked_folders_and_latin_1_names_are_kept(store, tmp_path, source):
    (levels := tmp_path / "levels").mkdir()
    (levels / os.fsdecode(b"caf\xe9.txt")).write_text("level")
    (levels / "again").symlink_to(levels)
    (levels / "broken").symlink_to(tmp_path / "nowhere")
    store.finish(played(), "Ann")
    (store.folder / "boards").mkdir(parents=True)
    (store.folder / "boards" / "snake").symlink_to(levels)
    write_backup(store, tmp_path / "backup.zip")
    assert [notice.values["path"] for notice in store.notices] == ["boards/snake/broken"]
    with opened(tmp_path / "new") as new:
        restore(new, tmp_path / source)
    assert contents(new.folder / "boards") == {new.folder / "boards/snake/café.txt": b"level"}


@pytest.mark.parametrize("top", ["", "family/", "./", "My files\\family\\"])
def test_a_backup_that_was_zipped_again_restores_the_same(store, archive, tmp_path, top):
    def zip_again(members):
        litter = [".DS_Store", "saves/._auto.save", "boards/Thumbs.db", "desktop.ini", "saves/"]
        inside = members | dict.fromkeys(litter, b"")
        return {top + name: data for name, data in inside.items()} | {"__MACOSX/._family": b""}

    path = rewritten(archive, tmp_path / "again.zip", zip_again)
    assert restore(store, path) == Added(2, 2, 2, 4, 0)
    assert [path.name for path in store.folder.glob("boards/**/*.*")] == ["湖.txt"]
