"""Generation and analysis beside ms-toollib: `python -m tools.bench.minesweeper_speed`."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from statistics import mean, median, quantiles
from typing import TypeVar

import ms_toollib

from engine.run import Run
from games.minesweeper.board import Board, BoardPosition
from games.minesweeper.entry import GAME
from games.minesweeper.generator import generate
from games.minesweeper.grid import has
from games.minesweeper.options import Options
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import Puzzle
from games.rng import Rng

T = TypeVar("T")
WIDTH, HEIGHT = 30, 16
FIRST_X, FIRST_Y = 15, 8
PEER_COVERED = 10


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.process_time()
    outcome = work()
    return (time.process_time() - began) * 1000, outcome


def summary(times: list[float]) -> str:
    tail = f"p99 {quantiles(times, n=100)[98]:.2f}, " if len(times) >= 100 else ""
    return f"median {median(times):.2f} ms, {tail}worst {max(times):.2f}"


def no_guess(mines: int, boards: int, peer_boards: int) -> None:
    options = Options(width=WIDTH, height=HEIGHT, mines=mines, start="no-guess")
    ours, values = [], []
    for seed in range(boards):
        ms, layout = timed(partial(generate, options, FIRST_Y * WIDTH + FIRST_X, Rng(seed)))
        board = Board(options.grid(), mines)
        board.lay(layout)
        ours.append(ms)
        values.append(board.bbbv()[1])
    print(f"no-guess, {mines} mines: {summary(ours)}; mean 3BV {mean(values):.0f}")
    lay = partial(ms_toollib.laymine_solvable, HEIGHT, WIDTH, mines, FIRST_Y, FIRST_X)
    theirs, laid = zip(*(timed(lay) for _ in range(peer_boards)), strict=True)
    bbbv = mean(ms_toollib.cal_bbbv(rows) for rows, _ in laid)
    print(f"  ms-toollib: {summary(list(theirs))}; mean 3BV {bbbv:.0f}")
    print(f"  our median is {median(ours) / median(theirs):.3f} times theirs")


def middle_games(count: int) -> list[BoardPosition]:
    """Positions from the bot's Expert games, with a quarter to three quarters of the cells open."""
    options, positions, seed = Options(width=WIDTH, height=HEIGHT, mines=99, pace=100), [], 0
    while len(positions) < count:
        run, seed = Run(GAME, options, seed, humans=0), seed + 1
        while not run.is_over:
            if 120 <= run.state.board.covered.bit_count() <= 360 and run.tick % 25 == 0:
                positions.append(run.state.board.position())
            run.step()
    return positions[:count]


def chances(position: BoardPosition) -> list[float]:
    return odds(Puzzle.of(position)).chances(position.grid.size)


def probabilities(count: int) -> None:
    ours, theirs = [], []
    for position in middle_games(count):
        cells = [
            PEER_COVERED if has(position.covered, cell) else number
            for cell, number in enumerate(position.numbers)
        ]
        rows = [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
        ours.append(timed(partial(chances, position))[0])
        theirs.append(timed(partial(ms_toollib.cal_probability_onboard, rows, 99))[0])
    print(f"probabilities: {summary(ours)}\n  ms-toollib: {summary(theirs)}")
    print(f"  our median is {median(ours) / median(theirs):.3f} times theirs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=500)
    parser.add_argument("--slow-samples", type=int, default=15, help="of the peer at 130 mines")
    arguments = parser.parse_args()
    no_guess(99, arguments.samples, arguments.samples)
    no_guess(130, arguments.samples // 2, arguments.slow_samples)
    probabilities(arguments.samples)


if __name__ == "__main__":
    main()
