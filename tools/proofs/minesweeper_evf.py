"""Check EVF replays against ms-toollib: `python -m tools.proofs.minesweeper_evf FOLDER`.

Each game is played through our rules, exported again, and both files are given to ms-toollib.
"""

import argparse
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import ms_toollib

from engine.replay import Playback, record
from games.catalog import GAMES
from games.minesweeper.entry import GAME
from games.minesweeper.formats.evf_writer import write_evf

FIGURES = ("time_ms", "bbbv", "left", "right", "double", "openings", "islands")


def peer_figures(path: Path) -> tuple[object, ...]:
    video = ms_toollib.EvfVideo(str(path))
    video.parse()
    video.analyse()
    video.current_time = 1e8
    outcome = "won" if video.is_completed else "lost"
    return (
        outcome,
        video.rtime_ms,
        video.bbbv,
        video.left,
        video.right,
        video.double,
        video.op,
        video.isl,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.evf"))
    agreed = 0
    for path in paths:
        script = GAME.read_foreign(path.read_bytes())
        playback = Playback(record(GAME, script), GAMES)
        playback.verify()
        result = playback.result()
        ours = (result.outcome, *(result.figures[name] for name in FIGURES))
        commands = [command for _, (_, command) in script.orders]
        with TemporaryDirectory() as folder:
            copy = Path(folder, path.name)
            copy.write_bytes(
                write_evf(script.options, commands, script.unranked, datetime.now(UTC), "check")
            )
            theirs = peer_figures(path), peer_figures(copy)
        agreed += theirs == (ours, ours)
        print(path.name, *ours, "agrees" if theirs == (ours, ours) else f"DIFFERS: {theirs}")
    print(f"{agreed} of {len(paths)} agree")
    sys.exit(not paths or agreed < len(paths))


if __name__ == "__main__":
    main()
