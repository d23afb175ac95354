"""Two real windows, in two network namespaces, find each other and finish a round.

python -m tools.proofs.two_windows [FOLDER]

It needs Linux, root, iproute2, Xvfb and xdotool. With ImageMagick, it leaves pictures in FOLDER.
"""

import contextlib
import tempfile
import time
from pathlib import Path

from tests.support.desktop import CHECKOUT, eventually
from tests.support.namespaces import host_on_two_networks
from tools.proofs.cup import START, TOGETHER, click, open_room, photograph, saved, window

FIRST_ROOM = (550, 170)


def main():
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        machines = stack.enter_context(host_on_two_networks())
        host, guest = (
            window(stack, folder, name, (*machine, *CHECKOUT))
            for machine, name in zip(machines, ("Host", "Guest"), strict=False)
        )
        code = open_room(host)["keys"]["code"]
        guest.start()
        time.sleep(3)
        click(guest, TOGETHER)
        time.sleep(8)
        click(guest, FIRST_ROOM)
        guest.type(code.lower())
        photograph("code", guest)
        guest.press("Return")
        eventually(lambda: len(saved(host)["members"]) == 2)
        click(host, START)
        eventually(lambda: saved(host)["cup"])
        time.sleep(2)
        for desktop in (host, guest):
            desktop.press("Return")
        eventually(lambda: saved(host)["cup"]["played"], 200)
        photograph("result", host, guest)
        for member in saved(host)["members"]:
            print(member["occupant"]["name"], member["score"]["points"]["0"])


if __name__ == "__main__":
    main()
