"""CPU time of an arena tick, with hard bots and recording, once balls have grown and split.

python -m tools.bench.arena_speed [--gobigger PYTHON | --beside CHECKOUT]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import assets
from engine.run import AnyRun, Run
from games.arena.entry import GAME

SIZES = ((100, 5000), (500, 20_000), (2000, 80_000))
COMPARED = (100, 5000)
WARM_UP_TICKS, TIMED_TICKS = 1350, 300
TURNS, TURN_TICKS = 30, 100


def warmed_up(players: int, particles: int) -> AnyRun:
    """A copy of the options is not validated, which lifts the limit of 500 players."""
    sizes = {"players": players, "veterans": players // 2, "particles": particles}
    options = GAME.configure("classic", {"bots": "hard"}, assets).model_copy(update=sizes)
    run = Run(GAME, options, seed=1, humans=0)
    for _ in range(WARM_UP_TICKS):
        run.step()
    return run


def tick_ms(run: AnyRun) -> float:
    start = time.process_time()
    run.step()
    return 1000 * (time.process_time() - start)


def take_turns(bots: str) -> None:
    """In a child of `beside`: play some ticks for each line read, and print their cost."""
    run = Run(GAME, GAME.configure("timed", {"bots": bots}, assets), seed=1, humans=0)
    for _ in sys.stdin:
        print(sum(tick_ms(run) for _ in range(TURN_TICKS)), run.digest(), flush=True)


def beside(checkout: Path, bots: str) -> None:
    """The same `timed` game, played by another checkout and by this one in turns."""

    def start(folder: Path) -> subprocess.Popen[str]:
        command, pipe = [sys.executable, __file__, "--turns", bots], subprocess.PIPE
        path = os.environ | {"PYTHONPATH": str(folder)}
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=path, text=True, bufsize=1)

    def turn(child: subprocess.Popen[str]) -> tuple[float, str]:
        assert child.stdin
        assert child.stdout
        child.stdin.write("\n")
        ms, digest = child.stdout.readline().split()
        return float(ms) / TURN_TICKS, digest

    with start(checkout) as other, start(Path(__file__).parents[2]) as this:
        turns = [(turn(other), turn(this)) for _ in range(TURNS)]
    theirs, ours = (statistics.fmean(ms for ms, _ in side) for side in zip(*turns, strict=True))
    agree = all(their[1] == our[1] for their, our in turns)
    print(
        f"{bots}: {theirs:.2f} ms there, {ours:.2f} here: {ours / theirs:.2f}; same game: {agree}"
    )


def measure(players: int, particles: int) -> float:
    run, times, counts = warmed_up(players, particles), [], []
    for _ in range(TIMED_TICKS):
        times.append(tick_ms(run))
        counts.append(len(run.state.balls))
    mean, balls = statistics.fmean(times), statistics.fmean(counts)
    print(
        f"{players:4} players, {particles:5} particles, {balls:4.0f} balls: mean {mean:.2f} ms, "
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
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="such as the last release")
    parser.add_argument("--turns", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.turns:  # an older checkout keeps this elsewhere, so both sides go without
        from engine.performance import keep_freed_memory

        keep_freed_memory()
    if arguments.turns:
        take_turns(arguments.turns)
    elif arguments.beside:
        for bots in ("easy", "hard"):
            beside(arguments.beside.resolve(), bots)
    else:
        means = {size: measure(*size) for size in SIZES}
        if arguments.gobigger:
            compare(arguments.gobigger, means[COMPARED])


if __name__ == "__main__":
    main()
