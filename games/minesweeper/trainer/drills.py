"""Endless small positions, each proved to need what it is meant to teach.

A random board is played with every deduction but the one that is wanted. Where that gets stuck,
and the wanted one gets it going again, there is a drill.
"""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from games.minesweeper.board import Board, BoardPosition
from games.minesweeper.generator import generate
from games.minesweeper.grid import Cell, Cells, members, set_of
from games.minesweeper.options import Options
from games.minesweeper.solver.budget import SECOND, Budget, CancelledError, never
from games.minesweeper.solver.coach import Coach
from games.minesweeper.solver.deductions import Deduction
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.patterns import (
    PATTERNS,
    Pattern,
    is_reduced,
    pattern_of,
    pattern_of_step,
)
from games.minesweeper.solver.proofs import Facts
from games.minesweeper.solver.puzzle import Puzzle, by_single_numbers
from games.minesweeper.trainer.clicks import chords, fewest_clicks
from games.minesweeper.trainer.exercise import Exercise, Goal
from games.rng import Rng

Skill: TypeAlias = Pattern | Literal["chords", "guessing", "clicking"]

_SMALL = Options(width=7, height=5, mines=7)
_USUAL = Options(width=9, height=6, mines=12)
_LONG = ("counting", "chains", "endgame")
"""The patterns that take more than one comparison of numbers."""
_LONGEST_PROOF = 5
_ROUGHLY = 0.06
_TEXTBOOK: dict[Pattern, list[int]] = {"one-one": [1, 1], "one-two": [1, 2]}


def drill(
    skill: Skill, rng: Rng, *, is_plain: bool = False, cancelled: Callable[[], bool] = never
) -> Exercise:
    """A plain one is smaller, and shows its pattern with no known mines to take off."""
    without_flags = rng.below(3) == 0  # for `clicking`: at times, flags are not worth their clicks
    while True:
        board = _random_board(_SMALL if is_plain else _USUAL, rng, cancelled)
        if skill in ("numbers", "chords", "clicking"):
            found = _by_single_numbers(board, skill, is_plain, without_flags)
        elif skill == "guessing":
            found = (_guess(board, flags) for flags, _ in _stuck(board, None, rng))
        else:
            found = (_needing(skill, board, *at, is_plain) for at in _stuck(board, skill, rng))
        if exercise := next(filter(None, found), None):
            return exercise


def whole_board(pattern: Pattern, rng: Rng, cancelled: Callable[[], bool] = never) -> Exercise:
    """A board that is cleared with this pattern and those taught before it, and no guess."""
    taught = PATTERNS[: PATTERNS.index(pattern) + 1]
    while True:
        board = _random_board(_USUAL, rng, cancelled)
        exercise, used = _exercise("clear", board), set()
        while not board.is_cleared:
            safe, mines = by_single_numbers(position := board.position())
            if not safe:
                coach = Coach(position, mines)
                if not (hint := coach.prove(coach.odds.safe)):
                    break
                used.add(pattern_of(position, hint))
                safe = hint.steps[-1].safe
            board.uncover(board.reach(safe))
        if board.is_cleared and pattern in used and used.issubset(taught):
            return exercise


def rough_chance(position: BoardPosition, mines: Cells, cell: Cell) -> tuple[int, int, Cell | None]:
    """A player's estimate for a cell: so many mines in so many cells, and the number that says so.

    That is its most demanding number, or for a cell that touches none, the whole board.
    """
    grid, unknown = position.grid, position.covered & ~mines
    shares = [
        (position.numbers[number] - (around & mines).bit_count(), size, number)
        for number in members(grid.around(cell) & ~position.covered)
        for around in [grid.around(number)]
        for size in [(around & unknown).bit_count()]
    ]
    whole = (position.mine_count - mines.bit_count(), unknown.bit_count(), None)
    return max(shares, key=lambda share: share[0] / share[1]) if shares else whole


def _random_board(options: Options, rng: Rng, cancelled: Callable[[], bool]) -> Board:
    if cancelled():
        raise CancelledError
    board = Board(options.grid(), options.mines)
    first = rng.below(board.grid.size)
    board.lay(generate(options, first, rng))
    board.uncover(board.reach(1 << first))
    return board


def _exercise(goal: Goal, board: Board, flags: Cells = 0) -> Exercise:
    return Exercise(goal, board.grid, board.mines, board.covered, flags)


