"""Three real windows and two headless guests play a whole cup on loopback.

python -m tools.proofs.cup [FOLDER]

One guest's program is killed in the first round, and the host's before the third. It takes about
eight minutes, and needs Linux, Xvfb and xdotool. With ImageMagick, it leaves pictures in FOLDER.
"""

import contextlib
import json
import signal
import subprocess
import sys
import tempfile
import time
from itertools import count, product
from pathlib import Path

from engine.store.evenings import Evenings, rivalries
from engine.store.store import Store
from games.catalog import GAMES
from tests.support.desktop import CHECKOUT, ROOT, Desktop, eventually, virtual_display

ROUNDS = 3
# Where things are at 800×600, in English.
TOGETHER, HOST, THREE_ROUNDS, START = (420, 44), (170, 450), (470, 173), (590, 449)
CELLS = [(57 + 49 * x, 98 + 49 * y) for x, y in product(range(9), repeat=2)]


def window(stack, folder, name, program=CHECKOUT, size=(800, 600), **settings):
    display = stack.enter_context(virtual_display())
    desktop = Desktop(display, folder / name, program)
    settings |= {"name": name, "window_size": size, "frame_limit": 30, "muted": True}
    (desktop.folder / "settings.json").write_text(json.dumps({"language": "en"} | settings))
    stack.callback(lambda: desktop.process and desktop.process.poll() is None and desktop.stop())
    return desktop


def click(desktop, *points):
    for point in points:
        desktop.click(*point)
        time.sleep(1)


def evening(host):
    """The room as its host has saved it."""
    path = host.folder / "room.json"
    return (path.exists() and json.loads(path.read_text())["evening"]) or {}


def open_room(host):
    host.start()
    time.sleep(3)
    click(host, TOGETHER, HOST)
    eventually(lambda: evening(host).get("members"))
    time.sleep(4)


def photograph(name, *desktops):
    for folder, desktop in product(sys.argv[1:], desktops):
        path = f"{folder}/{name}-{desktop.folder.name}.png"
        subprocess.run(["import", "-window", desktop.window, path], env=desktop.env, check=True)


def play_round(number, host, desktops, meanwhile=lambda: None):
    """Everyone gets ready, and plays badly until the standings are back."""
    game = evening(host)["cup"]["rounds"][number].partition(".")[0]
    for desktop in desktops:
        photograph(f"round-{number + 1}-card", desktop)
        desktop.press("Return")
    time.sleep(8)
    photograph(f"round-{number + 1}-play", *desktops)
    meanwhile()
    give_up = time.monotonic() + 240
    for turn in count():
        if evening(host)["cup"]["played"] > number:
            break
        assert time.monotonic() < give_up, "it never ended"
        for at, desktop in enumerate(desktops):
            if game == "minesweeper":
                desktop.click(*CELLS[(7 * turn + 30 * at) % len(CELLS)])
            elif game == "snake":
                desktop.press(("Up", "Left", "Down", "Right")[(turn + at) % 4])
            else:
                desktop.move(*((100, 200), (700, 150), (500, 500))[(turn // 8 + at) % 3])
        time.sleep(0.4)
    time.sleep(1.5)
    photograph(f"round-{number + 1}-result", *desktops)
    time.sleep(9)


def history_of(desktop):
    with contextlib.closing(Store(desktop.folder, GAMES)) as store:
        return Evenings(store).contests()


def main():
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ada, ben, mei = windows = (
            window(stack, folder, "Ada", colour="green", face="🦊"),
            window(stack, folder, "Ben", colour="green"),
            window(stack, folder, "Mei", size=(1280, 800), colour="pink", language="zh-Hans"),
        )
        for desktop in windows:
            desktop.env["HERO_ARCADE_LISTEN"] = "127.0.0.1"
        open_room(ada)
        room = evening(ada)
        join = ["join", f"127.0.0.1:{room['port']}", "--code", room["keys"]["code"]]
        bots = []
        for name in ("Robo", "Tin"):
            command = [*CHECKOUT, *join, "--name", name, "--headless", "--json"]
            bots.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE))
            stack.callback(bots[-1].kill)
        ben.start(*join)
        mei.start(*join)
        eventually(lambda: len(evening(ada)["members"]) == 5)
        time.sleep(2)
        click(ada, THREE_ROUNDS)
        photograph("lobby", *windows)
        click(ada, START)
        assert len(eventually(lambda: evening(ada)["cup"])["rounds"]) == ROUNDS
        time.sleep(2)

        def drop_out():
            ben.stop(signal.SIGKILL)
            ben.start(*join)

        play_round(0, ada, windows, drop_out)
        play_round(1, ada, windows)
        before = evening(ada)
        ada.stop(signal.SIGKILL)
        time.sleep(3)
        photograph("host-gone", ben, mei)
        open_room(ada)
        assert (evening(ada)["keys"], evening(ada)["cup"]) == (before["keys"], before["cup"])
        play_round(2, ada, windows)
        photograph("podium", *windows)

        for bot in bots:
            matches = bot.communicate(timeout=30)[0].splitlines()
            assert (bot.returncode, len(matches)) == (0, ROUNDS)
        for desktop in reversed(windows):
            assert desktop.stop() == (0, "")
        tables = set()
        for desktop in windows:
            cup, *matches = history_of(desktop)
            assert [len(each.entrants) for each in (cup, *matches)] == [5] * (1 + ROUNDS)
            assert len(rivalries(matches)) == 4
            tables.add(tuple((one.place, one.name, one.points) for one in cup.entrants))
        (table,) = tables
        for line in table:
            print(*line)


if __name__ == "__main__":
    main()
