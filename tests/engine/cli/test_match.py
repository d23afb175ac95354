"""`match`: who enters, who meets whom, and what it prints and keeps."""

import contextlib
import csv
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from engine.bots import tournament
from engine.cli import match
from engine.recording import decode
from tests.engine.cli.bots import SMALL, STRAIGHT_ON, VERSUS
from tests.engine.cli.terminal import run


def test_a_class_of_bad_bots_harms_only_themselves(bot, tmp_path):
    bad = {
        "loops": ("def decide(view, seat):\n    while True: pass", "no answer in 0.5 s"),
        "quits": ("import os\ndef decide(view, seat): os._exit(0)", "ended its own process"),
        "broken": ("def decide(view, seat)", "line 1: the bot cannot start"),
        "greedy": (
            "import time\nall = b'x' * (300 << 20)\ntime.sleep(60)\ndef decide(view, seat): pass",
            "more than 200 MB",
        ),
    }
    for name, (source, _) in bad.items():
        bot(source, f"class/{name}.py")
    bot(STRAIGHT_ON, "class/sound.py")
    bot("def decide(view, seat): return 1 / 0", "class/faulty.py")
    bot("WIDTH = 3", "class/helper.py")
    limits = "--time-limit 0.5 --memory-limit 200"
    done = run(f"match {SMALL} --games 1 --ticks 40 {limits} --json", tmp_path / "class")
    rows = {Path(row["bot"]).stem: row for row in map(json.loads, done.out.splitlines())}
    assert {name: row["forfeits"] for name, row in rows.items()} == {
        **dict.fromkeys(bad, 1),
        **dict.fromkeys(("sound", "faulty"), 0),
    }
    assert (rows["faulty"]["faults"], rows["sound"]["faults"]) == (40, 0)
    assert rows["sound"]["think_ms"] > 0
    said = done.err.splitlines()
    for name, (_, words) in (bad | {"helper": ("", "is left out")}).items():
        assert any(f"{name}.py" in line and words in line for line in said), name


def test_a_match_plays_each_seed_from_each_seat_and_ranks_the_bots(bot, tmp_path):
    path = bot(STRAIGHT_ON)
    command = f"match {VERSUS} --games 4 --seed 7 --json --record"
    best, worst = run(command, tmp_path / "games", path, "easy").rows
    assert [best[field] for field in ("bot", "games", "wins", "mean_score")] == ["easy", 4, 4, 3]
    assert (worst["bot"], worst["wins"], worst["interval"]) == (str(path), 0, [0, 0])
    assert best["p_value"] == 0.5  # two seeds prove nothing
    with (tmp_path / "games" / "results.csv").open(encoding="utf-8-sig") as file:
        games = list(csv.DictReader(file))
    assert [game["replay"] for game in games[:2]] == [
        "snake-7-mine-easy-1.replay",
        "snake-7-easy-mine-2.replay",
    ]
    assert [(game["score_1"], game["score_2"]) for game in games] == [("0", "3"), ("3", "0")] * 2
    headers = [decode((tmp_path / "games" / game["replay"]).read_bytes()).header for game in games]
    seats = [(h.seed, s) for h in headers for _, s, who in h.handovers if who.kind == "script"]
    assert sorted(seats) == [(7, 0), (7, 1), (8, 0), (8, 1)]


def test_a_match_for_one_seat_says_whether_a_difference_could_be_chance(bot):
    path = bot(STRAIGHT_ON)
    answer = run(f"match {SMALL} --games 6 --ticks 300", path, "built-in", "BUILT-IN")
    assert f"nothing tells built-in from BUILT-IN, {path}." in answer.out  # three pairs, six seeds
    answer = run(f"match {SMALL} --games 3 --ticks 300", path, "built-in")
    assert f"its lead over {path} could be chance" in answer.out
    answer = run(f"match {SMALL} --ticks 300", path, "built-in")
    assert "built-in is the best (p < 0.001)" in answer.out
    assert "40 games on 20 seeds: 20 for each of 2 bots" in answer.err


def test_more_bots_than_seats_meet_in_turn():
    rows = run(f"match {VERSUS} easy normal hard --games 4 --ticks 9 --json").rows
    assert [row["games"] for row in rows] == [4, 4, 4]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("match snake easy hard --time-limit 0", "--time-limit: '0' is not a number above 0"),
        ("match snake easy clever", "“clever” is neither a file nor"),
        ("match arena --preset classic easy hard", "--ticks"),
        ("match snake easy", "at least two bots"),
        ("sim snake --bot no-such.py", "Cannot read no-such.py"),
        ("play snake --watch", "--bot"),
    ],
)
def test_a_bad_request_is_refused(command, words):
    answer = run(command)
    assert (answer.status, words in answer.err) == (2, True)


