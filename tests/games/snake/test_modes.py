import pytest

from games.snake import commands, rules
from games.snake.bots.paths import opening_times, spread
from games.snake.entry import GAME
from games.snake.events import Ate, RockGrew
from games.snake.grid import DOWN, OUTSIDE, RIGHT, UP
from games.snake.state import Food, Kind, Phase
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


def test_wrap_has_no_walls():
    text = """
        . o o >
        . . . .
        . . * .
        . . . .
    """
    game = game_from(text, rules=("wrap",))
    play(game, RIGHT)
    play(game, UP)
    assert picture(game) == drawn("""
        o . . o
        . . . .
        . . . .
        ^ . . .
    """)


@pytest.mark.parametrize("values", [{}, {"rules": "wrap"}, {"width": 9, "height": 4}])
@pytest.mark.parametrize("seed", range(3))
def test_rocks_never_grow_in_front_of_the_head_or_cut_off_a_part_of_the_board(values, seed):
    game = new_game("walls", seed, **{"size": "small", "speed": 5} | values)
    bots, snake, grid = bots_for(game), game.snakes[0], game.grid
    while not game.is_over and snake.steps < 500:
        for event in rules.step(game, bots.decide(game)):
            if isinstance(event, RockGrew):
                assert event.cell not in grid.ahead(snake.head, snake.facing, 5)
                assert event.cell not in grid.around(snake.head)
                layers = spread(grid.neighbours, opening_times(grid, [], game.rocks), snake.head)
                assert 1 + sum(map(len, layers)) == len(grid.cells) - len(game.rocks)
    assert len(game.rocks) >= 3
    for cell in set(grid.cells) - game.rocks:
        assert len(set(grid.neighbours[cell]) - game.rocks - {OUTSIDE}) >= 2, "a dead end"


def test_entering_one_end_of_a_portal_leaves_by_the_other():
    text = """
        o > P . .
        . . . . .
        . . . . .
        . . P . .
    """
    game = game_from(text, rules=("portal",))
    play(game)
    assert picture(game) == drawn("""
        o o . . .
        . . . . .
        . . . . .
        . . > . .
    """)
    (first, one), (second, other) = game.foods.items()
    assert (one.twin, other.twin, game.snakes[0].score) == (second, first, 30)


def test_the_last_free_cell_of_a_portal_game_gets_a_plain_apple():
    game = new_game("portal", width=4, height=4, start_length=15)
    play(game, RIGHT)
    assert game.phase == Phase.WON


def test_poison_shortens_the_snake_and_takes_back_what_the_segments_earned():
    text = """
        o o o o > !
        . . . . . .
        . . . . . .
        * . . . . .
    """
    game = game_from(text, rules=("poison",))
    game.snakes[0].score = 100
    play(game)
    assert picture(game)[0] == list("...oo>")
    assert game.snakes[0].score == 40


def test_poison_never_takes_the_head_or_makes_the_score_negative():
    text = """
        o > ! .
        . . . .
        . . . .
        * . . .
    """
    game = game_from(text, rules=("poison",))
    play(game)
    assert (len(game.snakes[0].body), game.snakes[0].score, game.phase) == (1, 0, Phase.PLAYING)


def test_poison_appears_after_a_meal_and_gives_way_so_that_the_board_can_be_filled():
    game = new_game("poison", width=8, height=8, speed=5)
    bots = bots_for(game)
    play_out(game, bots, until=lambda: game.snakes[0].meals)
    assert len(game.cells_with(Kind.POISON)) == 2
    assert play_out(game, bots).phase == Phase.WON


def test_rush_ends_after_a_minute_and_its_bonus_food_expires():
    game = new_game("rush", rules="peaceful")
    play(game, UP)
    wait(game, 8 * 60 - 1)
    assert len(game.cells_with(Kind.BONUS)) == 1
    wait(game, 5 * 60)
    assert game.cells_with(Kind.BONUS) == []
    wait(game, 60 * 60)
    assert (rules.result(game, 0).outcome, game.clock) == ("finished", 3600)


def test_quick_meals_in_rush_multiply_until_the_snake_dawdles():
    text = """
        o > * * . .
        . . . . . .
        . . . . . .
        . . . . . .
    """
    game = game_from(text, rules=("rush", "peaceful"))
    game.foods[4] = Food(Kind.BONUS, 0)
    meals = [event.points for event in play(game, steps=3) if isinstance(event, Ate)]
    assert meals == [30, 2 * 30, 3 * 100]
    game.foods.clear()
    wait(game, 150)
    assert game.snakes[0].combo == 0


def test_a_peaceful_snake_waits_at_a_wall_until_it_is_turned():
    game = new_game("peaceful")
    play(game, UP)
    wait(game, 600)
    assert (game.phase, game.grid.place(game.snakes[0].head)[1]) == (Phase.PLAYING, 0)
    play(game, RIGHT, DOWN, steps=2)
    assert game.grid.place(game.snakes[0].head)[1] == 1


def test_a_peaceful_snake_that_is_shut_in_sheds_its_tail_until_it_is_free():
    text = """
        < o . .
        o o . .
        o . . .
        o . . *
    """
    game = game_from(text, rules=("peaceful",))
    wait(game, 100)
    play(game, DOWN)
    assert picture(game)[:2] == drawn("""
        o o . .
        v . . .
    """)


def test_only_a_peaceful_game_can_be_finished_and_it_never_ranks():
    peaceful, classic = new_game("peaceful"), new_game()
    peaceful.snakes[0].score = 90
    for game in (peaceful, classic):
        rules.step(game, [(0, commands.FINISH)])
    assert (peaceful.phase, classic.phase) == (Phase.FINISHED, Phase.WAITING)
    assert (GAME.ending(peaceful.options), GAME.ending(classic.options)) == (commands.FINISH, None)
    assert GAME.level(peaceful.options) not in GAME.boards


@pytest.mark.parametrize("side", [4, 7])
def test_every_rule_at_once_keeps_the_invariants(side):
    every = "wrap,walls,portal,poison,rush,peaceful"
    game = new_game(width=side, height=side, foods=5, speed=5, rules=every)
    bots = bots_for(game)
    play_out(game, bots, until=lambda: kit.check(game))
    assert game.snakes[0].meals > side
