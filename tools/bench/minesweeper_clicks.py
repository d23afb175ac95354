"""How truly clicks are timed: `python -m tools.bench.minesweeper_clicks [--beside CHECKOUT]`.

Real clicks go through XTest to a real window under Xvfb, which is limited to 60 frames a second.
Each gap between two of them is held against the same gap in the game's replay.
"""

import ctypes
import json
import random
import signal
import tempfile
import time
from argparse import ArgumentParser
from ctypes.util import find_library
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from engine.replay import Playback
from engine.store.replays import read_recording
from games.catalog import GAMES
from games.minesweeper.commands import Action
from tests.support.desktop import ROOT, Desktop, virtual_display

SIZE = (1280, 720)
AIM_MS = 3
LEFT, RIGHT = 1, 3


class Pointer:
    """Unlike xdotool, it can say when it sent a click."""

    def __init__(self, display: str) -> None:
        self._x11, self._test = (ctypes.CDLL(find_library(name)) for name in ("X11", "Xtst"))
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x11.XOpenDisplay(display.encode()))

    def click(self, x: int, y: int, button: int) -> float:
        """Returns the time in milliseconds."""
        self._test.XTestFakeMotionEvent(self._display, -1, x, y, 0)
        for is_down in (1, 0):
            self._test.XTestFakeButtonEvent(self._display, button, is_down, 0)
        sent = time.perf_counter() * 1000
        self._x11.XFlush(self._display)
        return sent


def errors(checkout: Path, clicks: int) -> list[float]:
    """An Expert game is opened, and then flags go on and off all over it."""
    rng = random.Random(1)
    with virtual_display() as display, tempfile.TemporaryDirectory() as scratch:
        desktop = Desktop(display, folder := Path(scratch), directory=checkout)
        desktop.env["PYTHONPATH"] = str(checkout)
        (folder / "settings.json").write_text(json.dumps({"window_size": SIZE, "frame_limit": 60}))
        desktop.start("play", "minesweeper", "--preset", "expert", "--seed", "1")
        pointer, sent = Pointer(display), []
        pointer.click(640, 360, LEFT)
        time.sleep(1)
        for _ in range(clicks):
            time.sleep(rng.uniform(0.02, 0.12))
            sent.append(pointer.click(rng.randrange(400, 880), rng.randrange(250, 450), RIGHT))
        time.sleep(0.3)
        desktop.stop(signal.SIGTERM)
        playback = Playback(read_recording(next(folder.glob("saves/*.save"))), GAMES)
    timed = [command[1] for _, (_, command) in playback.orders() if command[0] == Action.RIGHT_DOWN]
    late = [ms - at for ms, at in zip(timed, sent, strict=True)]
    return [abs(second - first) for first, second in pairwise(late)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    parser.add_argument("--clicks", type=int, default=300)
    arguments = parser.parse_args()
    for checkout in filter(None, (ROOT, arguments.beside)):
        found = errors(checkout, arguments.clicks)
        within = sum(error <= AIM_MS for error in found) / len(found)
        print(
            f"{checkout}: {within:.1%} of {len(found)} gaps within {AIM_MS} ms; "
            f"median {median(found):.1f} ms, 95th percentile {quantiles(found, n=20)[-1]:.1f} ms"
        )


if __name__ == "__main__":
    main()
