import copy
import subprocess
import sys
import warnings
from importlib import import_module
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import engine.envs
from engine.envs.arena import NEAREST
from engine.envs.minesweeper import COVERED
from engine.envs.snake import Plane
from engine.recording import decode
from engine.replay import Playback
from games.catalog import GAMES
from games.snake.grid import Direction

NAMES = ("Minesweeper", "Snake", "Arena")
with_pettingzoo = pytest.mark.skipif(sys.version_info >= (3, 15), reason="PettingZoo refuses it")


def make(name, **arguments):
    return gymnasium.make(f"HeroArcade/{name}-v0", **arguments)


@pytest.mark.parametrize("name", NAMES)
def test_gymnasiums_own_check_passes_without_a_warning(name):
    with make(name, render_mode="rgb_array") as env, warnings.catch_warnings(action="error"):
        check_env(env.unwrapped)
        env.reset(seed=1)
        assert len(np.unique(env.render())) > 20


@pytest.mark.parametrize("game", ["snake", "arena"])
@with_pettingzoo
def test_pettingzoos_own_checks_pass_without_a_warning(game):
    from pettingzoo.test import parallel_api_test, parallel_seed_test

    with warnings.catch_warnings(action="error"):
        parallel_api_test(engine.envs.parallel_env(game, agents=3, max_steps=20), num_cycles=30)
        parallel_seed_test(lambda: engine.envs.parallel_env(game), num_cycles=10)


@pytest.mark.parametrize("name", NAMES)
def test_an_episode_stays_in_its_space_and_can_be_replayed(name, tmp_path):
    env = make(name, max_steps=25)
    env.action_space.seed(1)
    (_, info), is_over = env.reset(seed=3), False
    while not is_over:
        seen, _, terminated, truncated, info = env.step(
            env.action_space.sample(info.get("action_mask"))
        )
        is_over = terminated or truncated
        assert seen in env.observation_space
    env.unwrapped.save_replay(path := tmp_path / "episode.replay")
    playback = Playback(recording := decode(path.read_bytes()), GAMES)
    playback.verify()
    assert (playback.digest(), playback.seed) == (env.unwrapped.run.digest(), 3)
    assert "bot" in recording.header.unranked


def test_minesweeper_pays_for_each_safe_cell_and_masks_the_open_ones():
    env = make("Minesweeper")
    env.reset(seed=1)
    seen, total, _, _, info = env.step(40)
    assert (info["action_mask"] == (seen == COVERED).ravel()).all()
    assert (env.unwrapped.action_masks() == info["action_mask"]).all()
    assert total == pytest.approx((seen != COVERED).sum() / 71)
    assert env.step(40)[1:3] == (0, False)
    mines = env.unwrapped.run.state.board.mines
    steps = [env.step(cell) for cell in range(81) if not mines >> cell & 1]
    assert (total + sum(step[1] for step in steps), steps[-1][2]) == (pytest.approx(2), True)

    env.reset(seed=1)
    env.step(40)
    assert env.step(mines.bit_length() - 1)[1:3] == (-1, True)


def where(plane):
    (y,), (x,) = plane.nonzero()
    return x, y


def test_a_step_of_snake_is_one_cell_an_apple_pays_and_a_wall_ends_it():
    env = make("Snake", width=8, height=6, start_length=3)
    (seen, _), reward = env.reset(seed=1), 0
    assert (seen.shape, seen[Plane.BODY].sum()) == ((len(Plane), 6, 8), 3)
    while not reward:
        (x, y), (food_x, food_y) = where(seen[Plane.HEAD]), where(seen[Plane.FOOD])
        ahead = dict(zip(Direction, [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)], strict=True))
        del ahead[env.unwrapped.run.state.snakes[0].facing.opposite]
        way = min((abs(a - food_x) + abs(b - food_y), way) for way, (a, b) in ahead.items())[1]
        seen, reward, *_ = env.step(way)
        assert where(seen[Plane.NECK]) == (x, y)
    assert (reward, seen[Plane.BODY].sum()) == (1, 4)
    facing = env.unwrapped.run.state.snakes[0].facing
    while not (step := env.step(facing))[2]:
        pass
    assert step[1] == -1


@with_pettingzoo
def test_in_versus_the_snake_that_outlasts_the_other_wins_the_episode():
    env = engine.envs.parallel_env("snake")
    seen, _ = env.reset(seed=1)
    assert (seen["player_0"][Plane.BODY] == seen["player_1"][Plane.RIVAL_BODIES]).all()
    first, second = env.run.state.snakes
    while env.agents:  # the first runs into a wall, while the second circles
        turn = (second.facing + (second.steps % 2)) % 4
        _, rewards, *_ = env.step({"player_0": first.facing, "player_1": turn})
    assert rewards == {"player_0": -1, "player_1": 1}


def test_steering_for_the_nearest_particle_earns_the_doublings_of_mass():
    env = make("Arena", players=2)
    (seen, _), total = env.reset(seed=1), 0
    for _ in range(60):
        _, x, y, *_ = seen[-NEAREST["particles"]]
        seen, reward, *_ = env.step([round(np.arctan2(y, x) / np.pi * 8) % 16, 0])
        total += reward
    assert total > 0.3
    assert 10 ** (5 * seen[0, -1]) == pytest.approx(10 * 2**total, rel=1e-3)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("action", [-1, 81, 1.5, "up", None, [0, 3], [17, 0], [0.5, 0], [0, 0, 0]])
