from datetime import date

import pytest

import assets
from engine.run import Run
from games.minesweeper.entry import GAME
from games.minesweeper.grid import set_of
from games.minesweeper.trainer.lessons import lessons
from games.protocol import CUSTOM, Result
from tests.games.minesweeper.pictures import FLAG, do, follow_hints, opened_board


def finished(run):
    while not run.is_over:
        run.step()
    return run


@pytest.mark.parametrize(
    ("preset", "values", "level"),
    [
        ("beginner", {}, "beginner/opening"),
        ("Expert", {"START": "No-Guess"}, "expert/no-guess"),
        ("beginner", {"width": "16", "height": "16", "mines": "40"}, "intermediate/opening"),
        ("expert", {"mines": "98"}, CUSTOM),
    ],
)
def test_a_set_up_is_filed_by_its_size_and_start(preset, values, level):
    assert GAME.level(GAME.configure(preset, values, assets)) == level


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"width": "201"}, "width"),
        ({"height": "1"}, "height"),
        ({"mines": "0"}, "mines"),
        ({"mines": "81"}, "room for 80 mines"),
        ({"mines": "78", "start": "opening"}, "room for 77 mines"),
        ({"start": "lucky"}, "start"),
    ],
)
def test_a_set_up_that_cannot_be_is_refused_by_its_key(values, fault):
    with pytest.raises(ValueError, match=fault):
        GAME.configure("beginner", values, assets)


def test_a_board_with_no_room_for_an_opening_starts_safe_unless_told_otherwise():
    options = GAME.configure("beginner", {"width": "2", "height": "2", "mines": "3"}, assets)
    assert finished(Run(GAME, options, 0, humans=0)).result().outcome == "won"


def test_faster_wins_rank_higher_and_losses_do_not_rank():
    merits = [
        GAME.mode("beginner").score.merit(Result(outcome="won", score=ms)) for ms in (0, 1, 9000)
    ]
    assert merits == [0, -1, -9000]
    assert GAME.mode("beginner").score.merit(Result(outcome="lost", score=None)) is None


def test_the_daily_recipe_never_changes_and_needs_no_guess():
    options = GAME.daily(date(2027, 1, 1), 5, assets)
    assert (options.marked, options.layout[:8], sum(options.layout)) == (
        122,
        (0, 8, 13, 15, 16, 25, 28, 37),
        5647,
    )
    board = opened_board(options, set_of(options.layout), options.marked)
    follow_hints(board)
    assert (board.is_cleared, GAME.level(options)) == (True, "daily")


def test_the_bot_wins_every_no_guess_game():
    options = GAME.configure("expert", {"start": "no-guess", "pace": "100"}, assets)
    assert all(finished(Run(GAME, options, seed, humans=0)).state.is_won for seed in range(5))


def test_the_bot_wins_nearly_every_beginner_game():
    options = GAME.configure("beginner", {"pace": "100"}, assets)
    assert sum(finished(Run(GAME, options, n, humans=0)).state.is_won for n in range(100)) >= 93


def test_the_bot_takes_up_a_wrong_flag_that_it_inherits():
    run = Run(GAME, lessons(assets)["one-one"], 0, humans=0)
    do(run.state, FLAG, 3, 0)
    do(run.state, FLAG, 2, 2)
    assert finished(run).state.is_won
