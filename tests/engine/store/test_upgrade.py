"""A folder of the first release becomes the first player's."""

from itertools import count

from engine.store import history
from tests.engine.store.helpers import contents, told
from tests.support import durability
from tests.support.failing_disk import failing_operation
from tests.support.old_folder import EVERY_GAME, check_whole, old_folder, upgrade
from tests.support.stored_games import opened


def test_reading_changes_nothing_and_shows_everything_as_the_first_players(tmp_path):
    folder = old_folder(tmp_path)
    before = contents(folder)
    with opened(folder, EVERY_GAME) as store:
        assert [player.name for player in store.players.all()] == ["英雄"]
        assert [game.name for game in history.played(store.results, "snake")] == ["Ada"]
        assert store.results.best("minesweeper", "intermediate/no-guess").name == "英雄"
    assert (contents(folder), told(store)) == (before, [])


def test_a_new_player_gets_none_of_it_but_the_boards(tmp_path):
    with opened(old_folder(tmp_path), EVERY_GAME) as store:
        store.players.switch(store.players.add("Ben"))
        level = ("minesweeper", "intermediate/no-guess")
        assert (store.results.best(*level), store.saves.all()) == (None, [])
        assert (store.settings.now.bindings, store.settings.now.volume) == ({}, 35)
        assert [hero.name for hero in store.results.board(*level)] == ["英雄"]


def test_a_failure_at_any_point_loses_nothing_and_the_next_window_finishes(tmp_path):
    for n in count(1, 7):
        folder = old_folder(tmp_path)
        with failing_operation(n) as failed, opened(folder) as store:
            upgrade(store)
        added = check_whole(folder)
        with opened(folder) as store:
            upgrade(store)
        assert check_whole(folder) == added + 1
        if not failed:
            break
    assert n > 50


def test_two_windows_upgrade_at_once_and_one_is_killed(tmp_path):
    assert durability.upgrades(tmp_path, times=3).startswith("3 kills")


def test_a_damaged_old_database_is_mended_from_its_old_copy(tmp_path):
    folder = old_folder(tmp_path)
    (folder / "results.sqlite").write_bytes(b"spoilt" * 999)
    with opened(folder) as store:
        upgrade(store)
        assert (len(store.results.select("true")), told(store)) == (4, ["results-restored"])
    assert (folder / "format-1" / "results.sqlite.copy").exists()