def test_an_interrupted_match_of_students_folders_keeps_its_games(bot, tmp_path, monkeypatch):
    def interrupted(fixtures):
        yield tournament.play(fixtures[0])
        raise KeyboardInterrupt

    monkeypatch.setattr(match, "_play_all", interrupted)
    for student in ("ann", "bob"):
        bot(STRAIGHT_ON, f"class/{student}/bot.py")
    assert run(f"match {VERSUS} --ticks 1 --record", tmp_path, tmp_path / "class").status == 130
    assert "snake-0-ann-bob-1.replay" in (tmp_path / "results.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("broken", ["def decide(view, seat): return view.snake", "def decide("])
def test_a_broken_bot_in_the_first_seat_does_not_hold_its_rival_up(bot, broken):
    rows = map(
        json.loads, run(f"match {VERSUS} --games 2 --json", bot(broken), "hard").out.splitlines()
    )
    assert [(row["wins"], row["mean_score"]) for row in rows] == [(2, 3), (0, 0)]


def test_each_students_folder_enters_once_however_it_was_handed_in(bot, tmp_path):
    bot(STRAIGHT_ON, "class/ann/homework/bot.py")
    bot(STRAIGHT_ON, "class/bob/bot.py", "utf-16")
    bot(STRAIGHT_ON, "class/dan/brain.py"), bot("from brain import decide", "class/dan/main.py")
    bot("WIDTH = 3", "class/dan/helper.py"), bot("def decied(view, seat): pass", "class/eve/bot.py")
    done = run(f"match {SMALL} --games 1 --ticks 1 --record", tmp_path, tmp_path / "class")
    assert sorted(path.name.split("-")[2] for path in tmp_path.glob("*.replay")) == [
        *("ann", "bob", "dan")
    ]
    assert (
        done.err
        == f"hero-arcade: {tmp_path / 'class' / 'eve'} is left out: it defines no decide.\n"
    )


def test_a_second_match_in_one_folder_keeps_the_first(bot, tmp_path):
    def files(folder):
        return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    path, folder = bot(STRAIGHT_ON), tmp_path / "games"
    run(f"match {SMALL} --games 2 --ticks 1 --record", folder, path, "hard")
    first = files(folder)
    run(f"match {SMALL} --games 1 --ticks 2 --record", folder, path, "hard")
    assert (files(folder / "earlier-1"), len(first), len(files(folder))) == (first, 5, 3)


def test_a_match_that_nobody_plays_says_so_and_counts_the_time_waited(bot):
    path = bot("def decide(view, seat):\n    while True: pass")
    out = run(f"match {SMALL} --games 1 --time-limit 0.2", path, path).out
    assert out.endswith("200.000\n\nEvery bot forfeited every game.\n")


def test_a_match_gives_times_in_seconds():
    out = run("match snake --preset campaign --games 1", "built-in", "built-in").out
    assert re.search(r"built-in +1 +0 +\d{1,3}\.\d{3} ?s ", out)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a process group")
@pytest.mark.parametrize("generations", [1, 2], ids=["workers", "bots"])
def test_ctrl_c_is_silent_while_processes_are_still_starting(bot, generations):
    def is_importing(process):
        with contextlib.suppress(psutil.Error):
            is_theirs = process.parents()[generations - 1].pid == program.pid
            return is_theirs and any("pydantic" in each.path for each in process.memory_maps())

    path = bot(STRAIGHT_ON)
    command = [sys.executable, "-m", "engine", "match", *VERSUS.split(), "--games=99", path, path]
    program = psutil.Popen(command, stderr=subprocess.PIPE, start_new_session=True)
    while not any(map(is_importing, program.children(recursive=True))):
        assert program.poll() is None
    os.killpg(program.pid, signal.SIGINT)
    assert (program.communicate(timeout=60)[1], program.returncode) == (b"", 130)


def test_loose_files_enter_beside_students_folders_but_their_helpers_do_not(bot, tmp_path):
    bot(STRAIGHT_ON, "class/ann/bot.py"), bot(STRAIGHT_ON, "class/brain/core.py")
    bot("from brain.core import decide", "class/bob.py")
    rows = run(f"match {SMALL} --games 1 --ticks 1 --json", tmp_path / "class").rows
    assert sorted(Path(row["bot"]).name for row in rows) == ["bob.py", "bot.py"]
