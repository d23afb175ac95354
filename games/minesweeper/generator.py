"""Laying the mines around a first click.

A no-guess board is proved by clearing it with the two rules that every player learns: a single
number, and two numbers that overlap. The prover knows where the mines are, and uses that only to
ask its questions of the whole board at once: "has this number found all its mines?" is the same
as "is no unknown mine next to it?".
"""

from collections.abc import Callable
from contextlib import suppress

from games.errors import InputError
from games.minesweeper.board import Board
from games.minesweeper.grid import DIRECTIONS, Cell, Cells, Grid, members, set_of
from games.minesweeper.options import Options
from games.minesweeper.solver.budget import SECOND, Budget, ExhaustedError, never
from games.rng import Rng, derive

BUDGET = 3 * SECOND
_DRAWING_BUDGET = SECOND // 25
_DRAWING_DENSITY = 0.22
"""Above this share of mines, hardly any random board is fair."""
_PASSES = 30
"""A board that still needs repairs after so many passes is given up for a fresh one."""

_PAIRS = tuple(
    (dx, dy, [(x, y) for x, y in DIRECTIONS if abs(x - dx) > 1 or abs(y - dy) > 1])
    for dy in range(-2, 3)
    for dx in range(-2, 3)
    if dx or dy
)
"""Where a second number can be, and the directions in which only the first one then sees."""


class NoRoomError(InputError):
    def __init__(self, needed: int, free: int) -> None:
        super().__init__("minesweeper.cause.no-opening", needed=needed, free=free)
        self.needed = needed
        self.free = free


class NotFoundError(InputError):
    def __init__(self) -> None:
        super().__init__("minesweeper.cause.not-found")


class OutOfRangeError(InputError):
    def __init__(self, least: int, most: int) -> None:
        super().__init__("minesweeper.cause.out-of-range", least=least, most=most)
        self.least = least
        self.most = most


def generate(
    options: Options, first: Cell, rng: Rng, cancelled: Callable[[], bool] = never
) -> Cells:
    """The mines of a new board. Raises InputError if there is none to deal."""
    grid = options.grid()
    kept_free = 1 << first if options.start == "safe" else grid.spread(1 << first)
    places = members(grid.everything & ~kept_free)
    if len(places) < options.mines:
        raise NoRoomError(kept_free.bit_count(), grid.size - options.mines)
    if options.bbbv:
        return _within(options, options.bbbv, places, rng, Budget(BUDGET, cancelled))
    if options.start != "no-guess":
        return _scatter(places, options.mines, rng)

    # Drawing until a board is fair favours none of the fair boards, so that comes first.
    with suppress(ExhaustedError):
        budget = Budget(_DRAWING_BUDGET, cancelled)
        while options.mines <= _DRAWING_DENSITY * grid.size:
            budget.spend(options.mines)
            mines = _scatter(places, options.mines, rng)
            if not _left_unknown(grid, mines, grid.everything & ~kept_free, budget) & ~mines:
                return mines
    with suppress(ExhaustedError):
        budget = Budget(BUDGET - _DRAWING_BUDGET, cancelled)
        while True:
            budget.spend(options.mines)
            mines = _scatter(places, options.mines, rng)
            for _ in range(_PASSES):
                # A repair may undo what was deduced before it, so only a clean pass is a proof.
                mines, repairs = _repair(grid, mines, grid.everything & ~kept_free, rng, budget)
                if not repairs:
                    return mines
    raise NotFoundError


def dealing_rng(seed: int) -> Rng:
    """One stream for the window, `sim` and `mines generate`, so a seed is the same board in all."""
    return Rng(derive(seed, "deal"))


def _scatter(places: list[Cell], count: int, rng: Rng) -> Cells:
    for index in range(count):
        other = index + rng.below(len(places) - index)
        places[index], places[other] = places[other], places[index]
    return set_of(places[:count])


def _within(
    options: Options, bbbv: tuple[int, int], places: list[Cell], rng: Rng, budget: Budget
) -> Cells:
    """Move one mine at a time, and keep each move that brings the 3BV no further from a range."""
    board, (least, most) = Board(options.grid(), options.mines), bbbv

    def distance(mines: Cells) -> int:
        budget.spend(50 + board.grid.size // 3)
        board.lay(mines)
        found = board.bbbv()[1]
        return max(least - found, found - most, 0)

    mines, allowed = _scatter(places, options.mines, rng), set_of(places)
    with suppress(ExhaustedError):
        while True:
            off = distance(mines)
            while off:
                moved = mines ^ 1 << rng.choice(members(mines))
                moved |= 1 << rng.choice(members(allowed & ~moved))
                if (then := distance(moved)) <= off:
                    mines, off = moved, then
            if options.start != "no-guess":
                return mines
            mines, repairs = _repair(board.grid, mines, allowed, rng, budget)
            if not repairs:
                return mines
    raise OutOfRangeError(least, most)


def _repair(grid: Grid, mines: Cells, places: Cells, rng: Rng, budget: Budget) -> tuple[Cells, int]:
    """Clear the board, and wherever logic is stuck, move one mine away from the frontier.

    Filling the frontier up would do as well, but it heaps the mines and makes a dull board.
    """
    unknown, repairs = places, 0
    while (unknown := _left_unknown(grid, mines, unknown, budget)) & ~mines:
        budget.spend(30 + grid.size // 30)
        frontier = unknown & grid.spread(grid.everything & ~unknown & ~mines)
        # Mines that are already known can wall safe cells in, and then the wall has to give.
        in_the_way = frontier & mines or grid.spread(unknown) & mines & ~unknown
        free = places & ~mines
        elsewhere = free & unknown & ~frontier or free & ~unknown or free
        mines ^= 1 << rng.choice(members(in_the_way)) | 1 << rng.choice(members(elsewhere))
        repairs += 1
    return mines, repairs


def _left_unknown(grid: Grid, mines: Cells, unknown: Cells, budget: Budget) -> Cells:
    """What is still unknown when logic can go no further."""
    spread, safe, sweep_cost = grid.spread, grid.everything & ~mines, 4 + grid.size // 600
    while unknown & safe:
        budget.spend(sweep_cost)
        numbers = safe & ~unknown
        undecided = spread(unknown & mines) & spread(unknown & safe)
        learnt = spread(numbers & ~undecided) & unknown
        if not learnt:
            budget.spend(12 * sweep_cost)
            learnt = _from_pairs(grid, numbers & undecided, unknown & mines, unknown & safe)
        if not learnt:
            break
        unknown ^= learnt
    return unknown


def _from_pairs(grid: Grid, numbers: Cells, mines: Cells, safe: Cells) -> Cells:
    """Two numbers decide their unshared cells if one's are all mines and the other's all safe."""
    moved = grid.moved
    no_mine_at = {(x, y): numbers & ~moved(mines, -x, -y) for x, y in DIRECTIONS}
    no_safe_at = {(x, y): numbers & ~moved(safe, -x, -y) for x, y in DIRECTIONS}
    learnt = 0
    for dx, dy, own in _PAIRS:
        firsts = seconds = numbers
        for x, y in own:
            firsts &= no_safe_at[x, y]
            seconds &= no_mine_at[-x, -y]
        if seconds := seconds & moved(firsts, dx, dy):
            firsts = moved(seconds, -dx, -dy)
            for x, y in own:
                learnt |= moved(firsts, x, y) | moved(seconds, -x, -y)
    return learnt & (mines | safe)
