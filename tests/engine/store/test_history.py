import csv
import io
import json
from datetime import timedelta

import pytest

from engine.language import Translator
from engine.run import Run
from engine.store import export, history
from engine.store.store import Store
from games.scores import Score
from tests.support.catalogs import ALL_GAMES
from tests.support.past import NOON, add

PICTURES = {
    "W": {"outcome": "won"},
    "L": {"outcome": "lost", "merit": None, "score": None},
    "0": {"outcome": "lost", "merit": None, "score": 0},
    "S": {"outcome": "lost", "score": 5},
    "F": {"outcome": "finished"},
    "-": {"outcome": "unfinished", "merit": None},
    "w": {"outcome": "won", "unranked": ["hint"]},
    "l": {"outcome": "lost", "merit": None, "unranked": ["custom", "hint"]},
    "D": {"outcome": "won", "unranked": ["daily"]},
    "C": {"outcome": "won", "unranked": ["custom"]},
}

ENGLISH = Translator("en")


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path, ALL_GAMES)
    yield store
    store.close()


def played(store, *results):
    add(store, *results)
    return history.played(store.results, "catch")


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    ("picture", "win_rate", "streak"),
    [
        ("WWWLWW", 5 / 6, (2, 3)),
        ("WW-W", 3 / 4, (1, 2)),  # giving up is not winning
        ("WwlW", 3 / 4, (2, 2)),  # a game with help neither adds to a streak nor ends it
        ("WDC", 1, (3, 3)),
        ("LL", 0, (0, 0)),
        ("SLS", 0, (0, 0)),  # as in versus, where a loser has a score too
        ("FF-", None, (0, 0)),
    ],
)
def test_win_rate_and_streaks(store, picture, win_rate, streak):
    totals = history.totals(played(store, *map(PICTURES.get, picture)))
    assert (totals.win_rate, totals.win_streak) == (win_rate, streak)
    assert (totals.games, totals.given_up) == (len(picture), picture.count("-"))


@pytest.mark.parametrize("picture", ["SLS", "00"])
def test_games_that_all_end_in_a_crash_and_a_score_have_no_win_rate(store, picture):
    games = played(store, *map(PICTURES.get, picture))
    assert history.totals(games, Score(can_be_lost=False)).win_rate is None


def test_the_best_is_the_top_of_the_hero_board(store):
    games = played(
        store,
        {"score": 30, "merit": -30},
        {"score": 20, "merit": -20, "name": "First"},
        {"score": 20, "merit": -20, "name": "Tied"},
        {"score": 5, "merit": -5, "unranked": ["hint"]},
        {"score": 1, "merit": None, "outcome": "unfinished"},
    )
    fewest = Score(lowest_is_best=True, merit=lambda game: -game.score)
    assert history.totals(games, fewest).best.name == "First"
    assert store.results.board("catch", "classic")[0].name == "First"


def test_a_run_with_several_results_is_timed_once(store):
    run = Run(ALL_GAMES["catch"], ALL_GAMES["catch"].options_model(), 1)
    for run.clock_ms in (4000, 10_000):
        run.step()
        store.finish(run, "Ada")
    store.writer.settle()
    assert history.totals(history.played(store.results, "catch")).played_ms == 10_000


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([9, 8, 7, 1, 0, 0], (2, 3)), ([2, 1], (2, 2)), ([3, 2], (0, 2)), ([0, 2, 1], (3, 3))],
)
def test_days_in_a_row(store, days_ago, streak):
    games = played(store, *({"date": NOON - timedelta(days)} for days in days_ago))
    assert history.day_streak(games, NOON.date()) == streak


def test_games_come_in_the_order_they_were_played_whatever_their_level(store):
    games = played(store, {"level": "z"}, {"game": "snake"}, {"level": "a"})
    assert [game.level for game in games] == ["z", "a"]


@pytest.mark.parametrize(
    "damage",
    [
        {"figures": "{oops"},
        {"figures": "[1]"},
        {"figures": '{"length":"long"}'},
        {"figures": '{"length":NaN}'},
        {"unranked": "7"},
        {"outcome": "drawn"},
        {"score": "many"},
        {"name": ""},
        {"outcome": b"\xff"},
        {"replay": "../elsewhere"},
    ],
    ids=str,
)
def test_one_bad_row_leaves_the_others_readable(store, damage):
    games = played(store, {"score": 1}, damage, {"score": 3})
    assert [game.score for game in games] == [1, 3]
    assert [row["score"] for row in export.rows(store, None, None, ENGLISH)] == [1, 3]
    assert [(told.kind, told.values) for told in store.notices] == [("bad-row", {"number": 2})]


def test_a_long_history_is_exported_whole(store, monkeypatch):
    monkeypatch.setattr(history, "_PAGE", 3)
    add(store, *({"score": n, "game": "snake" if n % 3 else "catch"} for n in range(11)))
    assert [row["score"] for row in export.rows(store, None, None, ENGLISH)] == list(range(11))
    assert [row["score"] for row in export.rows(store, "snake", None, ENGLISH)] == [
        1,
        2,
        4,
        5,
        7,
        8,
        10,
    ]


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "#N/A",
        "+1",
        "-A1",
        "@SUM(A1)",
        "＝1+1",
        "007",
        "1/2",
        "1e5",
        "50%",
        "TRUE",
        "May5",
        "3月5日",
        "'tis",
    ],
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert read_csv(export.as_csv([{"name": name}]))[0]["name"] == f"'{name}"


@pytest.mark.parametrize("name", ["小明", 'Al "Ace", Jr.', "2Pac", "a=b", "Eve", "May", "Trueman"])
def test_any_other_name_is_left_alone(name):
    assert read_csv(export.as_csv([{"name": name}]))[0]["name"] == name


def test_both_kinds_of_file_hold_the_history(store):
    details = {"ranking": [{"name": "=A1", "mass": 3}]}
    add(store, {"score": -4, "details": details}, {"figures": {"rate": 1.5}, "name": "小明"})
    first, second = read_csv(export.write_file(store, "catch", "csv", ENGLISH).read_bytes())
    assert (first["score"], first["rate"], second["rate"]) == ("-4", "", "1.5")
    assert (first["date"], first["ranked"]) == (f"{NOON:%Y-%m-%d} 12:00:00", "true")
    assert json.loads(first["ranking"]) == details["ranking"]
    exported = json.loads(export.write_file(store, None, "json", ENGLISH).read_bytes())
    assert [row["name"] for row in exported] == ["Ada", "小明"]
    assert (exported[0]["date"], exported[0]["replay"]) == (NOON.isoformat(), None)
