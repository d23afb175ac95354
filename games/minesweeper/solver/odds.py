"""Every covered cell's chance of a mine, with each layout that fits equally likely."""

from collections.abc import Callable
from math import comb
from operator import mul
from typing import NamedTuple, TypeAlias

from games.minesweeper.grid import Cell, Cells, has, members
from games.minesweeper.solver.budget import SECOND, Budget, ExhaustedError, never
from games.minesweeper.solver.puzzle import Clue, ContradictionError, Puzzle
from games.minesweeper.solver.tally import Tally, along_frontier, tally

BUDGET = SECOND
_PIECE = 12
"""The clues in each piece of a region that is too large to count whole."""
_ROUNDS = 4

Tallies: TypeAlias = dict[frozenset[Clue], Tally]
"""Regions that have been counted already. A move changes few of them."""


class Odds(NamedTuple):
    safe: Cells
    mines: Cells
    uncertain: list[tuple[float, Cells]]
    """The other covered cells, in groups with their chance of a mine."""
    layouts: int | None
    """How many layouts fit. None if they were too many to count, and the chances are estimates."""

    @property
    def is_exact(self) -> bool:
        return self.layouts is not None

    @property
    def lowest(self) -> float:
        """The best odds on offer."""
        return 0.0 if self.safe else min((chance for chance, _ in self.uncertain), default=1.0)

    def chance(self, cell: Cell) -> float:
        certain = float(has(self.mines, cell))
        return next((chance for chance, cells in self.uncertain if has(cells, cell)), certain)

    def chances(self, size: int) -> list[float]:
        """For every cell of the board. An open one has 0."""
        chances = [0.0] * size
        for chance, cells in (*self.uncertain, (1.0, self.mines)):
            for cell in members(cells):
                chances[cell] = chance
        return chances


def odds(puzzle: Puzzle, cancelled: Callable[[], bool] = never) -> Odds:
    """Exact odds, or estimates where those would take too long. What is certain is proved."""
    try:
        return exact_odds(puzzle, Budget(BUDGET, cancelled), {})
    except ExhaustedError:
        return _estimate(puzzle, cancelled)


