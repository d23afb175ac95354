import codecs
import csv
import json

import pytest

from engine.cli import main
from engine.run import Run
from engine.store.settings import Setup
from engine.store.store import Store
from games.catalog import GAMES
from scenes.setups import configure
from tests.support.past import add

FIELDS = ["game", "board", "name", "date", "outcome", "score", "ranked"]
OWN_FIELDS = {
    "minesweeper": {"time_ms", "bbbv", "left", "right", "double"},
    "snake": {"steps", "length"},
    "arena": {"ranking"},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A short game of each kind, each under an awkward name."""
    store = Store(tmp_path_factory.mktemp("data"), GAMES)
    for game, name in zip(OWN_FIELDS, ("小明", "=1+1", 'A "B", C'), strict=True):
        run = Run(GAMES[game], configure(GAMES[game], Setup(preset=GAMES[game].presets[0])), 1)
        run.step()
        store.finish(run, name)
    store.close()
    return store.folder


@pytest.fixture
def stats(capsysbinary):
    def run(folder, *arguments):
        assert main(["--data-dir", str(folder), "--lang", "en", "stats", *arguments]) == 0
        return capsysbinary.readouterr()

    return run


def test_json_has_a_line_for_each_result_with_its_games_fields(stats, folder):
    rows = [json.loads(line) for line in stats(folder, "--json").out.splitlines()]
    assert [row["name"] for row in rows] == ["小明", "=1+1", 'A "B", C']
    for row in rows:
        assert list(row)[: len(FIELDS)] == FIELDS
        assert OWN_FIELDS[row["game"]] <= row.keys()
        assert row["replay"].startswith(str(folder))
    assert (rows[0]["score"], rows[0]["ranked"]) == (None, False)


def test_a_game_can_be_asked_for_alone(stats, folder):
    assert json.loads(stats(folder, "snake", "--json").out)["board"] == "classic/normal"


def test_csv_is_as_a_spreadsheet_wants_it(stats, folder):
    data = stats(folder, "--csv").out
    assert data.startswith(codecs.BOM_UTF8 + ",".join(FIELDS).encode())
    assert data.count(b"\r\n") == data.count(b"\n") == 4
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["小明", "'=1+1", 'A "B", C']
    assert [bool(row["length"]) for row in rows] == [False, True, False]


def test_text_has_a_table_for_each_game(stats, folder):
    tables = [table.splitlines() for table in stats(folder).out.decode().split("\n\n")]
    assert [row.split()[0] for _, row in tables] == list(OWN_FIELDS)
    assert ["bbbv" in heading for heading, _ in tables] == [True, False, False]


def test_an_empty_history(stats, tmp_path):
    assert stats(tmp_path).out.startswith(b"No results yet")
    assert stats(tmp_path, "--json").out == b""
    assert stats(tmp_path, "--csv").out.decode("utf-8-sig") == ",".join(FIELDS) + "\r\n"


def test_a_bad_row_is_reported_apart_from_the_others(stats, tmp_path):
    store = Store(tmp_path, GAMES)
    add(store, {"details": "{"}, {"score": 7})
    store.close()
    printed = stats(tmp_path, "--json")
    assert json.loads(printed.out)["score"] == 7
    assert b"Result number 1 is damaged" in printed.err


def test_a_time_attack_off_the_boards_is_named_with_the_goals_that_it_passed(stats, tmp_path):
    snake, values = GAMES["snake"], {"goal": "100", "foods": "3"}
    run = Run(snake, configure(snake, Setup(preset="time-attack", values=values)), 1, humans=0)
    while run.state.solo.meals < 50:
        run.step()
    store = Store(tmp_path, GAMES)
    store.finish(run, "Ada")
    store.close()
    to_25, to_50 = (run.state.laps[meal].clock * 1000 // 60 for meal in (24, 49))
    name = "time-attack size=normal goal=100 speed=3 foods=3"
    row = json.loads(stats(tmp_path, "--json").out)
    assert (row["board"], row["played_as"]) == ("custom", name)
    assert row["passed"] == {"goal=25": to_25, "goal=50": to_50}
    _, line = stats(tmp_path).out.decode().splitlines()
    assert name in line
    assert line.endswith(f"goal=25: {to_25}, goal=50: {to_50}")
