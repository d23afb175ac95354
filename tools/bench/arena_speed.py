"""CPU time of an arena tick, with hard bots and recording, once balls have grown and split.

python -m tools.bench.arena_speed [--gobigger PYTHON | --masters]
"""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path

import assets
from engine.performance import keep_freed_memory
from engine.run import AnyRun, Run
from games.arena.entry import GAME

SIZES = ((30, 2100), (100, 5000), (250, 10_000), (500, 20_000))
COMPARED = (100, 5000)
WARM_UP_TICKS, TIMED_TICKS = 2700, 900


def warmed_up(players: int, particles: int, bots: str = "hard") -> AnyRun:
    values = {"players": str(players), "particles": str(particles), "bots": bots}
    run = Run(GAME, GAME.configure("classic", values, assets), seed=1, humans=0)
    for _ in range(WARM_UP_TICKS):
        run.step()
    return run


def tick_ms(run: AnyRun) -> float:
    start = time.process_time()
    run.step()
    return 1000 * (time.process_time() - start)


def masters() -> None:
    """The two games take turns, so that a change in the machine's speed touches both."""
    runs = [warmed_up(*COMPARED, bots) for bots in ("hard", "master")]
    times = [[tick_ms(run) for run in runs] for _ in range(TIMED_TICKS)]
    hard, master = map(statistics.fmean, zip(*times, strict=True))
    print(f"hard bots {hard:.2f} ms, masters {master:.2f} ms: {master / hard:.2f} times")


def measure(players: int, particles: int) -> float:
    run, times, counts = warmed_up(players, particles), [], []
    for _ in range(TIMED_TICKS):
        times.append(tick_ms(run))
        counts.append(len(run.state.balls))
    mean, balls = statistics.fmean(times), statistics.fmean(counts)
    print(
        f"{players:3} players, {particles:5} particles, {balls:4.0f} balls: mean {mean:.2f} ms, "
        f"99th percentile {statistics.quantiles(times, n=100)[-1]:.2f} ms, "
        f"{1000 * mean / balls:.1f} µs a ball",
        flush=True,
    )
    return mean


def compare(python: str, ours: float) -> None:
    script = Path(__file__).with_name("arena_gobigger.py")
    output = subprocess.check_output([python, script, *map(str, COMPARED)], text=True)
    peer = json.loads(output.splitlines()[-1])
    print(f"GoBigger, {COMPARED[0]} players, {COMPARED[1]} particles, {peer['balls']} balls:")
    for label, frames in (
        ("on every tick", 1),
        ("five times a second", peer["frames_per_decision"]),
    ):
        theirs = peer["step_ms"] + peer["bots_ms"] / frames
        print(f"  bots deciding {label}: {theirs:.0f} ms, {theirs / ours:.0f} times ours")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gobigger", metavar="PYTHON", help="an interpreter that has GoBigger")
    parser.add_argument("--masters", action="store_true", help="compare masters with hard bots")
    arguments = parser.parse_args()
    if arguments.masters:
        masters()
        return
    means = {size: measure(*size) for size in SIZES}
    if arguments.gobigger:
        compare(arguments.gobigger, means[COMPARED])


if __name__ == "__main__":
    keep_freed_memory()
    main()
