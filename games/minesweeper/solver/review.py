"""Looking back over a game: which moves were guesses, and whether they had to be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from games.minesweeper.board import Board, BoardPosition
from games.minesweeper.grid import Cell, Cells, Grid, has, members, set_of
from games.minesweeper.solver.budget import SECOND, Budget, CancelledError, ExhaustedError, never
from games.minesweeper.solver.guess import CLEARLY_RISKIER, is_poor
from games.minesweeper.solver.odds import Odds, is_coin_toss, odds
from games.minesweeper.solver.puzzle import Puzzle
from games.minesweeper.solver.tally import tally
from games.minesweeper.solver.tracker import Tracker
from games.minesweeper.state import Move

Verdict: TypeAlias = Literal["needless", "wrong-flag", "forced", "coin-toss"]


class Guess(NamedTuple):
    """A move that opened a cell which was not known to be safe."""

    move: Move
    position: BoardPosition
    """Just before it."""
    cell: Cell
    verdict: Verdict
    chance: float
    best_chance: float
    """The lowest chance of a mine that was on offer."""
    is_exact: bool
    was_fatal: bool
    better: Cell | None = None
    """If a forced guess was both poor and fatal, the safest cell."""


class Reviewer:
    """Follows a game move by move. The mines only supply the numbers that the player saw."""

    def __init__(self, grid: Grid, mines: Cells) -> None:
        self._board = Board(grid, mines.bit_count())
        self._board.lay(mines)
        self._mines = frozenset(members(mines))
        self._tracker = Tracker(grid, mines)
        self._opened: list[Cell] = []
        """Since the board was last brought up to date, which is done only for a likely guess."""
        self._has_begun = False

    def judge(self, move: Move, cancelled: Callable[[], bool] = never) -> Guess | None:
        """What kind of guess the next move is, if it is one."""
        board, tracker, budget = self._board, self._tracker, Budget(SECOND, cancelled)
        if not self._has_begun and self._mines.isdisjoint(move.chosen):
            return None
        for cell in move.chosen:
            tracker.search_near(cell)
        if all(map(tracker.is_safe, move.chosen)):
            return None
        budget.spend(1)
        board.uncover(set_of(self._opened))
        self._opened.clear()
        position = board.position()
        puzzle = Puzzle.of(position, set_of(tracker.mines))
        chances = odds(puzzle, cancelled)
        tracker.learn(members(chances.safe | chances.mines))
        if not (risked := set_of([cell for cell in move.chosen if not tracker.is_safe(cell)])):
            return None

        fatal = risked & board.mines
        cell = max(members(fatal or risked), key=chances.chance)
        chance, best = chances.chance(cell), chances.lowest
        verdict: Verdict = "needless" if chances.safe else "forced"
        region = 0
        with suppress(ExhaustedError):
            if chance == 0.5 and is_coin_toss(puzzle, cell, budget):
                verdict = "coin-toss"
            elif chances.safe and (region := _closed_region(puzzle, chances, cell, budget)):
                verdict, best = "forced", min(map(chances.chance, members(region)))
        if fatal and move.is_chord and verdict != "coin-toss":
            verdict = "wrong-flag"
        guess = Guess(move, position, cell, verdict, chance, best, chances.is_exact, bool(fatal))
        if fatal and verdict == "forced" and best + CLEARLY_RISKIER < chance < 1:
            return guess._replace(better=self._better(guess, chances, region, cancelled))
        return guess

    def _better(
        self, guess: Guess, chances: Odds, pocket: Cells, cancelled: Callable[[], bool]
    ) -> Cell | None:
        """Of equals, one that was in fact no mine, and then the nearest."""
        if not (pocket or is_poor(guess.position, chances, guess.cell, cancelled)):
            return None
        distance = guess.position.grid.distance
        return min(
            members(pocket or guess.position.covered),
            key=lambda cell: (
                chances.chance(cell),
                cell in self._mines,
                distance(cell, guess.cell),
            ),
        )

    def follow(self, move: Move) -> None:
        """Go past a move. A fatal one is either the last or undone, so it changes nothing."""
        if self._mines.isdisjoint(move.chosen):
            self._has_begun = True
            self._opened += move.opened
            self._tracker.open(move.opened)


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
    grid: Grid, mines: Cells, moves: Iterable[Move], cancelled: Callable[[], bool] = never
) -> Iterator[Guess]:
    """The guesses of a game, in order."""
    reviewer = Reviewer(grid, mines)
    for move in moves:
        if cancelled():
            raise CancelledError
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
