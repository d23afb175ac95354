from datetime import date

import pytest

import assets
from engine.problem import ArcadeError
from engine.run import Run
from engine.store import files
from engine.store.entry import Entry
from games.catalog import GAMES
from tests.engine.store.helpers import contents, edit_header, endless_game, set_aside, told
from tests.support.stored_games import check_replay, opened, played


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path) as store:
        yield store


def saves(store):
    store.writer.settle(None)
    return [(save.header.name, save.header.ticks) for save in store.saves.all()]


def history(store):
    store.writer.settle(None)
    return [(entry.outcome, entry.tick) for entry in store.results.select("true ORDER BY number")]


def left_waiting(folder, ticks=10):
    """The autosave of a window that was closed."""
    with opened(folder) as store:
        store.autosave(played(ticks=ticks), "Ada")
    return store.saves.waiting("catch")


def test_named_saves_are_listed_newest_first_and_go_on_exactly(store):
    run = played(ticks=10)
    store.save(run, "../先")
    store.save(played(run, ticks=20), "CON")
    assert saves(store) == [("CON", 20), ("../先", 10)]
    loaded = store.load(store.saves.all()[1])
    assert played(loaded, score=3).digest() == played(run, score=3).digest()
    assert {len(path.stem) for path in store.saves.folder.glob("*.save")} == {32}


def test_a_named_save_can_be_overwritten_and_deleted(store):
    store.save(played(ticks=10), "Quick")
    store.writer.settle(None)
    store.save(played(ticks=30), "Quick", over=store.saves.all()[0])
    assert saves(store) == [("Quick", 30)]
    (save,) = store.saves.all()
    store.delete(save, "Ada")
    assert (saves(store), contents(store.saves.folder)) == ([], {})
    with pytest.raises(ArcadeError, match="gone"):
        store.load(save)


def test_a_finished_game_cannot_be_saved(store):
    with pytest.raises(ArcadeError, match="finished"):
        store.save(played(), "Late")


def test_a_game_has_one_autosave_which_goes_when_it_finishes(store):
    run = played(ticks=10)
    store.save(run, "Kept")
    for tick in (20, 30):
        store.autosave(played(run, ticks=tick), "Ada")
    assert (saves(store), history(store)) == ([(None, 30), ("Kept", 10)], [])
    store.finish(played(run), "Ada")
    assert saves(store) == [("Kept", 10)]
    assert not list(store.saves.folder.glob("auto*"))


def test_a_new_game_replaces_the_autosave_and_the_old_one_is_recorded(store):
    left_waiting(store.folder, ticks=10)
    store.autosave(played(ticks=25), "Ada")
    assert (saves(store), history(store)) == ([(None, 25)], [("unfinished", 10)])
    check_replay(store, store.results.select("true")[0])


@pytest.mark.parametrize(("reached", "recorded"), [(30, [("unfinished", 30)]), (10, [])])
def test_play_since_a_named_save_is_recorded_when_that_save_is_loaded(store, reached, recorded):
    run = played(ticks=10)
    store.save(run, "Early")
    store.autosave(played(run, ticks=reached), "Ada")
    store.writer.settle(None)
    named = next(save for save in store.saves.all() if not save.is_auto)
    store.autosave(played(store.load(named), ticks=15), "Ada")
    assert (saves(store), history(store)) == ([(None, 15), ("Early", 10)], recorded)


@pytest.mark.parametrize(
    ("day", "recorded"), [(date(2027, 1, 1), [("unfinished", 10)]), (None, [])]
)
def test_deleting_a_daily_challenge_gives_no_second_first_attempt(store, day, recorded):
    run = played(ticks=10)
    run.daily = day
    store.autosave(run, "Ada")
    store.writer.settle(None)
    store.delete(store.saves.all()[0], "Ada")
    assert (saves(store), history(store)) == ([], recorded)


def test_a_save_between_two_lives_finds_its_own_result(store):
    run = played(ticks=10)
    lives = []
    for tick in (5, 10, 20):
        changes = {"id": f"{tick:032}", "tick": tick, "final": False}
        lives.append(Entry.of(run, "Ada").model_copy(update=changes))
        store.results.add(lives[-1])
    assert store.results.last_life(run) == lives[1]


def test_a_restarted_game_is_recorded_once(store):
    run = played(ticks=10)
    store.autosave(run, "Ada")
    store.abandon(played(run, ticks=20), "Ada")
    store.autosave(played(ticks=5), "Ada")
    assert (saves(store), history(store)) == ([(None, 5)], [("unfinished", 20)])


