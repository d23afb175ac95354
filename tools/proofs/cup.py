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
from functools import partial
from itertools import count, product
from pathlib import Path

from engine.net.invitation import Invitation
from engine.net.link import Link
from engine.net.messages import Hello, Lobby
from engine.store.evenings import Evenings, rivalries
from engine.store.store import Store
from games.catalog import GAMES
from games.protocol import Occupant
from tests.support.desktop import CHECKOUT, ROOT, Desktop, eventually, virtual_display

ROUNDS = 3
PATIENCE = 90
PROGRAM = ("setsid", *CHECKOUT)
"""Linux shares a busy CPU by session, and five programs would starve on one share."""
# Where things are at 800×600, in English.
TOGETHER, HOST, THREE_ROUNDS, START = (420, 44), (170, 450), (470, 173), (590, 495)
CELLS = [(57 + 49 * x, 98 + 49 * y) for x, y in product(range(9), repeat=2)]


def window(stack, folder, name, program=PROGRAM, **settings):
    display = stack.enter_context(virtual_display())
    desktop = Desktop(display, folder / name, program)
    settings |= {"name": name, "window_size": (800, 600), "frame_limit": 20, "muted": True}
    (desktop.folder / "settings.json").write_text(json.dumps({"language": "en"} | settings))
    stack.callback(lambda: desktop.process and desktop.process.poll() is None and desktop.stop())
    return desktop


def click(desktop, *points):
    for point in points:
        desktop.click(*point)
        time.sleep(1)


def saved(host):
    path = host.folder / "room.json"
    return (path.exists() and json.loads(path.read_text())["evening"]) or {}


def open_room(host):
    """Returns it as it is saved, once its owner is in."""
    before = saved(host).get("members")
    host.start()
    time.sleep(3)
    click(host, TOGETHER, HOST)
    eventually(lambda: saved(host).get("members", before) not in (before, []), PATIENCE)
    return saved(host)


class Spectator:
    """Follows the lobby, to know what the windows are showing."""

    def __init__(self, room):
        invitation = Invitation((f"ws://127.0.0.1:{room['port']}",), room["keys"]["invitation"])
        self.link = Link(invitation, Hello(occupant=Occupant(name="Proof"), watches=True))
        self.lobby, self.is_playing = None, False
        self.until(lambda: self.lobby)

    def look(self):
        assert not self.link.failure, self.link.failure
        while message := self.link.take():
            if isinstance(message, Lobby):
                self.lobby, self.is_playing = message, message.is_playing
            self.is_playing |= isinstance(message, bytes)
        return self

    def until(self, condition):
        eventually(lambda: self.look() and condition(), PATIENCE)

    def member(self, name):
        here = (one for one in self.look().lobby.members if not one.is_away)
        return next((one for one in here if one.occupant.name == name), None)


def photograph(name, *desktops):
    for folder, desktop in product(sys.argv[1:], desktops):
        path = Path(folder, f"{name}-{desktop.folder.name}.png")
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["import", "-window", desktop.window, path], env=desktop.env, check=True)


def play_round(number, room, desktops, meanwhile=lambda: None):
    """Everyone gets ready, and plays badly until the standings are back."""
    game = room.lobby.cup.rounds[number].partition(".")[0]
    for desktop in desktops:
        photograph(f"round-{number + 1}-card", desktop)
        assert not room.look().is_playing, "it began before everyone was ready"
        desktop.press("Return")
        room.until(lambda name=desktop.folder.name: room.is_playing or room.member(name).is_ready)
    room.until(lambda: room.is_playing)
    time.sleep(6)
    photograph(f"round-{number + 1}-play", *desktops)
    meanwhile()
    for turn in count():
        if room.look().lobby.cup.played > number:
            break
        assert turn < 1000, "it never ended"
        for at, desktop in enumerate(desktops):
            if game == "minesweeper":
                desktop.click(*CELLS[(7 * turn + 30 * at) % len(CELLS)])
            elif game == "snake":
                desktop.press(("Up", "Left", "Down", "Right")[(turn + at) % 4])
            else:
                desktop.move(*((100, 200), (700, 150), (500, 500))[(turn // 8 + at) % 3])
        time.sleep(0.5)
    time.sleep(1.5)
    photograph(f"round-{number + 1}-result", *desktops)
    time.sleep(12)


def totals(standings):
    return {one.occupant.name: one.total for one in standings}


def history_of(desktop):
    with contextlib.closing(Store(desktop.folder, GAMES)) as store:
        return Evenings(store).contests()


def main():
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ada, ben, mei = windows = (
            window(stack, folder, "Ada", colour="green", face="🦊"),
            window(stack, folder, "Ben", colour="green"),
            window(stack, folder, "Mei", colour="pink", language="zh-Hans"),
        )
        for desktop in windows:
            desktop.env["HERO_ARCADE_LISTEN"] = "127.0.0.1"
        hosted = open_room(ada)
        room = Spectator(hosted)
        stack.callback(room.link.close)
        join = ["join", f"127.0.0.1:{hosted['port']}", "--code", hosted["keys"]["code"]]
        bots = []
        for name in ("Robo", "Tin"):
            command = [*PROGRAM, *join, "--name", name, "--headless", "--json"]
            bots.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE))
            stack.callback(bots[-1].kill)
            room.until(partial(room.member, name))
        for guest in (ben, mei):
            guest.start(*join)
            room.until(partial(room.member, guest.folder.name))
        click(ada, THREE_ROUNDS)
        room.until(lambda: len(room.lobby.rounds) == ROUNDS)
        photograph("lobby", *windows)
        click(ada, START)
        room.until(lambda: room.lobby.cup)
        time.sleep(4)

        def drop_out():
            ben.stop(signal.SIGKILL)
            ben.start(*join)

        play_round(0, room, windows, drop_out)
        play_round(1, room, windows)
        before = room.look().lobby.cup.standings
        ada.stop(signal.SIGKILL)
        time.sleep(3)
        photograph("host-gone", ben, mei)
        assert open_room(ada)["keys"] == hosted["keys"]
        # Whoever comes back has a new number.
        room.until(lambda: min(one.member for one in room.lobby.cup.standings) > 1 + len(before))
        assert totals(room.lobby.cup.standings) == totals(before)
        time.sleep(4)
        play_round(2, room, windows)
        photograph("podium", *windows)

        for bot in bots:
            matches = bot.communicate(timeout=30)[0].splitlines()
            assert (bot.returncode, len(matches)) == (0, ROUNDS)
        for desktop in reversed(windows):
            status, errors = desktop.stop()
            assert status == 0, errors
            assert "Traceback" not in errors, errors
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
