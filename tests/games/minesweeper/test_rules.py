import ms_toollib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.minesweeper import rules, solo
from games.minesweeper.commands import Action, deal
from games.minesweeper.options import Options
from games.minesweeper.state import Ended
from tests.games.minesweeper.pictures import (
    BOTH,
    CLICK,
    FLAG,
    MIDDLE,
    do,
    game_from,
    peer_rows,
    picture,
    rows,
    scattered_board,
)

CORNERS = """
    * . . .
    . . . .
    . . . *
    . . * .
"""


def begun():
    """CORNERS, with only the 1 beside the first mine open."""
    game = game_from(CORNERS)
    do(game, CLICK, 1, 1)
    return game


def clicks(game):
    return game.clicks.left, game.clicks.right, game.clicks.double


def test_a_zero_opens_its_surroundings():
    game = game_from(CORNERS)
    do(game, CLICK, 3, 0)
    assert picture(game) == rows("""
        # 1 . .
        # 1 1 1
        # # # #
        # # # #
    """)


def test_an_opening_goes_round_a_flag():
    game = game_from(CORNERS)
    do(game, FLAG, 2, 1)
    do(game, CLICK, 3, 0)
    assert picture(game)[:2] == ["#1..", "#1F1"]


def test_a_cell_opens_where_the_left_button_is_released():
    game = game_from(CORNERS)
    do(game, [Action.LEFT_DOWN], 0, 0)
    assert not game.moves
    do(game, [Action.LEFT_UP], 1, 0)
    assert picture(game)[0] == "#1##"


def test_a_release_outside_the_board_opens_nothing():
    game = begun()
    do(game, [Action.LEFT_DOWN], 0, 0)
    do(game, [Action.LEFT_UP], -1, -1)
    assert (len(game.moves), clicks(game)) == (1, (2, 0, 0))


def test_a_flag_goes_down_on_the_press_and_guards_its_cell():
    game = begun()
    do(game, [Action.RIGHT_DOWN], 0, 0)
    assert picture(game)[0] == "F###"
    do(game, [Action.RIGHT_UP, *CLICK], 0, 0)
    assert not game.is_over


def test_the_counter_believes_every_flag():
    game = begun()
    for x in range(4):
        do(game, FLAG, x, 3)
    assert game.board.mines_left == -1


def test_question_marks_follow_flags_only_when_they_are_in_use():
    game, seen = begun(), ""
    for in_use in (0, 0, 1, 1, 1):
        solo.obey(game, (Action.HABITS, 0, 0, in_use))
        do(game, FLAG, 0, 0)
        seen += picture(game)[0][0]
    assert seen == "F#F?#"


@pytest.mark.parametrize(
    "chord",
    [
        BOTH,
        (Action.RIGHT_DOWN, Action.LEFT_DOWN, Action.RIGHT_UP, Action.LEFT_UP),
        MIDDLE,
    ],
)
def test_a_chord_opens_a_satisfied_numbers_other_neighbours_once(chord):
    game = begun()
    do(game, chord, 1, 1)
    assert len(game.moves) == 1
    do(game, FLAG, 0, 0)
    do(game, chord, 1, 1)
    assert picture(game) == rows("""
        F 1 . .
        1 1 1 1
        . 1 2 #
        . 1 # #
    """)
    assert clicks(game) == (1, 1, 2)


def test_the_open_key_chords_and_a_chord_on_a_zero_opens_what_a_flag_held_back():
    game = game_from(CORNERS)
    do(game, [Action.FLAG], 2, 1)
    do(game, [Action.OPEN], 3, 0)
    do(game, [Action.FLAG], 2, 1)
    do(game, [Action.OPEN], 3, 0)
    assert (picture(game)[1], clicks(game)) == ("#111", (1, 2, 1))


def test_the_one_and_a_half_click():
    game = begun()
    do(game, [Action.RIGHT_DOWN], 0, 0)
    do(game, [Action.MOVE, Action.LEFT_DOWN, Action.LEFT_UP], 1, 1)
    do(game, [Action.RIGHT_UP], 3, 2)
    assert (picture(game)[0], clicks(game)) == ("F1..", (1, 1, 1))


def test_the_left_button_does_nothing_more_after_a_chord():
    game = begun()
    do(game, [Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.RIGHT_UP], 1, 1)
    do(game, [Action.LEFT_UP], 0, 0)
    assert not game.is_over


