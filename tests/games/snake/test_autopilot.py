import json

import pytest

from games.rng import Rng
from games.snake import commands, rules
from games.snake.bots.autopilot import Autopilot
from games.snake.bots.paths import opening_times, shortest
from games.snake.bots.streets import make_streets
from games.snake.grid import DIRECTIONS, DOWN, LEFT, UP
from games.snake.state import Food, Kind, Phase
from tests.games.snake.pictures import bots_for, game_from, new_game, play, play_out


def autopilot_plays(preset="classic", seed=1, **values):
    game = new_game(preset, seed, speed=5, **values)
    rules.step(game, [(0, commands.sprint(True))])
    return play_out(game, bots_for(game, seed))


@pytest.mark.parametrize(
    "values",
    [
        {"width": 4, "height": 4},
        {"width": 4, "height": 10, "start_length": 1},
        {"width": 10, "height": 6, "foods": 5},
        {"width": 8, "height": 8, "start_length": 40},
        {"size": "small"},
    ],
)
def test_it_fills_any_board_with_two_even_sides(values):
    assert {autopilot_plays(seed=seed, **values).phase for seed in range(4)} == {Phase.WON}


def test_it_needs_five_percent_fewer_steps_than_the_cell_tree_agent():
    games = [autopilot_plays(seed=seed, width=10, height=10, start_length=1) for seed in range(20)]
    assert {game.phase for game in games} == {Phase.WON}
    assert sum(game.snakes[0].steps for game in games) / 20 < 0.95 * 1026


@pytest.mark.parametrize("seed", range(10))
def test_on_the_streets_any_walk_is_safe_and_every_cell_stays_in_reach(seed):
    game, rng = new_game(width=6, height=8), Rng(seed)
    grid, exits = game.grid, make_streets(game.grid, clockwise=True).exits
    body = list(game.snakes[0].body)
    while len(body) < len(grid.cells):
        opens = opening_times(grid, [body], ())
        assert shortest(exits, opens, body[0], [rng.choice(sorted(set(grid.cells) - set(body)))])
        cell = rng.choice([cell for cell in exits[body[0]] if opens[cell] <= 1])
        grows = opens[cell] == 0 and rng.below(3) == 0
        body = [cell, *(body if grows else body[:-1])]


def test_it_wins_even_if_food_always_lands_right_in_front_of_it():
    game = new_game(width=8, height=8, speed=5)

    def spite():
        for cell in filter(game.is_open, game.grid.neighbours[game.snakes[0].head]):
            game.foods = {cell: Food(Kind.APPLE, 0)}

    assert play_out(game, bots_for(game), until=spite).phase == Phase.WON


@pytest.mark.parametrize("seed", range(4))
def test_it_untangles_a_snake_that_it_takes_over_and_then_fills_the_board(seed):
    text = """
        . . . . . . . .
        . o o o o o o .
        . o . . . . o .
        . o . < o . o .
        . o . . o o o .
        . o . . . . . .
        . o o o o . . .
        * . . . . . . .
    """
    game = game_from(text, seed, speed=5)
    assert play_out(game, bots_for(game)).phase == Phase.WON


def test_it_overrules_turns_that_the_player_left_waiting():
    game = new_game(width=8, height=8, speed=5, start_length=5)
    play(game, UP, LEFT, DOWN)
    assert play_out(game, bots_for(game)).phase == Phase.WON


def test_a_hopeless_snake_ends_its_game():
    game = game_from("""
        < o . .
        o o . .
        o . . .
        o . . *
    """)
    assert play_out(game, bots_for(game), ticks=20).phase == Phase.LOST


@pytest.mark.parametrize(
    ("preset", "width", "height"),
    [("classic", 5, 5), ("classic", 7, 6), ("wrap", 5, 7), ("walls", 8, 8), ("portal", 8, 8)],
)
def test_elsewhere_it_survives_for_long_and_never_hangs(preset, width, height):
    games = [autopilot_plays(preset, seed, width=width, height=height) for seed in range(3)]
    assert sum(len(game.snakes[0].body) for game in games) / 3 > width * height / 2


def test_the_path_that_it_shows_is_the_one_that_it_takes():
    game = new_game(speed=5)
    autopilot, snake = Autopilot(game.options, 1), game.snakes[0]
    rules.step(game, autopilot.decide(game))
    path, taken = autopilot.planned_path(), []
    assert path[-1] in game.foods
    while not snake.meals:
        steps = snake.steps
        play_out(game, autopilot, until=lambda steps=steps: snake.steps > steps)
        taken.append(snake.head)
    assert taken == path


def test_a_memory_from_the_middle_of_a_long_search_goes_on_the_same_way():
    game = new_game(width=40, height=40, speed=5, start_length=300)
    game.foods = {0: Food(Kind.APPLE, 0)}
    autopilot = Autopilot(game.options, 1)
    for _ in range(60):
        twin = Autopilot(game.options, 1, autopilot.memory())
        orders = autopilot.decide(game)
        assert (twin.decide(game), twin.planned_path()) == (orders, autopilot.planned_path())
        rules.step(game, orders)


@pytest.mark.parametrize(
    "change",
    [
        {"route": [9999]},
        {"search": [True, [], [1], []]},
        {"search": [True, [1], [9999], []]},
        {"searched_steps": 10**9},
        {"longest": "many"},
    ],
)
def test_a_bad_memory_is_refused(change):
    options = new_game().options
    memory = json.loads(Autopilot(options, 1).memory()) | change
    with pytest.raises(ValueError, match=r"autopilot|validation"):
        Autopilot(options, 1, json.dumps(memory).encode())


def test_it_can_be_handed_the_snake_and_relieved_at_any_tick():
    game, rng = new_game("peaceful", size="small", speed=5), Rng(2)
    autopilot = bots_for(game)
    for tick in range(3000):
        human = [(0, commands.steer(rng.choice(DIRECTIONS)))]
        rules.step(game, human if tick % 50 < 7 else autopilot.decide(game))
    assert game.snakes[0].meals > 30
