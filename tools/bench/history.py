"""What a long history costs, beside a short one: `python -m tools.bench.history`.

The whole history is of one game at one level, which is the worst case for every query.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from pathlib import Path
from statistics import median

from scenes.setups import configure

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from engine.run import Run
from engine.shell.scene import Push
from engine.store.store import Store
from games.catalog import GAMES
from scenes.places import Heroes
from tests.support.past import add, career
from tests.support.player import Player

FINISHES = 10


def milliseconds(work: Callable[[], object]) -> float:
    """Of CPU time, in every thread."""
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def first_run(game_id: str, seed: int) -> Run:
    game = GAMES[game_id]
    return Run(game, configure(game, None), seed)


def fill(folder: Path, game: str, count: int) -> None:
    store = Store(folder, GAMES)
    add(store, *career(game, [first_run(game, 0).level], count, days=1500))
    store.close()


def measure(folder: Path, game: str) -> dict[str, float]:
    """In a process that has done nothing else."""
    player = Player(folder, games=list(GAMES), size=(1920, 1080))
    times = {"start the program": time.process_time() * 1000}

    def finish(run: Run) -> None:
        entry = player.store.finish(run, "Ada")
        player.store.results.board(entry.game, entry.level)
        player.store.writer.settle()

    runs = [first_run(game, seed) for seed in range(FINISHES)]
    times["finish a game"] = median(milliseconds(lambda run=run: finish(run)) for run in runs)
    times["open the statistics"] = milliseconds(lambda: player.choose("common.statistics"))
    times["open the history"] = milliseconds(lambda: player.choose("statistics.tab.history"))
    times["filter it"] = milliseconds(lambda: player.choose("statistics.filter.ranked"))
    player.press("escape")
    times["open the hero board"] = milliseconds(lambda: player.choose("common.heroes"))
    times["open the trophies"] = milliseconds(lambda: player.choose("trophies.title"))
    board = Push(Heroes(game, runs[0].level))
    times["open a board"] = milliseconds(lambda: (player.scene.go(board), player.frames()))
    player.close()
    return times


def measure_apart(folder: Path, game: str) -> dict[str, float]:
    command = [sys.executable, "-m", "tools.bench.history", game, "--measure", str(folder)]
    return json.loads(subprocess.check_output(command))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(GAMES), nargs="?", help="by default, each in turn")
    parser.add_argument("--games", type=int, nargs=2, default=[50, 50_000], metavar="N")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--measure", type=Path, help=SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        print(json.dumps(measure(arguments.measure, arguments.game)))
        return
    for game in [arguments.game] if arguments.game else GAMES:
        with tempfile.TemporaryDirectory() as temporary:
            folders = [Path(temporary, name) for name in ("short", "long")]
            for folder, count in zip(folders, arguments.games, strict=True):
                fill(folder, game, count)
            rounds = [[measure_apart(f, game) for f in folders] for _ in range(arguments.rounds)]
        print(f"{game + ', CPU ms':24}", *(f"{count:>10,}" for count in arguments.games))
        for step in rounds[0][0]:
            medians = (median(times[step] for times in side) for side in zip(*rounds, strict=True))
            print(f"  {step:22}", *(f"{value:10.1f}" for value in medians))


if __name__ == "__main__":
    main()
