"""Counting the layouts of one region without listing them.

Cells that the same clues see form a box, in which only the number of mines matters. The count
walks along the frontier a box at a time, and merges partial layouts that leave every clue
needing the same, so its cost follows the frontier's breadth and not its length.
"""

from math import comb
from typing import NamedTuple

from games.minesweeper.grid import Cell, Cells, members
from games.minesweeper.solver.budget import Budget
from games.minesweeper.solver.puzzle import Clue

_LANE = 5
_GUARD = 1 << (_LANE - 1)
"""What the clues still need is packed into one integer, a lane each. A lane's top bit is set, and
a subtraction that goes below zero borrows it, so one `&` checks every clue."""


class Tally(NamedTuple):
    boxes: list[Cells]
    layouts: dict[int, int]
    """By the number of mines in the region."""
    box_mines: dict[int, list[int]]
    """By the same number: the mines in each box, summed over those layouts."""

    @property
    def safe(self) -> Cells:
        """The cells that are empty in every layout, however many mines the board has."""
        by_box = zip(self.boxes, *self.box_mines.values(), strict=True)
        return sum(box for box, *mines in by_box if not any(mines))

    @property
    def mines(self) -> Cells:
        """Likewise, the cells that are mines in every layout."""
        total = sum(self.layouts.values())
        by_box = zip(self.boxes, *self.box_mines.values(), strict=True)
        return sum(box for box, *mines in by_box if sum(mines) == total * box.bit_count())


def along_frontier(clues: list[Clue]) -> list[Clue]:
    """A region's clues, ordered so that those which overlap are close together."""
    ordered, rest = clues[:1], clues[1:]
    for cells, _ in ordered:
        if touching := [clue for clue in rest if clue[0] & cells]:
            ordered += touching
            rest = [clue for clue in rest if clue not in touching]
    return ordered + rest


def tally(clues: list[Clue], budget: Budget) -> Tally:
    budget.spend(len(clues) * (4 + len(clues) // 8))
    clues = along_frontier(clues)
    guards = needs = room = 0
    seen_by: dict[Cell, int] = {}
    for index, (cells, need) in enumerate(clues):
        lane = 1 << _LANE * index
        guards += _GUARD * lane
        needs += need * lane
        room += cells.bit_count() * lane
        for cell in members(cells):
            seen_by[cell] = seen_by.get(cell, 0) + lane
    boxes: dict[int, Cells] = {}
    for cell, lanes in seen_by.items():
        boxes[lanes] = boxes.get(lanes, 0) | 1 << cell

    # The mines placed so far are counted above the last lane. Each partial layout carries its
    # sums packed likewise: the number of ways first, and then a field for every box.
    top, field = _LANE * len(clues), len(seen_by) + 4
    field_mask = (1 << field) - 1
    partial = {needs + guards: 1}
    for index, (lanes, box) in enumerate(boxes.items(), start=1):
        size, one_mine, offset = box.bit_count(), (1 << top) - lanes, field * index
        room -= size * lanes
        ceiling = room + 2 * guards
        budget.spend(1 + len(partial) * (1 + offset // 4000))
        extended: dict[int, int] = {}
        for state, sums in partial.items():
            for mines in range(size + 1):
                if state & guards != guards:
                    break
                if (ceiling - state) & guards == guards:
                    added = sums + ((sums & field_mask) * mines << offset) if mines else sums
                    extended[state] = extended.get(state, 0) + added * comb(size, mines)
                state += one_mine
        partial = extended

    offsets = range(field, field * (len(boxes) + 1), field)
    return Tally(
        list(boxes.values()),
        {state >> top: sums & field_mask for state, sums in partial.items()},
        {
            state >> top: [sums >> offset & field_mask for offset in offsets]
            for state, sums in partial.items()
        },
    )
