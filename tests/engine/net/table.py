"""A room and its guests in one process, on a clock of their own, joined by wires with a delay."""

from collections import deque
from unittest import mock

from engine.net import guest as guests
from engine.net import messages, remote
from engine.net import room as rooms
from engine.net.invitation import Invitation
from engine.net.keys import Keys
from engine.net.plan import Plan, Schedule
from engine.net.room import Room
from engine.problem import ArcadeError
from engine.replay import Playback
from engine.store.players import COLOURS
from engine.ticker import SECOND
from games.catalog import GAMES
from games.protocol import Occupant

FRAME = SECOND // 60
SMALL = {"arena": {"players": 6}, "snake": {"bots": 2}, "minesweeper": {}}
CODE, KEY = "ABCDE", "0" * 32


def open_room(plan, schedule=None, **options):
    """Without a schedule it has an owner, whose key is KEY."""
    keys = Keys(code=CODE, owner=None if schedule else KEY)
    return Room(plan, keys, schedule or Schedule(), **options)


class Wire:
    """Stands in for a guest's link. Like TCP, it keeps the order."""

    def __init__(self, table, invitation, hello, delay):
        self.invitation, self.hello = invitation, hello
        self.table, self.delay, self.failure = table, delay, None
        self.up, self.down, self.is_connected = deque(), deque(), True
        self.peer, self.ticket = _Peer(self), None
        self.member = table.room.admit(hello, self.peer, invitation.key or invitation.code)

    def take(self):
        if not self.down or self.down[0][0] > self.table.room.now:
            return None
        data = self.down.popleft()[1]
        return data if isinstance(data, bytes) else messages.from_host(data)

    def send(self, data):
        if self.is_connected:
            self.up.append((self.table.room.now + self.delay(), data))

    def deliver(self):
        while self.up and self.up[0][0] <= self.table.room.now:
            self.table.room.hear(self.member, self.up.popleft()[1])

    def cut(self, for_good=False):
        self.is_connected = False
        self.up.clear()
        self.table.room.disconnect(self.member, self.peer, for_good=for_good)

    def close(self):
        self.cut(for_good=True)

    def reconnect(self, token=None):
        self.peer, self.is_connected = _Peer(self), True
        hello = self.hello.model_copy(update={"is_reconnecting": True})
        back = self.table.room.admit(hello, self.peer, token or self.member.token)
        self.member = back or self.member
        return back


class _Peer:
    backlog = 0

    def __init__(self, wire):
        self.wire = wire

    def tell(self, data):
        self.wire.down.append((self.wire.table.room.now + self.wire.delay(), data))

    def refuse(self, reason):
        if self.wire.peer is self:
            self.wire.failure = ArcadeError(f"together.problem.{reason}")


class Table:
    def __init__(self, game, preset=None, schedule=None, **values):
        values = {key: str(value) for key, value in values.items()}
        self.room = open_room(Plan.make(game, preset, values), schedule)
        self.guests, self.frozen, self.players = [], set(), {}

    @property
    def run(self):
        return self.room.match.run

    def join(self, name="Ada", delay=lambda: 0.01, **options):
        key = "" if self.guests else self.room.keys.owner or ""
        invitation = Invitation(("ws://192.0.2.1:7317",), key, self.room.keys.code)
        occupant = Occupant(name=name, look={"colour": COLOURS[len(self.guests) % len(COLOURS)]})
        with mock.patch.object(
            guests, "Link", lambda to, hello, ticket: Wire(self, to, hello, delay)
        ):
            guest = guests.Guest(invitation, occupant, **options)
        self.guests.append(guest)
        return guest

    def start(self, seconds=1.5):
        self.guests[0].tell(messages.Request(type="start"))
        self.wait(seconds)

    def let_a_bot_play(self, guest):
        run, seat = guest.session.run, guest.session.seat
        self.players[guest] = run.game.bots(run.options, run.seed, [seat])

    @mock.patch.multiple(rooms, fresh_seed=lambda: 1)
    @mock.patch.object(guests, "_READING_SECONDS", 60)  # so that a busy machine changes nothing
    @mock.patch.object(remote, "_CATCH_UP_SECONDS", 60)
    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            for guest in self.guests:
                guest.link.deliver()
            self.room.update(FRAME)
            for guest in self.guests:
                if guest not in self.frozen:
                    self._frame(guest)

    def until(self, condition, seconds=120):
        for _ in range(seconds * 60):
            if condition():
                return
            self.wait(1 / 60)
        raise AssertionError("it never happened")

    def stop(self):
        """End the match. Returns the digests of the host's game and of each guest's."""
        run = self.run
        self.guests[0].tell(messages.Request(type="stop"))
        self.wait(2)
        here = [guest for guest in self.guests if guest.link.is_connected]
        return {run.digest(), *(guest.session.confirmed.digest() for guest in here)}

    def _frame(self, guest):
        guest.poll()
        if session := guest.session:
            for _ in session.due_ticks(FRAME):
                if bot := self.players.get(guest):
                    run = session.run
                    for order in bot.decide(run.game.rules.view(run.state, session.seats)):
                        session.send(*order)
                session.step()


def started(game="arena", preset=None, **values):
    room = Table(game, preset or ("classic" if game == "arena" else None), **SMALL[game] | values)
    room.join("Ada")
    room.join("Ben")
    room.start()
    return room


def orders_of(run, seat):
    rows = Playback(run.replay(), GAMES).orders()
    return [(tick, command) for tick, (who, command) in rows if who == seat]


def people_in(run):
    return {seat: (each.name, each.kind) for seat, each in run.occupants.items()}
