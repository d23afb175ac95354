"""Prints frame times as JSON, for `tools.bench.shell`.

It runs inside the checkout that is measured, so it uses only what every release has. A time is
the CPU time of the drawing thread and of the X server, which copies each frame to its screen.
"""

import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pygame

from engine.shell.app import App
from scenes.places import NewGame, Setup
from tests.support.player import Player
from tests.support.tours import TOURS, take_tour

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
GAMES = {
    "Minesweeper, Expert": ("minesweeper", "expert", {}),
    "Snake": ("snake", "wrap", {}),
    "Snake, 200 long": ("snake", "classic", {"start_length": "200"}),
    "The arena": ("arena", "classic", {}),
}


def now() -> float:
    server = int(Path(f"/proc/{sys.argv[2]}/schedstat").read_text().split()[0])
    return (time.thread_time_ns() + server) / 1e6


def play(folder: Path, count: int = 120) -> Iterator[tuple[str, float]]:
    """The mean of each game's frames, with the pointer moving."""
    for width, height in (FULL_HD, ULTRA_HD):
        for name, (game, preset, values) in GAMES.items():
            new = NewGame(game, Setup(preset=preset, values=values), seed=1)
            player = Player(folder / f"{name}{width}", new, games=[game], size=(width, height))
            player.until(lambda player=player: not player.scene.is_moving)
            player.click((width // 2, height // 2))
            player.press("tab" if values else "up")  # only the autopilot keeps a long snake alive
            player.wait(1)
            began = now()
            for frame in range(count):
                player.move((width * (50 + frame) // 240, height * (50 + frame) // 240))
                player.frames()
            spent = now() - began
            assert player.scene.is_running, name
            player.close()
            yield f"{name} at {width}×{height}", spent / count


def screens(folder: Path, count: int = 5) -> Iterator[tuple[str, dict[str, float]]]:
    """At each stop of each tour: the slowest frame that opened a screen, and a whole frame.

    The tours are taken twice. The first time, a screen also has its modules to import.
    """
    openings, frame, shown = [], App.frame, None

    def timed(app: App, elapsed: int) -> None:
        nonlocal shown
        began = now()
        frame(app, elapsed)
        if app.stack.scenes and app.stack.scenes[-1] is not shown:
            shown = app.stack.scenes[-1]
            openings.append(now() - began)

    App.frame, times = timed, defaultdict(dict)
    for visit in ("first", "opening"):
        for tour in TOURS:
            for index, (stop, player) in enumerate(
                take_tour(tour, folder / visit / tour, size=FULL_HD)
            ):
                del openings[: index == 0]  # the program's first frame is part of its start-up
                if openings:
                    times[visit][f"{tour}/{stop}"] = max(openings)
                openings.clear()
                whole = []
                for _ in range(count if visit == "opening" else 0):
                    player.post(pygame.WINDOWEXPOSED)
                    began = now()
                    frame(player.app, 0)
                    whole.append(now() - began)
                    times["whole"][f"{tour}/{stop}"] = statistics.median(whole)
    yield from times.items()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        print(json.dumps(dict({"play": play, "screens": screens}[sys.argv[1]](Path(temporary)))))