def _stuck(
    board: Board, pattern: Pattern | None, rng: Rng
) -> Iterator[tuple[Cells, list[Deduction]]]:
    """Play without a pattern, and stop wherever nothing else helps.

    Yields the mines that are known there, and the pattern's deductions if it is a short one.
    """
    mines = 0
    while not board.is_cleared:
        safe, mines = by_single_numbers(position := board.position(), mines)
        if not safe:
            facts = Facts(position, Budget(SECOND), mines)
            steps = facts.pairs() or facts.trios()
            others = [step for step in steps if pattern_of_step(position, mines, step) != pattern]
            if not others:
                yield mines, steps
                safe = 1 << rng.choice(members(board.covered & ~board.mines))
            for step in others:
                safe, mines = safe | step.safe, mines | step.mines
        board.uncover(board.reach(safe))


def _needing(
    pattern: Pattern, board: Board, flags: Cells, steps: list[Deduction], is_plain: bool
) -> Exercise | None:
    position, unknown = board.position(), board.covered & ~flags
    if not steps and pattern not in _LONG:
        return None
    if pattern in _TEXTBOOK and any(sorted(step.needs) != _TEXTBOOK[pattern] for step in steps):
        return None
    if pattern == "corners" and not any(_is_at_a_corner(position, step) for step in steps):
        return None
    if is_plain and pattern != "reduction" and any(is_reduced(position, s) for s in steps):
        return None
    coach = Coach(position, flags)
    safe, mines = coach.odds.safe, coach.odds.mines & ~flags
    if pattern in _LONG:
        hint = coach.prove(safe | mines)
        if not hint or pattern_of(position, hint) != pattern or len(hint.steps) > _LONGEST_PROOF:
            return None
        if pattern != "chains" and not any(step.numbers for step in hint.steps):
            return None
    elif not _rests_on(set_of([cell for step in steps for cell in step.numbers]), position, flags):
        return None
    is_too_easy = 2 * max(safe.bit_count(), mines.bit_count()) > unknown.bit_count()
    return None if is_too_easy else _exercise("either", board, flags)


def _is_at_a_corner(position: BoardPosition, step: Deduction) -> bool:
    """Whether the first of three numbers has one beside it, and the other above or below."""
    corner, one, other = step.numbers
    distance = position.grid.distance
    return (distance(corner, one), distance(corner, other), distance(one, other)) == (1, 1, 2)


def _rests_on(numbers: Cells, position: BoardPosition, flags: Cells) -> bool:
    """Whether, with these numbers hidden, even an exact count of the layouts decides no cell."""
    grid, count, covered, shown = position
    edge = members(grid.spread(covered) & ~covered & ~numbers)
    clues = [(grid.around(cell) & covered, shown[cell]) for cell in edge]
    rest = odds(Puzzle(grid, covered, count, {}).given(clues, mines=flags))
    return not rest.safe and rest.mines == flags


def _by_single_numbers(
    board: Board, skill: Skill, is_plain: bool, without_flags: bool
) -> Iterator[Exercise | None]:
    """Candidates from each stage of a board that is played with single numbers."""
    while True:
        safe, mines = by_single_numbers(position := board.position())
        if not safe:
            return
        is_telling = 3 * safe.bit_count() <= board.covered.bit_count()
        if skill == "numbers" and is_telling:
            yield _exercise("mine" if is_plain else "safe", board)
        elif skill == "chords":
            plan = max(chords(position, safe, mines), key=lambda one: one.targets.bit_count())
            if plan.targets.bit_count() >= 3:
                yield _exercise("chord", board, mines * is_plain)._replace(plan=plan)
        elif skill == "clicking" and 3 <= safe.bit_count() <= 8 and not safe & board.zeros:
            plan = fewest_clicks(position, safe, mines)
            if bool(plan.chords) != without_flags:
                yield _exercise("fewest", board)._replace(plan=plan)
        board.uncover(board.reach(safe))


def _guess(board: Board, flags: Cells) -> Exercise | None:
    """A forced guess with few good cells, in which a player's estimate finds one of them."""
    position, cells = board.position(), members(board.covered & ~flags)
    chances = odds(Puzzle.of(position, flags))
    if chances.safe or chances.mines != flags or len(cells) < 6:
        return None
    exercise = _exercise("guess", board, flags)
    good = exercise.good_guesses(chances)
    rough = {}
    for cell in cells:
        need, size, _ = rough_chance(position, flags, cell)
        rough[cell] = need / size
    seem_best = [cell for cell in cells if rough[cell] < min(rough.values()) + _ROUGHLY]
    is_fair = all(
        cell in good and abs(rough[cell] - chances.chance(cell)) < _ROUGHLY for cell in seem_best
    )
    is_choice = 2 * len(good) <= len(cells)
    return exercise if is_fair and is_choice else None
