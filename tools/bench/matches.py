"""`match`: its time beside another checkout, and how true its intervals and verdicts are.

python -m tools.bench.matches [--beside CHECKOUT] [--trials N]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from engine.bots.schedule import schedule
from engine.bots.significance import SIGNIFICANT, mean_interval
from engine.bots.tournament import Showing, chances, standings
from games.protocol import Result
from games.scores import POINTS

ROOT = Path(__file__).parents[2]
MATCHES = {
    "Snake versus": "snake --preset versus",
    "the arena": "arena --preset timed --set minutes=1 --games 8",
    "Minesweeper": "minesweeper --preset expert --games 400",
}


def timed_matches(other: Path) -> None:
    """Each game's example from the manual plays against a copy of itself."""
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/developers/bots.md").read_text("utf-8"), re.S
    )
    for name, words in MATCHES.items():
        source = next(each for each in examples if f"games.{words.split()[0]}." in each)
        with tempfile.TemporaryDirectory() as folder:
            (bot := Path(folder, "bot.py")).write_text(source, "utf-8")
            command = [sys.executable, "-m", "engine", "match", *words.split(), bot, bot]
            ours, theirs = (seconds(command, checkout) for checkout in (ROOT, other))
        print(f"{name}: {ours:.1f} s against {theirs:.1f} s, {ours / theirs:.2f} times")


def seconds(command: list[object], checkout: Path) -> float:
    began, environment = time.perf_counter(), os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run(
        [*map(str, command)], cwd=checkout, env=environment, check=True, capture_output=True
    )
    return time.perf_counter() - began


def coverage(trials: int) -> None:
    rng = np.random.default_rng(0)
    kinds = {
        "normal": (lambda n: rng.normal(9, 1, n), 9),
        "exponential": (lambda n: rng.exponential(1, n), 1),
        "log-normal": (lambda n: rng.lognormal(0, 1, n), np.exp(0.5)),
    }
    for name, (draw, mean) in kinds.items():
        for seeds in (10, 20):
            found = (mean_interval(draw(seeds).tolist()) for _ in range(trials))
            covered = sum(low <= mean <= high for low, high in filter(None, found))
            print(f"{name}, {seeds} seeds: the interval covers {covered / trials:.1%}")


def false_alarms(trials: int) -> None:
    """Equal bots with skewed scores, on which the seed and the seat both tell."""
    rng = np.random.default_rng(0)
    for bots, seats in ((2, 2), (4, 4), (5, 2), (6, 1), (12, 12)):
        tables, alarms = schedule(bots, seats, None, 0), 0
        for _ in range(trials):
            luck = rng.normal(0, 0.5, len(tables))
            edge = 5 + np.arange(seats) / 4
            games = [(t, [*map(showing, rng.lognormal(edge + luck[t.seed]))]) for t in tables]
            alarms += min(chances(standings(games, POINTS, None)).values()) < SIGNIFICANT
        print(f"{bots} equal bots, {seats} seats: a false alarm in {alarms / trials:.1%}")


def showing(score: float) -> Showing:
    return Showing(Result(outcome="finished", score=round(score)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    parser.add_argument("--trials", type=int, default=1000)
    arguments = parser.parse_args()
    if arguments.beside:
        timed_matches(arguments.beside)
    else:
        coverage(arguments.trials)
        false_alarms(arguments.trials)
