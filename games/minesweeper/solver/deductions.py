"""The deductions that players make, each as a step that can be shown and put into words."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from games.minesweeper.grid import Cell, Cells
from games.minesweeper.solver.budget import Budget
from games.minesweeper.solver.puzzle import Clue

Rule: TypeAlias = Literal[
    "all-mines",  # a number has no more cells than it needs
    "satisfied",  # a number has all its mines
    "needs",  # proves nothing: it takes the known mines off the numbers of the next step
    "pair-safe",  # a second number's mines all lie among the first one's cells, and fill it
    "pair-least",  # enough of them must lie there to fill it
    "pair-mines",  # the second allows so few there that the first needs all its other cells
    "trio-safe",  # the same two arguments, with two other numbers
    "trio-mines",
    "known-mines",  # takes the mines that the numbers prove off the mine count
    "count-safe",  # numbers that share no cell need all the mines that are left
    "count-mines",  # they leave as many mines as there are other cells
    "suppose",
    "too-many",  # each of these five ends a supposition, and concludes its opposite
    "too-few",
    "pair-clash",
    "count-over",
    "count-under",
    "counted",  # a proof too long to show
]
CONTRADICTIONS = ("too-many", "too-few", "pair-clash", "count-over", "count-under")

Clues: TypeAlias = Mapping[Cell, Clue]
"""For each number, its undecided neighbours and the mines that it still needs."""


class Deduction(NamedTuple):
    rule: Rule
    numbers: tuple[Cell, ...] = ()
    """The numbers that it rests on. The conclusion of a pair or a trio is about the first."""
    cells: Cells = 0
    """The covered cells that it reasons about."""
    mines: Cells = 0
    safe: Cells = 0
    amount: int = 0
    """The number of mines that its sentence speaks of."""
    needs: tuple[int, ...] = ()
    """What each of the numbers needs, once the known mines are taken off."""
    depth: int = 0
    """How many suppositions its conclusion depends on."""

    @property
    def decided(self) -> Cells:
        return self.mines | self.safe


Proof: TypeAlias = tuple[Deduction, ...]


def in_force(proof: Proof, index: int) -> list[Deduction]:
    """The steps up to one, without those of suppositions that were refuted before it."""
    steps: list[Deduction] = []
    for step in proof[:index]:
        if step.rule in CONTRADICTIONS:
            steps = [earlier for earlier in steps if earlier.depth <= step.depth]
        steps.append(step)
    return [*steps, proof[index]]


def single(number: Cell, clue: Clue) -> Iterator[Deduction]:
    cells, need = clue
    size = cells.bit_count()
    if not 0 <= need <= size:
        yield Deduction("too-many" if need < 0 else "too-few", (number,), cells)
    elif cells and need == 0:
        yield Deduction("satisfied", (number,), cells, safe=cells)
    elif cells and need == size:
        yield Deduction("all-mines", (number,), cells, mines=cells)


def pair(clues: Clues, first: Cell, second: Cell) -> Iterator[Deduction]:
    """What a number's share of mines with an overlapping one says about its other cells."""
    (cells, need), (others, _) = clues[first], clues[second]
    least, most = _share(cells, clues[second])
    own = cells & ~others
    step = Deduction("pair-clash", (first, second), cells & others, needs=(need, clues[second][1]))
    if least > need:
        yield step._replace(amount=least)
    elif own and least == need:
        yield step._replace(
            rule="pair-least" if others & ~cells else "pair-safe", safe=own, amount=least
        )
    elif own and need - most == own.bit_count():
        yield step._replace(rule="pair-mines", mines=own, amount=most)


def trios(clues: Clues, first: Cell, overlapping: Sequence[Cell]) -> Iterator[Deduction]:
    """The same with two numbers on different sides of the first, as at a corner."""
    cells, need = clues[first]
    for two in combinations(overlapping, 2):
        one, other = (clues[number][0] & cells for number in two)
        if one & other or not (own := cells ^ one ^ other):
            continue
        least, most = map(sum, zip(*(_share(cells, clues[n]) for n in two), strict=True))
        numbers = (first, *two)
        step = Deduction(
            "trio-safe", numbers, one | other, needs=tuple(clues[n][1] for n in numbers)
        )
        if least == need:
            yield step._replace(safe=own, amount=least)
        elif need - most == own.bit_count():
            yield step._replace(rule="trio-mines", mines=own, amount=most)


def counts(clues: Clues, unknown: Cells, left: int, budget: Budget) -> Iterator[Deduction]:
    """What the mines that are left say, against numbers that share no cell."""
    for weighs_mines in (True, False):
        numbers = _heaviest_apart(clues, weighs_mines, budget)
        needs = tuple(clues[number][1] for number in numbers)
        taken = sum(clues[number][0] for number in numbers)
        rest, spare = unknown ^ taken, left - sum(needs)
        step = Deduction("count-safe", numbers, taken, amount=left, needs=needs)
        if spare < 0:
            yield step._replace(rule="count-over")
        elif spare > rest.bit_count():
            yield step._replace(rule="count-under")
        elif rest and spare == 0:
            yield step._replace(safe=rest)
        elif rest and spare == rest.bit_count():
            yield step._replace(rule="count-mines", mines=rest)


def _share(cells: Cells, other: Clue) -> tuple[int, int]:
    """The least and the most mines that another number can have among some cells."""
    others, need = other
    return max(need - (others & ~cells).bit_count(), 0), min(need, (others & cells).bit_count())


def _heaviest_apart(clues: Clues, weighs_mines: bool, budget: Budget) -> tuple[Cell, ...]:
    """Numbers that share no cell, and between them hold the most mines or the most safe cells."""

    @cache
    def best(numbers: tuple[Cell, ...]) -> tuple[int, int, tuple[Cell, ...]]:
        if not numbers:
            return 0, 0, ()
        budget.spend(3 + len(numbers) // 4)
        cells, need = clues[numbers[0]]
        weight, size, kept = best(tuple(n for n in numbers[1:] if not clues[n][0] & cells))
        weight += need if weighs_mines else cells.bit_count() - need
        return max((weight, size + cells.bit_count(), (numbers[0], *kept)), best(numbers[1:]))

    budget.spend(len(clues) ** 3 // 4)  # which refuses more numbers than the recursion can take
    return best(tuple(clues))[2]
