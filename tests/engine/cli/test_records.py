import json
import os
import shutil
from datetime import datetime

import pytest

import assets
from engine.run import Run
from games.catalog import GAMES
from tests.engine.cli.terminal import run
from tests.support.stored_games import opened


def bot_plays(game_id, preset, values, seed, ticks=None):
    game = GAMES[game_id]
    played = Run(game, game.configure(preset, values, assets), seed, humans=0)
    while played.tick != ticks and not played.is_over:
        played.step()
    return played


@pytest.fixture
def folder(tmp_path_factory):
    """A slow win, a quick one, a named save and an autosave."""
    with opened(tmp_path_factory.mktemp("data"), GAMES) as store:
        for name, pace in (("Ada", "10"), ("英雄", "100")):
            values = {"start": "no-guess", "pace": pace}
            store.finish(bot_plays("minesweeper", "beginner", values, seed=1), name)
        store.save(bot_plays("snake", "classic", {}, seed=1, ticks=20), '"Quick"')
        store.autosave(bot_plays("snake", "classic", {}, seed=1, ticks=30), "Ada")
    return store.folder


def test_heroes_lists_each_board_best_first(folder):
    first, second = rows = run("heroes --json --data-dir", folder).rows
    assert first.keys() == {
        "game",
        "board",
        "rank",
        "name",
        "score",
        "date",
        "replay",
        "ticks",
        "player",
    }
    assert [(row["game"], row["board"], row["rank"], row["name"]) for row in rows] == [
        ("minesweeper", "beginner/no-guess", 1, "英雄"),
        ("minesweeper", "beginner/no-guess", 2, "Ada"),
    ]
    assert first["score"] < second["score"]
    assert datetime.fromisoformat(first["date"]).tzinfo
    assert run("verify --json", first["replay"]).rows[0]["score"] == first["score"]


def test_heroes_can_be_asked_for_one_game(folder):
    assert len(run("heroes MINESWEEPER --json --data-dir", folder).rows) == 2
    assert run("heroes snake --json --data-dir", folder).rows == []


def test_saves_lists_named_saves_and_autosaves(folder):
    rows = run("saves --json --data-dir", folder).rows
    assert all(datetime.fromisoformat(row.pop("date")).tzinfo for row in rows)
    verified = [json.loads(run("verify --json", row.pop("path")).out) for row in rows]
    assert [report["ticks"] for report in verified] == [30, 20]
    assert [row.pop("player") for row in rows] == ["Player"] * 2
    assert rows == [
        {"game": "snake", "name": None, "auto": True, "ticks": 30, "daily": None},
        {"game": "snake", "name": '"Quick"', "auto": False, "ticks": 20, "daily": None},
    ]


def test_tables_line_up_with_chinese_names(folder):
    _, wide, narrow = run("heroes --data-dir", folder).out.splitlines()
    assert wide.rindex(" ") + len("英雄") == narrow.rindex(" ")


@pytest.mark.parametrize("command", ["heroes", "saves"])
def test_an_empty_list_says_so_except_to_a_script(command, tmp_path):
    assert run(f"{command} --data-dir", tmp_path).out.strip()
    assert run(f"{command} --json --data-dir", tmp_path) == (0, "", "")


def test_a_repair_is_reported_on_standard_error_only(folder, tmp_path):
    data = shutil.copytree(folder, tmp_path / "data")
    (data / "results.sqlite").write_bytes(b"damaged")
    answer = run("heroes --json --data-dir", data)
    assert (answer.status, answer.out.count("\n"), "restored" in answer.err) == (0, 2, True)


@pytest.mark.parametrize("command", ["heroes", "saves", "stats"])
def test_a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one(command, tmp_path):
    (tmp_path / "file").touch()
    answer = run(f"{command} --json --data-dir", tmp_path / "file")
    assert (answer.status, answer.out, "Cannot read" in answer.err) == (2, "", True)


@pytest.mark.parametrize("command", ["verify", "export"])
def test_a_look_at_a_waiting_game_works_says_so_once_and_unranks_it(tmp_path, command):
    with opened(tmp_path / "data", GAMES) as store:
        store.autosave(bot_plays("minesweeper", "expert", {}, seed=1, ticks=20), "Ada")
    (save,) = store.saves.all()
    paths = [save.path, tmp_path / "mines.txt"][: 1 + (command == "export")]
    first, second = run(command, *paths), run(command, *paths)  # and no --data-dir
    assert (first.status, second.status, second.err) == (0, 0, "")
    assert "no longer ranks" in first.err
    with opened(store.folder, GAMES) as store:
        assert store.load(save).unranked == ("seen",)


def test_verify_says_why_a_save_no_longer_ranks(tmp_path):
    with opened(tmp_path / "data", GAMES) as store:
        store.autosave(bot_plays("minesweeper", "expert", {}, seed=1, ticks=20), "Ada")
    (save,) = store.saves.all()
    for _ in range(2):
        assert json.loads(run("verify --json", save.path).out)["unranked"] == ["seen"]


def test_lists_say_whose_each_row_is_and_can_be_asked_for_one_player(folder):
    with opened(folder, GAMES) as store:
        store.players.switch(store.players.add("Ben"))
        store.abandon(bot_plays("snake", "classic", {}, seed=1, ticks=20), "Ben")
        store.autosave(bot_plays("snake", "classic", {}, seed=2, ticks=30), "Ben")

    def owners(command):
        return [row["player"] for row in run(f"{command} --json --data-dir", folder).rows]

    assert owners("stats") == owners("saves") == ["Player", "Player", "Ben"]
    assert owners("--player ben stats") == owners("saves --player BEN") == ["Ben"]
    unknown = run("--player Cat stats --data-dir", folder)
    assert (unknown.status, "Player, Ben" in unknown.err) == (2, True)


def test_a_backup_restores_into_another_folder_and_a_foreign_file_is_refused(folder, tmp_path):
    out, other = tmp_path / "备份 1.zip", tmp_path / "other"
    assert run("backup", out, "--data-dir", folder).status == 0
    assert "results 2" in run("restore", out, "--data-dir", other).out
    assert len(run("heroes --json --data-dir", other).rows) == 2
    refused = run("restore", __file__, "--data-dir", tmp_path / "third")
    assert (refused.status, "not a Hero Arcade backup" in refused.err) == (2, True)
    assert not (tmp_path / "third").exists()


@pytest.mark.skipif(os.name == "nt", reason="on Windows, Python gives every name a home")
def test_the_home_of_nobody_is_refused_with_a_message():
    answer = run("heroes --data-dir ~no-such-user/x")
    assert (answer.status, "home folder" in answer.err) == (2, True)
