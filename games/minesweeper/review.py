"""Looking back over a game: which moves were guesses, and whether they had to be."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from games.minesweeper.board import Board, Position
from games.minesweeper.budget import SECOND, Budget, ExhaustedError, never
from games.minesweeper.grid import Cell, Cells, Grid, members, set_of
from games.minesweeper.odds import is_coin_toss, odds
from games.minesweeper.puzzle import Puzzle
from games.minesweeper.state import Move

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
    """The lowest chance of a mine that any cell had."""
    is_exact: bool
    was_fatal: bool


def guesses(
    grid: Grid, mines: Cells, moves: Sequence[Move], cancelled: Callable[[], bool] = never
) -> Iterator[Guess]:
    """The guesses of a game, in order. The mines only supply the numbers that the player saw."""
    board = Board(grid, mines.bit_count())
    board.lay(mines)
    safe, proved = set_of(moves[0].chosen) & ~mines if moves else 0, 0
    for move in moves:
        budget = Budget(SECOND, cancelled)
        budget.spend(1)
        chosen = set_of(move.chosen)
        if chosen & ~safe:
            puzzle = Puzzle.of(board.position(), proved)
            safe, proved = safe | puzzle.safe, puzzle.mines
        if chosen & ~safe:
            chances = odds(puzzle, cancelled)
            safe, proved = safe | chances.safe, chances.mines
        if risked := chosen & ~safe:
            fatal = risked & mines
            cell = max(members(fatal or risked), key=chances.chance)
            verdict: Verdict = "needless" if chances.safe else "forced"
            if fatal and move.is_chord:
                verdict = "wrong-flag"
            with suppress(ExhaustedError):
                if chances.chance(cell) == 0.5 and is_coin_toss(puzzle, cell, budget):
                    verdict = "coin-toss"
            yield Guess(
                move,
                board.position(),
                cell,
                verdict,
                chances.chance(cell),
                chances.lowest,
                chances.is_exact,
                bool(fatal),
            )
        board.uncover(set_of(move.opened))
