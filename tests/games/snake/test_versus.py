from collections import Counter

import pytest

import assets
from games.snake import commands, rules
from games.snake.bots.rivals import Rivals
from games.snake.entry import GAME
from games.snake.events import RoundEnded
from games.snake.grid import DOWN, UP
from games.snake.state import STEP, Obstacle, Phase
from games.snake.together import TOGETHER
from tests.games.snake.pictures import bots_for, game_from, new_game, play_out, wait


@pytest.fixture(params=[False, True], ids=["in order", "seats swapped"])
def duel(request):
    """Makes a game, and gives its snakes in reading order, whichever seats they have."""

    def make(text, **options):
        game = game_from(text, **options)
        snakes = list(game.snakes)
        if request.param:
            game.snakes.reverse()
            for seat, snake in enumerate(game.snakes):
                snake.seat = seat
        return game, *snakes

    return make


@pytest.mark.parametrize("row", ["o > < o . .", "o > . < o .", "o > * < o .", ". > < . . ."])
@pytest.mark.parametrize("lag", [0, 2])
def test_head_on_both_crash_and_the_round_is_drawn(duel, row, lag):
    game, left, right = duel(row + "\n. . . . . ." * 3)
    right.progress = STEP - lag * game.pace(right) * ("> <" in row)
    assert RoundEnded(None) in wait(game, 10)
    assert left.crash.obstacle == right.crash.obstacle == Obstacle.HEAD_ON
    assert left.score == right.score == left.wins == right.wins == 0


def test_contested_food_goes_to_the_one_who_holds_their_nerve(duel):
    game, left, right = duel("o > * < o" + "\n. . . . ." * 3)
    wait(game, 2)
    rules.step(game, [(left.seat, commands.steer(DOWN))])
    assert (left.score, right.score, len(game.living)) == (0, 30, 2)


def test_a_rivals_leaving_tail_is_safe_unless_the_rival_eats(duel):
    text = """
        . . {} .
        . . ^ .
        o > o .
        . . . .
    """
    game, _, chaser = duel(text.format("."))
    wait(game, 1)
    assert chaser.steps == 1
    game, _, chaser = duel(text.format("*"))
    wait(game, 1)
    assert chaser.steps == 0


def test_running_into_a_rivals_side_gives_them_the_round(duel):
    game, rival, rammer = duel("""
        . . . . . .
        . . . . . .
        . . ^ . . .
        . > o . . .
        . . o . . .
        . . o . . *
    """)
    assert RoundEnded(rival.seat) in wait(game, 10)
    assert (rammer.crash.obstacle, rival.wins) == (Obstacle.RIVAL, 1)


def test_two_snakes_may_pass_through_one_portal_from_both_ends(duel):
    text = """
        o > P . . .
        . . . . . .
        . . . . . .
        . . . P < o
    """
    game, upper, lower = duel(text, rules=("portal",))
    wait(game, 1)
    assert (upper.head, lower.head) == (game.grid.cell(3, 3), game.grid.cell(2, 0))
    assert upper.score == lower.score == 30


def test_when_time_is_up_the_longest_snake_takes_the_round(duel):
    game, longer, _ = duel("o o > . ." + "\n. . . . ." * 2 + "\n. . . < o")
    game.clock = game.options.tuning.round_ticks
    assert RoundEnded(longer.seat) in wait(game, 1)


def test_each_player_has_their_own_sprint():
    game = new_game("versus", humans=2, speed=1)
    rules.step(game, [(1, commands.sprint(True)), (1, commands.GO)])
    wait(game, game.delay + 58)
    assert [snake.steps for snake in game.snakes] == [5, 10]


def test_bots_do_not_start_the_match():
    game = new_game("versus", bots=3)
    rules.step(game, [(1, commands.GO), (2, commands.steer(UP))])
    assert game.phase == Phase.WAITING


def test_the_first_to_three_rounds_wins():
    game = new_game("versus", size="small", speed=5, skill="hard")
    rules.step(game, [(0, commands.GO)])
    play_out(game, Rivals(game.options, 1, [1]))
    results = [rules.result(game, seat) for seat in (0, 1)]
    assert [(result.outcome, result.score) for result in results] == [("lost", 0), ("won", 3)]


def test_a_match_of_nothing_but_draws_ends():
    game = new_game("versus", humans=2, width=4, height=4, speed=5)
    rules.step(game, [(0, commands.GO)])
    wait(game, 4000)
    assert (rules.result(game, 0).outcome, game.round + 1) == ("finished", 15)


@pytest.mark.parametrize("side", [4, 5, 6, 13, 64])
def test_four_snakes_start_apart_and_finish_a_round_on_any_board(side):
    game = new_game("versus", bots=3, width=side, height=4 + side % 7, speed=5, skill="easy")
    assert len(game.taken) == 4 * game.options.start_length
    play_out(game, bots_for(game), until=lambda: game.round)
    assert game.round == 1


@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "normal"), ("normal", "hard")])
def test_a_higher_skill_wins_most_rounds(weaker, stronger):
    rounds = Counter()
    for seed in range(4):
        game = new_game("versus", seed, size="small", speed=5)
        sides = [
            Rivals(game.options.model_copy(update={"skill": skill}), seed, [seat])
            for seat, skill in enumerate((weaker, stronger))
        ]
        while not game.is_over:
            rules.step(game, [order for side in sides for order in side.decide(game)])
        rounds.update({weaker: game.snakes[0].wins, stronger: game.snakes[1].wins})
    assert rounds[stronger] >= 2 * rounds[weaker]


def test_any_seat_can_start_the_game_but_go_still_needs_a_persons():
    game = new_game("versus", bots=2)
    rules.step(game, [(2, commands.GO)])
    assert game.phase == Phase.WAITING
    rules.step(game, [(2, commands.START)])
    assert game.phase == Phase.COUNTDOWN


def test_bots_of_a_level_play_as_that_skill_does():
    options = new_game("versus", skill="easy").options
    assert GAME.with_bot_level(options, "hard") == new_game("versus", skill="hard").options
    with pytest.raises(ValueError, match="master"):
        GAME.with_bot_level(options, "master")


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("sides", [(4, 4), (5, 9), (12, 10), (22, 20), (64, 7)])
def test_snakes_start_apart_and_every_seat_has_every_place_in_turn(seats, sides):
    values = {"humans": "0", "bots": str(seats), "width": str(sides[0]), "height": str(sides[1])}
    options = GAME.configure("versus", values, assets)
    rounds = [options.layout(number)[1] for number in range(8)]
    for bodies in rounds:
        cells = [cell for body in bodies for cell in body.cells]
        assert len(set(cells)) == seats * options.start_length
        assert all(options.grid.ahead(body.cells[0], body.headings[0], 1) for body in bodies)
    heads = {tuple(sorted(bodies[seat].cells[0] for bodies in rounds)) for seat in range(seats)}
    assert len(heads) == 1


@pytest.mark.parametrize(
    ("size", "people", "sides"),
    [
        ("small", 4, (12, 10)),
        ("small", 8, (22, 20)),
        ("normal", 5, (32, 28)),
        ("large", 8, (32, 28)),
    ],
)
def test_a_room_s_board_fits_those_who_came(size, people, sides):
    options = TOGETHER.with_seats_for(people, GAME.configure("versus", {"size": size}, assets))
    assert (options.seats, options.width, options.height) == (people, *sides)
    assert GAME.level(GAME.options_model.model_validate(options.model_dump())) != "custom"
