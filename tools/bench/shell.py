"""Start-up, idle CPU, frame times and input, in a real window under Xvfb. Run it alone.

python -m tools.bench.shell [--beside CHECKOUT] [PART...]

The parts are start, idle, launcher, play, leader, screens, ticks and responses.
With `--beside`, another checkout, such as the last release, is measured in turn with this one.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any
from unittest import mock

os.environ |= {"SDL_AUDIODRIVER": "dummy", "SDL_FRAMEBUFFER_ACCELERATION": "0"}

import pygame

from games.catalog import GAMES
from tests.support.desktop import ROOT, Desktop, virtual_display
from tests.support.responses import CASES, frames_to_show

BARE = """
import os, pygame, pydantic
class Model(pydantic.BaseModel):
    number: int = 1
Model()
pygame.display.init()
window = pygame.Window("bare", (1451, 907))
window.get_surface().fill("black")
window.flip()
print(time.process_time(), flush=True)
os._exit(0)
"""
OURS = """
import os, runpy, engine.cli
def stop_at_first_frame(name, load=engine.cli.import_module):
    command = load(name)
    flip = command.Window.flip
    command.Window.flip = lambda *given: (
        flip(*given), print(time.process_time(), flush=True), os._exit(0)
    )
    return command
engine.cli.import_module = stop_at_first_frame
runpy.run_module("engine", run_name="__main__")
"""
SIMULATIONS = {
    "minesweeper": "--preset expert --games 30",
    "snake": "--set size=small --games 3",
    "arena": "--preset timed --set bots=normal --ticks 900",
}


def spawn(checkout: Path, *arguments: str) -> subprocess.Popen[str]:
    env = os.environ | {"PYTHONPATH": str(checkout), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, *arguments], cwd=checkout, env=env, text=True, **pipes)


def python(checkout: Path, *arguments: str) -> list[str]:
    process = spawn(checkout, *arguments)
    output, _ = process.communicate()
    assert not process.returncode, arguments
    return output.splitlines()


def compare(
    checkouts: list[Path], measure: Callable[[Path], Mapping[str, float]], rounds: int, unit: str
) -> None:
    """Print each figure's median over the rounds. In each round, the checkouts take turns."""
    taken = [[measure(checkout) for checkout in checkouts] for _ in range(rounds)]
    for name in taken[0][0]:
        ours, *others = (
            statistics.median(figures[name] for figures in its) for its in zip(*taken, strict=True)
        )
        report(name, unit, ours, *others)


def report(name: str, unit: str, ours: float, *others: float) -> None:
    beside = "".join(f", beside {other:.3g}: ratio {ours / other:.2f}" for other in others)
    print(f"{name}: {ours:.3g} {unit}{beside}", flush=True)


def frame_times(checkouts: list[Path], part: str) -> list[dict[str, list[Any]]]:
    """Each checkout's figures. They take short turns, each with a display of its own."""
    taken, workers = [defaultdict(list) for _ in checkouts], []
    with ExitStack() as stack, mock.patch.dict(os.environ):
        for checkout in checkouts:
            os.environ["DISPLAY"] = stack.enter_context(virtual_display("3840x2240"))
            newest = ["pgrep", "-n", "-P", str(os.getpid()), "Xvfb"]
            server = subprocess.check_output(newest, text=True).strip()
            script = str(Path(__file__).with_name("frame_times.py"))
            workers.append(stack.enter_context(spawn(checkout, script, part, server)))
        for worker, figures in cycle(zip(workers, taken, strict=True)):
            if figures:
                print(file=worker.stdin, flush=True)
            if not (line := worker.stdout.readline()):
                break
            name, figure = json.loads(line)
            figures[name].append(figure)
    assert not any(worker.returncode for worker in workers), part
    return taken


def frames(part: str, checkouts: list[Path], folder: Path) -> None:
    taken = frame_times(checkouts, part)
    for name in taken[0]:
        report(name, "ms", *(statistics.fmean(figures[name]) for figures in taken))


def start(checkouts: list[Path], folder: Path) -> None:
    """CPU time from starting Python to the first frame on screen."""

    def measure(checkout: Path) -> dict[str, float]:
        os.environ["HERO_ARCADE_DATA"] = str(folder / f"start-{checkouts.index(checkout)}")
        bare, ours = (float(python(checkout, "-c", f"import time{s}")[-1]) for s in (BARE, OURS))
        return {"a bare window": 1000 * bare, "the launcher": 1000 * ours}

    compare(checkouts, measure, 21, "ms")


