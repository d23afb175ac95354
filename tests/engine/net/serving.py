"""A real room on loopback, in a thread."""

import threading
import time

from engine.net.address import Address, listen
from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.net.messages import Request
from engine.net.plan import Plan
from engine.net.server import Server
from games.protocol import Occupant
from tests.engine.net.table import CODE, KEY, open_room


def until(condition, *guests):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
        for guest in guests:
            guest.poll()
            for _ in guest.session.due_ticks(20_000_000) if guest.session else ():
                guest.session.step()


def playing(room):
    owner = room.join("Ada", key=KEY)
    owner.tell(Request(type="start"))
    until(lambda: owner.session, owner)
    return owner


def goes_on(guest):
    tick = guest.session.run.tick
    until(lambda: guest.session.run.tick > tick + 3, guest)
    return guest.link.is_connected and not guest.failure


class Serving:
    def __init__(self, game="arena", preset=None, schedule=None, host="127.0.0.1", **values):
        self.log, self.guests, self._must_stop = [], [], False
        plan = Plan.make(game, preset, {key: str(value) for key, value in values.items()})
        self.room = open_room(plan, schedule, log=lambda *line: self.log.append(line))
        self.server, self.listener = Server(self.room), listen(Address(host, 0))
        self.port = self.listener.getsockname()[1]
        self.address = str(Address(host, self.port))
        arguments = (self.listener, lambda: self._must_stop)
        self._thread = threading.Thread(target=self.server.run, args=arguments)
        self._thread.start()

    @property
    def invitation(self):
        return Invitation((f"ws://{self.address}",), self.room.keys.invitation)

    def join(self, name, code=CODE, key="", via=None, **options):
        """Returns once the guest is in, or has been refused."""
        urls = tuple(f"ws://{address}" for address in via or [self.address])
        guest = Guest(Invitation(urls, key, "" if key else code), Occupant(name=name), **options)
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
