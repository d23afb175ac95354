"""Two real windows, in two network namespaces, find each other and finish a match of each game.

python -m tools.proofs.two_windows [FOLDER]

It needs Linux, root, iproute2, Xvfb and xdotool. With ImageMagick, it leaves pictures in FOLDER.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from itertools import count, product
from pathlib import Path

from tests.support.desktop import Desktop, eventually, virtual_display
from tests.support.namespaces import host_on_two_networks

CODE = "ACDEF"
PROGRAM = f"""
import functools, runpy, engine.net.hosting as hosting
hosting.Keys = functools.partial(hosting.Keys, code="{CODE}")
runpy.run_module("engine", run_name="__main__")
"""
# Where things are at 800×600, in English.
TOGETHER, NAME, HOST, FIRST_ROOM, START = (420, 44), (660, 45), (170, 450), (550, 170), (590, 449)
SET_UP = {
    "snake": [(602, 131)],
    "minesweeper": [(490, 131), (554, 263)],  # a penalty of 2 seconds
    "arena": [(700, 131), (744, 179), (588, 263), (554, 305)],  # timed, 10 balls, a minute
}
TO_LOBBY = {"snake": (570, 554), "minesweeper": (570, 555), "arena": (570, 518)}
CELLS = [(57 + 49 * x, 98 + 49 * y) for x, y in product(range(9), repeat=2)]


def click(desktop, *points):
    for point in points:
        desktop.click(*point)
        time.sleep(1)


def is_in_a_room(desktop):
    return any("together.ticket" in path.read_text() for path in desktop.folder.rglob("*.json"))


def result(desktop, game):
    return next(iter(desktop.ask("stats", game)), None)


def play(game, host, guest):
    """Until both have the match in their history."""
    for turn in count():
        if all(result(each, game) for each in (host, guest)):
            return
        assert turn < 60, "it never ended"
        for desktop in (host, guest):
            if game == "minesweeper" and not result(desktop, game):
                for cell in CELLS:
                    desktop.click(*cell)
            elif game == "arena":
                desktop.move(*((100, 200), (500, 500))[turn % 2])
                time.sleep(1)
        if game == "snake":
            guest.xdotool("key", "--delay", 300, *["Up"] * 10)


def main():
    def photograph(name):
        for folder, (who, desktop) in product(sys.argv[1:], {"host": host, "guest": guest}.items()):
            picture = ["import", "-window", desktop.window, f"{folder}/{name}-{who}.png"]
            subprocess.run(picture, env=desktop.env, check=True)

    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        machines, desktops = stack.enter_context(host_on_two_networks()), []
        for machine, name in zip(machines, ("Host", "Guest"), strict=False):
            display = stack.enter_context(virtual_display())
            desktop = Desktop(display, folder / name, (*machine, sys.executable, "-c", PROGRAM))
            desktop.start("--lang", "en")
            stack.callback(desktop.stop)
            time.sleep(3)
            click(desktop, TOGETHER, NAME)
            desktop.type(name)
            desktops.append(desktop)
        host, guest = desktops
        click(host, HOST)
        eventually(lambda: is_in_a_room(host))
        time.sleep(4)
        click(guest, FIRST_ROOM)
        guest.type(CODE.lower())
        photograph("code")
        guest.press("Return")
        eventually(lambda: is_in_a_room(guest))
        for game, choices in SET_UP.items():
            click(host, *choices)
            photograph(f"{game}-lobby")
            click(host, START)
            time.sleep(4)
            photograph(f"{game}-match")
            play(game, host, guest)
            time.sleep(2)
            photograph(f"{game}-result")
            print(game, *(result(each, game)["outcome"] for each in desktops), flush=True)
            click(host, TO_LOBBY[game])


if __name__ == "__main__":
    main()
