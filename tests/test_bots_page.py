"""The examples of docs/bots.md work as they are printed."""

import re
from pathlib import Path

import pytest

from tests.engine.cli.terminal import run

PAGE = (Path(__file__).parents[1] / "docs" / "bots.md").read_text("utf-8")
SNAKE, MINESWEEPER, ARENA, TRAINING = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def games_of(tmp_path):
    def play(source, arguments):
        (path := tmp_path / "example.py").write_text(source)
        return run(f"sim {arguments} --json --bot", path).rows

    return play


def test_the_snake_eats(games_of):
    (game,) = games_of(SNAKE, "snake --set size=small")
    assert game["apples"] >= 8


def test_the_sweeper_clears_boards_without_dealing(games_of):
    assert (
        sum(game["outcome"] == "won" for game in games_of(MINESWEEPER, "minesweeper --games 20"))
        >= 10
    )


def test_the_ball_grows(games_of):
    (game,) = games_of(ARENA, "arena --set players=3 --ticks 300")
    assert game["peak_mass"] >= 20


def test_the_training_example_leaves_a_replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(TRAINING, {})
    assert run("verify episode.replay --json").rows[0]["game"] == "snake"
