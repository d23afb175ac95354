"""Saves that still rank, and saves that no longer do."""

import shutil
from datetime import date, timedelta

import pytest

import assets
from engine.files.opener import read_replay
from engine.run import Run
from engine.store.backup import write_backup
from engine.store.daily import progress
from engine.store.restore import restore
from games.catalog import GAMES
from tests.support.stored_games import CATCH, opened, played

TODAY = date(2027, 3, 1)


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path / "data", {**GAMES, **CATCH}) as store:
        yield store


def saved(store, run):
    """As the pause menu saves."""
    store.autosave(run, "Ada")
    store.save(run, "Quick")
    return next(save for save in store.saves.all() if not save.is_auto)


def autosave_of(store):
    return next(save for save in store.saves.all() if save.is_auto)


def go_on(run, ticks):
    for _ in range(ticks):
        run.step()
    return run


def daily(ticks):
    run = played(ticks=ticks)
    run.daily, run.unranked = TODAY, ("daily",)
    return run


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("ending", ["waits", "deleted", "given up"])
def test_a_save_ranks_until_its_run_has_been_played_further(store, game, ending):
    run = go_on(Run(game, game.configure(game.presets[0], {}, assets), seed=1), 3)
    save = saved(store, run)
    assert store.load(save).unranked == ()
    store.autosave(go_on(run, 1), "Ada")
    assert store.load(autosave_of(store)).unranked == ()
    if ending == "deleted":
        store.delete(autosave_of(store), "Ada")
    elif ending == "given up":
        store.abandon(run, "Ada")
    assert store.load(save).unranked == ("reloaded",)


@pytest.mark.parametrize("preset", ["classic", "peaceful"])
def test_a_save_still_ranks_after_its_game_was_given_up_where_it_was_saved(store, preset):
    run = go_on(Run(GAMES["snake"], GAMES["snake"].configure(preset, {}, assets), seed=1), 3)
    save = saved(store, run)
    store.abandon(run, "Ada")
    assert store.load(save).unranked == ()


def test_dying_and_loading_never_beats_the_first_try(store):
    run = played(ticks=10)
    save = saved(store, run)
    store.finish(played(run, score=1), "Ada")
    store.finish(played(store.load(save), score=5), "Ada")
    assert [hero.score for hero in store.results.board("catch", "classic")] == [1]


def test_putting_an_old_copy_of_the_autosave_back_is_going_back(store, tmp_path):
    run = played(ticks=10)
    store.autosave(run, "Ada")
    path = autosave_of(store).path
    shutil.copy(path, tmp_path / "kept")
    store.autosave(played(run, ticks=30), "Ada")
    store.writer.settle(None)
    shutil.copy(tmp_path / "kept", path)
    assert store.load(autosave_of(store)).unranked == ("reloaded",)


def test_trying_a_save_out_in_another_window_unranks_the_paused_one(store):
    run = played(ticks=10)
    save = saved(store, run)
    with opened(store.folder) as other:
        other.autosave(played(other.load(save), ticks=30), "Ada")
    store.ledger.review(run, "first")
    assert run.unranked == ("reloaded",)


def test_a_reloaded_daily_is_practice_and_the_first_try_is_the_attempt(store):
    run = daily(10)
    save = saved(store, run)
    store.autosave(played(run, ticks=30), "Ada")
    again = store.load(save)
    assert again.unranked == ("practice", "reloaded")
    store.autosave(played(again, ticks=20), "Ada")
    store.finish(played(again, score=5), "Ada")
    assert progress(store, TODAY).attempts["catch"].tick == 30


def test_a_saved_daily_is_practice_once_the_attempt_was_given_up(store):
    run = daily(10)
    save = saved(store, run)
    store.abandon(run, "Ada")
    assert store.load(save).unranked == ("practice",)


def test_a_daily_under_way_at_midnight_keeps_the_streak_and_counts_for_its_own_day(store):
    store.autosave(daily(10), "Ada")
    tomorrow = progress(store, TODAY + timedelta(1))
    assert (tomorrow.streak, tomorrow.has_begun("catch")) == (1, False)
    store.finish(played(store.load(tomorrow.waiting["catch"]), score=2), "Ada")
    assert progress(store, TODAY).attempts["catch"].unranked == ("daily",)
    assert progress(store, TODAY + timedelta(1)).streak == 1


def test_any_players_waiting_game_is_live_until_it_is_seen_and_then_unranked(store):
    run = played(ticks=10)
    store.autosave(run, "Ada")
    copy = read_replay(autosave_of(store).path, CATCH)
    with opened(store.folder) as other:
        other.players.use(other.players.add("Ben"))
        assert other.is_live(copy)
        other.ledger.mark_seen(copy.header.run)
        assert not other.is_live(copy)
    assert store.finish(played(run, score=3), "Ada").unranked == ("seen",)


def test_a_finished_game_and_a_strangers_save_are_not_live(store):
    run = played(ticks=10)
    saved(store, run)
    entry = store.finish(played(run), "Ada")
    assert not store.is_live(store.replays.read(entry.replay))
    assert not store.is_live(played(ticks=10).save())


def test_the_marks_of_runs_that_have_no_save_are_tidied_away(tmp_path):
    with opened(tmp_path) as store:
        run = played(ticks=10)
        store.autosave(run, "Ada")
        store.writer.settle(None)
        for number in range(100):
            (store.ledger.folder / f"{number:032}.seen").touch()
    assert store.ledger.runs() == {run.id}


@pytest.mark.parametrize("help_", ["saved unranked", "ended unranked", "looked at once deleted"])
def test_a_backup_brings_back_no_rank_that_its_game_has_lost(store, tmp_path, help_):
    game = GAMES["minesweeper"]
    run = go_on(Run(game, game.configure("expert", {}, assets), seed=1), 1)
    store.autosave(run, "Ada")
    write_backup(store, tmp_path / "before.zip")
    if help_ == "saved unranked":
        run.unrank("saved")
        store.autosave(run, "Ada")
    elif help_ == "ended unranked":
        copy = Run.load(run.save(), GAMES)
        copy.unrank("help")
        store.abandon(copy, "Ada")
    store.delete(autosave_of(store), "Ada")
    if help_ == "looked at once deleted":
        assert not store.mark_seen(run.save())
    assert restore(store, tmp_path / "before.zip").saves == 1
    assert store.load(autosave_of(store)).unranked == ("seen",)
