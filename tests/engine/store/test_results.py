from datetime import date, timedelta

import pytest

from engine import __version__
from engine.run import Run, new_id
from engine.store.daily import progress
from engine.store.entry import Entry
from engine.store.expiry import expire, ordinary_replays
from games.catalog import GAMES
from games.catch.entry import GAME
from games.catch.rules import Options
from games.setups import Setup
from tests.engine.store.helpers import told
from tests.support.past import add
from tests.support.stored_games import CATCH, check_replay, opened, played

TODAY = date(2027, 3, 1)


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path) as store:
        yield store


def finish(store, name, score, **run):
    game = played(score=score)
    vars(game).update(run)
    entry = store.finish(game, name)
    store.writer.settle(None)
    return entry


def board(store):
    return [(hero.name, hero.score) for hero in store.results.board("catch", "classic")]


def with_replays(store):
    every = store.results.select("true ORDER BY number")
    return [entry.name for entry in every if store.replays.path(entry.replay).exists()]


def test_the_board_holds_the_ten_best_across_restarts(tmp_path):
    with opened(tmp_path) as store:
        for score in (3, 12, 1, 7, 9, 2, 11, 5, 4, 10, 8, 6):
            store.finish(played(score=score), "Ada")
    with opened(tmp_path) as store:
        assert [score for _, score in board(store)] == [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]
        assert len(store.results.select("true")) == 12


def test_on_a_tie_the_earlier_result_stays_ahead(store):
    for number in range(10):
        finish(store, f"Early {number}", 2)
    store.finish(played(score=2), "Late")
    unwritten = board(store)
    store.writer.settle(None)
    assert board(store) == unwritten == [(f"Early {number}", 2) for number in range(10)]


def test_a_save_loaded_twice_has_one_place_for_its_best(store):
    save = played(ticks=5).save("Start")
    for score in (2, 4, 3):
        store.finish(played(Run.load(save, CATCH), score=score), "Ada")
    finish(store, "Grace", 3)
    assert board(store) == [("Ada", 4), ("Grace", 3)]
    for entry in store.results.select("true"):
        check_replay(store, entry)


def test_only_standard_unaided_results_rank(store):
    finish(store, "Helped", 5, unranked=("hint",))
    finish(store, "Nought", 0)
    store.finish(played(Run(GAME, Options(lanes=3), 1), score=5), "Custom")
    store.abandon(played(score=5, ticks=200), "Left")
    finish(store, "Ada", 1)
    assert board(store) == [("Ada", 1)]
    assert store.results.best("catch", "classic").name == "Ada"
    assert len(store.results.select("true")) == 5


def test_the_latest_ranked_result_is_found_for_one_game_or_for_any(store):
    for name, score in (("Ada", 5), ("Grace", 1), ("Nought", 0)):
        finish(store, name, score)
    latest = store.results.latest_ranked
    assert (latest().name, latest("catch").name, latest("snake")) == ("Grace", "Grace", None)


def test_finishing_twice_is_the_same_as_once(store):
    run = played()
    for name in ("Ada", "Grace"):
        store.finish(run, name)
        store.writer.settle(None)
    assert [entry.name for entry in store.results.select("true")] == ["Ada"]


@pytest.mark.parametrize("name", ["#1", "'); DROP --", '"a/b\\c"', "英雄", "👨‍👩‍👧", "007"])
def test_a_name_is_kept_as_it_was_typed(store, name):
    store.reassign(store.finish(played(), "Ada"), name, "first")
    store.writer.settle(None)
    assert board(store) == [(name, 1)]


def test_a_run_with_several_results_counts_its_time_once(store):
    first = Entry.of(played(), "Ada").model_copy(update={"clock_ms": 3000})
    store.results.add(first)
    store.results.add(first.model_copy(update={"id": new_id(), "clock_ms": 5000}))
    sql = "SELECT played_ms FROM results"
    assert store.results.database.read(lambda db: [ms for (ms,) in db.execute(sql)]) == [3000, 2000]


