"""Hints: the simplest proof that a cell is safe or a mine, or else the best guess."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, Cells, Grid, has, members, set_of
from games.minesweeper.solver.budget import SECOND, Budget, ExhaustedError, never
from games.minesweeper.solver.deductions import Deduction, Proof
from games.minesweeper.solver.guess import best_guess
from games.minesweeper.solver.odds import Odds, odds
from games.minesweeper.solver.proofs import Facts
from games.minesweeper.solver.puzzle import Puzzle, by_single_numbers
from games.minesweeper.solver.tally import tally


class Hint(NamedTuple):
    cell: Cell
    steps: Proof = ()
    """Why the cell is safe, or a mine. A guess has none."""
    chance: float = 0.0
    """Of a mine in the cell."""
    is_exact: bool = True
    """False if the board was too large to count: the odds and the need to guess are estimates."""
    lowest: float = 0.0
    """The lowest chance on offer. The best guess may take more, for what it would reveal."""
    trusted: Cells = 0
    """The flags that are provably right, which the steps take as known."""

    def cells(self, grid: Grid) -> Cells:
        """The part of the board that it is about."""
        cells = 1 << self.cell
        for step in self.steps:
            if step.rule != "known-mines":
                cells |= grid.spread(set_of(step.numbers)) | step.decided
        return cells


class Coach:
    """Answers questions about one position."""

    def __init__(
        self, position: BoardPosition, flags: Cells = 0, cancelled: Callable[[], bool] = never
    ) -> None:
        self.position, self._flags, self._cancelled = position, flags, cancelled
        self.puzzle = Puzzle.of(position, by_single_numbers(position)[1])
        self.odds: Odds = odds(self.puzzle, cancelled)

    def hint(self, near: Cell = 0) -> Hint | None:
        """A flag on a safe cell, else a safe cell, else a guess. None if only mines are left."""
        chances = self.odds
        if proof := self.prove(chances.safe & self._flags or chances.safe, near):
            return proof
        if not chances.uncertain:
            return None
        cell = best_guess(self.puzzle, chances, self._cancelled)
        return Hint(cell, (), chances.chance(cell), chances.is_exact, chances.lowest)

    def prove(self, cells: Cells, near: Cell = 0) -> Hint | None:
        """The simplest proof about any of these cells, and of equals the nearest to `near`.

        None if none of them is certain.
        """
        chances, distance = self.odds, self.position.grid.distance
        if not (cells := cells & (chances.safe | chances.mines)):
            return None
        trusted = self._flags & chances.mines & ~cells
        budget = Budget(SECOND + 100 * self.position.grid.size, self._cancelled)
        safe, mines = self.puzzle.safe, self.puzzle.mines
        if not cells & (safe | mines):
            safe, mines = self._without_count()
        start: Proof = ()
        if cells & (safe | mines):
            facts, cells = Facts(self.position, budget, trusted), cells & (safe | mines)
        else:
            facts = Facts(self.position, budget, mines | trusted, safe)
            facts.may_count, found = True, facts.mines.bit_count()
            news = Deduction("known-mines", (), facts.mines, mines & ~trusted, safe, found)
            start, safe, mines = (news,) if found or safe else (), chances.safe, chances.mines
        goal = sorted(members(cells), key=lambda cell: distance(cell, near))
        proofs: list[Proof] = []
        with suppress(ExhaustedError):
            proofs = facts.prove(safe, mines, goal)
        bit = 1 << goal[0]
        hints = [
            Hint(cell, start + proof, float(has(mines, cell)), trusted=trusted)
            for proof in proofs or [(Deduction("counted", (), bit, bit & mines, bit & safe),)]
            for cell in members(proof[-1].decided & cells)
        ]
        return min(hints, key=lambda one: (len(one.steps), distance(one.cell, near)))

    def explain(self, opened: Cell) -> Hint | None:
        """Why a cell should not have been opened: it is a mine, or else another was safe."""
        return self.prove(self.odds.mines & 1 << opened) or self.prove(self.odds.safe, opened)

    def _without_count(self) -> tuple[Cells, Cells]:
        """The safe cells and the mines that the numbers prove, however many mines there are."""
        if not self.odds.is_exact:
            return self.odds.safe, self.odds.mines
        # These regions have just been counted within a budget, so they need no limit now.
        budget = Budget(100 * SECOND, self._cancelled)
        regions = [tally(clues, budget) for _, clues in self.puzzle.regions()]
        safe, mines = sum(one.safe for one in regions), sum(one.mines for one in regions)
        return self.puzzle.safe | safe, self.puzzle.mines | mines


def hint(
    position: BoardPosition, near: Cell = 0, cancelled: Callable[[], bool] = never
) -> Hint | None:
    """A hint that takes no notice of flags."""
    return Coach(position, 0, cancelled).hint(near)
