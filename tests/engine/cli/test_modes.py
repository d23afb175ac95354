import pytest

from engine.store import history
from games.catalog import GAMES
from tests.engine.cli.terminal import run
from tests.support.past import add
from tests.support.stored_games import opened


def test_modes_lists_every_preset_with_what_it_takes_and_scores():
    rows = {(row["game"], row["preset"]): row for row in run("modes --json").rows}
    assert list(rows) == [(game, preset) for game in GAMES for preset in GAMES[game].presets]
    attack = rows["snake", "time-attack"]
    assert (attack["unit"], attack["lowest_is_best"]) == ("ms", True)
    assert attack["options"]["goal"] == {"values": [25, 50, 100, "all"], "default": 25}
    assert rows["arena", "timed"]["options"]["minutes"] == {"range": [0.05, 120], "default": 5}
    assert "time-attack" in run("modes snake").out


def win(game, level, **more):
    return {"game": game, "level": level, "outcome": "won", "merit": 1} | more


def test_progress_counts_the_steps_that_were_won_fairly(tmp_path):
    with opened(tmp_path, GAMES) as store:
        add(
            store,
            win("snake", "campaign/1", figures={"stars": 2}),
            win("snake", "campaign/1", figures={"stars": 3}),
            win("snake", "campaign/2", figures={"stars": 1}),
            win("snake", "campaign/3", figures={"stars": 3}, unranked=["autopilot"]),
            win("minesweeper", "beginner/safe", unranked=["help"]),
            win("minesweeper", "intermediate/safe", unranked=["imported"]),
            win("minesweeper", "expert/safe", unranked=["undo"]),
            win("minesweeper", "lesson/chords"),
        )
    rows = run("progress --json --data-dir", tmp_path).rows
    ladders = {
        r["name"]: (r["done"], r["total"], r["stars"]) for r in rows if r["kind"] == "ladder"
    }
    assert (ladders["course"], ladders["campaign"]) == ((2, 17, None), (2, 30, 4))
    assert [row["rank"] for row in rows if row["kind"] == "league"] == ["plankton"]


def test_a_match_takes_the_first_preset_that_suits_its_values():
    rows = run("match arena --set minutes=0.05 --set players=2 easy hard --games 2 --json").rows
    assert [row["games"] for row in rows] == [2, 2]


@pytest.mark.parametrize(
    ("game", "row", "preset", "shown"),
    [
        ("snake", {"score": 23_600, "merit": -23_600, "figures": {"apples": 25, "time_ms": 23_600}},
         "time-attack", 23_600),
        ("snake", {"score": 500, "merit": 500, "figures": {"apples": 25}}, "classic", 500),
        ("snake", {"score": 3, "merit": None, "figures": {}, "rules_version": 2}, "versus", 3),
        ("snake", {"level": "campaign/2", "score": 170, "tick": 600, "figures": {"stars": 3}},
         "campaign", 10_000),
        ("arena", {"score": 4, "figures": {"place": 4}}, "royale", 4),
        ("arena", {"score": 900, "figures": {"place": 4}}, "timed", 900),
    ],
)  # fmt: skip
def test_an_old_row_is_read_with_its_mode_and_that_modes_score(tmp_path, game, row, preset, shown):
    with opened(tmp_path, GAMES) as store:
        add(store, win(game, "custom") | row)
        (played,), (entry,) = history.played(store.results, game), history.entries(store.results)
    assert played.played_as.preset == entry.played_as.preset == preset
    assert store.results.score(entry).of(played) == store.results.score(entry).of(entry) == shown


def test_a_levels_best_is_its_fastest_win_whatever_the_points(tmp_path):
    with opened(tmp_path, GAMES) as store:
        for name, score, ms in (("Slow", 900, 9000), ("Fast", 100, 8000), ("Later", 100, 8000)):
            figures = {"stars": 3, "time_ms": ms}
            add(store, win("snake", "campaign/1", name=name, score=score, figures=figures))
        assert store.results.best("snake", "campaign/1").name == "Fast"
