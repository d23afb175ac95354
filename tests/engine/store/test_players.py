import json
from datetime import UTC, date, datetime

import pytest

from engine.cli.player import choose_player
from engine.problem import ArcadeError
from engine.store import history, imports
from engine.store.daily import progress
from games.protocol import Model
from tests.support.stored_games import opened, played

LEVEL = ("catch", "classic")


class Stars(Model):
    count: int


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path) as store:
        store.settings.change(name="Ann")
        yield store


def become(store, name):
    store.players.switch(store.players.add(name))
    return store.players.current


def finish(store, score, **run):
    game = played(score=score)
    vars(game).update(run)
    return store.finish(game, store.players.current.names[0])


def board(store, **options):
    return [(hero.name, hero.score) for hero in store.results.board(*LEVEL, **options)]


def test_keys_and_language_are_a_players_own_and_sound_is_the_machines(store):
    store.settings.change(language="zh-Hant", bindings={"pause": ("o",)})
    become(store, "Ben")
    store.settings.change(language="en", volume=5)
    store.settings.put("preferences", "snake.path", False)
    store.writer.settle(None)
    with opened(store.folder) as later:
        ben = later.settings.now
        become(later, "ann")
        ann = later.settings.now
    assert (ben.name, ben.language, ben.bindings, ben.volume) == ("Ben", "en", {}, 5)
    assert (ann.language, ann.preferences, ann.volume) == ("zh-Hant", {}, 5)


def test_saves_bests_history_and_dailies_are_a_players_own(store):
    today = date(2027, 3, 1)
    finish(store, 3)
    finish(store, 1, daily=today, unranked=("daily",))
    store.autosave(played(ticks=10), "Ann")
    become(store, "Ben")
    store.autosave(played(ticks=20), "Ben")
    finish(store, 2)
    assert (store.results.best(*LEVEL).score, progress(store, today).streak) == (2, 0)
    assert [game.score for game in history.played(store.results, "catch")] == [2]
    assert [save.header.ticks for save in store.saves.all()] == [20]
    become(store, "Ann")
    assert (store.results.best(*LEVEL).score, progress(store, today).streak) == (3, 1)
    assert [save.header.ticks for save in store.saves.all()] == [10]


def test_a_board_can_show_everyones_best_once_however_far_down_it_is(store):
    for _ in range(11):
        finish(store, 2)
    become(store, "Ben")
    finish(store, 1)
    store.writer.settle(None)
    assert board(store) == [("Ann", 2)] * 10
    assert board(store, once_each=True) == [("Ann", 2), ("Ben", 1)]


def test_renaming_takes_along_only_the_rows_that_bore_the_old_name(store):
    finish(store, 2)
    store.finish(played(score=1), "Grandpa")
    ben = store.players.add("Ben")
    store.rename_player(store.players.current, "Annie")
    assert board(store) == [("Annie", 2), ("Grandpa", 1)]
    with pytest.raises(ValueError, match="another"):
        store.rename_player(ben, "ANNIE")


def test_a_removed_player_keeps_their_rows_and_can_come_back(store):
    ann = store.players.current
    finish(store, 2)
    store.save(played(ticks=10), "Quick")
    store.players.add("Ben")
    store.players.remove(ann)
    store.writer.settle(None)
    with opened(store.folder) as later:
        assert [player.name for player in later.players.all()] == ["Ben"]
        assert (later.players.current.name, board(later)) == ("Ben", [("Ann", 2)])
        assert (become(later, "Ann"), len(later.saves.all())) == (ann, 1)


def test_a_row_given_to_someone_else_is_their_best_but_a_daily_attempt_stays(store):
    day = date(2027, 3, 1)
    ranked, attempt = finish(store, 3), finish(store, 0, daily=day, unranked=("daily",))
    ben = become(store, "Ben")
    store.reassign(ranked, "Ben", ben.id)
    with pytest.raises(ArcadeError, match="own-attempt"):
        store.reassign(attempt, "Ben", ben.id)
    store.reassign_all("first", ["Ann"], "Ben", ben.id)
    assert (store.results.best(*LEVEL).score, progress(store, day).attempts) == (3, {})
    become(store, "Ann")
    assert progress(store, day).attempts["catch"].id == attempt.id


