from functools import cache
from itertools import chain, combinations

import ms_toollib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.minesweeper.grid import has, members, set_of
from games.minesweeper.solver import odds as odds_module
from games.minesweeper.solver.guess import best_guess
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import Puzzle
from tests.games.minesweeper.pictures import (
    follow_hints,
    peer_rows,
    position_from,
    scattered_board,
)

seeds = st.integers(0, 2**32)


def every_layout(position):
    grid, mines, covered, numbers = position
    clues = [(grid.around(cell), numbers[cell]) for cell in members(grid.everything & ~covered)]
    layouts = map(set_of, combinations(members(covered), mines))
    return [
        layout
        for layout in layouts
        if all((around & layout).bit_count() == number for around, number in clues)
    ]


@given(seeds, st.integers(1, 6), st.integers(0, 5))
def test_odds_are_those_of_brute_force(seed, mines, clicks):
    position = scattered_board(seed, 5, 4, mines, clicks).position()
    layouts, found = every_layout(position), odds(Puzzle.of(position))
    expected = [sum(has(layout, cell) for layout in layouts) / len(layouts) for cell in range(20)]
    assert (found.layouts, found.chances(20)) == (len(layouts), expected)


@given(seeds, st.integers(0, 12))
def test_odds_are_those_of_ms_toollib(seed, clicks):
    board = scattered_board(seed, 16, 16, 45, clicks)
    rows = ms_toollib.cal_probability_onboard(peer_rows(board, hide_covered=True), 45)[0]
    ours, theirs = odds(Puzzle.of(board.position())).chances(256), list(chain(*rows))
    for cell in members(board.covered):
        assert ours[cell] == pytest.approx(theirs[cell], abs=1e-6)


def test_flags_are_not_trusted():
    assert odds(Puzzle.of(position_from("1 F\n1 #", 1))).chances(4) == [0, 0.5, 0, 0.5]


def test_estimates_say_so_and_are_close_and_never_wrongly_certain(monkeypatch):
    board = scattered_board(3, 40, 40, 320, 60)
    exact = odds(Puzzle.of(board.position()))
    monkeypatch.setattr(odds_module, "BUDGET", 0)
    estimate = odds(Puzzle.of(board.position()))
    assert (exact.is_exact, estimate.is_exact) == (True, False)
    assert estimate.chances(1600) == pytest.approx(exact.chances(1600), abs=0.03)
    assert not estimate.safe & ~exact.safe
    assert not estimate.mines & ~exact.mines


def test_a_frontier_too_broad_to_count_is_estimated(monkeypatch):
    monkeypatch.setattr(odds_module, "BUDGET", 20_000)
    board = scattered_board(1, 21, 21, 130, 0)
    board.uncover(
        set_of([y * 21 + x for y in range(1, 21, 2) for x in range(1, 21, 2)]) & ~board.mines
    )
    estimate = odds(Puzzle.of(board.position()))
    assert not estimate.is_exact
    assert (estimate.safe & board.mines, estimate.mines & ~board.mines) == (0, 0)
    assert sum(estimate.chances(441)) == pytest.approx(130, rel=0.1)


def test_the_best_guess_in_an_endgame_wins_as_often_as_any_strategy():
    @cache
    def wins(layouts, covered, cell):
        outcomes = {}
        for layout in layouts:
            if not has(layout, cell):
                outcomes.setdefault((grid.around(cell) & layout).bit_count(), []).append(layout)
        covered &= ~(1 << cell)
        return sum(
            max(wins(tuple(part), covered, then) for then in members(covered)) if part[1:] else 1
            for part in outcomes.values()
        )

    tried = 0
    for seed in range(60):
        board = scattered_board(seed, 4, 3, 4, 2)
        follow_hints(board)
        if not board.is_cleared:
            grid, puzzle = board.grid, Puzzle.of(board.position())
            layouts = tuple(every_layout(board.position()))
            best = max(wins(layouts, board.covered, cell) for cell in members(board.covered))
            assert wins(layouts, board.covered, best_guess(puzzle, odds(puzzle))) == best
            tried += 1
    assert tried > 20


def test_a_50_50_that_must_be_taken_some_time_is_taken_before_safer_cells():
    puzzle = Puzzle.of(position_from(("#101" + "#" * 26 + "\n") * 2, 8))
    found = odds(puzzle)
    assert (found.lowest, found.chance(best_guess(puzzle, found))) == (0.12, 0.5)
