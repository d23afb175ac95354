"""A bot gets what a player could know, and nothing that it could change the game with."""

import random

import pytest

from games.snake import commands, rules
from games.snake.entry import GAME
from games.snake.grid import DOWN, Direction
from tests.games.snake.pictures import bots_for, game_from, new_game, play_out


def digest(state):
    return list(rules.fingerprint(state))


def test_stepping_or_spoiling_a_view_leaves_the_game_alone():
    game = new_game("crates", rules="keys,winged,walls", foods=3, speed=5)
    play_out(game, bots_for(game), until=lambda: game.solo.meals == 3)
    before, taken, view = digest(game), set(game.taken), GAME.bot_views(game, [0])[0]
    play_out(view, bots_for(view), until=lambda: view.solo.meals == 9)
    view.solo.turns.append(DOWN)
    assert (digest(game), game.taken) == (before, taken)


def test_a_view_is_the_same_wherever_the_next_food_will_land():
    game, other = new_game(), new_game()
    other.rng.bits()
    assert digest(game) != digest(other)
    assert digest(GAME.bot_views(game, [0])[0]) == digest(GAME.bot_views(other, [0])[0])


def test_a_rivals_waiting_turns_are_hidden():
    game = new_game("versus", humans=2)
    rules.step(game, [(seat, commands.steer(DOWN)) for seat in (0, 1)])
    assert [snake.turns for snake in GAME.bot_views(game, [1])[0].snakes] == [[], [DOWN]]


def test_in_the_dark_only_what_is_lit_or_ones_own_is_seen():
    game = game_from(
        """
        o o o o o o o > . # . . . . . . #
        . . . . . . . . . ! . . . . . . !
        . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . .
        * . < o o o o o o o . . . . . . .
    """,
        rules=("lights",),
    )
    view = GAME.bot_views(game, [0])[0]
    assert (view.rocks, set(view.foods)) == ({9}, {26, 85})
    assert [len(snake.body) for snake in view.snakes] == [8, 5]
    assert view.is_open(game.snakes[1].body[-1])
    assert digest(rules.view(game, [0])) == digest(view)  # built-in bots see no more


@pytest.mark.parametrize(
    ("preset", "values"),
    [("classic", {"rules": "twin,peaceful", "size": "small"}), ("versus", {}), ("puzzle", {})],
)
def test_a_command_that_is_called_redundant_changes_nothing(preset, values):
    game, rng, found = new_game(preset, **values), random.Random(1), 0
    bots = bots_for(game)
    for _ in range(600):
        for command in map(commands.aim, Direction):
            if GAME.is_redundant(game, 0, command):
                told, untold = (rules.restore(game.options, rules.snapshot(game)) for _ in "ab")
                rules.step(told, [(0, command)])
                rules.step(untold, [])
                assert digest(told) == digest(untold)
                found += 1
        slip = [(0, commands.steer(rng.choice([*Direction])))] * (rng.random() < 0.1)
        rules.step(game, [*bots.decide(game), *slip])
    assert bool(found) == (preset != "puzzle")
