"""What one finished game shows about its player: why it was lost, mistakes, and pace."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median_low
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import AwareDatetime, Field

from games.minesweeper.board import Board
from games.minesweeper.grid import Cells, Grid, members, set_of
from games.minesweeper.solver.coach import Coach
from games.minesweeper.solver.patterns import Pattern, pattern_of
from games.minesweeper.solver.review import Guess, guesses
from games.minesweeper.solver.tracker import Tracker
from games.minesweeper.state import Move
from games.minesweeper.trainer.mistakes import Mistake, mistake_of
from games.protocol import Model

Cause: TypeAlias = Literal["misread", "wrong-flag", "needless", "risky", "unlucky", "coin-toss"]
CAUSES: tuple[Cause, ...] = get_args(Cause)
BAD_LUCK: tuple[Cause, ...] = ("unlucky", "coin-toss")

_CELLS_KEPT = 100_000
"""A game's mistakes are kept up to so many cells in all: 208 on Expert, and 2 on 200×200."""
_LARGEST_TIMED = 2500
"""On a larger board, time goes into finding one's way about."""


class Findings(Model):
    date: AwareDatetime
    cause: Cause | None = None
    """Of a loss."""
    mistakes: tuple[Mistake, ...] = ()
    times: dict[Pattern, tuple[Annotated[int, Field(ge=0)], ...]] = Field(default_factory=dict)
    """The milliseconds before each move that needed a pattern; for single numbers, their median."""


def examine(
    grid: Grid, mines: Cells, moves: Sequence[Move]
) -> tuple[Cause | None, tuple[Mistake, ...]]:
    """Why the game was lost, if it was, and its mistakes."""
    found = list(guesses(grid, mines, moves))
    latest = list(filter(_may_be_a_mistake, found))[-(_CELLS_KEPT // grid.size) :]
    mistakes = {guess.move: mistake_of(guess.position, mines, guess.cell) for guess in latest}
    cause = None
    if found and (last := found[-1]).was_fatal:
        cause = _cause_of(last, is_mistake=mistakes.get(last.move) is not None)
    return cause, tuple(filter(None, mistakes.values()))


def _may_be_a_mistake(guess: Guess) -> bool:
    if guess.verdict == "forced":  # which it may be in a pocket, with a safe cell elsewhere
        return guess.was_fatal and (guess.chance == 1 or guess.better is not None)
    return guess.verdict != "coin-toss"


def _cause_of(fatal: Guess, *, is_mistake: bool) -> Cause:
    if fatal.verdict in ("wrong-flag", "coin-toss"):
        return fatal.verdict
    if fatal.chance == 1:
        return "misread"
    if fatal.verdict == "needless":
        return "needless"
    return "risky" if is_mistake else "unlucky"


def times(grid: Grid, mines: Cells, moves: Sequence[Move]) -> dict[Pattern, tuple[int, ...]]:
    """For each pattern, the time from the move before to each move that needed it."""
    found: dict[Pattern, list[int]] = {}
    if grid.size <= _LARGEST_TIMED:
        for pattern, ms in _timed_moves(grid, mines, moves):
            found.setdefault(pattern, []).append(ms)
    if "numbers" in found:
        found["numbers"] = [median_low(found["numbers"])]
    return {pattern: tuple(ms) for pattern, ms in found.items()}


def _timed_moves(grid: Grid, mines: Cells, moves: Sequence[Move]) -> Iterable[tuple[Pattern, int]]:
    board, tracker = Board(grid, mines.bit_count()), Tracker(grid, mines)
    board.lay(mines)
    for before, move in pairwise(moves):
        board.uncover(set_of(before.opened))
        tracker.open(before.opened)
        ms = move.ms - before.ms
        if not (hard := [cell for cell in move.chosen if not tracker.is_safe(cell)]):
            yield "numbers", ms
            continue
        coach = Coach(board.position(), set_of(tracker.mines))
        if not set_of(hard) & ~coach.odds.safe and (hint := coach.prove(set_of(hard))):
            yield pattern_of(coach.position, hint), ms
            # What else this deduction gave is easy from now on.
            for step in hint.steps:
                tracker.learn(members(0 if step.depth else step.decided))
