"""Measures a room across a slow link between two network namespaces. It needs Linux and root.

python -m tools.bench.network_link ticks [--peer CHECKOUT] [--seconds 30]
python -m tools.bench.network_link join [--people 100] [--minutes 60]

A proxy on loopback would hide how TCP behaves, so this delays the packets themselves.
"""

import argparse
import contextlib
import fcntl
import multiprocessing
import os
import random
import select
import struct
import subprocess
import sys
import time
from bisect import bisect_right
from collections import deque
from itertools import groupby, product

import numpy as np

from engine import performance
from engine.net.address import Address, listen
from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.net.keys import Keys
from engine.net.plan import Plan, Schedule
from engine.net.playout import Playout
from engine.net.room import Room
from engine.net.server import Server
from engine.ticker import SECOND
from games.arena import commands
from games.catalog import GAMES, TOGETHER
from games.protocol import PERSON, Occupant
from tools.bench.network_rig import CODE, ENDLESS, HERE, Crowd, Served, Spectator

HOST, GUEST = "192.0.2.1", "192.0.2.2"
ROUND_TRIP = 0.08
_TUNSETIFF, _BARE_TUN = 0x400454CA, 0x1001
_LONGEST_QUEUE = 0.3
"""Seconds. A router drops what would wait longer."""