def test_an_endless_game_that_is_replaced_is_ended_first(tmp_path):
    with opened(tmp_path, GAMES) as store:
        store.autosave(endless_game(), "Ada")
        store.autosave(endless_game(), "Ada")
        assert history(store) == [("finished", 1)]


def test_an_autosave_that_outlived_its_game_is_not_offered(store):
    run = store.load(left_waiting(store.folder))
    store.release()
    store.results.add(Entry.of(played(run), "Ada"))  # and the program is killed here
    assert saves(store) == []


def test_a_game_resumed_from_before_a_result_leaves_that_results_replay_alone(tmp_path):
    waiting = left_waiting(tmp_path)
    with opened(tmp_path) as store:
        run = played(store.load(waiting), score=3, ticks=300)
        life = Entry.of(run, "Ada").model_copy(update={"final": False})
        store.replays.write(run.replay())
        store.results.add(life)  # and the program is killed before it saves again
    with opened(tmp_path) as store:
        store.finish(played(store.load(waiting), score=0), "Ada")
    check_replay(store, life)


def test_two_windows_never_resume_or_overwrite_the_same_autosave(store):
    waiting = left_waiting(store.folder, ticks=10)
    run = store.load(waiting)
    with opened(store.folder) as other:
        assert other.saves.waiting("catch") is None
        for use in (other.load, lambda save: other.delete(save, "Grace")):
            with pytest.raises(ArcadeError, match="in-use"):
                use(waiting)
        other.autosave(played(ticks=40), "Grace")
        other.writer.settle(None)  # while the first window still holds its own
        store.autosave(played(run, ticks=20), "Ada")
        store.release()
        store.writer.settle(None)
        assert other.saves.waiting("catch").header.ticks == 20
    assert (sorted(saves(store)), history(store)) == ([(None, 20), (None, 40)], [])


def test_a_failed_load_changes_nothing(store):
    run = played(ticks=10)
    store.autosave(run, "Ada")
    store.writer.settle(None)
    broken = left_waiting(store.folder, ticks=40)
    edit_header(broken.path, digest="0" * 16)
    before = contents(store.folder)
    with pytest.raises(ArcadeError, match="edited"):
        store.load(broken)
    assert contents(store.folder) == before
    store.autosave(played(run, ticks=20), "Ada")
    assert saves(store) == [(None, 20), (None, 40)]


def test_an_autosave_that_cannot_be_loaded_is_set_aside_before_it_is_replaced(store):
    path = left_waiting(store.folder).path
    edit_header(path, digest="0" * 16)
    broken = path.read_bytes()
    store.autosave(played(ticks=20), "Ada")
    assert (saves(store), set_aside(store.folder)) == ([(None, 20)], [broken])


def test_a_damaged_save_is_set_aside_and_restored(store):
    path = left_waiting(store.folder).path
    good = path.read_bytes()
    path.write_bytes(good[:-9])
    assert (saves(store), told(store)) == ([(None, 10)], ["restored"])
    assert (path.read_bytes(), set_aside(store.folder)) == (good, [good[:-9]])


def test_a_save_whose_copy_is_damaged_too_is_kept_and_reported_once(store):
    path = left_waiting(store.folder).path
    path.write_bytes(b"one")
    files.copy_of(path).write_bytes(b"two")
    assert (saves(store), told(store)) == ([], ["not-ours", "set-aside"])
    assert set_aside(store.folder) == [b"one", b"two"]
    with opened(store.folder) as later:
        assert (saves(later), told(later)) == ([], [])


@pytest.mark.parametrize("newer", [{"rules_version": 2}, {"game": "pinball"}, "format"])
def test_a_newer_releases_autosave_is_left_untouched(store, newer):
    path = left_waiting(store.folder).path
    if newer == "format":
        path.write_bytes(b"HEROARC\n\0\3" + bytes(30))
    else:
        edit_header(path, **newer)
    before = contents(store.folder)
    store.autosave(played(ticks=20), "Ada")
    assert (saves(store), told(store)) == ([(None, 20)], ["newer-data"])
    assert before.items() < contents(store.folder).items()


def test_a_game_is_recorded_for_the_seat_whose_view_it_is(tmp_path):
    arena = GAMES["arena"]
    run = Run(arena, arena.configure("classic", {"players": "4"}, assets), seed=1, viewer=2)
    for _ in range(200):
        run.step()
    with opened(tmp_path, GAMES) as store:
        store.abandon(run, "Ada")
        (entry,) = store.results.select("true")
    assert entry.figures == run.result(2).figures != run.result(0).figures
