"""Perfect play, once few enough layouts are left to try every line against all of them."""

from itertools import combinations
from typing import NamedTuple, TypeAlias

from games.minesweeper.grid import Cell, Cells, members
from games.minesweeper.solver.budget import Budget
from games.minesweeper.solver.puzzle import Puzzle
from games.minesweeper.solver.tally import along_frontier

_Layouts: TypeAlias = int
"""A set of layouts, with a bit for each."""


class _Choice(NamedTuple):
    survivals: int
    cell: Cell
    outcomes: list[_Layouts]
    """The layouts in which the cell is safe, grouped by the number that it shows."""


def best_cell(puzzle: Puzzle, budget: Budget) -> Cell:
    """The cell that wins against the most layouts."""
    layouts = _layouts(puzzle, budget)
    choices = []
    for cell in members(puzzle.unknown):
        budget.spend(len(layouts) // 5)
        bit, around, outcomes = 1 << cell, puzzle.grid.around(cell), [0] * 9
        for index, layout in enumerate(layouts):
            if not layout & bit:
                outcomes[(layout & around).bit_count()] |= 1 << index
        choices.append(_Choice(sum(outcomes).bit_count(), cell, outcomes))
    wins: dict[_Layouts, int] = {}

    def search(possible: _Layouts, choices: list[_Choice]) -> tuple[int, Cell | None]:
        budget.spend(3 + len(choices))
        count, useful = possible.bit_count(), []
        for _, cell, outcomes in choices:
            parts = [part for outcome in outcomes if (part := outcome & possible)]
            if len(parts) > 1:  # a cell that can show only one number is never worth a risk
                useful.append(_Choice(sum(parts).bit_count(), cell, parts))
        useful.sort(reverse=True)
        most, best = 1, None
        for at_most, cell, parts in useful:
            is_safe = at_most == count
            for part in parts:
                if at_most <= most:
                    break
                if (size := part.bit_count()) > 1:
                    if part not in wins:
                        wins[part] = search(part, useful)[0]
                    at_most -= size - wins[part]
            if at_most > most:
                most, best = at_most, cell
            if is_safe:  # it costs nothing, so nothing else can do better
                break
        return most, best

    _, best = search((1 << len(layouts)) - 1, choices)
    return max(choices).cell if best is None else best


def _layouts(puzzle: Puzzle, budget: Budget) -> list[Cells]:
    clues = [clue for _, region in puzzle.regions() for clue in along_frontier(region)]
    layouts, undecided, left = [0], puzzle.unknown, puzzle.mines_left
    for cells, need in (*clues, (puzzle.unknown, left)):
        bits = [1 << cell for cell in members(cells & undecided)]
        undecided &= ~cells
        fewest = left - undecided.bit_count()
        budget.spend(2 * len(layouts))
        layouts = [
            layout + sum(added)
            for layout in layouts
            if (missing := need - (layout & cells).bit_count()) >= 0
            and fewest <= layout.bit_count() + missing <= left
            for added in combinations(bits, missing)
        ]
    return layouts
