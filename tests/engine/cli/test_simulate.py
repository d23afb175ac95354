import json
import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from engine.recording import encode
from tests.engine.cli.terminal import run
from tests.engine.store.helpers import endless_game

ROOT = Path(__file__).parents[3]
FIELDS = {"game", "seed", "outcome", "ticks", "score", "digest"}
OWN_FIELDS = {
    "minesweeper": {"time_ms", "bbbv", "left", "right", "double"},
    "snake": {"steps", "length"},
    "arena": {"ranking"},
}
SHORT = {
    "minesweeper": "--preset beginner",
    "snake": "--set width=6 --set height=6 --set start_length=3 --set speed=5",
    "arena": "--preset timed --set players=4 --set particles=50 --set minutes=0.05",
}


@pytest.mark.parametrize("game", SHORT)
def test_verify_prints_what_sim_printed(game, tmp_path):
    (played,) = run(f"sim {game} {SHORT[game]} --seed 3 --json --record", tmp_path / "new").rows
    assert played.keys() >= FIELDS | OWN_FIELDS[game]
    assert (played["game"], played["seed"]) == (game, 3)
    assert played["outcome"] in ("won", "lost", "finished")
    del played["tick_ms"]
    assert game != "arena" or played.pop("balls") > 0
    assert run("verify --json", *(tmp_path / "new").iterdir()).rows == [played | {"name": None}]


def test_tick_ms_is_the_cpu_time_spent_over_the_ticks_played(monkeypatch):
    monkeypatch.setattr(time, "process_time", count(10, 0.5).__next__)
    (played,) = run("sim snake --ticks 20 --json").rows
    assert played["tick_ms"] == 25


def test_the_arenas_ranking_has_every_seat_heaviest_first():
    (played,) = run(f"sim arena {SHORT['arena']} --set bots=hard --json").rows
    ranking = played["ranking"]
    assert all(row.keys() >= {"name", "bot", "mass", "kills", "deaths"} for row in ranking)
    assert [row["bot"] for row in ranking] == ["hard"] * 4
    assert ranking == sorted(ranking, key=lambda row: -row["mass"])


def test_game_k_has_seed_n_plus_k_and_a_replay_of_its_own(tmp_path):
    three = run("sim snake --games 3 --seed 5 --ticks 60 --json --record", tmp_path).rows
    (alone,) = run("sim snake --seed 7 --ticks 60 --json").rows
    assert [row["seed"] for row in three] == [5, 6, 7]
    assert three[2]["digest"] == alone["digest"] != three[1]["digest"]
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("ticks", [0, 5])
@pytest.mark.parametrize("game", SHORT)
def test_a_game_that_is_stopped_is_unfinished(game, ticks):
    (played,) = run(f"sim {game} --ticks {ticks} --json").rows
    assert (played["outcome"], played["ticks"]) == ("unfinished", ticks)
    assert played.keys() >= FIELDS | OWN_FIELDS[game] | {"tick_ms"}


def test_without_json_there_is_a_table():
    header, *rows = run("sim snake --games 2 --ticks 5").out.splitlines()
    assert header.split()[:3] == ["game", "seed", "outcome"]
    assert [row.split()[:3] for row in rows] == [["snake", n, "unfinished"] for n in "01"]


def test_a_replay_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    answer = run("sim snake --ticks 1 --record", tmp_path / "file")
    assert (answer.status, "Cannot write" in answer.err) == (2, True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX pipes")
def test_a_replay_can_come_through_a_pipe(tmp_path):
    (played,) = run("sim snake --ticks 30 --json --record", tmp_path).rows
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb"):
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(next(tmp_path.iterdir()).read_bytes())
        assert run(f"verify /dev/fd/{reading} --json").rows[0]["digest"] == played["digest"]


def test_headless_commands_load_no_pygame_and_make_no_player_data(tmp_path):
    script = """
import sys
from engine.cli import main
out = sys.argv[1]
for game in ("minesweeper", "snake", "arena"):
    assert main(["sim", game, "--ticks", "30", "--json", "--record", out]) == 0
assert main(["verify", out + "/arena-classic-0.replay", "--json"]) == 0
assert main(["heroes", "--json"]) == main(["saves", "--json"]) == 0
assert "pygame" not in sys.modules
"""
    printed = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "replays"],
        env=os.environ | {"HERO_ARCADE_DATA": str(tmp_path / "data"), "PYTHONHASHSEED": "1"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert (printed.returncode, printed.stderr) == (0, "")
    assert not (tmp_path / "data").exists()
    there = [json.loads(line)["digest"] for line in printed.stdout.splitlines()]
    here = [run(f"sim {game} --ticks 30 --json").rows[0]["digest"] for game in SHORT]
    assert there == [*here, here[-1]]


def test_sim_does_not_even_read_the_players_data(tmp_path):
    (tmp_path / "settings.json").write_text("damaged")
    assert run("sim snake --ticks 5 --json --data-dir", tmp_path).rows
    assert [path.name for path in tmp_path.iterdir()] == ["settings.json"]


def test_verify_gives_the_result_at_an_earlier_tick(tmp_path):
    (early,) = run("sim snake --ticks 200 --json").rows
    (whole,) = run("sim snake --ticks 700 --json --record", tmp_path).rows
    (checked,) = run("verify --ticks 200 --json", *tmp_path.iterdir()).rows
    assert checked["digest"] == early["digest"] != whole["digest"]


def test_verify_says_why_a_game_does_not_rank_and_checks_a_saves_snapshot(tmp_path):
    game, path = endless_game(), tmp_path / "kept.save"
    game.unrank("autopilot")
    path.write_bytes(encode(game.save()))
    (checked,) = run("verify --json", path).rows
    assert (checked["board"], checked["unranked"]) == ("peaceful/small", ["autopilot"])
    path.write_bytes(encode(game.save()._replace(snapshot=b"junk")))
    assert run("verify", path).status == 2


def test_two_presets_are_recorded_side_by_side(tmp_path):
    for preset in ("classic", "wrap"):
        run(f"sim snake --preset {preset} --ticks 5 --record", tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
