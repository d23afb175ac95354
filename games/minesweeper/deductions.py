"""The short deductions that players make, each as a step that can be shown and put into words."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from games.minesweeper.board import Position
from games.minesweeper.grid import Cell, Cells, first_of, members, set_of
from games.minesweeper.puzzle import Clue

Rule: TypeAlias = Literal[
    "all-mines",
    "satisfied",
    "pair-mines",
    "pair-safe",
    "suppose",
    "then-safe",
    "then-mines",
    "too-many",
    "too-few",
    "chain",
    "known-mines",
    "count-done",
    "count-rest",
    "count",
]


class Step(NamedTuple):
    rule: Rule
    numbers: tuple[Cell, ...] = ()
    """The numbers that it rests on. For a pair, the order is that of the sentence."""
    cells: Cells = 0
    """The covered cells that it reasons about."""
    mines: Cells = 0
    safe: Cells = 0
    amount: int = 0
    """The number of mines that its sentence speaks of."""

    @property
    def is_supposed(self) -> bool:
        """Whether it follows from a supposition that is about to be refuted."""
        return self.rule in ("suppose", "then-safe", "then-mines")


Proof: TypeAlias = tuple[Step, ...]


class Facts:
    """The mines that have been proved so far, each with its proof."""

    def __init__(self, position: Position) -> None:
        grid, _, covered, numbers = position
        self.grid = grid
        self.mines: Cells = 0
        self.clues: dict[Cell, Clue] = {
            cell: (grid.around(cell) & covered, numbers[cell])
            for cell in members(grid.spread(covered) & ~covered)
        }
        """For each number, its undecided neighbours and the mines that it still needs."""
        self._proofs: dict[Cell, Proof] = {}

    def proof(self, steps: Proof) -> Proof:
        """The steps, after those which find the mines that they take for granted."""
        numbers = set_of([cell for step in steps for cell in step.numbers])
        needed, earlier = self.grid.spread(numbers) & self.mines, list[Step]()
        while needed:
            for step in self._proofs[first_of(needed)]:
                needed &= ~step.mines
                if step not in earlier:
                    earlier.append(step)
        return (*earlier, *steps)

    def learn(self, steps: Iterable[Step]) -> bool:
        """Take in the mines that these steps prove. Returns whether there were any."""
        proofs = sorted((self.proof((step,)) for step in steps), key=len)
        for proof in proofs:
            for mine in members(proof[-1].mines & ~self.mines):
                self._proofs[mine] = proof
            self.mines |= proof[-1].mines
        self.clues = {
            number: (cells & ~self.mines, need - (cells & self.mines).bit_count())
            for number, (cells, need) in self.clues.items()
            if cells & ~self.mines
        }
        return bool(proofs)

    def all_mines(self) -> Iterator[Step]:
        for number, (cells, need) in self.clues.items():
            if need == cells.bit_count():
                yield Step("all-mines", (number,), cells, mines=cells, amount=need)

    def satisfied(self) -> Iterator[Step]:
        for number, (cells, need) in self.clues.items():
            if need == 0:
                yield Step("satisfied", (number,), cells, safe=cells)

    def pairs(self) -> Iterator[Step]:
        grid, numbers = self.grid, set_of(self.clues)
        for first, (cells, need) in self.clues.items():
            for second in members(grid.spread(cells) & numbers & ~(1 << first)):
                others, allowed = self.clues[second]
                shared, own = cells & others, cells & ~others
                if not need or not allowed or need - allowed != own.bit_count():
                    continue
                if own:
                    yield Step("pair-mines", (first, second), shared, mines=own, amount=allowed)
                elif others != cells:
                    yield Step(
                        "pair-safe", (first, second), shared, safe=others ^ cells, amount=need
                    )

    def refutation(self, cell: Cell) -> Proof | None:
        """Suppose that a cell is a mine, and follow single numbers until one cannot be met."""
        grid, numbers = self.grid, set_of(self.clues)
        steps = [Step("suppose", cells=1 << cell, mines=1 << cell)]
        mines, safe = 1 << cell, 0
        for cause in steps:
            for number in members(grid.spread(cause.mines | cause.safe) & numbers):
                cells, need = self.clues[number]
                need -= (cells & mines).bit_count()
                rest = cells & ~mines & ~safe
                if need < 0 or need > rest.bit_count():
                    rule: Rule = "too-many" if need < 0 else "too-few"
                    return self._trimmed(steps, Step(rule, (number,), cells, safe=1 << cell))
                if rest and need == 0:
                    steps.append(Step("then-safe", (number,), cells, safe=rest))
                    safe |= rest
                elif rest and need == rest.bit_count():
                    steps.append(Step("then-mines", (number,), cells, mines=rest, amount=need))
                    mines |= rest
        return None

    def _trimmed(self, steps: list[Step], contradiction: Step) -> Proof:
        """Only the steps that led to the contradiction."""
        kept = [contradiction]
        for step in reversed(steps):
            if any(_rests_on(later, step) for later in kept):
                kept.append(step)
        return self.proof(tuple(reversed(kept)))


def _rests_on(later: Step, earlier: Step) -> bool:
    """A number has enough because of earlier mines, or too little room because of safe cells."""
    has_enough = later.rule in ("then-safe", "too-many")
    return bool(later.cells & (earlier.mines if has_enough else earlier.safe))