def test_a_row_that_is_moved_later_remembers_whose_it_was_until_it_is_given_back(store):
    def first_names():
        return [entry.first_name for entry in store.results.select("true ORDER BY number")]

    one, two, _ = (finish(store, score) for score in (1, 2, 3))
    ben, cat = store.players.add("Ben"), store.players.add("Cat")
    store.reassign(one, "Ben", ben.id)
    two = store.reassign(store.reassign(two, "Ben", ben.id, later=True), "Cat", cat.id, later=True)
    store.reassign_all("first", ["Ann"], "Ben", ben.id)
    store.rename_player(ben, "Benny")
    assert first_names() == [None, "Ann", "Ann"]
    store.reassign(two, "Ann", "first", later=True)
    store.reassign_all(ben.id, ["Benny"], "Ann", "first")
    assert first_names() == ["Benny", None, None]


def test_a_removed_player_keeps_their_name(store):
    store.players.remove(store.players.add("Mum"))
    with pytest.raises(ValueError, match="another player's"):
        store.rename_player(store.players.current, "mum")


def test_one_window_sees_the_player_that_another_added_and_keeps_its_own(store):
    with opened(store.folder) as other:
        become(other, "Ben")
    assert [player.name for player in store.players.all()] == ["Ann", "Ben"]
    assert store.players.current.name == "Ann"


def test_a_window_opens_for_someone_even_if_the_last_player_is_gone(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps({"last_player": "f" * 32, "name": "Ann"}))
    with opened(tmp_path) as store:
        assert store.players.current.name == "Ann"


def test_a_name_on_the_command_line_names_an_unused_folders_player_and_adds_to_any_other(tmp_path):
    with opened(tmp_path) as store:
        for name in ("Ann", "Ben", " ann "):
            choose_player(store, name, may_add=True)
        assert [player.name for player in store.players.all()] == ["Ann", "Ben"]
        assert store.players.current.id == "first"
        for name, kind in (("Cat", "unknown"), ("\u3164", "bad-name")):
            with pytest.raises(ArcadeError, match=kind):
                choose_player(store, name, may_add=False)


def test_restarts_push_out_neither_a_win_nor_a_best_nor_anyone_elses_replays(store):
    def add(name, **fields):
        entry = store.finish(played(score=0), name)
        store.writer.settle(None)
        store.results.change(entry.model_copy(update=fields), *fields)

    store.settings.change(replay_limit=1)
    off_the_board = {"level": "other", "figures": {"efficiency": 1}}
    add("Best", **off_the_board, merit=9)
    add("Record figure", **off_the_board | {"figures": {"efficiency": 2}}, merit=1)
    add("Ordinary", **off_the_board, merit=9)
    add("Custom best", level="custom", unranked=("custom",), setup="three apples", merit=2)
    add("Custom", level="custom", unranked=("custom",), setup="three apples", merit=1)
    add("Win", outcome="won")
    add("Ben's", player=store.players.add("Ben").id)
    for _ in range(2):
        add("Restart", outcome="unfinished")
    kept = [one.name for one in store.results.select("true") if store.replays.has(one.replay)]
    assert kept == ["Best", "Record figure", "Custom best", "Win", "Ben's", "Restart"]
    assert store.results.best("catch", "custom", "three apples").name == "Custom best"


def test_an_imported_game_comes_once_under_its_own_date_and_off_the_boards(store):
    store.settings.change(replay_limit=1)
    finish(store, 1)
    run, then = played(score=5), datetime(2009, 5, 1, tzinfo=UTC)
    assert not imports.has(store, b"file")
    for _ in range(2):
        entry = imports.add(store, b"file", run.replay(), run.result(), "Old name", then)
        finish(store, 0)
    games = history.played(store.results, "catch")
    assert [(game.score, game.date == then) for game in games[:2]] == [(5, True), (1, False)]
    assert (len(games), board(store), imports.has(store, b"file")) == (4, [("Ann", 1)], True)
    assert store.replays.has(entry.replay)


def test_notes_stay_with_their_player_and_leave_out_what_is_not_valid(store):
    notes = store.notes("arena")
    become(store, "Ben")
    for key, value in (
        ("drill/a", Stars(count=3)),
        ("drill/b", Stars(count=1)),
        ("drill/c", Model()),
    ):
        notes.put(key, value)
    notes.put("league", Stars(count=2))
    notes.remove("drill/b")
    assert (notes.keys("drill/"), store.notes("arena").keys()) == (["drill/a", "drill/c"], [])
    store.writer.settle(None)
    with opened(store.folder) as later:
        notes = later.notes("arena", "first")
        assert notes.items("drill/", Stars) == {"drill/a": Stars(count=3)}
        assert (notes.get("league", Stars).count, notes.get("drill/b", Stars)) == (2, None)
