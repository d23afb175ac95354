"""The memory that restoring a long history takes: `python -m tools.bench.restore`.

The aim is under 150 MB for 50,000 results. It needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path

LIMIT_MB = 150


def make_backup(out: Path, game_id: str, count: int) -> None:
    """Every result has a replay. All are of one short game: only their number matters."""
    from engine.recording import encode
    from engine.run import Run
    from engine.store.backup import write_backup
    from games.catalog import GAMES
    from scenes.setups import configure
    from tests.support.past import add, career
    from tests.support.stored_games import opened, played

    game, replay = GAMES[game_id], encode(played().replay())
    with opened(out.with_name("source"), GAMES) as store:
        add(store, *career(game_id, [Run(game, configure(game, None), 0).level], count, 1500))
        store.replays.folder.mkdir()
        sql = "SELECT replay FROM results"
        for (name,) in store.results.database.read(lambda db: db.execute(sql).fetchall()):
            store.replays.path(name).write_bytes(replay)
        write_backup(store, out)


def measure(*arguments: object) -> tuple[float, float]:
    """A command's peak memory in MB, and its CPU seconds."""
    command = [sys.executable, "-m", "engine", *map(str, arguments)]
    _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.executable, command), 0)
    if status:
        raise SystemExit(f"failed: {command}")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_maxrss * unit / 1e6, usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="arena", help="the arena's rows are the longest")
    parser.add_argument("--results", type=int, default=50_000)
    parser.add_argument("--make", type=Path, help=SUPPRESS)
    arguments = parser.parse_args()
    if arguments.make:
        make_backup(arguments.make, arguments.game, arguments.results)
        return
    with tempfile.TemporaryDirectory() as temporary:
        # In a process of its own, since a child's peak starts from its parent's.
        backup = Path(temporary, "backup.zip")
        make = [sys.executable, "-m", "tools.bench.restore", *sys.argv[1:], "--make", backup]
        subprocess.run(make, check=True)
        peaks = []
        for case in ("into a new folder", "once more"):
            peak, seconds = measure("restore", backup, "--data-dir", Path(temporary, "new"))
            print(f"{case:20} {peak:5.0f} MB {seconds:6.1f} s of CPU", flush=True)
            peaks.append(peak)
    if max(peaks) >= LIMIT_MB:
        raise SystemExit(f"over {LIMIT_MB} MB")


if __name__ == "__main__":
    main()
