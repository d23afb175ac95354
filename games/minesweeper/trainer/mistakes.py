"""A position that the player got wrong, as a puzzle that comes back."""

from collections.abc import Callable
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AwareDatetime, Field, model_validator

from games.minesweeper.board import Board, BoardPosition
from games.minesweeper.grid import Cell, Cells, Grid, has, members, set_of
from games.minesweeper.options import MAX_CELLS, MAX_SIDE, MIN_SIDE
from games.minesweeper.solver.budget import never
from games.minesweeper.solver.coach import Coach, Hint
from games.minesweeper.solver.guess import best_guess, is_poor
from games.minesweeper.solver.patterns import Pattern, pattern_of
from games.minesweeper.solver.puzzle import by_single_numbers
from games.minesweeper.trainer.exercise import Exercise
from games.protocol import Model

Remedy: TypeAlias = Pattern | Literal["guessing"]

QUICK_MS: dict[Remedy, int] = {
    "numbers": 4000,
    "one-one": 5000,
    "one-two": 5000,
    "one-two-one": 5000,
    "one-two-two-one": 5000,
    "walls": 6000,
    "reduction": 8000,
    "corners": 10_000,
    "counting": 10_000,
    "chains": 20_000,
    "guessing": 20_000,
    "endgame": 25_000,
}
"""How soon an answer has to come to count as quick."""
_INTERVALS = (timedelta(minutes=10), *map(timedelta, (1, 3, 7, 14, 30, 60)))

_Hex = Annotated[str, Field(pattern="^[0-9a-f]+$", max_length=MAX_CELLS // 4)]


class Mistake(Model):
    width: int = Field(ge=MIN_SIDE, le=MAX_SIDE)
    height: int = Field(ge=MIN_SIDE, le=MAX_SIDE)
    mines: _Hex
    covered: _Hex
    cell: Cell = Field(ge=0)
    """The one that was opened."""
    pattern: Remedy
    """What would have avoided it."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        mines, covered = int(self.mines, 16), int(self.covered, 16)
        is_position = mines and mines & covered == mines != covered and has(covered, self.cell)
        if not is_position or covered >> self.width * self.height:
            raise ValueError("the cells do not make a position")
        return self

    @property
    def id(self) -> str:
        """The same for a position that is found twice, as in a game with an undo."""
        position = f"{self.width} {self.mines} {self.covered}"
        return blake2b(position.encode(), digest_size=8).hexdigest()

    @property
    def was_fatal(self) -> bool:
        return has(int(self.mines, 16), self.cell)


class Card(Model):
    """When a mistake comes back. One that has never been tried has no card, and is due."""

    tries: int = Field(ge=1)
    rung: int = Field(ge=0, lt=len(_INTERVALS))
    """Which of the intervals it is waiting out."""
    due: AwareDatetime | None
    """None once it is learnt."""


def after_try(card: Card | None, now: datetime, *, is_right: bool, is_quick: bool) -> Card:
    """A miss starts the intervals again. Only an answer after a day or more shows learning."""
    tries, rung = (card.tries + 1, card.rung) if card else (1, 0)
    if is_right and is_quick and rung:
        return Card(tries=tries, rung=rung, due=None)
    rung = min(rung + 1, len(_INTERVALS) - 1) if is_right else 0
    return Card(tries=tries, rung=rung, due=now + _INTERVALS[rung])


def mistake_of(position: BoardPosition, mines: Cells, cell: Cell) -> Mistake | None:
    """None if opening the cell was as good a move as there was."""
    coach = _coach(position)
    hint, odds = _missed(coach, cell), coach.odds
    if not (hint or is_poor(position, odds, cell)):
        return None
    return Mistake(
        width=position.grid.width,
        height=position.grid.height,
        mines=f"{mines:x}",
        covered=f"{position.covered:x}",
        cell=cell,
        pattern=pattern_of(position, hint) if hint else "guessing",
    )


def puzzle(mistake: Mistake, tries: int, cancelled: Callable[[], bool] = never) -> Exercise:
    """Each try has another of the seven turns and mirrorings."""
    grid, moved = _turned(mistake.width, mistake.height, (int(mistake.id, 16) + tries) % 7 + 1)
    mines, covered = moved(int(mistake.mines, 16)), moved(int(mistake.covered, 16))
    board = Board(grid, mines.bit_count())
    board.lay(mines)
    board.uncover(grid.everything ^ covered)
    [cell] = members(moved(1 << mistake.cell))
    coach = _coach(board.position(), cancelled)
    if not (hint := _missed(coach, cell)):
        best = best_guess(coach.puzzle, coach.odds, cancelled)
        return Exercise("guess", grid, mines, covered, coach.odds.mines, bold=best)
    flags = hint.trusted
    if not hint.chance and mistake.pattern == "numbers":  # or the flags would be the answer
        flags &= ~hint.cells(grid)
    area = _rectangle(grid, grid.spread(hint.cells(grid)))
    return Exercise("mine" if hint.chance else "safe", grid, mines, covered, flags, area)


def _coach(position: BoardPosition, cancelled: Callable[[], bool] = never) -> Coach:
    """The obvious mines count as flagged, whatever the player did with them."""
    return Coach(position, by_single_numbers(position)[1], cancelled)


def _missed(coach: Coach, cell: Cell) -> Hint | None:
    """That the cell was a mine, or else a safe cell beside it, or else the easiest safe cell."""
    grid = coach.position.grid
    near = grid.spread(grid.spread(1 << cell))
    if has(coach.odds.mines, cell) or not coach.odds.safe & near:
        return coach.explain(cell)
    return coach.prove(coach.odds.safe & near, cell)


def _turned(width: int, height: int, way: int) -> tuple[Grid, Callable[[Cells], Cells]]:
    """The bits of `way` mirror left and right, mirror top and bottom, and swap the axes."""

    def place(cell: Cell) -> Cell:
        y, x = divmod(cell, width)
        x, y = width - 1 - x if way & 1 else x, height - 1 - y if way & 2 else y
        return x * height + y if way & 4 else y * width + x

    grid = Grid(height, width) if way & 4 else Grid(width, height)
    return grid, lambda cells: set_of([place(cell) for cell in members(cells)])


def _rectangle(grid: Grid, cells: Cells) -> Cells:
    """The smallest that holds the cells."""
    xs, ys = zip(*map(grid.place, members(cells)), strict=True)
    rows = [y * grid.width for y in range(min(ys), max(ys) + 1)]
    return set_of(range(min(xs), max(xs) + 1)) * set_of(rows)
