"""Keys, lights, cheese, twin, crates and winged, alone and mixed with any other rule."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rng import Rng
from games.snake import commands, rules
from games.snake.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP
from games.snake.options import OWN_ENDINGS, RULE_NAMES
from games.snake.state import Kind, Obstacle
from tests.games.snake import kit
from tests.games.snake.pictures import (
    bots_for,
    drawn,
    game_from,
    new_game,
    picture,
    play,
    play_out,
    wait,
)

NEW_RULES = ("keys", "lights", "cheese", "twin", "crates", "winged")
FLOOR = "\n. . . . . . . ."


def test_a_key_turns_its_box_into_an_apple_and_is_no_meal_itself():
    game = game_from("o > K . . B . ." + FLOOR * 5, rules=("keys",))
    play(game)
    assert (game.boxes, list(game.foods), game.solo.meals, len(game.solo.body)) == ({}, [5], 0, 2)
    play(game, steps=3)
    assert (game.solo.meals, len(game.boxes), game.foods) == (1, 1, {})


def test_a_locked_box_is_solid():
    game = game_from("o > B . . K . ." + FLOOR * 3, rules=("keys",))
    play(game)
    assert game.solo.crash == (Obstacle.BOX, 2)


def looping(first_steps):
    """A long snake that has gone round in a tight loop, and met its own body."""
    game = new_game("cheese", width=16, height=12, start_length=12, speed=3)
    game.foods = {0: game.foods.popitem()[1]}
    play(game, RIGHT, steps=first_steps)
    for turn in (UP, LEFT, DOWN):
        play(game, turn)
    return game


def test_with_cheese_the_head_passes_through_every_other_segment():
    assert [looping(steps).solo.crash is None for steps in (3, 4, 5, 6)] == [False, True] * 2


def test_a_crossed_cell_stays_taken_until_both_segments_have_left_it():
    game = looping(4)
    crossing, held = game.solo.head, []
    assert game.solo.body.count(crossing) == 2
    for turns in ((), (), (), (LEFT,), *[()] * 4, (UP,), (), (), ()):
        play(game, *turns)
        kit.check(game)
        held.append(crossing in game.taken)
    assert held == [True] * 11 + [False]


def test_a_meal_swaps_the_twins_ends_and_gives_the_player_a_moment():
    game = game_from(
        """
        . . . . . .
        . o . . . .
        . o o > * .
        . . . . . .
    """,
        rules=("twin",),
    )
    play(game)
    swapped = drawn("""
        . . . . . .
        . ^ . . . .
        . o o o o .
        . . . . . .
    """)
    assert picture(game) == swapped
    wait(game, game.options.tuning.twin_rest)
    assert picture(game) == swapped
    play(game, LEFT)
    assert game.solo.head == 6


def test_a_crate_slides_ahead_of_the_head_and_becomes_an_apple_on_its_mark():
    game = game_from(FLOOR + "\no > C . M . . ." + FLOOR * 4, rules=("crates",))
    play(game)
    assert (list(game.crates), game.foods) == ([11], {})
    play(game)
    assert (game.crates, game.cells_with(Kind.APPLE)) == ({}, [12])


def test_a_crate_that_cannot_move_is_solid():
    game = game_from(FLOOR + "\no > C # . . . .\n. . M . . . . ." + FLOOR, rules=("crates",))
    play(game)
    assert game.solo.crash == (Obstacle.CRATE, 10)


def test_a_crate_that_can_no_longer_reach_its_mark_is_replaced():
    game = game_from(FLOOR + "\n. . . . o > C .\n. . M . . . . ." + FLOOR * 5, rules=("crates",))
    play(game)
    assert len(game.crates) == 1
    assert 15 not in game.crates


def test_a_crate_that_is_left_standing_bursts_into_an_apple_of_little_worth():
    game = game_from("o > . . . . . .\n. . C . M . . ." + FLOOR * 2, rules=("wrap", "crates"))
    wait(game, game.options.tuning.crate_ticks)
    assert (game.crates, [game.value(food) for food in game.foods.values()]) == ({}, [1])
    assert list(game.foods) == [10]


def test_two_snakes_cannot_push_their_crates_into_one_cell():
    game = game_from(
        "M . . . . . M\no > C . C < o\n. . . . . . .\n. . . . . . .", rules=("crates",), foods=2
    )
    wait(game, 1)
    assert (list(game.crates), [snake.waited for snake in game.snakes]) == ([9, 11], [1, 1])


def test_a_crate_gives_a_key_whose_box_gives_a_portal():
    game = new_game("crates", rules="keys,portal", speed=5)
    bots = bots_for(game)
    play_out(game, bots, until=lambda: not game.crates)
    (box,) = game.boxes
    play_out(game, bots, until=lambda: not game.boxes)
    assert game.foods[game.foods[box].twin].twin == box


def test_a_winged_apple_flies_diagonally_and_bounces_off_walls_and_rocks():
    game = game_from(
        """
        . . . . . . . .
        . * . . . # . .
        . . . . . . . .
        . . . . . . . .
        # # # # # # # #
        o > . . . . . .
    """,
        rules=("peaceful", "winged"),
    )
    game.flights = {9: RIGHT}
    places = []
    for _ in range(6):
        wait(game, 18)  # three steps
        places.append(game.grid.place(*game.foods))
    assert places == [(2, 2), (3, 3), (4, 2), (3, 1), (2, 0), (1, 1)]


def test_a_winged_apple_waits_for_a_head_that_is_about_to_reach_it():
    game = game_from(FLOOR + "\no > . . . * . ." + FLOOR * 2, rules=("winged",))
    play(game, steps=4)
    assert game.solo.meals == 1


@pytest.mark.parametrize("mode", NEW_RULES)
def test_the_autopilot_gets_far_in_each_and_its_game_ends(mode):
    games = [new_game(mode, seed, width=8, height=8, speed=5) for seed in range(3)]
    lengths = [len(play_out(game, bots_for(game)).solo.body) for game in games]
    assert sum(lengths) / 3 > 8 * 8 / 2


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    names=st.sets(st.sampled_from(RULE_NAMES)),
    sides=st.tuples(st.integers(4, 10), st.integers(4, 10)),
    foods=st.integers(1, 5),
    bots=st.integers(0, 3),
    seed=st.integers(0, 999),
)
def test_any_mix_keeps_to_the_rules_always_has_food_and_survives_a_save(
    names, sides, foods, bots, seed
):
    names = names - set(OWN_ENDINGS) if bots else names
    values = {"rules": ",".join(names), "width": sides[0], "height": sides[1], "foods": foods}
    values |= {"bots": bots} if bots else {}
    game = new_game("versus" if bots else "classic", seed, speed=5, **values)
    controller, rng = bots_for(game, seed), Rng(seed)
    for tick in range(500):
        slip = [(0, commands.aim(rng.choice(DIRECTIONS)))] if tick % 97 == 96 else []
        orders = [*controller.decide(game), *slip]
        copy = rules.restore(game.options, rules.snapshot(game)) if tick % 25 == 0 else None
        if rules.step(game, orders):
            kit.check(game)
        if copy:
            rules.step(copy, orders)
            assert list(rules.fingerprint(copy)) == list(rules.fingerprint(game))
