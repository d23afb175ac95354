"""The coach on Expert losses: `python -m tools.bench.minesweeper_coach [--games N]`."""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median
from typing import NamedTuple

from games.minesweeper.board import Board, BoardPosition
from games.minesweeper.generator import generate
from games.minesweeper.grid import Cell, Cells, has, members
from games.minesweeper.options import Options
from games.minesweeper.solver.coach import Coach, Hint
from games.minesweeper.solver.puzzle import by_single_numbers
from games.minesweeper.solver.review import last_guess
from games.minesweeper.state import Move
from games.rng import Rng
from tools.bench.minesweeper_speed import summary, timed

EXPERT = Options(width=30, height=16, mines=99)
FIRST = 8 * 30 + 10


class Moment(NamedTuple):
    position: BoardPosition
    mines: Cells
    moves: tuple[Move, ...]
    """Those that led here."""


def stuck_moments(seed: int) -> Iterator[Moment]:
    """Wherever single numbers give no safe cell, in a game that every guess survives."""
    rng, board, moves = Rng(seed), Board(EXPERT.grid(), EXPERT.mines), list[Move]()
    board.lay(generate(EXPERT, FIRST, rng))
    cells = [FIRST]
    while True:
        for cell in cells:
            if has(board.covered, cell):
                board.uncover(opened := board.reach(1 << cell))
                moves.append(Move(300 * len(moves), cell, (cell,), tuple(members(opened))))
        if board.is_cleared:
            return
        if not (cells := members(by_single_numbers(position := board.position())[0])):
            yield Moment(position, board.mines, tuple(moves))
            safe = Coach(position).odds.safe or board.covered & ~board.mines
            cells = [rng.choice(members(safe))]


def explain_loss(moment: Moment, cell: Cell) -> Hint | None:
    """What the window works out when this mine is opened."""
    moves = (*moment.moves, Move(0, cell, (cell,), (cell,)))
    guess = last_guess(moment.position.grid, moment.mines, moves)
    return guess and Coach(guess.position).explain(guess.cell)


def losses(moments: Sequence[Moment]) -> None:
    """At each moment, a provable mine is opened: one that no single number shows, if any."""
    explained, spent, rng = [], [], Rng(0)
    for moment in moments:
        obvious = by_single_numbers(moment.position)[1]
        provable = Coach(moment.position).odds.mines
        if cells := members(provable & ~obvious or provable):
            cell = rng.choice(cells)
            ms, hint = timed(partial(explain_loss, moment, cell))
            spent.append(ms)
            if hint and has(hint.steps[-1].mines, cell):
                explained.append(hint)
    steps = [len(hint.steps) for hint in explained]
    asserted = sum(hint.steps[-1].rule == "counted" for hint in explained)
    print(f"{len(explained)} of {len(spent)} prove the mine that was hit; {summary(spent)}")
    print(f"steps: median {median(steps):g}, most {max(steps)}; too long to show: {asserted}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = range(parser.parse_args().games)
    losses([moment for seed in games for moment in stuck_moments(seed)])


if __name__ == "__main__":
    main()
