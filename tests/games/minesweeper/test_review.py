import pytest

from games.minesweeper.generator import generate
from games.minesweeper.grid import has, members, set_of
from games.minesweeper.options import Options
from games.minesweeper.solver import review
from games.minesweeper.solver.budget import CancelledError
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import Puzzle, by_single_numbers
from games.minesweeper.solver.tracker import Tracker
from games.minesweeper.state import Move
from games.rng import Rng
from tests.games.minesweeper.pictures import opened_board, scattered_board


def played(options, seed, choose):
    """The mines, and the moves of a player who opens whatever `choose(board)` gives."""
    mines = generate(options, 0, Rng(seed))
    board = opened_board(options, mines, 0)
    moves = [Move(0, 0, (0,), tuple(members(board.grid.everything & ~board.covered)))]
    while not board.is_cleared:
        for cell in members(choose(board)):
            if has(board.covered, cell):
                board.uncover(opened := board.reach(1 << cell))
                moves.append(Move(len(moves), cell, (cell,), tuple(members(opened))))
    return mines, moves


@pytest.mark.parametrize("seed", range(30))
def test_the_three_ways_to_follow_single_numbers_agree(seed):
    board = scattered_board(seed, 9, 7, 12, 8)
    puzzle, tracker = Puzzle.of(board.position()), Tracker(board.grid, board.mines)
    tracker.open(members(board.grid.everything & ~board.covered))
    tracked = set_of(list(filter(tracker.is_safe, members(board.covered)))), set_of(tracker.mines)
    assert by_single_numbers(board.position()) == tracked == (puzzle.safe, puzzle.mines)


@pytest.mark.parametrize("seed", range(12))
def test_the_review_finds_exactly_the_moves_that_were_not_proved(seed):
    options, rng, unproved = Options(width=9, height=8, mines=15), Rng(seed), []

    def careless(board):
        safe = odds(Puzzle.of(board.position())).safe
        cell = rng.choice(members(safe if safe and rng.below(4) else board.covered & ~board.mines))
        unproved.extend([] if has(safe, cell) else [cell])
        return 1 << cell

    found = review.guesses(options.grid(), *played(options, seed, careless))
    assert [guess.cell for guess in found] == unproved


def test_a_large_game_without_guesses_is_reviewed_without_counting_the_whole_board(monkeypatch):
    def proved(board):
        position = board.position()
        return by_single_numbers(position)[0] or odds(Puzzle.of(position)).safe

    options = Options(width=40, height=40, mines=320, start="no-guess")
    game = played(options, 1, proved)
    monkeypatch.setattr(review, "odds", None)
    assert not list(review.guesses(options.grid(), *game))
    with pytest.raises(CancelledError):
        list(review.guesses(options.grid(), *game, lambda: True))
