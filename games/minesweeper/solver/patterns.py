"""The names that players give to deductions."""

from typing import Literal, TypeAlias, get_args

from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, Cells, has
from games.minesweeper.solver.coach import Hint
from games.minesweeper.solver.deductions import Deduction, in_force

Pattern: TypeAlias = Literal[
    "numbers",
    "one-one",
    "one-two",
    "counting",
    "reduction",
    "one-two-one",
    "one-two-two-one",
    "walls",
    "corners",
    "chains",
    "endgame",
]
PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
"""In the order in which they are taught."""

_LINES: dict[Pattern, list[int]] = {"one-two-one": [1, 2, 1], "one-two-two-one": [1, 2, 2, 1]}
_BEHIND_A_HOLE = 3


def pattern_of(position: BoardPosition, hint: Hint) -> Pattern:
    """The pattern that a proof turns on."""
    rules = [step.rule for step in hint.steps]
    if any(rule == "known-mines" or rule.startswith("count-") for rule in rules):
        is_plain = rules in (["count-safe"], ["known-mines", "count-safe"])
        return "counting" if is_plain else "endgame"
    if "suppose" in rules or "counted" in rules:
        return "chains"
    patterns = []
    for index, step in enumerate(hint.steps):
        mines = hint.trusted
        for earlier in in_force(hint.steps, index)[:-1]:
            mines |= earlier.mines
        patterns.append(pattern_of_step(position, mines, step))
    # A pair that only finishes what the first one began is no pattern of its own.
    return next((pattern for pattern in patterns if pattern != "numbers"), "numbers")


def pattern_of_step(position: BoardPosition, mines: Cells, step: Deduction) -> Pattern:
    """`mines` are those that are known at this step."""
    if step.rule.startswith("trio"):
        return "corners"
    if not step.rule.startswith("pair"):
        return "numbers"
    if step.rule == "pair-safe":
        if step.safe.bit_count() >= _BEHIND_A_HOLE and _are_side_by_side(position, *step.numbers):
            return "walls"
    elif line := _line(position, mines, step):
        return line
    if is_reduced(position, step):
        return "reduction"
    return "one-one" if step.rule == "pair-safe" else "one-two"


def is_reduced(position: BoardPosition, step: Deduction) -> bool:
    """Whether known mines had to be taken off the numbers first."""
    compared = zip(step.numbers, step.needs, strict=False)
    return any(position.numbers[number] != need for number, need in compared)


def _are_side_by_side(position: BoardPosition, one: Cell, other: Cell) -> bool:
    return position.grid.distance(one, other) == 1


def _line(position: BoardPosition, mines: Cells, step: Deduction) -> Pattern | None:
    """The pattern along a straight wall that a 1 and a 2 are the start of."""
    grid, _, covered, numbers = position
    (_, one), (_, two) = sorted(zip(step.needs, step.numbers, strict=True))
    if sorted(step.needs) != [1, 2] or not _are_side_by_side(position, one, two):
        return None
    (x, y), (next_x, next_y), needs = grid.place(one), grid.place(two), []
    for index in range(4):
        cell = grid.cell(x + index * (next_x - x), y + index * (next_y - y))
        if cell is None or has(covered, cell):
            break
        needs.append(numbers[cell] - (grid.around(cell) & mines).bit_count())
        if needs[-1] == 2 and (grid.around(cell) & covered & ~mines).bit_count() != 3:
            break
    return next((name for name, line in _LINES.items() if needs[: len(line)] == line), None)
