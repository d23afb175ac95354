import ms_toollib
import pytest

import assets
from games.minesweeper import rules
from games.minesweeper.entry import GAME
from games.minesweeper.generator import OutOfRangeError, generate
from games.minesweeper.ranking import stnb
from games.minesweeper.zini import zini
from games.protocol import CUSTOM, Result
from games.rng import Rng
from tests.games.minesweeper.pictures import (
    CLICK,
    FLAG,
    do,
    follow_hints,
    game_from,
    opened_board,
    peer_rows,
    scattered_board,
)


@pytest.mark.parametrize("size", [(8, 8, 10), (16, 16, 40), (30, 16, 99), (5, 9, 30), (20, 3, 2)])
def test_zini_is_ms_toollibs(size):
    for seed in range(25):
        board = scattered_board(seed, *size, clicks=0)
        assert zini(board) == ms_toollib.cal_zini(peer_rows(board))


def test_stnb_is_known_only_on_the_ranking_levels():
    assert stnb("expert", 152, 41_021) == 119.735
    assert stnb("intermediate", 100, 1000) == 16_200
    assert stnb("tournament", 22, 9200) == 18.209
    assert stnb("beginner", 22, 9200) is stnb("expert", 100, 0) is None


@pytest.mark.parametrize(
    ("level", "least"), [("tournament/safe", 2), ("intermediate/opening", 30), ("expert/safe", 100)]
)
def test_a_board_that_is_too_easy_does_not_rank(level, least):
    results = [Result(outcome="won", score=5, figures={"bbbv": n}) for n in (least - 1, least)]
    assert [GAME.mode(GAME.setup_at(level).preset).score.merit(result) for result in results] == [
        None,
        -5,
    ]
    assert GAME.mode("beginner").score.merit(results[0]) == -5


def test_a_game_is_nf_until_a_flag_stands_on_the_clock_even_if_it_is_taken_off():
    state, seen = game_from("*.*\n..."), []
    for actions, x in [(FLAG, 0), (FLAG, 0), (CLICK, 1), (FLAG, 1), (FLAG, 0), (FLAG, 0)]:
        do(state, actions, x, 0)
        state = rules.restore(state.options, rules.snapshot(state))
        seen.append(rules.result(state, 0).details["nf"])
    assert seen[2:] == [True, True, False, False]


@pytest.mark.parametrize(
    ("preset", "start", "least", "most"),
    [
        ("expert", "safe", 100, 110),
        ("tournament", "opening", 3, 3),
        ("intermediate", "no-guess", 95, 99),
    ],
)
def test_a_practice_board_has_the_3bv_that_was_asked_for(preset, start, least, most):
    options = GAME.configure(preset, {"start": start, "bbbv": f"{least}-{most}"}, assets)
    board = opened_board(options, generate(options, 0, Rng(1)), 0)
    assert least <= board.bbbv()[1] <= most
    assert (board.mines.bit_count(), board.exploded, GAME.level(options)) == (
        options.mines,
        0,
        CUSTOM,
    )
    if start == "no-guess":
        follow_hints(board)
        assert board.is_cleared


def test_a_3bv_that_no_board_has_is_refused(monkeypatch):
    monkeypatch.setattr("games.minesweeper.generator.BUDGET", 20_000)
    with pytest.raises(OutOfRangeError):
        generate(GAME.configure("beginner", {"bbbv": "71"}, assets), 0, Rng(1))
    for text in ("50-30", "0", "72", "many"):
        with pytest.raises(ValueError, match="bbbv"):
            GAME.configure("beginner", {"bbbv": text}, assets)
