"""`sim --bot` and `match`."""

import contextlib
import csv
import json
import re
from pathlib import Path
from textwrap import dedent

import psutil
import pytest

from engine.bots import tournament
from engine.cli import match
from engine.recording import decode
from tests.engine.cli.terminal import run

SMALL = "snake --set width=6 --set height=6 --set start_length=3"
VERSUS = "snake --preset versus --set size=small"
STRAIGHT_ON = "def decide(view, seat):\n    return [(2, view.snakes[seat].facing)]\n"


@pytest.fixture
def bot(tmp_path):
    def write(source, name="mine.py", encoding="utf-8"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(source).lstrip("\n"), encoding)
        return path

    return write


@pytest.mark.parametrize(
    "answer", ["[(2, 0)]", "(2, 0)", "[[2, 0]]", "((2, 0),)", "iter([(2, 0)])", "[(2, np.int8(0))]"]
)
def test_a_bots_commands_are_played_however_they_are_wrapped(bot, answer, tmp_path):
    path = bot(f"import numpy as np\ndef decide(view, seat): return {answer}", encoding="utf-8-sig")
    (row,) = run(f"sim {SMALL} --json --record", tmp_path, "--bot", path).rows
    assert (row["outcome"], row["unranked"][-1]) == ("lost", "bot")
    (replayed,) = run("verify --json", *tmp_path.glob("*.replay")).rows
    assert replayed["digest"] == row["digest"]


def test_a_bot_that_raises_is_named_by_line_once_and_the_games_go_on(bot, capfd):
    path = bot("""
        calls = 0
        def helper():
            return 1 / 0
        def decide(view, seat):
            global calls
            calls += 1
            print("thinking")
            return [(2, 0)] if calls > 3 else helper()
    """)
    answer = run(f"sim {SMALL} --games 2 --json --bot", path)
    assert [json.loads(line)["outcome"] for line in answer.out.splitlines()] == ["lost", "lost"]
    assert answer.err.count(f"{path}, line 3: ZeroDivisionError") == 1
    assert (answer.status, "thinking" in capfd.readouterr().err) == (0, True)


@pytest.mark.parametrize(
    "answer",
    ["'up'", "2", "[2, 0]", "[(2, 0.5)]", "[(2, 2**31)]", "[()]", "[(0,)] * 101", "{1: 2}"],
)
def test_nonsense_is_reported_and_not_played(bot, answer):
    path = bot(f"x = 1\ndef decide(view, seat): return {answer}")
    done = run(f"sim {SMALL} --ticks 200 --json --bot", path)
    assert (done.status, json.loads(done.out)["steps"]) == (0, 0)
    assert f"{path}, line 2: decide returned" in done.err


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("snake", (99, 1, 2)),
        ("snake", (1, 17)),
        ("snake", (6, 1)),
        ("minesweeper", (8, 0, 16)),
        ("minesweeper", (10, 0, 1, 2)),
        ("arena --set players=2", (0, 256, 0)),
        ("arena --set players=2", (6,)),
        ("arena --set players=2", (7,)),
    ],
)
def test_a_command_that_is_not_a_bots_to_give_is_reported_and_not_played(bot, game, command):
    path = bot(f"def decide(view, seat): return [{command}]")
    done = run(f"sim {game} --ticks 3 --json --bot", path)
    assert f"{path}, line 1: decide returned the command {command}" in done.err
    (idle,) = run(f"sim {game} --ticks 3 --json --bot", bot("def decide(*_): pass")).rows
    assert json.loads(done.out)["digest"] == idle["digest"]


def test_a_sweeper_cannot_undo_a_mine_and_its_moves_take_time(bot):
    source = """
        from games.minesweeper.commands import Action, open_cell
        cells = iter(range(81))
        def decide(view, seat):
            return [open_cell(view.grid, next(cells)), {}]
    """
    command = "sim minesweeper --ticks 81 --json --bot"
    (honest,) = run(command, bot(source.format(""))).rows
    assert (honest["outcome"], honest["time_ms"]) == ("lost", 10 * (honest["ticks"] - 1))
    cheat = run(command, bot(source.format("(Action.UNDO, 0)")))
    assert (json.loads(cheat.out)["outcome"], "(12, 0)" in cheat.err) == ("unfinished", True)


def test_a_fault_without_a_message_is_named_by_its_kind(bot):
    path = bot("def decide(view, seat): next(iter([]))")
    assert "line 1: StopIteration. The" in run(f"sim {SMALL} --ticks 1 --bot", path).err


def test_a_bot_that_exits_forfeits_its_game_and_the_next_is_played(bot):
    path = bot("def decide(view, seat): raise SystemExit(3)")
    done = run(f"sim {SMALL} --games 2 --json --bot", path)
    assert (done.status, "line 1: SystemExit" in done.err) == (0, True)
    assert [json.loads(line)["forfeits"] for line in done.out.splitlines()] == [[str(path)]] * 2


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


