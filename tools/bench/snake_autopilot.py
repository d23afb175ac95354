"""Measures Snake's autopilot: `python -m tools.bench.snake_autopilot [--share 0.1] [--rules]`.

Exits with status 1 if a game is lost or a target is missed.
"""

import argparse
import statistics
import sys
import time
from typing import NamedTuple

import assets
from games.snake import rules
from games.snake.bots.autopilot import Autopilot
from games.snake.entry import GAME
from games.snake.options import OWN_ENDINGS, RULE_NAMES

MEAN_MS_LIMIT = 1
FRAME_MS = 1000 / 60
GAMES_A_RULE = 20


class Trial(NamedTuple):
    width: int
    height: int
    start_length: int
    games: int
    published: int | None
    """The mean steps of the cell-tree variant in twanvl/snake."""


TRIALS = (
    Trial(10, 10, 1, 1000, 1026),
    Trial(20, 20, 1, 100, 11_262),
    Trial(30, 30, 1, 20, 47_918),
    Trial(22, 20, 6, 20, None),
)


class Played(NamedTuple):
    won: bool
    steps: int
    apples: int
    thinking_ms: float
    slowest_ms: float


def play(preset: str, values: dict[str, str], seed: int) -> Played:
    options = GAME.configure(preset, values | {"speed": "5"}, assets)
    state, autopilot = rules.start(options, seed), Autopilot(options, seed)
    thinking = slowest = 0.0
    while not state.is_over:
        began = time.process_time()
        orders = autopilot.decide(state)
        spent = time.process_time() - began
        thinking, slowest = thinking + spent, max(slowest, spent)
        rules.step(state, orders)
    won = rules.result(state, 0).outcome == "won"
    return Played(won, state.solo.steps, state.solo.meals, 1000 * thinking, 1000 * slowest)


def report(trial: Trial, share: float) -> bool:
    values = {key: str(getattr(trial, key)) for key in ("width", "height", "start_length")}
    games = [play("classic", values, seed) for seed in range(max(2, round(trial.games * share)))]
    steps = [game.steps for game in games]
    mean, error = statistics.mean(steps), statistics.stdev(steps) / len(steps) ** 0.5
    lost = sum(not game.won for game in games)
    mean_ms = sum(game.thinking_ms for game in games) / sum(steps)
    slowest_ms = max(game.slowest_ms for game in games)
    saved = 1 - mean / trial.published if trial.published else None
    against = "- | -" if saved is None else f"{trial.published:,} | {saved:.1%}"
    print(
        f"| {trial.width}×{trial.height} | {len(games):,} | {lost} | {mean:,.0f} ± {error:,.0f} "
        f"| {against} | {mean_ms:.2f} | {slowest_ms:.1f} |",
        flush=True,
    )
    quick = mean_ms < MEAN_MS_LIMIT and slowest_ms < FRAME_MS
    return not lost and quick and (saved is None or saved >= 0.05)


def report_rules(share: float) -> None:
    """On the small board, whose 120 cells hold 114 apples."""
    print("| Rule | Filled | Median apples | Fewest | Slowest step, ms |\n|---|---|---|---|---|")
    seeds = range(max(2, round(GAMES_A_RULE * share)))
    for rule in (name for name in RULE_NAMES if name not in OWN_ENDINGS):
        games = [play(rule, {"size": "small"}, seed) for seed in seeds]
        apples = [game.apples for game in games]
        print(
            f"| `{rule}` | {sum(game.won for game in games)} of {len(games)} "
            f"| {statistics.median(apples):.0f} | {min(apples)} "
            f"| {max(game.slowest_ms for game in games):.1f} |",
            flush=True,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="play this share of the games")
    parser.add_argument("--rules", action="store_true", help="play each rule instead of classic")
    arguments = parser.parse_args()
    if arguments.rules:
        report_rules(arguments.share)
        return 0
    print(
        "| Board | Games | Lost | Our mean steps | The cell-tree agent's | Ours are fewer by "
        "| ms a step | Slowest step, ms |\n|---|---|---|---|---|---|---|---|"
    )
    met = [report(trial, arguments.share) for trial in TRIALS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