def test_heroes_and_starred_replays_outlast_the_limit_and_no_row_is_dropped(store):
    store.settings.change(replay_limit=2)
    finish(store, "Hero", 3)
    store.star(finish(store, "Starred", 0), True)
    for name in "ABCD":
        finish(store, name, 0)
    assert with_replays(store) == ["Hero", "Starred", "C", "D"]
    assert len(store.results.select("true")) == 6


def test_a_hero_keeps_the_replay_after_being_pushed_off_the_board(store):
    store.settings.change(replay_limit=1)
    for score in (1, *[2] * 10, 0, 0):
        finish(store, f"Scored {score}", score)
    assert with_replays(store) == ["Scored 1", *["Scored 2"] * 10, "Scored 0"]


def test_the_limit_and_free_space_both_spare_the_fastest_of_equal_stars(tmp_path):
    level = {"game": "snake", "level": "campaign/1", "outcome": "won", "merit": 3, "ranked": False}
    level["played_as"] = Setup(preset="campaign").model_dump_json()
    replays = {ms: new_id() for ms in (9000, 7000, 8000, 8500)}
    with opened(tmp_path, GAMES) as store:
        for ms, replay in replays.items():
            add(store, level | {"replay": replay, "figures": {"stars": 3, "time_ms": ms}})
        assert store.results.best("snake", "campaign/1").replay == replays[7000]
        assert ordinary_replays(store.results) == {replays[8500]: 1, replays[8000]: 2}
        assert expire(store.results, 1) == [replays[8000]]


def test_a_replay_stays_while_any_of_its_results_needs_it(store):
    store.settings.change(replay_limit=1)
    hero = finish(store, "First life", 3)
    store.results.add(hero.model_copy(update={"id": new_id(), "merit": 1, "name": "Second life"}))
    finish(store, "Later", 0)
    assert with_replays(store) == ["First life", "Second life", "Later"]


def test_a_lower_limit_takes_the_oldest_replays_a_few_at_a_time(store):
    for number in range(23):
        finish(store, str(number), 0)
    store.settings.change(replay_limit=1)
    finish(store, "23", 0)
    assert with_replays(store) == ["20", "21", "22", "23"]


def test_a_limit_lifted_in_another_window_holds_in_this_one(store):
    store.settings.change(replay_limit=1)
    finish(store, "A", 0)
    with opened(store.folder) as other:
        other.settings.change(replay_limit=None)
    finish(store, "B", 0)
    assert with_replays(store) == ["A", "B"]


def test_the_first_attempt_at_a_daily_challenge_counts(store):
    finish(store, "First", 1, daily=TODAY)
    finish(store, "Second", 4, daily=TODAY)
    assert progress(store, TODAY).attempts["catch"].name == "First"


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], 0), ([0], 1), ([2, 1, 0], 3), ([2, 1], 2), ([3, 2], 0), ([4, 3, 1, 0, 0], 2), ([-1], 0)],
)
def test_a_streak_is_days_in_a_row_and_today_cannot_break_it(store, days_ago, streak):
    for days in days_ago:
        finish(store, "Ada", 1, daily=TODAY - timedelta(days))
    assert progress(store, TODAY).streak == streak


def test_looking_at_a_new_folder_creates_nothing(tmp_path):
    with opened(tmp_path / "new") as store:
        assert (board(store), store.saves.all(), store.saves.waiting("catch")) == ([], [], None)
    assert (told(store), list(tmp_path.iterdir())) == ([], [])


def test_only_ordinary_replays_are_offered_for_space_the_latest_last(store):
    for name in ("Old hero", *["Hero"] * 10):
        finish(store, name, 1 if name == "Old hero" else 2)
    store.star(finish(store, "Starred", 0), True)
    older, newer = finish(store, "Older", 1), finish(store, "Newer", 0)
    store.players.switch(store.players.add("Ben"))
    finish(store, "Ben's best", 1)
    bens = finish(store, "Ben", 0)
    assert ordinary_replays(store.results) == {newer.replay: 1, older.replay: 2, bens.replay: 1}


def test_a_result_keeps_the_largest_seed_and_says_what_wrote_it(store):
    finish(store, "Ada", 1, seed=2**64 - 1)
    (entry,) = store.results.select("true")
    assert (entry.seed, entry.rules_version, entry.release) == (2**64 - 1, 1, __version__)