def exact_odds(puzzle: Puzzle, budget: Budget, known: Tallies) -> Odds:
    """Raises ContradictionError if no layout fits."""
    budget.spend(20 + len(puzzle.clues) * (2 + puzzle.grid.size // 2000))
    interior, tallies = puzzle.unknown, []
    for cells, clues in puzzle.regions():
        interior &= ~cells
        if (key := frozenset(clues)) not in known:
            known[key] = tally(clues, budget)
        tallies.append(known[key])

    # Regions are tied to each other only by the count of mines. `before[n]` holds the ways to
    # place so many mines in the first n regions, and `after` the ways to finish from there.
    before = [{0: 1}]
    for region in tallies:
        budget.spend(len(before[-1]) * len(region.layouts) * (1 + puzzle.mines_left // 200))
        before.append(_combine(before[-1], region.layouts))
    left, room = puzzle.mines_left, interior.bit_count()
    after = _ways_interior(room, left, before[-1])
    total = sum(ways * after.get(placed, 0) for placed, ways in before[-1].items())
    if not total:
        raise ContradictionError

    interior_mines = sum(
        ways * after.get(placed, 0) * (left - placed) for placed, ways in before.pop().items()
    )
    sums = [(interior, interior_mines)] if interior else []
    for region in reversed(tallies):
        earlier, weights = before.pop(), []
        finishes = dict.fromkeys(earlier, 0)
        for mines, layouts in region.layouts.items():
            weight = 0
            for placed, ways in earlier.items():
                if rest := after.get(placed + mines):
                    weight += ways * rest
                    finishes[placed] += layouts * rest
            weights.append(weight)
        after = finishes
        sums += zip(region.boxes, _weighted(region, weights), strict=True)

    safe, certain, uncertain = puzzle.safe, puzzle.mines, []
    for cells, mines in sums:
        if not mines:
            safe |= cells
        elif mines == (full := total * cells.bit_count()):
            certain |= cells
        else:
            uncertain.append((mines / full, cells))
    return Odds(safe, certain, uncertain, total)


def _combine(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    both: dict[int, int] = {}
    for placed, ways in first.items():
        for mines, layouts in second.items():
            both[placed + mines] = both.get(placed + mines, 0) + ways * layouts
    return both


def _ways_interior(room: int, mines: int, on_frontier: dict[int, int]) -> dict[int, int]:
    """By the mines on the frontier, the ways to put the others in cells that touch no number."""
    fewest = max(mines - max(on_frontier, default=0), 0)
    most = min(mines - min(on_frontier, default=0), room)
    found, ways = {}, comb(room, fewest)
    for interior in range(fewest, most + 1):
        found[mines - interior] = ways
        ways = ways * (room - interior) // (interior + 1)
    return found


def _weighted(region: Tally, weights: list[int]) -> list[int]:
    return [sum(map(mul, box, weights)) for box in zip(*region.box_mines.values(), strict=True)]


def _estimate(puzzle: Puzzle, cancelled: Callable[[], bool]) -> Odds:
    """Take each region by itself, as if the rest of the board were an endless supply of mines."""
    pieces, interior, left = _pieces(puzzle, cancelled), puzzle.interior, puzzle.mines_left
    if not 0 <= left <= puzzle.unknown.bit_count() or not all(piece.layouts for piece in pieces):
        raise ContradictionError
    safe, certain = puzzle.safe, puzzle.mines
    for piece in pieces:
        safe, certain = safe | piece.safe, certain | piece.mines
    density = _clamped(left / max(puzzle.unknown.bit_count(), 1))
    for _ in range(_ROUNDS):  # the frontier's odds and the interior's density depend on each other
        chances: dict[Cell, float] = {}
        for piece in pieces:
            chances |= _chances_at(density, piece)
        if interior:
            density = _clamped(
                (density + (left - sum(chances.values())) / interior.bit_count()) / 2
            )
    uncertain = [(chance, 1 << cell) for cell, chance in chances.items()]
    uncertain.append((density, interior))
    unproved = [
        (_clamped(chance), cells) for chance, cells in uncertain if cells & ~safe & ~certain
    ]
    return Odds(safe, certain, unproved, None)


def _chances_at(density: float, piece: Tally) -> dict[Cell, float]:
    for_mine, whole = round(density * 1000), 1000
    fewest, most = min(piece.layouts), max(piece.layouts)
    weights = [for_mine ** (n - fewest) * (whole - for_mine) ** (most - n) for n in piece.layouts]
    total = sum(map(mul, piece.layouts.values(), weights))
    return {
        cell: mines / (total * box.bit_count())
        for box, mines in zip(piece.boxes, _weighted(piece, weights), strict=True)
        for cell in members(box)
    }


def _clamped(chance: float) -> float:
    """An estimate never passes for a certainty."""
    return min(max(chance, 0.001), 0.999)


def _pieces(puzzle: Puzzle, cancelled: Callable[[], bool]) -> list[Tally]:
    pieces = []
    for _, clues in puzzle.regions():
        try:
            pieces.append(tally(clues, Budget(200 * len(clues), cancelled)))
        except ExhaustedError:
            # Leaving clues out only admits more layouts, so what a piece proves is still true.
            ordered = along_frontier(clues) if len(clues) < 500 else sorted(clues)
            pieces += [
                tally(ordered[start : start + _PIECE], Budget(BUDGET * 100, cancelled))
                for start in range(0, len(ordered), _PIECE // 2)
            ]
    return pieces


def is_coin_toss(puzzle: Puzzle, cell: Cell, budget: Budget) -> bool:
    """Whether a cell is part of a true 50/50: one that nothing on the board will ever decide.

    It is if the cells that go with it and those that go against it can trade their mines without
    changing the count, or the number of any other cell that could be opened.
    """
    if not has(puzzle.unknown, cell):
        return False
    known: Tallies = {}
    try:
        if_mine = exact_odds(puzzle.given(mines=1 << cell), budget, known)
        if_safe = exact_odds(puzzle.given(safe=1 << cell), budget, known)
    except ContradictionError:
        return False
    alike, unlike = if_mine.mines & if_safe.safe, if_mine.safe & if_safe.mines
    grid, both = puzzle.grid, alike | unlike
    neighbours = grid.spread(both) & ~both & ~(if_mine.mines & if_safe.mines)
    return alike.bit_count() == unlike.bit_count() and all(
        (around & alike).bit_count() == (around & unlike).bit_count()
        for around in map(grid.around, members(neighbours))
    )
