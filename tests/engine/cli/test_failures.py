"""When the world around a command fails, it says so in a line, in the player's language."""

import errno
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.cli import main
from engine.run import Run
from engine.store.store import Store
from games.catalog import GAMES
from tests.engine.cli.terminal import run

ROOT = Path(__file__).parents[3]


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, "no")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a disk that is always full")
def test_output_to_a_full_disk_is_reported(tmp_path):
    command = [
        sys.executable,
        "-m",
        "engine",
        "--lang=en",
        "--data-dir",
        tmp_path,
        "stats",
        "--csv",
    ]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    said = "hero-arcade: Cannot write the output: No space left on device.\n"
    assert (done.returncode, done.stderr) == (2, said)


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL], ids=["posix", "windows"])
def test_a_reader_that_has_gone_is_no_error(number, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdout", Failing(number))
    assert (main(["sim", "snake", "--ticks", "1"]), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize("flags", [[], ["--csv"], ["--json"]])
def test_a_command_works_with_no_streams_at_all(flags, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["--data-dir", str(tmp_path), "stats", *flags]) == 0
    sys.stdout.close()
    sys.stderr.close()


def test_resume_says_when_another_window_has_the_game(tmp_path):
    other, game = Store(tmp_path, GAMES), GAMES["snake"]
    other.autosave(Run(game, game.configure("classic", {}, None), seed=1), "Ann")
    other.saves.all()
    answer = run("play snake --resume --data-dir", tmp_path)
    other.close()
    assert (answer.status, "Another window" in answer.err) == (2, True)


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("dance", "dance"),
        ("sim", "GAME"),
        ("sim snake --games 0", "--games"),
        ("sim snake --games", "--games"),
        ("sim snake --set width", "KEY=VALUE"),
        ("sim snake --json=1", "--json"),
        ("sim snake --loud", "--loud"),
        ("stats --json --csv", "--csv"),
        ("sim snake --preset nightmare", "nightmare"),
        ("sim snake --set flavour=mint", "flavour"),
        ("sim minesweeper --set width=1000", "200"),
        ("sim minesweeper --set width=wide", "width"),
        ("sim minesweeper --set start=lucky", "no-guess"),
        ("sim arena --ticks 1 --set nickname=" + "x" * 17, "16"),
        ("verify no-such.replay", "no-such.replay"),
    ],
)
def test_an_error_is_wholly_in_the_players_language(command, named, language):
    answer = run(f"{command} --lang {language}")
    assert (answer.status, named in answer.err) == (2, True)
    prose = re.sub("^.*?:|`.*?`", "", answer.err)
    assert not re.search("[a-z] [a-z]", prose), answer.err
    assert "内容无效" not in prose
    assert "內容無效" not in prose