@pytest.mark.parametrize(("setting", "top_row"), [(0, "F###"), (1, "F1..")])
def test_a_left_click_chords_by_choice(setting, top_row):
    game = begun()
    solo.obey(game, (Action.HABITS, 0, setting, 0))
    do(game, FLAG, 0, 0)
    do(game, CLICK, 1, 1)
    assert picture(game)[0] == top_row


def test_a_wrong_flag_makes_a_chord_fatal_and_undo_takes_it_back():
    game = begun()
    do(game, FLAG, 1, 0)
    before = picture(game)
    assert do(game, BOTH, 1, 1)[-1] == Ended(won=False)
    assert (picture(game)[0], rules.result(game, 0).score) == ("*F..", None)
    solo.obey(game, (Action.UNDO, 0))
    assert (picture(game), game.is_over) == (before, False)


def test_a_win_is_timed_from_the_first_opened_cell_to_the_last():
    game = game_from(CORNERS)
    do(game, FLAG, 0, 0, ms=10)
    do(game, CLICK, 3, 0, ms=1000)
    do(game, CLICK, 0, 3, ms=1500)
    do(game, CLICK, 2, 2, ms=1800)
    do(game, CLICK, 3, 3, ms=3501)
    do(game, [Action.MOVE], 0, 0, ms=9000)
    solo.obey(game, (Action.UNDO, 9000))
    result = rules.result(game, 0)
    assert (result.outcome, result.score) == ("won", 2501)
    assert (result.figures["bbbv"], result.figures["efficiency"]) == (4, 0.8)
    assert result.figures["bbbv_per_second"] == 1.599


def test_the_clock_starts_with_the_deal_and_a_deal_never_mines_the_first_cell():
    game = rules.start(Options(width=3, height=3, mines=1, start="safe"), 0)
    do(game, CLICK, 0, 0, ms=50)
    solo.obey(game, deal(60, 0b001))
    assert (game.moves, game.awaiting_deal) == ([], None)
    do(game, CLICK, 0, 0, ms=100)
    solo.obey(game, deal(3000, 0b010))
    assert (picture(game)[0], game.time_ms(3250)) == ("1##", 250)


def test_the_clock_stops_at_200_hours():
    game = begun()
    do(game, [Action.MOVE], 0, 0, ms=2**31 - 1)
    assert rules.restore(game.options, rules.snapshot(game)).clock_ms == 720_000_000


def test_a_marked_cell_has_to_be_opened_first():
    game = rules.start(game_from(CORNERS).options.model_copy(update={"marked": 3}), 0)
    do(game, CLICK, 0, 0)
    do(game, CLICK, 3, 0)
    assert (picture(game)[0], clicks(game)) == ("#1..", (1, 0, 0))


def test_the_largest_board_clears_in_one_click():
    game = rules.start(Options(width=200, height=200, mines=1), 0)
    do(game, CLICK, 0, 0)
    solo.obey(game, deal(100, 1 << 20_100))
    assert rules.result(game, 0).outcome == "won"


@given(st.integers(0, 2**32), st.integers(2, 30), st.integers(2, 16), st.integers(1, 40))
def test_3bv_is_that_of_ms_toollib(seed, width, height, percent):
    board = scattered_board(seed, width, height, max(1, width * height * percent // 100), 0)
    assert board.bbbv()[1] == ms_toollib.cal_bbbv(peer_rows(board))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"mines": (0, 1, 2)}, "not the board's own"),
        ({"flags": (5,)}, "no covered cell"),
        ({"flags": (0,), "questions": (0,)}, "two marks"),
        ({"clock_ms": 0}, "order of time"),
        ({"moves": ((0, 5, (5,), (5, 0)),)}, "holds a mine"),
        ({"moves": ((0, 5, (6,), (6,)),)}, "wrong cells"),
        ({"moves": ((0, 5, (5,), (5, 99)),)}, "not covered"),
        ({"moves": ((0, 0, (0,), (0,)), (0, 5, (5,), (5,)))}, "follows the end"),
        ({"clicks": (0, 0, 0, False)}, "more moves than clicks"),
        ({"clock_ms": 2**31 - 1}, "past its limit"),
        ({"clicks": (2**31 - 1, 0, 0, False)}, "too many clicks"),
        ({"awaiting_deal": 1}, "dealt twice"),
    ],
)
def test_a_snapshot_that_breaks_a_rule_is_refused(change, fault):
    game = begun()
    with pytest.raises(ValueError, match=fault):
        rules.restore(game.options, rules.snapshot(game).model_copy(update=change))