def test_a_module_named_like_one_of_ours_is_pointed_out(bot):
    bot("COLOUR = 1", "assets.py")
    answer = run(f"sim {SMALL} --bot", bot("from assets import COLOUR"))
    assert "cannot import the module assets that lies beside it" in answer.err


@pytest.mark.parametrize(
    ("source", "is_told"), [("import games.snake", False), ("import helper", True)]
)
def test_only_a_bot_that_wants_such_a_module_is_told(bot, source, is_told):
    bot("", "assets.py"), bot("", "games.py"), bot("import os, assets", "helper.py")
    answer = run(f"sim {SMALL} --ticks 1 --bot", bot(f"{source}\n{STRAIGHT_ON}"))
    assert ("Rename it" in answer.err) == is_told


@pytest.mark.parametrize(
    ("helper", "words"),
    [
        ("def think():\n    return 1 / 0", "helper.py, line 2: ZeroDivisionError"),
        ("x = 1\ny = 2\nz = nothing", "helper.py, line 3: the bot cannot start. NameError"),
        ("x = 1\ndef think(", "helper.py, line 2: the bot cannot start. SyntaxError"),
    ],
)
def test_a_fault_in_a_neighbour_gives_that_files_line(bot, helper, words):
    bot(helper, "helper.py")
    path = bot("import helper\ndef decide(view, seat): helper.think()")
    assert words in run(f"sim {SMALL} --ticks 1 --bot", path).err


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\ndef decide(view, seat)\n    pass", "line 1: the bot cannot start. SyntaxError"),
        ("x = 1\nimport no_such_module", "line 2: the bot cannot start. ModuleNotFoundError"),
        ("def choose(view, seat): pass", "defines no function decide"),
    ],
)
def test_a_file_that_is_no_bot_is_refused(bot, source, words):
    answer = run(f"sim {SMALL} --bot", bot(source))
    assert (answer.status, answer.out, words in answer.err) == (2, "", True)


def test_each_seat_has_its_own_copy_of_the_module_and_can_import_its_neighbours(bot, capfd):
    bot("GREETING = 'seats'", "neighbour_of_a_bot.py")
    path = bot("""
        from __future__ import annotations
        from dataclasses import dataclass, field
        from neighbour_of_a_bot import GREETING
        @dataclass
        class Memory:
            seats: list = field(default_factory=list)
        memory = Memory()
        def decide(view, seat):
            memory.seats.append(seat)
            print(GREETING, memory.seats)
    """)
    assert "seats" not in run(f"sim {VERSUS} --ticks 2 --bot", path, path).out
    assert capfd.readouterr().err.splitlines() == [
        "seats [0]",
        "seats [1]",
        "seats [0, 0]",
        "seats [1, 1]",
    ]


@pytest.mark.parametrize("helpers", ["helpers", "helpers.inner"])
def test_each_seat_of_each_game_has_its_own_neighbours_of_any_name(bot, helpers, capfd):
    paths = []
    for name in ("ann", "bob"):
        bot(f"NAME, calls = {name!r}, []", f"{name}/{helpers.replace('.', '/')}.py")
        source = f"""
            def decide(view, seat):
                from {helpers} import NAME, calls
                calls.append(seat)
                print(NAME, len(calls))
        """
        paths.append(bot(source, f"{name}/bot.py"))
    run(f"sim {VERSUS} --games 2 --ticks 2 --bot", *paths)
    assert capfd.readouterr().err.splitlines() == ["ann 1", "bob 1", "ann 2", "bob 2"] * 2


def test_a_game_in_which_a_bot_never_moves_is_stopped(bot, monkeypatch):
    monkeypatch.setattr("engine.bots.headless.STALL_MINUTES", 1)
    (row,) = run(f"sim {SMALL} --json --bot", bot("def decide(view, seat): pass")).rows
    assert (row["outcome"], row["ticks"]) == ("unfinished", 3600)


def test_the_arenas_ranking_names_the_file(bot):
    path = bot("def decide(view, seat): pass")
    (row,) = run("sim arena --set players=3 --ticks 1 --json --bot", path).rows
    assert sorted(each["bot"] for each in row["ranking"]) == ["easy", "easy", "mine.py"]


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
        ("match snake easy hard --time-limit 0", "--time-limit"),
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


def test_a_bot_that_steers_into_a_wall_ends_its_puzzle(bot):
    path = bot("def decide(view, seat): return [(1, view.snakes[seat].facing)]")
    (row,) = run("sim snake --preset puzzle --ticks 100 --json --bot", path).rows
    assert row["outcome"] != "unfinished"


def test_what_a_bot_has_started_ends_with_it(bot, tmp_path):
    path = bot("""
        import pathlib, subprocess, sys
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        pathlib.Path(__file__).with_name("pid").write_text(str(helper.pid))
        def decide(view, seat):
            while True: pass
    """)
    run(f"sim {SMALL} --time-limit 0.5 --bot", path)
    with contextlib.suppress(psutil.NoSuchProcess):
        helper = psutil.Process(int((tmp_path / "pid").read_text()))
        if helper.status() != psutil.STATUS_ZOMBIE:
            helper.wait(5)  # raises if it lives on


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
