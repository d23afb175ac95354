"""Bot files in `sim`: what they may answer, and what their faults cost them."""

import contextlib
import json
import subprocess
import sys

import psutil
import pytest

from tests.engine.cli.bots import SMALL, STRAIGHT_ON, VERSUS
from tests.engine.cli.terminal import run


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


def test_a_bot_can_save_at_exit_and_loses_nothing_that_it_has_written(bot, tmp_path):
    path = bot("""
        import atexit, pathlib
        here = pathlib.Path(__file__).parent
        log = (here / "log").open("w")
        atexit.register((here / "learnt").write_text, "all")
        def decide(view, seat):
            log.write("x")
    """)
    command = [sys.executable, "-m", "engine", "sim", "snake", "--ticks=3", "--bot", path]
    subprocess.run(command, check=True, capture_output=True)
    assert [(tmp_path / name).read_text() for name in ("log", "learnt")] == ["xxx", "all"]
