from itertools import combinations

import pytest

import assets
from games.ladders import Progress
from games.minesweeper.commands import Action, centre
from games.minesweeper.grid import first_of, members
from games.minesweeper.solver.budget import SECOND, Budget, CancelledError
from games.minesweeper.solver.patterns import PATTERNS, pattern_of
from games.minesweeper.solver.proofs import Facts
from games.minesweeper.solver.puzzle import by_single_numbers
from games.minesweeper.solver.tally import tally
from games.minesweeper.trainer import course
from games.minesweeper.trainer.drills import drill
from games.minesweeper.trainer.exercise import Attempt
from games.minesweeper.trainer.ladder import COURSE, SKILLS
from games.rng import Rng


def do(attempt, action, *cells):
    """Returns the last verdict."""
    answers = [attempt.obey((action, 0, *centre(attempt.board.grid, cell)))[1] for cell in cells]
    return answers[-1] and answers[-1].verdict if answers else None


def solve(attempt):
    exercise, plan = attempt.exercise, attempt.exercise.plan
    if plan:
        do(attempt, Action.FLAG, *members(plan.flags & ~attempt.board.flags))
        return do(attempt, Action.OPEN, *plan.chords, *members(plan.clicks))
    if exercise.goal == "guess":
        cells = members(exercise.covered & ~exercise.flags)
        return do(attempt, Action.OPEN, min(cells, key=attempt.coach.odds.chance))
    verdict = None if exercise.first is None else do(attempt, Action.OPEN, exercise.first)
    while verdict is None:
        hint = attempt.hint(0)
        verdict = do(attempt, Action.FLAG if hint.chance else Action.OPEN, hint.cell)
    return verdict


@pytest.mark.parametrize("pattern", PATTERNS[1:])
def test_a_drill_needs_its_pattern(pattern):
    for seed in range(4):
        exercise = drill(pattern, Rng(seed))
        attempt = Attempt(exercise)
        position, flags = attempt.position, exercise.flags
        assert not flags & ~attempt.coach.odds.mines
        assert by_single_numbers(position, flags) == (0, flags)
        assert pattern_of(position, attempt.hint(0)) == pattern
        facts = Facts(position, Budget(SECOND), flags)
        if pattern in ("corners", "chains", "counting", "endgame"):
            assert not facts.pairs()
        if pattern in ("counting", "endgame"):
            without_count = tally(list(facts.clues.values()), Budget(SECOND))
            assert not without_count.safe | without_count.mines


@pytest.mark.parametrize("skill", SKILLS)
def test_each_kind_of_exercise_of_a_lesson_can_be_solved(skill):
    for index in (0, 3, course.length(skill) - 1):
        attempt = Attempt(course.exercise(skill, index, Rng(index), assets))
        assert (solve(attempt), attempt.is_over) == ("right", True)


def test_drills_do_not_repeat_and_can_be_given_up():
    rng = Rng(1)
    assert len({drill("one-one", rng).mines for _ in range(20)}) == 20
    with pytest.raises(CancelledError):
        drill("corners", rng, cancelled=lambda: True)


def test_a_lucky_cell_is_a_miss_and_a_mine_does_not_explode():
    attempt = Attempt(exercise := drill("one-two-one", Rng(2)))
    odds, board = attempt.coach.odds, attempt.board
    assert (
        do(attempt, Action.OPEN, first_of(board.covered & ~board.mines & ~odds.safe)) == "unproved"
    )
    assert do(attempt, Action.OPEN, first_of(odds.mines & ~board.flags)) == "mine"
    assert do(attempt, Action.FLAG, first_of(odds.safe)) == "safe"
    assert (board.covered, board.flags, attempt.is_over) == (
        exercise.covered,
        exercise.flags,
        False,
    )


def test_a_chord_is_not_passed_with_a_click():
    attempt = Attempt(drill("chords", Rng(1)))
    assert do(attempt, Action.OPEN, first_of(attempt.exercise.plan.targets)) == "no-chord"


def test_too_many_clicks_set_the_position_up_again():
    attempt = Attempt(exercise := drill("clicking", Rng(3)))
    do(attempt, Action.FLAG, *[first_of(exercise.mines)] * 2)
    assert (solve(attempt), attempt.board.covered) == ("too-many", exercise.covered)
    assert solve(attempt) == "right"


@pytest.mark.parametrize("seed", range(6))
def test_no_set_of_flags_beats_the_plan_for_fewest_clicks(seed):
    attempt = Attempt(drill("clicking", Rng(seed), is_plain=True))
    board, plan = attempt.board, attempt.exercise.plan
    numbers = members(board.grid.spread(plan.targets) & ~board.covered)
    known = by_single_numbers(attempt.position)[1]
    for size in range(plan.length):
        for chorded in combinations(numbers, size):
            reach = board.grid.spread(sum(1 << number for number in chorded))
            flags, left = reach & board.mines, plan.targets & ~reach
            assert flags & ~known or flags.bit_count() + size + left.bit_count() >= plan.length


def test_the_riskiest_guess_is_wrong_however_it_would_have_turned_out():
    attempt = Attempt(drill("guessing", Rng(1)))
    lucky = members(attempt.board.covered & ~attempt.board.mines)
    assert not attempt.coach.odds.safe
    assert do(attempt, Action.OPEN, max(lucky, key=attempt.coach.odds.chance)) == "risky"


def test_the_course_goes_on_to_what_is_not_done():
    names = [step.name for step in COURSE.steps]

    def having(*done):
        return Progress(COURSE, [int(name in done) for name in names])

    assert names[having("numbers").next] == "chords"
    assert names[having("chords").after(names.index("numbers"))] == "one-one"
    assert names[having(*names[1:]).after(names.index("clicking"))] == "numbers"
    assert having(*names).next is having(*names).after(0) is None