def test_an_action_outside_the_space_is_refused(name, action):
    (env := make(name).unwrapped).reset(seed=1)
    with pytest.raises(ValueError, match="action"):
        env.step(action)


@pytest.mark.parametrize(
    ("game", "arguments", "words"),
    [
        ("snake", {"agents": 0}, "agents: 0 is less than 1"),
        ("snake", {"agents": 9}, "agents: there are 9, but this game has seats for 8"),
        ("snake", {"width": 2}, "^width: .* from 4 to 64$"),
        ("snake", {"widht": 8}, "widht: there is no such option"),
        ("minesweeper", {"mode": "race"}, "mode: an agent plays Minesweeper alone"),
    ],
)
@with_pettingzoo
def test_a_bad_argument_is_refused_by_name(game, arguments, words):
    with pytest.raises(ValueError, match=words):
        engine.envs.parallel_env(game, **arguments)


@with_pettingzoo
def test_a_step_outside_an_episode_asks_for_a_reset():
    with pytest.raises(ValueError, match="call reset"):
        engine.envs.parallel_env("snake").step({})


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_files_view_gives_the_observation_that_an_agent_was_trained_on(name):
    (env := make(name)).reset(seed=1)
    env.action_space.seed(1)
    seen, run = env.step(env.action_space.sample())[0], env.unwrapped.run
    observe = import_module(f"engine.envs.{run.game.id}").observe
    np.testing.assert_array_equal(
        observe(run.game.bot_views(run.state, [0])[0], 0), seen, strict=True
    )


def test_the_games_need_neither_package_and_training_needs_no_pygame():
    script = """
import sys
from engine.cli import main
main(["sim", "snake", "--ticks", "1"])
assert not {"gymnasium", "pettingzoo"} & set(sys.modules)
import engine.envs, gymnasium
gymnasium.make("HeroArcade/Snake-v0").reset()
assert not {"pygame", "pettingzoo"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)


@with_pettingzoo
def test_a_snake_sees_keys_and_boxes_but_nothing_in_the_dark():
    env = make("Snake", preset="keys")
    seen, _ = env.reset(seed=1)
    ((box, key),) = env.unwrapped.run.state.boxes.items()
    assert [seen[plane].argmax() for plane in (Plane.WALLS, Plane.SPOTS)] == [box, key]

    env = engine.envs.parallel_env("snake", size="large", rules="lights")
    env.reset(seed=1)
    seen, *_ = env.step({f"player_{each.seat}": each.facing for each in env.run.state.snakes})
    assert seen["player_0"][Plane.RIVAL_BODIES].sum() < seen["player_1"][Plane.BODY].sum()


@pytest.mark.parametrize("name", ["Minesweeper", "Snake", "Arena"])
def test_a_copy_goes_on_exactly_as_the_original_would_and_leaves_it_alone(name):
    env = gymnasium.make(f"HeroArcade/{name}-v0", render_mode="rgb_array")
    env.action_space.seed(2)
    env.reset(seed=2)
    env.step(env.action_space.sample())
    env.render()
    copied, actions = copy.deepcopy(env), [env.action_space.sample() for _ in range(30)]

    def go_on(each):
        steps = []
        for action in actions:
            steps.append(each.step(action))
            if steps[-1][2]:
                steps.append(each.reset())
        return steps, each.unwrapped.run.digest()

    ahead = go_on(copied)
    np.testing.assert_equal(go_on(env), ahead)
    env.close()


@pytest.mark.parametrize("name", ["Minesweeper", "Snake", "Arena"])
def test_info_gives_the_score_and_the_figures(name):
    env = gymnasium.make(f"HeroArcade/{name}-v0", max_steps=40)
    env.action_space.seed(2)
    (_, info), ends = env.reset(seed=2), [False]
    while not any(ends):
        assert info["score"] == env.unwrapped.run.result().score
        _, _, *ends, info = env.step(env.action_space.sample())
    result = env.unwrapped.run.result()
    assert info.items() >= {"score": result.score, **result.figures}.items()


@pytest.mark.parametrize("game", ["snake", "arena"])
@with_pettingzoo
def test_the_state_is_every_agents_observation(game):
    env = engine.envs.parallel_env(game, agents=3)
    seen, _ = env.reset(seed=1)
    assert env.state_space.contains(env.state())
    np.testing.assert_equal(env.state(), list(seen.values()))


def test_the_arena_can_be_copied_while_watched_and_watched_again():
    script = """if True:
        import copy, gymnasium, engine.envs
        for _ in range(2):
            env = gymnasium.make("HeroArcade/Arena-v0", render_mode="human")
            env.reset()
            twin, action = copy.deepcopy(env), env.action_space.sample()
            ahead = twin.step(action)[0]
            twin.close()
            assert (env.step(action)[0] == ahead).all()
            env.close()
    """
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
