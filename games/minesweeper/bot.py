"""The bot. It plays from the view like anybody else, and deals if nobody else does."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from games.minesweeper.board import BoardPosition
from games.minesweeper.commands import TICK_RATE, Action, cell_at, centre, deal
from games.minesweeper.generator import dealing_rng, generate
from games.minesweeper.grid import Cell, Cells, has, members, set_of
from games.minesweeper.options import MAX_CELLS, Options
from games.minesweeper.solver.guess import best_guess
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import Puzzle, by_single_numbers
from games.minesweeper.view import View
from games.protocol import Command, Model, Order


class _Memory(Model):
    waited: int = Field(default=0, ge=0, le=TICK_RATE)
    to_open: tuple[Annotated[int, Field(ge=0, lt=MAX_CELLS)], ...] = ()
    to_flag: tuple[Annotated[int, Field(ge=0, lt=MAX_CELLS)], ...] = ()


def first_cell(options: Options) -> Cell:
    """A corner is likeliest to be a zero. Where a zero is promised, further in opens more."""
    if options.marked is not None:
        return options.marked
    if options.start == "safe" or options.width * options.height - options.mines < 18:
        return 0
    inset = 3 if min(options.width, options.height) >= 16 else 2
    return min(inset, options.height - 1) * options.width + min(inset, options.width - 1)


def think(position: BoardPosition, mines: Cells = 0) -> tuple[Cells, Cells]:
    """The cells to open, which are one guess if none is safe, and the plain mines to flag."""
    safe, mines = by_single_numbers(position, mines)
    if safe:
        return safe, mines
    puzzle = Puzzle.of(position, mines)
    chances = odds(puzzle)
    return chances.safe or 1 << best_guess(puzzle, chances), mines


class Bot:
    def __init__(self, options: Options, seed: int, memory: bytes | None) -> None:
        recalled = _Memory() if memory is None else _Memory.model_validate_json(memory)
        self._options = options
        self._grid = options.grid()
        self._seed = seed
        self._ticks_per_click = TICK_RATE // options.pace
        self._waited = recalled.waited
        self._to_open = set_of(recalled.to_open)
        self._to_flag = set_of(recalled.to_flag)
        self._proved_mines: Cells = 0

    def memory(self) -> bytes:
        to_open, to_flag = tuple(members(self._to_open)), tuple(members(self._to_flag))
        memory = _Memory(waited=self._waited, to_open=to_open, to_flag=to_flag)
        return memory.model_dump_json().encode()

    def decide(self, view: View) -> Sequence[Order]:
        if view.is_over:
            return ()
        self._waited += 1
        if self._waited < self._ticks_per_click:
            return ()
        ms, self._waited = view.clock_ms + self._waited * 1000 // TICK_RATE, 0
        if view.awaiting_deal is not None:
            return [(0, self._deal(ms, view.awaiting_deal))]
        cell = self._next_cell(view)
        action = (
            Action.OPEN if has(self._to_open, cell) and not has(view.flags, cell) else Action.FLAG
        )
        return [(0, (action, ms, *centre(self._grid, cell)))]

    def _deal(self, ms: int, first: Cell) -> Command:
        return deal(ms, generate(self._options, first, dealing_rng(self._seed)))

    def _next_cell(self, view: View) -> Cell:
        self._to_open &= view.covered
        if view.covered == self._grid.everything:
            self._to_open = 1 << first_cell(self._options)
        elif not self._to_open:
            self._think(view.position())
        self._to_flag ^= self._to_flag & view.flags
        self._to_flag &= view.covered
        here = cell_at(self._grid, view.pointer) or 0
        return self._grid.nearest(self._to_open | self._to_flag, here)

    def _think(self, position: BoardPosition) -> None:
        # Only the mines that single numbers prove are carried over. A bot that has just been
        # loaded finds the same ones again, and so plays on in the same way.
        self._to_open, self._to_flag = think(position, self._proved_mines)
        self._proved_mines = self._to_flag
