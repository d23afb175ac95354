"""How bot and review slow down on larger boards: `python -m tools.bench.minesweeper_scale`.

To measure another checkout: `PYTHONPATH=CHECKOUT python tools/bench/minesweeper_scale.py`.
"""

import argparse
from functools import partial
from statistics import median

from engine.run import Run
from games.minesweeper.entry import GAME
from games.minesweeper.options import Options
from games.minesweeper.solver.review import guesses
from games.minesweeper.state import State
from tools.bench.minesweeper_speed import timed

SMALL, LARGE = 60, 200
MINES_PERCENT = 16


def play(side: int, seed: int) -> State:
    """On a no-guess board, so that the bot gets to the end."""
    mines = side * side * MINES_PERCENT // 100
    run = Run(GAME, Options(width=side, height=side, mines=mines, start="no-guess"), seed, humans=0)
    while not run.is_over:
        run.step()
    return run.state


def review(state: State) -> None:
    list(guesses(state.board.grid, state.board.mines, state.moves))


def costs(side: int, games: int) -> tuple[float, float]:
    """The median milliseconds of a game, and of its review."""
    played = [timed(partial(play, side, seed)) for seed in range(games)]
    reviews = [timed(partial(review, state))[0] for _, state in played]
    return median(ms for ms, _ in played), median(reviews)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    games = parser.parse_args().games
    both = zip(("game", "review"), costs(SMALL, games), costs(LARGE, games), strict=True)
    for name, small, large in both:
        sizes = f"{small:,.0f} ms at {SMALL}x{SMALL}, {large:,.0f} at {LARGE}x{LARGE}"
        print(f"{name}: {sizes}, or {large / small:.1f} times as much")


if __name__ == "__main__":
    main()