@contextlib.contextmanager
def link(loss=0.0, bits_a_second=100e6):
    """This process is the guest. Yields what to put before a command, to run it on the host."""
    holding = ["unshare", "--net", "sh", "-c", "echo; read line"]
    with subprocess.Popen(holding, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        on_host, ends = ("nsenter", "--target", str(holder.pid), "--net"), []
        for name, prefix, address in (("host", on_host, HOST), ("guest", (), GUEST)):
            name += str(holder.pid)
            ends.append(os.open("/dev/net/tun", os.O_RDWR))
            fcntl.ioctl(ends[-1], _TUNSETIFF, struct.pack("16sH22x", name.encode(), _BARE_TUN))
            if prefix:
                subprocess.run(["ip", "link", "set", name, "netns", str(holder.pid)], check=True)
            for words in (f"address add {address}/24 dev {name}", f"link set {name} up"):
                subprocess.run([*prefix, "ip", *words.split()], check=True)
        arguments = (ends, loss, bits_a_second)
        carrier = multiprocessing.get_context("fork").Process(target=_carry, args=arguments)
        carrier.start()
        for end in ends:
            os.close(end)
        try:
            yield on_host
        finally:
            carrier.kill()
            carrier.join()


def _carry(ends, loss, bits_a_second):
    chance, towards = random.Random(1), dict(zip(ends, reversed(ends), strict=True))
    queues, free_at = {end: deque() for end in ends}, dict.fromkeys(ends, 0.0)
    while True:
        now = time.perf_counter()
        for end, queue in queues.items():
            while queue and queue[0][0] <= now:
                os.write(towards[end], queue.popleft()[1])
        wait = min((queue[0][0] - now for queue in queues.values() if queue), default=1)
        for end in select.select(ends, [], [], wait)[0]:
            packet, now = os.read(end, 1 << 16), time.perf_counter()
            if chance.random() >= loss and free_at[end] - now < _LONGEST_QUEUE:
                free_at[end] = max(free_at[end], now) + 8 * len(packet) / bits_a_second
                queues[end].append((free_at[end] + ROUND_TRIP / 2, packet))


def ticks(peer, seconds):
    trees = {"peer": peer, "ours": HERE} if peer else {"ours": HERE}
    setups = {"arena": ("players=10", "particles=200"), "snake": ("speed=1", "size=large")}
    for loss, game, (name, tree) in product((0, 0.03), setups, trees.items()):
        values = [word for value in setups[game] for word in ("--set", value)]
        values = [*ENDLESS, *values] if game == "arena" else values
        with (
            link(loss) as on_host,
            Served(game, *values, checkout=tree, host=HOST, prefix=on_host) as server,
        ):
            spectator = Spectator(server.address)
            Crowd(server.address, 1, steers=False).until_playing()
            time.sleep(2)
            spectator.take()
            time.sleep(seconds)
            times, rate = spectator.take(), GAMES[game].rules.tick_rate
        gaps, frozen = np.diff(times) * rate, _freezes(times, rate, TOGETHER[game].rollback_ticks)
        print(
            f"{loss:.0%} lost, {game}, {name}: {np.mean(gaps <= 1.5):.1%} of {len(gaps)} gaps are "
            f"within 1.5 ticks, 95% within {np.percentile(gaps, 95):.2f}; "
            f"{60 * len(frozen) / (times[-1] - times[0]):.0f} freezes a minute, "
            f"the longest {max(frozen, default=0):.0f} ms",
            flush=True,
        )


def _freezes(times, rate, can_forecast):
    """In ms, each time that a guest's picture would stand still for three frames or more."""
    playout, is_still = Playout(rate, 0), []
    for now in np.arange(times[0], times[-1], 1 / 60):
        playout.advance(1 / 60, arrived := bisect_right(times, now))
        is_still.append(playout.has_run_dry if can_forecast else playout.now >= arrived + 1)
    stretches = [len([*run]) for is_frozen, run in groupby(is_still) if is_frozen]
    return [1000 * length / 60 for length in stretches if length >= 3]


def join(people, minutes):
    """At 1 Mbit/s, early in a match and late."""
    for minute in (1, minutes):
        with link(bits_a_second=1e6) as on_host:
            program = f"from {__spec__.name} import host; host({people}, {minute})"
            with subprocess.Popen([*on_host, sys.executable, "-c", program], stdout=-1) as hosting:
                try:
                    _join(minute, hosting.stdout.readline().decode().strip())
                finally:
                    hosting.kill()


def _join(minute, log_size):
    guest, start = Guest(Invitation.typed(HOST, CODE), Occupant()), time.perf_counter()
    follow_until(lambda: guest.session, guest)
    session, tick = guest.session, guest.session.run.tick
    follow_until(lambda: session.run.tick > tick, guest)
    playing = time.perf_counter() - start
    for elapsed in frames(900):
        follow(guest, elapsed)
        if session.confirmed.has_replay:
            break
    print(
        f"minute {minute}: playing after {playing:.2f} s; the log of {log_size} had followed "
        f"after {time.perf_counter() - start:.0f} s, with {session.resyncs} resyncs",
        flush=True,
    )
    guest.close()


def frames(seconds):
    """Yields the nanoseconds since the last frame."""
    last = time.perf_counter_ns()
    end = last + seconds * SECOND
    while last < end:
        time.sleep(max(1 / 60 - (time.perf_counter_ns() - last) / SECOND, 0))
        before, last = last, time.perf_counter_ns()
        yield last - before


def follow(guest, elapsed):
    guest.poll()
    if guest.failure:
        raise guest.failure
    for _ in guest.session.due_ticks(elapsed) if guest.session else ():
        guest.session.step()


def follow_until(condition, guest):
    for elapsed in frames(30):
        follow(guest, elapsed)
        if condition():
            return
    raise TimeoutError


def host(people, minutes):
    """A room whose match has been played ahead, by seats that steer as often as people can."""
    plan = Plan.make("arena", "classic", {"players": str(people)})
    room, chance = Room(plan, Keys(code=CODE), Schedule(people=0, seed=1)), random.Random(1)
    performance.keep_freed_memory()
    room.members.add(PERSON, None).dropped_at = float("inf")  # or an empty room's match would end
    room.update(0)
    run, directions = room.match.run, [0] * people
    for seat in range(people):
        run.hand_over(seat, PERSON)
    for tick in range(minutes * 60 * run.game.rules.tick_rate):
        for seat in range(people * (tick % 2)):
            directions[seat] = (directions[seat] + chance.choice((-9, -3, 3, 9))) % 256
            room.match.send(seat, (commands.STEER, directions[seat], 255))
            if chance.random() < 1 / 60:
                room.match.send(seat, chance.choice((commands.SPLIT, commands.RESPAWN)))
        room.match.step()
    server, listener = Server(room), listen(Address.parse(HOST))
    print(f"{sum(len(chunk.packed) for chunk in run.log()) / 1e6:.1f} MB", flush=True)
    server.run(listener, lambda: False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    parts = parser.add_subparsers(required=True)
    sub = parts.add_parser("ticks")
    sub.set_defaults(part=ticks)
    sub.add_argument("--peer", help="a folder with the source of release 1.1")
    sub.add_argument("--seconds", type=int, default=30)
    sub = parts.add_parser("join")
    sub.set_defaults(part=join)
    sub.add_argument("--people", type=int, default=100)
    sub.add_argument("--minutes", type=int, default=60)
    arguments = vars(parser.parse_args())
    if not arguments.pop("inside"):  # a namespace with no way out
        again = [sys.executable, "-m", __spec__.name, "--inside", *sys.argv[1:]]
        settings = os.environ | {"HERO_ARCADE_LISTEN": HOST}
        os.execvpe("unshare", ["unshare", "--net", *again], settings)
    arguments.pop("part")(**arguments)


if __name__ == "__main__":
    main()
