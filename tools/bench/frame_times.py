"""Prints frame times as JSON, for `tools.bench.shell`.

It runs inside the checkout that is measured, so it uses only what every release has. A time is
the CPU time of the drawing thread and of the X server, which copies each frame to its screen.
It prints a name and a figure for each line of input, so that two checkouts can take turns.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from pathlib import Path

import pygame

from engine.shell.app import App
from scenes.places import NewGame, Setup

if Path("tests/player.py").exists():  # where releases before 1.2 have it
    sys.modules["tests.support.player"] = import_module("tests.player")

from tests.support.player import Player

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
TURN = 20
GAMES = {
    "Minesweeper, Expert": ("minesweeper", "expert", {}),
    "Snake": ("snake", "wrap", {}),
    "Snake, 200 long": ("snake", "classic", {"start_length": "200"}),
    "The arena": ("arena", "classic", {"bots": "easy", "veterans": "15"}),
}


def now() -> float:
    servers = (Path(f"/proc/{server}/schedstat").read_text() for server in sys.argv[2:])
    return (time.thread_time_ns() + sum(int(each.split()[0]) for each in servers)) / 1e6


def turn(player: Player, before_frame: Callable[[], object]) -> float:
    """The mean of a few frames. The first does not count: it finds the processor's cache cold."""
    spent = []
    for _ in range(1 + TURN):
        before_frame()
        began = now()
        player.frames()
        spent.append(now() - began)
    return statistics.fmean(spent[1:])


def play(folder: Path, turns: int = 10) -> Iterator[tuple[str, float]]:
    """Each game's frames, with the pointer moving."""
    for width, height in (FULL_HD, ULTRA_HD):
        for name, (game, preset, values) in GAMES.items():
            new = NewGame(game, Setup(preset=preset, values=values), seed=1)
            player = Player(folder / f"{name}{width}", new, games=[game], size=(width, height))
            player.until(lambda player=player: not player.scene.is_moving)
            player.click((width // 2, height // 2))
            player.press(
                "tab" if "start_length" in values else "up"
            )  # the autopilot keeps it alive
            player.wait(1)
            path = ((width * step // 480, height * step // 480) for step in count(100))
            for _ in range(turns):
                spent = turn(player, lambda player=player, path=path: player.move(next(path)))
                yield f"{name} at {width}×{height}", spent
            assert player.scene.is_running, name
            player.close()


def scene(folder: Path) -> Iterator[tuple[str, str]]:
    """The arena after a minute, for `leader`. Releases' bots differ, so one plays for all."""
    from arena_scene import Pilot, rules, skip, start  # it chooses SDL's dummy driver

    skip(player := start(folder), Pilot(player), 1)
    yield "world", rules.snapshot(player.run.state).model_dump_json()
    player.close()


def leader(folder: Path, turns: int = 15) -> Iterator[tuple[str, float]]:
    """The leader of that scene, zoomed out, without the copy to a screen."""
    from arena_scene import Pilot, follow_leader, rules, start

    player = start(folder)
    run, pilot = player.run, Pilot(player)
    world = rules.snapshot(run.state).model_validate_json(Path(os.environ["SCENE"]).read_text())
    for (width, height), its_turns in ((FULL_HD, turns), (ULTRA_HD, turns // 2)):
        run.state = rules.restore(run.options, world)
        run.tick = run.state.tick
        follow_leader(player)
        player.resize((width, height))
        player.scene.stage.picture.jumped()
        player.frames(10)
        for _ in range(its_turns):
            yield f"The leader at {width}×{height}", turn(player, pilot.steer)
    player.close()


def launcher(folder: Path, turns: int = 15) -> Iterator[tuple[str, float]]:
    """A second of the launcher's demos: while the pointer stirs now and then, and left alone."""
    player = Player(folder, games=["minesweeper", "snake", "arena"], size=FULL_HD)
    for state in ("in use", "idle"):
        player.wait(12)
        for step in range(turns):
            if state == "in use":
                player.move((step, 0))
                player.frames()
            player.fps = player.scene.frame_rate
            yield f"A second of the launcher, {state}", player.fps * turn(player, lambda: None)
    player.close()


def screens(folder: Path, repeats: int = 5) -> Iterator[tuple[str, dict[str, float]]]:
    """At each stop of each tour: the slowest frame that opened a screen, and a whole frame.

    The tours are taken twice. The first time, a screen also has its modules to import.
    """
    from tests.support.tours import TOURS, take_tour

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
                for _ in range(repeats if visit == "opening" else 0):
                    player.post(pygame.WINDOWEXPOSED)
                    began = now()
                    frame(player.app, 0)
                    whole.append(now() - began)
                    times["whole"][f"{tour}/{stop}"] = statistics.median(whole)
    yield from times.items()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        part = {each.__name__: each for each in (play, scene, leader, launcher, screens)}[
            sys.argv[1]
        ]
        for figure in part(Path(temporary)):
            print(json.dumps(figure), flush=True)
            sys.stdin.readline()
