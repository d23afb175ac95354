import pytest

import assets
from games.minesweeper.grid import set_of
from games.minesweeper.solver.coach import hint
from games.minesweeper.solver.patterns import pattern_of
from games.minesweeper.solver.review import guesses
from games.minesweeper.trainer.lessons import lessons
from tests.games.minesweeper.pictures import (
    BOTH,
    CLICK,
    FLAG,
    do,
    follow_hints,
    game_from,
    opened_board,
    places,
    position_from,
)


def story(position):
    """Each step's rule, with the cells that it decides."""
    return [
        (step.rule, places(position.grid, step.mines | step.safe)) for step in hint(position).steps
    ]


def test_a_mine_is_found_before_the_cell_that_it_makes_safe_whatever_the_flags_say():
    position = position_from(
        """
        0 1 1 1
        0 1 # F
        0 1 1 1
        """,
        1,
    )
    assert story(position) == [("all-mines", [(2, 1)]), ("satisfied", [(3, 1)])]


def test_one_one_from_a_wall():
    position = position_from("1 1 #\n# # #\n# # #", 3)
    assert story(position) == [("pair-safe", [(2, 0), (2, 1)])]
    assert hint(position).steps[0].numbers == (1, 0)


def test_one_two_one():
    position = position_from(
        """
        1 2 1 2 1
        # # # # #
        # # # # #
        """,
        4,
    )
    assert story(position) == [("pair-least", [(1, 1)])]


def test_the_count_of_mines_left():
    assert story(position_from("1 # #\n# # #", 1)) == [("count-safe", [(2, 0), (2, 1)])]


def test_with_every_mine_found_the_rest_is_safe():
    position = position_from("0 2 # #\n0 2 # #", 2)
    assert story(position) == [("known-mines", [(2, 0), (2, 1)]), ("count-safe", [(3, 0), (3, 1)])]


def test_a_guess_comes_with_its_odds():
    advice = hint(position_from("0 1 #\n0 1 #", 1))
    assert (advice.steps, advice.chance) == ((), 0.5)


def test_a_cleared_board_needs_no_hint():
    assert hint(position_from("1 1\n1 #", 1)) is None


@pytest.mark.parametrize(
    ("name", "taught"),
    [
        ("numbers", "numbers"),
        ("chords", "numbers"),
        ("one-one", "one-one"),
        ("one-two", "one-two-one"),
        ("counting", "counting"),
    ],
)
def test_a_lesson_opens_onto_its_pattern_and_needs_no_guess(name, taught):
    lesson = lessons(assets)[name]
    board = opened_board(lesson, set_of(lesson.layout), lesson.marked)
    position = board.position()
    hints = follow_hints(board)
    assert (pattern_of(position, hints[0]), board.is_cleared) == (taught, True)


WALL = """
    . . . . . . .
    . . . . . . .
    * . . * . . *
    . . . . . . .
"""


def review(game):
    found = guesses(game.board.grid, game.board.mines, game.moves)
    return [(guess.verdict, guess.was_fatal) for guess in found]


def test_a_proved_move_is_no_guess_and_a_loss_beside_a_safe_cell_is_needless():
    game = game_from(WALL)
    do(game, CLICK, 3, 0)
    do(game, CLICK, 2, 2)
    do(game, CLICK, 0, 2)
    assert review(game) == [("needless", True)]


def test_a_needless_guess_is_listed_even_when_it_is_survived():
    game = game_from(WALL + "    . * . . . . .")
    do(game, CLICK, 3, 0)
    do(game, CLICK, 0, 4)
    assert review(game) == [("needless", False)]


def test_a_true_50_50_is_no_mistake_even_while_a_safe_cell_waits():
    game = game_from("""
        * . . . . * .
        . . . . . * .
    """)
    do(game, CLICK, 2, 0)
    assert hint(game.board.position()).steps
    do(game, CLICK, 0, 0)
    assert review(game) == [("coin-toss", True)]


def test_a_fatal_chord_is_blamed_on_the_wrong_flag():
    game = game_from(WALL)
    do(game, CLICK, 3, 0)
    do(game, FLAG, 2, 2)
    do(game, BOTH, 3, 1)
    assert review(game) == [("wrong-flag", True)]


def test_a_forced_guess_has_its_odds_and_the_best_on_offer():
    game = game_from(". * . .\n. . . .\n. . . *")
    do(game, CLICK, 0, 0)
    do(game, CLICK, 1, 0)
    (guess,) = guesses(game.board.grid, game.board.mines, game.moves)
    assert (guess.verdict, guess.chance, guess.best_chance) == ("forced", 1 / 3, 1 / 8)


def test_a_guess_in_a_walled_in_pocket_is_forced_even_while_a_safe_cell_waits():
    game = game_from("""
        * . . * . . . . .
        * . * * . . . . .
        . . . . . . . . .
        . . . . . . . * .
        . . . . . . . . .
    """)
    do(game, CLICK, 5, 0)
    do(game, CLICK, 1, 1)
    assert hint(game.board.position()).steps
    do(game, CLICK, 0, 0)
    (guess,) = guesses(game.board.grid, game.board.mines, game.moves)
    assert (guess.verdict, guess.chance, guess.best_chance) == ("forced", 1 / 3, 1 / 3)