def leader(checkouts: list[Path], folder: Path) -> None:
    os.environ["SCENE"] = str(file := folder / "scene.json")
    file.write_text(frame_times(checkouts[-1:], "scene")[0]["world"][0])
    frames("leader", checkouts, folder)


def screens(checkouts: list[Path], folder: Path, rounds: int = 3) -> None:
    taken = [frame_times(checkouts, "screens") for _ in range(rounds)]
    kinds = {"whole": "drawn whole", "opening": "opened", "first": "opened for the first time"}
    for checkout, its in zip(checkouts, zip(*taken, strict=True), strict=True):
        print(checkout)
        for kind, words in kinds.items():
            times = {stop: min(each[kind][0][stop] for each in its) for stop in its[0][kind][0]}
            slowest = sorted(times, key=times.get, reverse=True)[:8]
            print(
                f"  {len(times)} screens {words}: median {statistics.median(times.values()):.1f} ms"
            )
            print("   ", ", ".join(f"{stop} {times[stop]:.0f}" for stop in slowest))


def ticks(checkouts: list[Path], folder: Path) -> None:
    """A tick of `sim`: the session, the rules, the bots and the log."""

    def measure(checkout: Path) -> dict[str, float]:
        sim = ("-m", "engine", "--data-dir", str(folder / "ticks"), "sim", "--json")
        return {
            game: 1000 * statistics.fmean(json.loads(line)["tick_ms"] for line in lines)
            for game, options in SIMULATIONS.items()
            if (lines := python(checkout, *sim, game, *options.split()))
        }

    compare(checkouts, measure, 5, "µs a tick")


def responses(checkouts: list[Path], folder: Path) -> None:
    """The most frames that pass before an input shows, wherever between two ticks it comes."""
    for fps in (60, 144):
        delays = {
            (name, lead): frames_to_show(case, folder / f"{name}-{fps}-{lead}", lead, fps=fps)
            for name, case in CASES.items()
            for lead in range(5)
        }
        late = {trial: delay for trial, delay in delays.items() if delay != 1}
        print(f"responses at {fps} frames a second: {len(delays)} trials, late: {late or 'none'}")


def idle(checkouts: list[Path], folder: Path, seconds: int = 8) -> None:
    """The share of a core that the whole process uses, as Linux counts it."""

    def share(desktop: Desktop) -> float:
        def used() -> float:
            tasks = Path(f"/proc/{desktop.process.pid}/task").glob("*/schedstat")
            return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

        time.sleep(seconds)
        before = used()
        time.sleep(seconds)
        return 100 * (used() - before) / seconds

    def measure(checkout: Path) -> dict[str, float]:
        data, shares = folder / f"idle-{checkouts.index(checkout)}", {}
        desktop = Desktop(os.environ["DISPLAY"], data, directory=checkout, size=(1920, 1080))
        for game in GAMES:
            desktop.start("play", game)
            desktop.click(900, 500)
            desktop.press("Up", "p")
            shares[f"{game}, paused"] = share(desktop)
            desktop.press("Escape")
            shares[f"{game}, menu"] = share(desktop)
            desktop.stop()
        # Only a window manager can minimise a window.
        manager = shutil.which("openbox") and subprocess.Popen("openbox", stderr=subprocess.DEVNULL)
        try:
            desktop.start()
            time.sleep(4)  # so that it has been left alone for long enough to count as idle
            shares["launcher"] = share(desktop)
            if manager:
                desktop.xdotool("windowminimize", "--sync", desktop.window)
                shares["minimised"] = share(desktop)
            desktop.stop()
        finally:
            if manager:
                manager.terminate()
        return shares

    compare(checkouts, measure, 1, "%")


def main() -> None:
    parts = {part.__name__: part for part in (start, idle, leader, screens, ticks, responses)}
    parts |= {name: partial(frames, name) for name in ("launcher", "play")}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--beside", type=Path, nargs=1, default=[], metavar="CHECKOUT")
    arguments = parser.parse_args()
    checkouts = [ROOT, *(path.resolve() for path in arguments.beside)]
    with tempfile.TemporaryDirectory() as folder:
        # With bytecode cached, as it is once installed.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
        for name in arguments.parts:
            with virtual_display("1920x1080") as display:
                os.environ["DISPLAY"] = display
                parts[name](checkouts, Path(folder))
                pygame.display.quit()  # before the server goes, or Xlib ends the process


if __name__ == "__main__":
    main()
