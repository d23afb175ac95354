from functools import cache
from typing import get_args

import pytest

from games.minesweeper.grid import has, members
from games.minesweeper.solver import coach
from games.minesweeper.solver.budget import SECOND, Budget
from games.minesweeper.solver.coach import Coach
from games.minesweeper.solver.deductions import CONTRADICTIONS, Rule, in_force
from games.minesweeper.solver.odds import exact_odds
from games.minesweeper.solver.patterns import pattern_of
from games.minesweeper.solver.puzzle import ContradictionError, Puzzle
from games.minesweeper.solver.tally import tally
from games.rng import Rng
from tests.games.minesweeper.pictures import position_from, scattered_board


@cache
def proofs():
    """A proof for every certain cell of some tangled positions, with flags right and wrong."""
    corner = Coach(position_from("####\n##21\n##10", 3))
    found = [(corner.position, corner.prove(1 << 1))]
    for seed in range(130):
        board, rng = scattered_board(seed, 7, 5, 8, 5), Rng(seed)
        while (asked := Coach(board.position(), rng.bits() & board.covered)).odds.safe:
            for cell in members(asked.odds.safe | asked.odds.mines):
                hint = asked.prove(1 << cell)
                assert has(hint.steps[-1].decided, cell)
                assert hint.chance == has(board.mines, cell)
                assert not hint.trusted & ~asked.odds.mines
                found.append((asked.position, hint))
            board.uncover(board.reach(asked.odds.safe))
    return found


def follows(position, hint, index):
    """What a step's own numbers force, given only what is on show. None for a contradiction."""
    grid, count, covered, numbers = position
    *earlier, step = in_force(hint.steps, index)
    mines, safe = hint.trusted, 0
    for one in earlier:
        mines, safe = mines | one.mines, safe | one.safe
    clues = [(grid.around(cell) & covered, numbers[cell]) for cell in step.numbers]
    try:
        puzzle = Puzzle(grid, covered, count, {}).given(clues, safe, mines)
        if step.rule.startswith("count-"):
            return exact_odds(puzzle, Budget(SECOND), {})[:2]
    except ContradictionError:
        return None
    rest = tally(list(puzzle.clues.items()), Budget(SECOND))
    return (puzzle.safe | rest.safe, puzzle.mines | rest.mines) if rest.layouts else None


def test_every_step_follows_from_its_numbers_and_the_steps_before_it():
    for position, hint in proofs():
        for index, step in enumerate(hint.steps):
            if step.rule in CONTRADICTIONS:
                assert follows(position, hint, index) is None
            elif step.rule not in ("suppose", "known-mines", "needs"):
                safe, mines = follows(position, hint, index)
                assert (step.safe & ~safe, step.mines & ~mines) == (0, 0)


def test_what_a_number_is_said_to_need_is_what_the_marks_on_the_board_leave():
    for position, hint in proofs():
        for index, step in enumerate(hint.steps):
            mines = hint.trusted
            for earlier in in_force(hint.steps, index)[:-1]:
                mines |= earlier.mines
            for number, need in zip(step.numbers, step.needs, strict=False):
                has_found = (position.grid.around(number) & mines).bit_count()
                assert need == position.numbers[number] - has_found


def test_those_proofs_use_every_rule_and_none_is_only_asserted():
    used = {step.rule for _, hint in proofs() for step in hint.steps}
    assert used == set(get_args(Rule)) - {"counted"}


def test_a_flag_that_is_trusted_is_not_proved_again():
    for _, hint in proofs():
        assert not any(step.mines & hint.trusted for step in hint.steps)


def test_a_flag_that_cannot_be_proved_is_not_trusted():
    position = position_from("1 1 #\n# # #\n# # #", 3)
    hint = Coach(position, flags=1 << 3).hint()
    assert (hint.trusted, [step.rule for step in hint.steps]) == (0, ["pair-safe"])


def test_a_proof_that_runs_out_of_budget_says_so(monkeypatch):
    monkeypatch.setattr(coach, "Budget", lambda work, _: Budget(work if work > 2 * SECOND else 0))
    hint = Coach(position_from("1 1 #\n# # #\n# # #", 3)).hint()
    assert (hint.cell, [step.rule for step in hint.steps]) == (2, ["counted"])


@pytest.mark.parametrize(
    ("rows", "mines", "pattern"),
    [
        ("0111 01## 0111", 1, "numbers"),
        ("11# ### ###", 3, "one-one"),
        ("13# ### ###", 5, "one-two"),
        ("121 ### ###", 4, "one-two-one"),
        ("1221 #### ####", 4, "one-two-two-one"),
        ("##1## ##1## ##### #####", 5, "walls"),
        ("#### ##31 ##10", 4, "corners"),
        ("1## ###", 1, "counting"),
    ],
)
def test_patterns_have_their_usual_names(rows, mines, pattern):
    position = position_from(rows.replace(" ", "\n"), mines)
    asked = Coach(position)
    assert pattern_of(position, asked.prove(-1)) == pattern
