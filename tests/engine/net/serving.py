"""A real room on loopback, in a thread."""

import asyncio
import threading
import time

from engine.net.address import Address, listen
from engine.net.guest import Guest
from engine.net.plan import Plan
from engine.net.room import Room
from engine.net.server import Server
from games.protocol import Occupant

CODE, KEY = "ABCDE", "key"


def until(condition, *guests):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
        for guest in guests:
            guest.poll()
            for _ in guest.session.due_ticks(20_000_000) if guest.session else ():
                guest.session.step()


class Serving:
    def __init__(self, game="arena", preset=None, run_by=KEY, port=0, **values):
        self.log, self.guests, self._must_stop = [], [], False
        plan = Plan.make(game, preset, {key: str(value) for key, value in values.items()})
        self.room = Room(plan, CODE, run_by, log=lambda *line: self.log.append(line))
        self.server, self.listener = Server(self.room), listen(Address("127.0.0.1", port))
        self.port = self.listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        serve = self.server.run(self.listener, lambda: self._must_stop)
        self._thread = threading.Thread(target=asyncio.run, args=[serve])
        self._thread.start()

    def join(self, name, code=CODE, **options):
        """Returns once the guest is in, or has been refused."""
        guest = Guest(self.address, code, Occupant(name=name), **options)
        self.guests.append(guest)
        until(lambda: guest.lobby or guest.failure, guest)
        return guest

    def stop(self):
        self._must_stop = True
        self._thread.join()

    def close(self):
        self.stop()
        for guest in self.guests:
            guest.close()
