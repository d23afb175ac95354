"""The examples of docs/developers/bots.md work as they are printed."""

import re
import sys
from pathlib import Path

import gymnasium
import pytest

import engine.envs  # noqa: F401  (registers the environments)
from tests.engine.cli.terminal import run

PAGE = (Path(__file__).parents[1] / "docs" / "developers" / "bots.md").read_text("utf-8")
SNAKE, MINESWEEPER, ARENA, TRAINING, AGENT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def games_of(tmp_path):
    def play(source, arguments):
        (path := tmp_path / "example.py").write_text(source)
        return run(f"sim {arguments} --json --bot", path).rows

    return play


def test_the_snake_eats(games_of):
    (game,) = games_of(SNAKE, "snake --set size=small")
    assert game["apples"] >= 8


def test_the_snake_plays_on_while_no_food_is_out(games_of):
    (game,) = games_of(SNAKE, "snake --preset keys --ticks 100")
    assert game["steps"] > 0


def test_the_sweeper_clears_boards_without_dealing(games_of):
    assert (
        sum(game["outcome"] == "won" for game in games_of(MINESWEEPER, "minesweeper --games 20"))
        >= 10
    )


def test_the_sweeper_starts_a_race_at_the_marked_cell(games_of):
    (game,) = games_of(MINESWEEPER, "minesweeper --set mode=race --ticks 400")
    assert game["bbbv_solved"] > 0


def test_the_ball_grows(games_of):
    (game,) = games_of(ARENA, "arena --set players=3 --ticks 300")
    assert game["peak_mass"] >= 20


def test_the_training_example_leaves_a_replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    has_pettingzoo = sys.version_info < (3, 15)
    exec(TRAINING if has_pettingzoo else TRAINING.partition("rivals =")[0], {})
    assert run("verify episode.replay --json").rows[0]["game"] == "snake"


POLICY = """
def policy(seen):
    (y, x), (food_y, food_x) = (divmod(int(seen[plane].argmax()), 12) for plane in (0, 6))
    return 0 if food_y < y else 1 if food_x > x else 2 if food_y > y else 3
"""


def test_an_agent_plays_the_same_game_as_a_bot_as_in_its_environment(games_of, tmp_path):
    (tmp_path / "my_agent.py").write_text(POLICY)
    (game,) = games_of(AGENT, "snake --set size=small --seed 1")
    exec(POLICY, agent := {})
    env = gymnasium.make("HeroArcade/Snake-v0")
    (seen, _), is_over = env.reset(seed=1), False
    while not is_over:
        seen, _, is_over, _, _ = env.step(agent["policy"](seen))
    figures = env.unwrapped.run.result().figures
    assert (game["steps"], game["apples"]) == (figures["steps"], figures["apples"])
    assert game["apples"] > 0
