"""The best guess, which is often not the safest cell: a guess should also lead somewhere."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from heapq import nsmallest
from itertools import combinations

from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, Cells, first_of, members
from games.minesweeper.solver import endgame
from games.minesweeper.solver.budget import SECOND, Budget, ExhaustedError, never
from games.minesweeper.solver.odds import Odds, Tallies, exact_odds, is_coin_toss
from games.minesweeper.solver.puzzle import ContradictionError, Puzzle

CLEARLY_RISKIER = 0.05
"""A guess is poor if its chance of a mine is further above the lowest, and it is not the best."""
_ENDGAME_LAYOUTS = 4000
_ENDGAME_BUDGET = SECOND // 3
_LOOKAHEAD_BUDGET = SECOND // 4
_SHORTLIST = 0.9
"""A cell is considered if it is at least this safe, compared with the safest."""
_INTERIOR_CANDIDATES = 8
_PROGRESS_BONUS = 0.15
_RUNNER_UP_WEIGHT = 0.2


def best_guess(puzzle: Puzzle, odds: Odds, cancelled: Callable[[], bool] = never) -> Cell:
    """Where to click when no cell is safe."""
    puzzle = puzzle.given(mines=odds.mines & puzzle.unknown)
    candidates = _candidates(puzzle, odds)
    if odds.layouts is None:
        return candidates[0][1]
    if odds.layouts <= _ENDGAME_LAYOUTS:
        with suppress(ExhaustedError):
            return endgame.best_cell(puzzle, Budget(_ENDGAME_BUDGET, cancelled))

    budget, known = Budget(_LOOKAHEAD_BUDGET, cancelled), Tallies()
    best, best_score = candidates[0][1], 0.0
    with suppress(ExhaustedError):
        # A risk that must be taken some time is best taken now, for what it reveals.
        for cell in _unavoidable(puzzle, odds, budget):
            return cell
        for chance, cell in candidates:
            score = _score(puzzle, odds.layouts, cell, 1 - chance, best_score, budget, known)
            if score > best_score:
                best, best_score = cell, score
    return best


def is_poor(
    position: BoardPosition, odds: Odds, cell: Cell, cancelled: Callable[[], bool] = never
) -> bool:
    """For a guess that was forced."""
    is_risky = odds.is_exact and odds.chance(cell) > odds.lowest + CLEARLY_RISKIER
    return is_risky and cell != best_guess(Puzzle.of(position, odds.mines), odds, cancelled)


def _candidates(puzzle: Puzzle, odds: Odds) -> list[tuple[float, Cell]]:
    """The cells worth a closer look, with their chance of a mine, safest first."""
    around, interior = puzzle.grid.around, puzzle.interior

    def unknown_neighbours(cell: Cell) -> tuple[int, int]:
        return (around(cell) & interior).bit_count(), (around(cell) & puzzle.unknown).bit_count()

    groups = [
        (chance, cells) for chance, cells in odds.uncertain if not _reveals_nothing(puzzle, cells)
    ]
    groups = groups or odds.uncertain
    least_safety = _SHORTLIST * (1 - min(groups)[0])
    ranked = sorted(
        (chance, unknown_neighbours(cell), cell)
        for chance, cells in groups
        if 1 - chance >= least_safety
        for cell in nsmallest(_INTERIOR_CANDIDATES, members(cells), key=unknown_neighbours)
    )
    return [(chance, cell) for chance, _, cell in ranked]


def _reveals_nothing(puzzle: Puzzle, cells: Cells) -> bool:
    """Whether the numbers that these cells would show are known already."""
    if cells.bit_count() > 4:
        return False
    for cell in members(cells):
        seen = puzzle.grid.around(cell) & puzzle.unknown
        if seen and seen not in puzzle.clues and seen | 1 << cell not in puzzle.clues:
            return False
    return True


def _unavoidable(puzzle: Puzzle, odds: Odds, budget: Budget) -> Iterator[Cell]:
    grid = puzzle.grid
    for _, box in odds.uncertain:
        # Two cells that no other can tell apart, with one mine at most: both safe, or a 50/50.
        if any(need == 1 and cells & box for cells, need in puzzle.clues.items()):
            for one, other in combinations(members(box), 2):
                pair = 1 << one | 1 << other
                if not (grid.around(one) ^ grid.around(other)) & puzzle.unknown & ~pair:
                    yield one
    for chance, box in odds.uncertain:
        if chance == 0.5 and is_coin_toss(puzzle, first_of(box), budget):
            yield first_of(box)


def _score(
    puzzle: Puzzle,
    layouts: int,
    cell: Cell,
    safety: float,
    to_beat: float,
    budget: Budget,
    known: Tallies,
) -> float:
    """The chance of surviving this guess and the next, with a bonus if none is needed next."""
    neighbours = (puzzle.grid.around(cell) & puzzle.unknown).bit_count()
    survival = progress = 0.0
    unexplored = safety
    for number in range(neighbours + 1):
        if (survival + unexplored) * (1 + _PROGRESS_BONUS * (progress + unexplored)) <= to_beat:
            return 0.0
        try:
            after = puzzle.opened(cell, number)
            odds = exact_odds(after, budget, known)
        except ContradictionError:
            continue
        assert odds.layouts is not None
        if (likelihood := odds.layouts / layouts) > safety - 1e-12:
            return 1e-6 * safety  # it can show only this number
        unexplored -= likelihood
        if odds.safe or not odds.uncertain:
            survival += likelihood
            progress += likelihood
        else:
            survival += likelihood * _next_safety(after, odds)
        if unexplored < 1e-3:
            break
    return survival * (1 + _PROGRESS_BONUS * progress)


def _next_safety(puzzle: Puzzle, odds: Odds) -> float:
    """Mostly that of the safest cell, but a position with a second good guess is worth more."""
    risks: list[float] = []
    for chance, cells in sorted(odds.uncertain):
        if not _reveals_nothing(puzzle, cells):
            risks += [chance] * min(cells.bit_count(), 2)
            if len(risks) > 1:
                break
    best, runner_up = (risks * 2)[:2] if risks else (odds.lowest, odds.lowest)
    return 1 - best - _RUNNER_UP_WEIGHT * (runner_up - best)
