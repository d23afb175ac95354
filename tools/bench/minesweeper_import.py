"""Time the import of other programs' replays: python -m tools.bench.minesweeper_import FOLDER

The folder's files are read over and over, and each is kept as if it were a new game.
"""

import os
import tempfile
import time
from argparse import ArgumentParser
from itertools import cycle, islice
from pathlib import Path

from engine.files import importing
from engine.problem import ArcadeError
from engine.store.store import Store
from games.catalog import GAMES
from games.minesweeper.entry import GAME


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=300)
    arguments = parser.parse_args()
    found = importing.replays_in(GAME, [arguments.folder])
    games = zip(found, list(importing.read_all(GAME, found)), strict=True)
    readable = [path for path, game in games if not isinstance(game, ArcadeError)]
    paths = list(islice(cycle(readable), arguments.files))
    with tempfile.TemporaryDirectory() as folder:
        store, began, before = Store(Path(folder), GAMES), time.perf_counter(), sum(os.times()[:4])
        batch = importing.Import(store)
        for game in importing.read_all(GAME, paths):
            assert not isinstance(game, ArcadeError)
            if not batch.is_known(new := game._replace(key=os.urandom(16))):
                batch.keep(new)
        store.close()
        seconds, cpu = time.perf_counter() - began, sum(os.times()[:4]) - before
    print(f"{len(paths)} files: {60 * len(paths) / seconds:,.0f} a minute by the clock")
    print(f"{1000 * cpu / len(paths):.0f} ms of CPU each, in all processes")


if __name__ == "__main__":
    main()
