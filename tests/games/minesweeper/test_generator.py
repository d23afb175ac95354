from collections import Counter

import ms_toollib
import pytest

from games.minesweeper import generator
from games.minesweeper.generator import NoRoomError, NotFoundError, generate
from games.minesweeper.grid import has, members
from games.minesweeper.options import Options
from games.minesweeper.solver.budget import CancelledError
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import Puzzle
from games.rng import Rng
from tests.games.minesweeper.pictures import opened_board, peer_rows


def test_a_safe_start_spares_the_first_cell_and_favours_no_other():
    options, rng = Options(width=3, height=3, mines=4, start="safe"), Rng(1)
    hits = Counter(cell for _ in range(2000) for cell in members(generate(options, 4, rng)))
    assert sorted(hits) == [0, 1, 2, 3, 5, 6, 7, 8]
    assert all(920 < count < 1080 for count in hits.values())


@pytest.mark.parametrize("first", [0, 4, 40, 80])
def test_an_opening_start_is_a_zero(first):
    options = Options(width=9, height=9, mines=72)
    assert has(opened_board(options, generate(options, first, Rng(first)), first).zeros, first)


@pytest.mark.parametrize(
    ("width", "height", "mines"),
    [(9, 9, 10), (30, 16, 99), (30, 16, 130), (30, 16, 200), (9, 9, 70), (2, 20, 6), (5, 5, 15)],
)
def test_logic_alone_clears_a_no_guess_board_from_any_first_cell(width, height, mines):
    options = Options(width=width, height=height, mines=mines, start="no-guess")
    for seed in range(6):
        rng = Rng(seed)
        first = rng.below(width * height)
        board = opened_board(options, generate(options, first, rng), first)
        while safe := odds(Puzzle.of(board.position())).safe:
            board.uncover(board.reach(safe))
        assert (board.is_cleared, board.mines.bit_count()) == (True, mines)


@pytest.mark.parametrize("mines", [99, 130])
def test_ms_toollib_finds_no_guess_boards_solvable(mines):
    options = Options(width=30, height=16, mines=mines, start="no-guess")
    for seed in range(5):
        board = opened_board(options, generate(options, 0, Rng(seed)), 0)
        assert ms_toollib.is_solvable(peer_rows(board), 0, 0)


def test_dense_no_guess_boards_are_not_dull():
    options = Options(width=30, height=16, mines=130, start="no-guess")
    boards = [opened_board(options, generate(options, 255, Rng(seed)), 255) for seed in range(30)]
    assert sum(board.bbbv()[1] for board in boards) / len(boards) >= 195


@pytest.mark.parametrize("start", ["opening", "no-guess"])
def test_a_crowded_board_opens_in_a_corner_and_says_why_not_elsewhere(start):
    options = Options(width=5, height=5, mines=20, start=start)
    assert generate(options, 0, Rng(0)).bit_count() == 20
    with pytest.raises(NoRoomError, match=r"needs 9 cells .* only 5"):
        generate(options, 12, Rng(0))


def test_an_unproved_board_is_never_dealt(monkeypatch):
    monkeypatch.setattr(generator, "BUDGET", 100_000)
    with pytest.raises(NotFoundError):  # the last column is a 50/50 whichever way it is laid
        generate(Options(width=3, height=2, mines=1, start="no-guess"), 0, Rng(0))


def test_a_search_can_be_cancelled():
    with pytest.raises(CancelledError):
        generate(Options(width=9, height=9, mines=10, start="no-guess"), 0, Rng(0), lambda: True)
