"""Results, saves and notes stay with their person through restores, renames and merges."""

import shutil

import pytest

from engine.store.backup import write_backup
from engine.store.restore import Added, restore
from tests.support.failing_disk import failing_operation
from tests.support.old_folder import EVERY_GAME, old_folder
from tests.support.stored_games import opened, played


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path / "data") as store:
        store.rename_player(store.players.current, "Ann")
        yield store


def holdings(store):
    """For each name: the names on their results, and the ticks of their saves."""
    store.writer.settle()
    return {
        player.name: (
            [entry.name for entry in store.results.select("player = ?", player.id)],
            sorted(save.header.ticks for save in store.saving(player.id).saves.all()),
        )
        for player in store.players.all()
    }


def test_a_backup_follows_a_rename_and_not_the_old_name(store, tmp_path):
    store.save(played(ticks=10), "Quick")
    write_backup(store, tmp_path / "old.zip")
    store.delete(store.saves.all()[0], "Ann")
    store.rename_player(store.players.current, "Annie")
    store.players.add("Ann")
    restore(store, tmp_path / "old.zip")
    assert holdings(store) == {"Annie": ([], [10]), "Ann": ([], [])}


def test_a_folder_from_before_ids_is_joined_by_its_results_whatever_the_names(tmp_path):
    laptop = shutil.copytree(old_folder(tmp_path), tmp_path / "laptop")
    with opened(shutil.copytree(laptop, tmp_path / "desktop"), EVERY_GAME) as store:
        store.rename_player(store.players.current, "Annie")
        store.players.add("英雄")
        assert restore(store, laptop) == Added(0, 0, 0, 0, 0)
        assert holdings(store)["英雄"] == ([], [])


def test_rows_from_another_window_follow_a_rename(store):
    store.writer.settle()
    with opened(store.folder) as other:
        store.rename_player(store.players.current, "Annie")
        store.writer.settle()
        other.finish(played(), other.players.current.name)
    assert holdings(store) == {"Annie": (["Annie"], [])}


def test_what_a_merged_player_does_in_another_window_follows_them(store):
    ben, run = store.players.add("Ben"), played(ticks=10)
    store.autosave(played(ticks=30), "Ann")
    store.writer.settle()
    with opened(store.folder) as other:
        other.players.use(ben)
        other.autosave(run, "Ben")
        other.writer.settle()
        store.merge_players(ben, store.players.current)
        other.autosave(played(run, ticks=20), "Ben")
        other.finish(played(), "Ben")
    assert holdings(store) == {"Ann": (["Ann"], [20, 30])}


@pytest.mark.parametrize("n", range(1, 400, 57))
def test_a_merge_that_is_cut_short_is_finished_later(store, n):
    ben = store.players.add("Ben")
    store.players.switch(ben)
    store.finish(played(), "Ben")
    store.save(played(ticks=10), "Quick")
    store.writer.settle()
    with failing_operation(n):
        store.merge_players(store.players.named("Ann"), ben)
    assert store.writer.try_again() is None
    assert holdings(store) == {"Ben": (["Ben"], [10])}


def test_a_player_with_only_a_name_is_not_doubled_by_a_second_restore(tmp_path):
    (laptop := tmp_path / "laptop").mkdir()
    (laptop / "settings.json").write_text('{"format": 2, "name": "Ada"}')
    with opened(tmp_path / "desktop") as store:
        for _ in range(2):
            restore(store, laptop)
            assert holdings(store) == {"Ada": ([], [])}
