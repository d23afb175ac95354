"""Hints: the simplest deduction that leads to a safe cell, or else the best guess."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from games.minesweeper.board import Position
from games.minesweeper.budget import SECOND, Budget, ExhaustedError, never
from games.minesweeper.deductions import Facts, Proof, Rule, Step
from games.minesweeper.grid import Cell, Cells, has, members
from games.minesweeper.guess import best_guess
from games.minesweeper.odds import Tallies, exact_odds, odds
from games.minesweeper.puzzle import Clue, Puzzle
from games.minesweeper.tally import tally

_TRIMMING_BUDGET = SECOND // 2
_CHAINS_TRIED = 20


class Hint(NamedTuple):
    cell: Cell
    steps: Proof = ()
    """Why the cell is safe. A guess has none."""
    chance: float = 0.0
    """Of a mine in the cell."""
    is_exact: bool = True
    """False if the board was too large to count: the odds and the need to guess are estimates."""
    lowest: float = 0.0
    """The lowest chance on offer. The best guess may take more, for what it would reveal."""


def hint(position: Position, near: Cell = 0, cancelled: Callable[[], bool] = never) -> Hint | None:
    """None if only mines are left. Of equally simple deductions it picks the one nearest `near`."""

    def nearest(cells: Cells) -> list[Cell]:
        return sorted(members(cells), key=lambda cell: position.grid.distance(cell, near))

    def simplest(proofs: list[Proof]) -> Hint:
        hints = [Hint(nearest(proof[-1].safe)[0], proof) for proof in proofs]
        return min(hints, key=lambda one: (len(one.steps), position.grid.distance(one.cell, near)))

    facts = Facts(position)
    if proofs := _short_proofs(facts):
        return simplest(proofs)
    puzzle = Puzzle.of(position, facts.mines)
    chances = odds(puzzle, cancelled)
    if not chances.safe:
        if not chances.uncertain:
            return None
        cell = best_guess(puzzle, chances, cancelled)
        return Hint(cell, (), chances.chance(cell), chances.is_exact, chances.lowest)

    cells = nearest(chances.safe)
    if proofs := list(filter(None, map(facts.refutation, cells[:_CHAINS_TRIED]))):
        return simplest(proofs)
    budget = Budget(_TRIMMING_BUDGET, cancelled)
    if by_numbers := _safe_without_count(puzzle, cancelled) if chances.is_exact else chances.safe:
        return _by_chain(facts, puzzle, nearest(by_numbers)[0], budget)
    easiest = chances.safe & puzzle.interior or chances.safe
    return _by_count(facts, puzzle, nearest(easiest)[0], budget)


def _short_proofs(facts: Facts) -> list[Proof]:
    """Proofs by single numbers if there are any, and otherwise by pairs."""

    def conclusions() -> Iterator[Proof]:
        for step in (*facts.satisfied(), *facts.pairs()):
            if step.safe:
                yield facts.proof((step,))

    facts.learn(facts.all_mines())
    if proofs := [facts.proof((step,)) for step in facts.satisfied()]:
        return proofs
    proofs = list(conclusions())
    while facts.learn(step for step in facts.pairs() if step.mines):
        if proofs := [*proofs, *conclusions()]:
            break
    return proofs


def _safe_without_count(puzzle: Puzzle, cancelled: Callable[[], bool]) -> Cells:
    # These regions have just been counted within a budget, so they need no limit now.
    budget = Budget(100 * SECOND, cancelled)
    return sum(tally(clues, budget).safe for _, clues in puzzle.regions())


def _by_chain(facts: Facts, puzzle: Puzzle, cell: Cell, budget: Budget) -> Hint:
    region = next(clues for cells, clues in puzzle.regions() if has(cells, cell))
    clues = _fewest(region, lambda kept: has(tally(kept, budget).safe, cell))
    return Hint(cell, facts.proof((_step("chain", facts, clues, 1 << cell),)))


def _by_count(facts: Facts, puzzle: Puzzle, cell: Cell, budget: Budget) -> Hint:
    left, known = puzzle.mines_left, Tallies()
    found = Step(
        "known-mines", cells=puzzle.mines, mines=puzzle.mines, amount=puzzle.mines.bit_count()
    )

    def proves(kept: list[Clue]) -> bool:
        return has(exact_odds(puzzle._replace(clues=dict(kept)), budget, known).safe, cell)

    clues = _fewest(list(puzzle.clues.items()), proves)
    rest = puzzle._replace(clues=dict(clues)).interior
    if has(rest, cell):
        last = _step("count-rest" if left else "count-done", facts, clues, rest, left)
    else:
        last = _step("count", facts, clues, 1 << cell, left)
    return Hint(cell, (found, last) if puzzle.mines else (last,))


def _fewest(clues: list[Clue], proves: Callable[[list[Clue]], bool]) -> list[Clue]:
    """Leave out every clue that the proof can do without."""
    kept = clues
    with suppress(ExhaustedError):
        for clue in clues:
            if proves(fewer := [other for other in kept if other != clue]):
                kept = fewer
    return kept


def _step(rule: Rule, facts: Facts, clues: list[Clue], safe: Cells, amount: int = 0) -> Step:
    number_of = {clue: number for number, clue in facts.clues.items()}
    cells = 0
    for seen, _ in clues:
        cells |= seen
    return Step(rule, tuple(number_of[clue] for clue in clues), cells, safe=safe, amount=amount)
