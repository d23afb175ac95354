"""Putting deductions together into a short proof about a cell."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain
from typing import NamedTuple

from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, Cells, has, members, set_of
from games.minesweeper.solver import deductions
from games.minesweeper.solver.budget import Budget
from games.minesweeper.solver.deductions import CONTRADICTIONS, Deduction, Proof

_DEEPEST = 3
"""How many suppositions may be open at once."""
_SUPPOSITIONS_TRIED = 12


class _Reason(NamedTuple):
    """One deduction, or a supposition from its start to its contradiction."""

    steps: Proof
    uses: Cells
    """The cells that it takes as decided."""


class Facts:
    """What has been proved so far, each cell with its reason."""

    def __init__(
        self, position: BoardPosition, budget: Budget, mines: Cells = 0, safe: Cells = 0
    ) -> None:
        """`mines` and `safe` are given, and no proof goes over them again."""
        grid, _, covered, numbers = self.position = position
        self.mines, self.safe, self._given = mines, safe, mines
        self.may_count = False
        """Whether a deduction may use the number of mines that are left."""
        self.clues = {
            cell: (around & self.unknown, numbers[cell] - (around & mines).bit_count())
            for cell in members(grid.spread(self.unknown) & ~covered)
            for around in [grid.around(cell)]
        }
        self._grid, self._budget, self._depth = grid, budget, 0
        self._reasons: list[_Reason] = []
        self._changed = dict.fromkeys(self.clues)
        """The numbers worth looking at. Under a supposition, the others say nothing new."""

    @property
    def unknown(self) -> Cells:
        return self.position.covered & ~self.mines & ~self.safe

    def prove(self, safe: Cells, mines: Cells, goal: list[Cell]) -> list[Proof]:
        """The simplest proofs about any of the goal's cells, which come best first.

        `safe` and `mines` are all the cells that can be proved. Raises ExhaustedError.
        """
        wanted = set_of(goal)
        while True:
            reasons = self._deductions()
            for depth in range(_DEEPEST):
                # A fact about another cell keeps a proof flatter than a second supposition.
                for cells in (goal, self._nearest(goal[0], (safe | mines) & ~wanted)):
                    if not reasons:
                        tried = [cell for cell in cells if has(self.unknown, cell)]
                        reasons = [
                            reason
                            for cell in tried[:_SUPPOSITIONS_TRIED]
                            if (reason := self._refute(cell, has(safe, cell), depth))
                        ]
            hits = [reason for reason in reasons if reason.steps[-1].decided & wanted]
            if hits or not reasons:
                return [self._with_needs(self._traced(reason).steps) for reason in hits]
            self._learn(reasons)

    def _singles(self) -> list[Deduction]:
        return [step for at in self._live() for step in deductions.single(at, self.clues[at])]

    def pairs(self) -> list[Deduction]:
        ordered = {
            two: None
            for first in self._live()
            for second in self._overlapping(first)
            for two in ((first, second), (second, first))
        }
        return [step for two in ordered for step in deductions.pair(self.clues, *two)]

    def trios(self) -> list[Deduction]:
        found = (deductions.trios(self.clues, at, self._overlapping(at)) for at in self._live())
        return list(chain.from_iterable(found))

    def _counts(self) -> list[Deduction]:
        left = self.position.mine_count - self.mines.bit_count()
        return list(deductions.counts(self.clues, self.unknown, left, self._budget))

    def _deductions(self) -> list[_Reason]:
        """All those of the simplest kind that there is."""
        steps = self._singles() or self.pairs() or ([] if self._depth else self.trios())
        return [self._reason(step) for step in steps or (self._counts() if self.may_count else ())]

    def _live(self) -> list[Cell]:
        self._budget.spend(5 + len(self._changed) * 2)
        return [number for number in self._changed if number in self.clues]

    def _overlapping(self, number: Cell) -> list[Cell]:
        self._budget.spend(20 + self._grid.size // 500)
        near = self._grid.spread(self.clues[number][0]) & ~self.position.covered
        return [other for other in members(near) if other != number]

    def _nearest(self, cell: Cell, cells: Cells) -> Iterator[Cell]:
        yield from sorted(members(cells), key=lambda other: self._grid.distance(cell, other))

    def _reason(self, step: Deduction) -> _Reason:
        around = self._grid.spread(set_of(step.numbers))
        uses = around & (self.mines | self.safe)
        if step.rule in ("satisfied", "too-many"):
            step, uses = step._replace(cells=step.cells | uses & self.mines), uses & self.mines
        elif step.rule in ("all-mines", "too-few"):
            # It holds whether or not its other mines are known, so it proves them too.
            cells = step.cells | uses & self.mines & ~self._given
            need = self.position.numbers[step.numbers[0]] - (around & self._given).bit_count()
            step = step._replace(cells=cells, mines=step.mines and cells, amount=need)
            uses &= self.safe
        elif step.rule in ("count-safe", "count-over"):
            uses |= self.mines
        elif step.rule in ("count-mines", "count-under"):
            uses = self.mines | self.safe
        return _Reason((step._replace(depth=self._depth),), uses)

    def _learn(self, reasons: Iterable[_Reason]) -> None:
        """Where two reasons disagree, the next look at the numbers finds the contradiction."""
        before = self.unknown
        for reason in sorted(reasons, key=lambda one: (len(one.steps), self._untold(one))):
            step, unknown = reason.steps[-1], self.unknown
            # A comparison of numbers that have just changed is made afresh, to be told truly.
            is_stale = step.needs and self._grid.spread(set_of(step.numbers)) & (before ^ unknown)
            if (
                not is_stale
                and step.decided & unknown
                and not (step.mines & self.safe or step.safe & self.mines)
            ):
                self.mines, self.safe = self.mines | step.mines, self.safe | step.safe
                self._reasons.append(reason)
        new = before ^ self.unknown
        for number in members(self._grid.spread(new) & ~self.position.covered):
            cells, need = self.clues.pop(number)
            clue = (cells & ~new, need - (cells & self.mines).bit_count())
            if any(clue):
                self.clues[number], self._changed[number] = clue, None

    def _untold(self, reason: _Reason) -> int:
        return (reason.uses & ~self._given).bit_count()

    def _refute(self, cell: Cell, as_mine: bool, deeper: int) -> _Reason | None:
        """Suppose something about a cell, and look for a contradiction."""
        bit, inner = 1 << cell, copy(self)
        inner.clues, inner._reasons, inner._changed = dict(self.clues), [], {}
        inner._depth += 1
        mines, safe = (bit, 0) if as_mine else (0, bit)
        start = Deduction("suppose", (), bit, mines, safe, depth=inner._depth)
        reasons = [_Reason((start,), 0)]
        while reasons:
            inner._learn(reasons)
            reasons = inner._deductions() or inner._side_facts(cell, deeper)
            ends = [inner._traced(one) for one in reasons if not one.steps[-1].decided]
            if ends:
                (*steps, end), uses = min(ends, key=lambda one: len(one.steps))
                end = end._replace(mines=safe, safe=mines, depth=self._depth)
                rest = (step for step in steps if step is not start)
                return _Reason((start, *rest, end), uses & (self.mines | self.safe))
        return None

    def _side_facts(self, near: Cell, deeper: int) -> list[_Reason]:
        """The first fact that a second supposition gives, under the one that is open."""
        numbers = set_of(list(self.clues if self.may_count else self._live()))
        for cell in self._nearest(near, self._grid.spread(numbers) & self.unknown * bool(deeper)):
            found = (self._refute(cell, as_mine, deeper - 1) for as_mine in (True, False))
            if reasons := [reason for reason in found if reason]:
                return reasons
        return []

    def _traced(self, last: _Reason) -> _Reason:
        """A reason, after those which decide the cells that it uses."""
        steps, uses, needed = last.steps, last.uses, last.uses
        earliest: list[tuple[_Reason, Cells]] = []
        decided = 0
        for reason in self._reasons:
            earliest.append((reason, reason.steps[-1].decided & ~decided))
            decided |= reason.steps[-1].decided
        for reason, cells in reversed(earliest):
            if cells & needed:
                steps, uses, needed = reason.steps + steps, uses | reason.uses, needed | reason.uses
        return _Reason(steps, uses)

    def _with_needs(self, steps: Proof) -> Proof:
        """Before numbers are compared, say what each still needs."""
        told, proof = set[tuple[Cell, int]](), []
        for step in steps:
            compared = zip(step.numbers, step.needs, strict=False)
            news = {
                number: need
                for number, need in compared
                if need != self.position.numbers[number] and (number, need) not in told
            }
            if news and step.rule.startswith(("pair", "trio")):
                told.update(news.items())
                depth = step.depth + (step.rule in CONTRADICTIONS)
                proof.append(Deduction("needs", step.numbers, needs=step.needs, depth=depth))
            proof.append(step)
        return tuple(proof)
