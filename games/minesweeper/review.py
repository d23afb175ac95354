"""Looking back over a game: which moves were guesses, and whether they had to be."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from games.minesweeper.board import Board, Position
from games.minesweeper.budget import SECOND, Budget, ExhaustedError, never
from games.minesweeper.grid import Cell, Cells, Grid, has, members, set_of
from games.minesweeper.odds import Odds, is_coin_toss, odds
from games.minesweeper.puzzle import Puzzle
from games.minesweeper.state import Move
from games.minesweeper.tally import tally

Verdict: TypeAlias = Literal["needless", "wrong-flag", "forced", "coin-toss"]


class Guess(NamedTuple):
    """A move that opened a cell which was not known to be safe."""

    move: Move
    position: Position
    """Just before it."""
    cell: Cell
    verdict: Verdict
    chance: float
    best_chance: float
    """The lowest chance of a mine that was on offer."""
    is_exact: bool
    was_fatal: bool


class Reviewer:
    """Follows a game move by move. The mines only supply the numbers that the player saw."""

    def __init__(self, grid: Grid, mines: Cells) -> None:
        self._board = Board(grid, mines.bit_count())
        self._board.lay(mines)
        self._safe: Cells = 0
        self._proved_mines: Cells = 0

    def judge(self, move: Move, cancelled: Callable[[], bool] = never) -> Guess | None:
        """What kind of guess the next move is, if it is one."""
        board, chosen = self._board, set_of(move.chosen)
        is_safe_start = board.covered == board.grid.everything and not chosen & board.mines
        if is_safe_start or not chosen & ~self._safe:
            return None
        budget = Budget(SECOND, cancelled)
        budget.spend(1)
        position = board.position()
        puzzle = Puzzle.of(position, self._proved_mines)
        self._safe, self._proved_mines = puzzle.safe | self._safe, puzzle.mines
        if not chosen & ~self._safe:
            return None
        chances = odds(puzzle, cancelled)
        self._safe, self._proved_mines = chances.safe | self._safe, chances.mines
        if not (risked := chosen & ~self._safe):
            return None

        fatal = risked & board.mines
        cell = max(members(fatal or risked), key=chances.chance)
        chance, best = chances.chance(cell), chances.lowest
        verdict: Verdict = "needless" if chances.safe else "forced"
        with suppress(ExhaustedError):
            if chance == 0.5 and is_coin_toss(puzzle, cell, budget):
                verdict = "coin-toss"
            elif chances.safe and (region := _closed_region(puzzle, chances, cell, budget)):
                verdict, best = "forced", min(map(chances.chance, members(region)))
        if fatal and move.is_chord and verdict != "coin-toss":
            verdict = "wrong-flag"
        return Guess(move, position, cell, verdict, chance, best, chances.is_exact, bool(fatal))

    def follow(self, move: Move) -> None:
        """Go past a move. A fatal one is either the last or undone, so it changes nothing."""
        if not (opened := set_of(move.opened)) & self._board.mines:
            self._board.uncover(opened)


def _closed_region(puzzle: Puzzle, chances: Odds, cell: Cell, budget: Budget) -> Cells:
    """The cell's region, if it is walled in so that no safe cell elsewhere can help with it."""
    undecided = puzzle.given(
        safe=chances.safe & puzzle.unknown, mines=chances.mines & puzzle.unknown
    )
    for cells, clues in undecided.regions():
        if (
            has(cells, cell)
            and not puzzle.grid.spread(cells) & (undecided.unknown | chances.safe) & ~cells
        ):
            return cells if len(tally(clues, budget).layouts) == 1 else 0
    return 0


def guesses(
    grid: Grid, mines: Cells, moves: Sequence[Move], cancelled: Callable[[], bool] = never
) -> Iterator[Guess]:
    """The guesses of a game, in order."""
    reviewer = Reviewer(grid, mines)
    for move in moves:
        if guess := reviewer.judge(move, cancelled):
            yield guess
        reviewer.follow(move)


def last_guess(
    grid: Grid, mines: Cells, moves: Sequence[Move], cancelled: Callable[[], bool] = never
) -> Guess | None:
    """The verdict on the latest move alone."""
    reviewer = Reviewer(grid, mines)
    for move in moves[:-1]:
        reviewer.follow(move)
    return reviewer.judge(moves[-1], cancelled) if moves else None
