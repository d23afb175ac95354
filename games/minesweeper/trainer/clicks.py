"""The fewest clicks that open some safe cells, with or without flags and chords."""

from itertools import combinations
from typing import NamedTuple

from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, Cells, members


class Plan(NamedTuple):
    targets: Cells
    flags: Cells = 0
    chords: tuple[Cell, ...] = ()
    clicks: Cells = 0
    """The targets that are opened one by one."""

    @property
    def length(self) -> int:
        return self.flags.bit_count() + len(self.chords) + self.clicks.bit_count()


def chords(position: BoardPosition, safe: Cells, mines: Cells) -> list[Plan]:
    """A plan for each number that would open some of the safe cells once its mines are flagged."""
    grid, _, covered, numbers = position
    return [
        Plan(around & safe, around & mines, (number,))
        for number in members(grid.spread(safe) & ~covered)
        for around in [grid.around(number)]
        if (around & mines).bit_count() == numbers[number]
    ]


def fewest_clicks(position: BoardPosition, safe: Cells, mines: Cells) -> Plan:
    """It chords only numbers that are open already, and of equal plans takes the plainest."""
    options, best = chords(position, safe, mines), Plan(safe, clicks=safe)
    for size in range(1, len(options) + 1):
        if size >= best.length:
            break
        for chosen in combinations(options, size):
            opened = flags = 0
            for chord in chosen:
                opened, flags = opened | chord.targets, flags | chord.flags
            plan = Plan(safe, flags, tuple(chord.chords[0] for chord in chosen), safe & ~opened)
            best = min(best, plan, key=lambda one: one.length)
    return best
