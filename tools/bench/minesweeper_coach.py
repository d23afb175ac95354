"""The coach and the trainer on Expert: `python -m tools.bench.minesweeper_coach [--games N]`."""

import argparse
import time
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
from games.minesweeper.trainer.course import SKILLS
from games.minesweeper.trainer.drills import drill
from games.minesweeper.trainer.findings import examine, times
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


def explain_loss(moment: Moment, flags: Cells, cell: Cell) -> Hint | None:
    """What the window works out when this mine is opened."""
    moves = (*moment.moves, Move(0, cell, (cell,), (cell,)))
    guess = last_guess(moment.position.grid, moment.mines, moves)
    return guess and Coach(guess.position, flags).explain(guess.cell)


def lengths(hints: Sequence[Hint]) -> str:
    steps = [len(hint.steps) for hint in hints]
    asserted = sum(hint.steps[-1].rule == "counted" for hint in hints)
    return f"steps: median {median(steps):g}, most {max(steps)}; too long to show: {asserted}"


def losses(moments: Sequence[Moment]) -> None:
    """At each moment, a provable mine is opened: one that no single number shows, if any."""
    for name, is_flagged in (("no flags", False), ("obvious mines flagged", True)):
        explained, spent, rng = [], [], Rng(0)
        for moment in moments:
            obvious = by_single_numbers(moment.position)[1]
            provable = Coach(moment.position).odds.mines
            if cells := members(provable & ~obvious or provable * (not is_flagged)):
                cell = rng.choice(cells)
                ms, hint = timed(partial(explain_loss, moment, obvious * is_flagged, cell))
                spent.append(ms)
                if hint and has(hint.steps[-1].mines, cell):
                    explained.append(hint)
        print(f"losses, {name}: {len(explained)} of {len(spent)} prove the mine that was hit")
        print(f"  {lengths(explained)}; {summary(spent)}")


def hints(moments: Sequence[Moment]) -> None:
    found, again = [], 0
    for moment in moments:
        flags = by_single_numbers(moment.position)[1]
        coach = Coach(moment.position, flags)
        if hint := coach.prove(coach.odds.safe):
            found.append(hint)
            again += sum(bool(step.mines & flags) for step in hint.steps)
    total = sum(len(hint.steps) for hint in found)
    print(f"hints, obvious mines flagged: {again} of {total} steps prove a flag again")
    print(f"  {len(found)} hints; {lengths(found)}")


def search(games: Sequence[Moment]) -> None:
    began = time.process_time()
    for position, mines, moves in games:
        examine(position.grid, mines, moves)
        times(position.grid, mines, moves)
    print(f"search for mistakes: {(time.process_time() - began) / len(games) * 1000:.0f} ms a game")


def drills(count: int) -> None:
    for skill in SKILLS:
        spent = [timed(partial(drill, skill, Rng(seed)))[0] for seed in range(count)]
        print(f"drill, {skill}: {summary(spent)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--drills", type=int, default=30, help="of each skill")
    arguments = parser.parse_args()
    games = [moments for seed in range(arguments.games) if (moments := [*stuck_moments(seed)])]
    moments = [moment for game in games for moment in game]
    losses(moments)
    hints(moments)
    search([game[-1] for game in games])
    drills(arguments.drills)


if __name__ == "__main__":
    main()
