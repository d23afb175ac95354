"""Start-up, idle CPU, frame times and input, in a real window under Xvfb. Run it alone.

python -m tools.shell_benchmark [start] [idle] [frames] [responses]
"""

import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

os.environ |= {"SDL_AUDIODRIVER": "dummy", "SDL_FRAMEBUFFER_ACCELERATION": "0"}

import pygame

from engine.shell.app import App
from games.catalog import GAMES
from tests.scenes.responses import CASES, frames_to_show
from tests.scenes.tours import TOURS, take_tour
from tests.window.desktop import ROOT, Desktop, virtual_display

FULL_HD = (1920, 1080)
BARE = """
import os, pygame, pydantic
class Model(pydantic.BaseModel):
    number: int = 1
Model()
pygame.display.init()
window = pygame.Window("bare", (1451, 907))
window.get_surface().fill("black")
window.flip()
os._exit(0)
"""
OURS = """
import os, runpy
from engine.shell.window import Window
flip = Window.flip
Window.flip = lambda *arguments: (flip(*arguments), os._exit(0))
runpy.run_module("engine", run_name="__main__")
"""


def start(folder: Path, rounds: int = 21) -> None:
    """From starting Python to the first frame on screen, turn and turn about."""
    env = os.environ | {"HERO_ARCADE_DATA": str(folder / "start")}
    # With bytecode cached, as it is once installed.
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    times = {BARE: [], OURS: []}
    for script in [*times] * rounds:
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", script], cwd=ROOT, env=env, capture_output=True, check=True
        )
        times[script].append(1000 * (time.perf_counter() - began))
    bare, ours = (statistics.median(each) for each in times.values())
    print(f"start: bare {bare:.0f} ms, launcher {ours:.0f} ms, ratio {ours / bare:.2f}")


@contextlib.contextmanager
def timing_frames() -> Iterator[list[float]]:
    times, frame = [], App.frame

    def timed(app: App, elapsed: int) -> None:
        began = time.perf_counter()
        frame(app, elapsed)
        times.append(1000 * (time.perf_counter() - began))

    with mock.patch.object(App, "frame", timed):
        yield times


def frames(folder: Path, count: int = 120) -> None:
    """Whole frames at every stop of every tour, with the pointer moving so that each is drawn."""
    worst, flips, openings = [], [], []
    for tour in TOURS:
        stops = sum(1 for _ in take_tour(tour, folder / tour))
        for wanted in range(stops):  # afresh for each, since time passing would spoil the tour
            walk = take_tour(tour, folder / f"{tour}-{wanted}", size=FULL_HD)
            for _ in range(wanted):
                next(walk)
            with timing_frames() as on_the_way:
                stop, player = next(walk)
                player.store.writer.settle()
                player.frames(2)
            openings.append(max(on_the_way))
            times = []
            for frame in range(count):
                player.move((400 + 9 * frame, 300 + 4 * frame))
                began = time.perf_counter()
                player.frames()
                times.append(1000 * (time.perf_counter() - began))
            began = time.perf_counter()
            player.app.window.flip()
            flips.append(1000 * (time.perf_counter() - began))
            walk.close()
            high = statistics.quantiles(times, n=100, method="inclusive")[-1]
            worst.append((high, statistics.mean(times), f"{tour}/{stop}"))
    print(f"frames: {len(worst)} screens, mean {statistics.mean(w[1] for w in worst):.1f} ms")
    print(f"  of which Xvfb's copy to its screen: {statistics.median(flips):.1f} ms")
    print(f"  screens whose 99th percentile is 14 ms or more: {sum(w[0] >= 14 for w in worst)}")
    middle, slowest = statistics.median(openings), max(openings)
    print(f"  slowest frame on the way to a screen: median {middle:.0f} ms, worst {slowest:.0f} ms")
    for high, mean, name in sorted(worst, reverse=True)[:8]:
        print(f"  {name}: mean {mean:.1f} ms, 99th percentile {high:.1f} ms")


def responses(folder: Path) -> None:
    """The most frames that pass before an input shows, wherever between two ticks it comes."""
    for fps in (60, 144):
        delays = {
            (name, lead): frames_to_show(case, folder / f"{name}-{fps}-{lead}", lead, fps=fps)
            for name, case in CASES.items()
            for lead in range(5)
        }
        late = {trial: delay for trial, delay in delays.items() if delay != 1}
        print(f"responses at {fps} frames a second: {len(delays)} trials, late: {late or 'none'}")


def idle(folder: Path, seconds: int = 8) -> None:
    """The share of a core that the whole process uses, as Linux counts it."""

    def measure(name: str) -> None:
        def used() -> float:
            tasks = Path(f"/proc/{desktop.process.pid}/task").glob("*/schedstat")
            return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

        time.sleep(2)
        before = used()
        time.sleep(seconds)
        print(f"idle: {name} {(used() - before) / seconds:.1%}")

    desktop = Desktop(os.environ["DISPLAY"], folder / "idle", size=FULL_HD)
    for game in GAMES:
        desktop.start("play", game)
        desktop.click(900, 500)
        desktop.press("Up", "p")
        measure(f"{game}, paused")
        desktop.press("Escape")
        measure(f"{game}, menu")
        desktop.stop()
    # Only a window manager can minimise a window.
    manager = shutil.which("openbox") and subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
    try:
        desktop.start()
        measure("launcher")
        if manager:
            desktop.xdotool("windowminimize", "--sync", desktop.window)
            measure("minimised")
        desktop.stop()
    finally:
        if manager:
            manager.terminate()


def main() -> None:
    parts = {part.__name__: part for part in (start, idle, frames, responses)}
    with tempfile.TemporaryDirectory() as folder, virtual_display("1920x1080") as display:
        os.environ["DISPLAY"] = display
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
        pygame.display.quit()  # before the server goes, or Xlib ends the process


if __name__ == "__main__":
    main()
