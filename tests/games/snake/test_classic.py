from collections import Counter

import pytest

from games.snake import commands, rules
from games.snake.events import Ate, Ended
from games.snake.grid import DOWN, LEFT, RIGHT, UP
from games.snake.state import Obstacle, Phase
from tests.games.snake.pictures import drawn, game_from, new_game, picture, play, wait

AT_THE_WALL = """
    . . . .
    . o o >
    . . . .
    * . . .
"""


def test_the_snake_starts_as_a_head_and_five_segments_and_waits():
    game = new_game()
    wait(game, 100)
    assert (game.grid.width, game.grid.height, game.clock) == (22, 20, 0)
    assert "ooooo>" in "".join(picture(game)[10])
    assert len(game.snakes[0].body) == 6


def test_a_tiny_board_gets_a_shorter_snake():
    assert picture(new_game(width=4, height=4))[2] == [".", "o", ">", "."]


def test_the_first_key_moves_the_snake_in_that_very_tick():
    game = new_game()
    rules.step(game, [(0, commands.steer(UP))])
    assert (game.snakes[0].steps, game.snakes[0].headings[0]) == (1, UP)


def test_the_opposite_direction_is_ignored_also_as_the_first_key():
    game = new_game()
    rules.step(game, [(0, commands.steer(LEFT))])
    assert game.phase == Phase.WAITING
    rules.step(game, [(0, commands.GO)])
    play(game, LEFT, steps=2)
    assert (game.phase, set(game.snakes[0].headings)) == (Phase.PLAYING, {RIGHT})


def test_two_quick_turns_make_a_u_turn():
    game = game_from("""
        . . . .
        o o > .
        . . . .
        * . . .
    """)
    play(game, UP, LEFT, steps=2)
    assert picture(game) == drawn("""
        . < o .
        . . o .
        . . . .
        . . . .
    """)


def test_a_held_key_does_not_fill_the_queue_of_turns():
    game = new_game()
    play(game, RIGHT, RIGHT, RIGHT, UP, UP, UP, LEFT, steps=2)
    assert list(game.snakes[0].headings)[:2] == [LEFT, UP]


def test_the_cell_that_the_tail_is_leaving_is_safe():
    game = game_from("""
        o o . .
        v o . .
        . . . .
        * . . .
    """)
    play(game, RIGHT, UP, LEFT, steps=3)
    assert (game.phase, game.snakes[0].steps) == (Phase.PLAYING, 3)


def test_a_snake_that_bites_itself_dies_at_full_length():
    game = game_from("""
        o o o .
        v . o .
        . . o .
        * . o .
    """)
    play(game, RIGHT, UP, steps=2)
    assert game.snakes[0].crash == (Obstacle.ITSELF, game.grid.cell(1, 0))
    assert rules.result(game, 0).outcome == "lost"
    figures = {"steps": 1, "length": 7, "apples": 0, "speed": 3, "time_ms": 183}
    assert rules.result(game, 0).figures == figures


def test_a_wall_kills_once_the_grace_is_over():
    game = game_from(AT_THE_WALL)
    wait(game, game.options.tuning.grace)
    assert game.phase == Phase.PLAYING
    assert wait(game, 1)[-1] == Ended(won=False)
    assert game.snakes[0].crash.obstacle == Obstacle.WALL


@pytest.mark.parametrize("late", range(1, 6))
def test_a_turn_that_comes_a_little_late_at_a_wall_still_counts(late):
    game = game_from(AT_THE_WALL)
    wait(game, late)
    play(game, DOWN)
    assert picture(game)[1:3] == drawn("""
        . . o o
        . . . v
    """)


def test_a_turn_into_a_wall_cannot_be_followed_by_one_into_the_neck():
    game = game_from("""
        o o > .
        . . . .
        . . . .
        * . . .
    """)
    rules.step(game, [(0, commands.steer(UP))])
    play(game, LEFT, DOWN)
    assert (game.phase, game.snakes[0].headings[0]) == (Phase.PLAYING, DOWN)


def test_drumming_on_the_keys_does_not_stretch_the_grace():
    game = game_from("""
        . o o >
        . . . .
        . . . .
        * . . .
    """)
    for way in (UP, RIGHT) * 3:
        rules.step(game, [(0, commands.steer(way))])
    assert game.phase == Phase.LOST


@pytest.mark.parametrize(("age", "points"), [(0, 30), (14, 30), (15, 29), (60, 26), (9999, 1)])
def test_food_loses_a_point_every_quarter_second_down_to_one(age, points):
    game = game_from("""
        o > * .
        . . . .
        . . . .
        . . . .
    """)
    game.clock = age - 1
    assert [event.points for event in play(game) if isinstance(event, Ate)] == [points]
    assert (game.snakes[0].score, len(game.snakes[0].body), len(game.foods)) == (points, 3, 1)


def test_food_is_as_likely_on_one_free_cell_as_on_another():
    places = Counter(
        next(iter(new_game(seed=seed, width=4, height=4, start_length=12).foods))
        for seed in range(800)
    )
    assert len(places) == 4
    assert all(160 < count < 240 for count in places.values())


@pytest.mark.parametrize(("speed", "cells"), [(1, 5), (2, 7), (3, 10), (4, 14), (5, 20)])
def test_speeds_in_cells_a_second_and_twice_that_in_a_sprint(speed, cells):
    game = new_game("wrap")
    game.foods = {0: game.foods.popitem()[1]}
    rules.step(game, [(0, commands.set_speed(speed)), (0, commands.GO)])
    wait(game, 60)
    assert game.snakes[0].steps - 1 == cells
    rules.step(game, [(0, commands.sprint(True))])
    wait(game, 59)
    assert game.snakes[0].steps - 1 == 3 * cells


def test_the_auto_speed_rises_as_the_snake_grows():
    game = new_game()
    paces = []
    for _ in range(4):
        paces.append(game.pace(game.snakes[0]))
        game.snakes[0].body += [0] * 40
    assert paces == [650, 1050, 1400, 1400]


@pytest.mark.parametrize("seed", range(5))
def test_with_one_free_cell_the_food_lands_there_and_eating_it_wins(seed):
    game = new_game(seed=seed, width=4, height=4, start_length=15)
    assert list(game.foods) == [game.grid.cell(3, 2)]
    assert play(game, RIGHT)[-1] == Ended(won=True)
    assert (rules.result(game, 0).outcome, rules.result(game, 0).score) == ("won", 30)


def test_with_five_foods_on_five_free_cells_eating_one_leaves_four():
    game = new_game(width=4, height=4, start_length=11, foods=5)
    assert len(game.foods) == game.room == 5
    play(game, RIGHT)
    assert (len(game.foods), game.room, game.phase) == (4, 4, Phase.PLAYING)


def test_after_the_size_changes_the_first_game_has_everything_on_the_grid():
    for width, height in [(64, 64), (4, 4), (5, 64), (64, 5), (12, 10)]:
        game = new_game("portal", width=width, height=height, foods=5)
        assert len(game.foods) == 10
        assert all(0 <= cell < width * height for cell in [*game.foods, *game.snakes[0].body])


def test_a_finished_game_no_longer_changes():
    game = game_from(AT_THE_WALL)
    wait(game, 10)
    before = rules.snapshot(game)
    assert rules.step(game, [(0, commands.steer(UP))]) == []
    assert rules.snapshot(game) == before
