"""Measures a room, over loopback only.

python -m tools.bench.network load [--people 100] [--minutes 2]
python -m tools.bench.network peer CHECKOUT [--people 100] [--seconds 30]
python -m tools.bench.network rush [--people 100]
python -m tools.bench.network lag [--minutes 1]
python -m tools.bench.network churn [--people 20] [--minutes 10]
"""

import argparse
import contextlib
import math
import os
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, pairwise

import numpy as np

from engine import performance
from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.problem import ArcadeError
from engine.ticker import SECOND
from games.arena import commands, prediction
from games.protocol import Occupant
from tools.bench.network_rig import CODE, ENDLESS, HERE, Crowd, Lines, Served, Spectator

BAD_LINE = {"round_trip": 0.15, "jitter": 0.03, "stall": 0.25}


def frames(seconds, rate=60):
    """Yields the nanoseconds since the last frame."""
    last = time.perf_counter_ns()
    end = last + seconds * SECOND
    while last < end:
        time.sleep(max(1 / rate - (time.perf_counter_ns() - last) / SECOND, 0))
        before, last = last, time.perf_counter_ns()
        yield last - before


def visit(address, **options):
    return Guest(Invitation.typed(address, CODE), Occupant(), **options)


def follow(guest, elapsed, before_tick=lambda session: None):
    guest.poll()
    if guest.failure:
        raise guest.failure
    for _ in guest.session.due_ticks(elapsed) if guest.session else ():
        before_tick(guest.session)
        guest.session.step()


def seconds_until(condition, guest):
    start = time.perf_counter()
    for elapsed in frames(30):
        follow(guest, elapsed)
        if condition():
            return time.perf_counter() - start
    raise TimeoutError


def spread(values, unit, digits=0):
    median, high, worst = np.percentile(values, [50, 95, 100])
    return f"median {median:.{digits}f}, 95% {high:.{digits}f}, worst {worst:.{digits}f} {unit}"


def until_playing(crowd):
    for _ in frames(60, rate=10):
        crowd.check()
        if len(crowd.playing) == len(crowd.bytes_in):
            return
    raise TimeoutError(f"{len(crowd.playing)} are playing, and {crowd.dropped} have dropped")


def gaps(times):
    return spread(1000 * np.diff(times), "ms")


def peer(checkout, people, seconds):
    """Two hosts side by side, so that whatever else the machine does falls on both."""
    with contextlib.ExitStack() as stack:
        rooms = {}
        for name, tree in {"ours": HERE, "peer": checkout}.items():
            server = stack.enter_context(
                Served("arena", *ENDLESS, "--people", people, checkout=tree)
            )
            rooms[name] = server, Spectator(server.address), Crowd(server.address, people)
            until_playing(rooms[name][2])
        time.sleep(3)
        before, each_tick = {}, {}
        for name, (server, spectator, crowd) in rooms.items():
            spectator.take()
            before[name] = server.cpu_seconds(), list(crowd.bytes_in)
        time.sleep(seconds)
        for name, (server, spectator, crowd) in rooms.items():
            ticks, (cpu, sent) = len(spectator.take()), before[name]
            each_tick[name] = 1000 * (server.cpu_seconds() - cpu) / ticks
            rate = max(np.array(crowd.bytes_in) - sent) / 1000 / (ticks / 30)
            print(f"{name}: {each_tick[name]:.2f} ms of CPU a tick, {rate:.2f} KB/s;", end=" ")
            print(f"{ticks} ticks, {crowd.dropped} dropped")
        print(f"ours takes {each_tick['ours'] / each_tick['peer']:.2f} times the CPU")


def rush(people):
    """A crowd joins a match that is on, all at once."""
    with Served("arena", *ENDLESS, "--set", f"players={people}") as server:
        spectator = Spectator(server.address)
        until_playing(Crowd(server.address, 1))
        time.sleep(5)
        print("between ticks before:", gaps(spectator.take()))
        start = time.perf_counter()
        until_playing(Crowd(server.address, people - 1))
        print(f"all were playing after {time.perf_counter() - start:.1f} s")
        time.sleep(1)
        print("between ticks meanwhile:", gaps(spectator.take()))


def load(people, minutes):
    """The host's CPU, bytes and memory; then a guest who joins, reconnects and resynchronises."""
    with Served("arena", *ENDLESS, "--people", people) as server:
        spectator, crowd = Spectator(server.address), Crowd(server.address, people)
        until_playing(crowd)
        before, ticks, memory = list(crowd.bytes_in), 0, []
        for _ in range(minutes):
            time.sleep(60)
            ticks += len(times := spectator.take())
            memory.append(round(server.memory_mb()))
        rates = (np.array(crowd.bytes_in) - before) / 1000 / (ticks / 30)
        print(f"{people} people, {ticks} ticks, {crowd.dropped} dropped")
        print(f"KB/s of play: most to a player {max(rates):.2f}")
        print("host's MB each minute:", *memory)
        print("between ticks:", gaps(times))
        line = Lines().open(server.address)
        times = 1000 * np.array([come_and_go(line) for _ in range(10)])
        for name, column in zip(("join", "reconnect", "resync"), times.T, strict=True):
            print(f"{name}:", spread(column, "ms"))
        print("between ticks meanwhile:", gaps(spectator.take()))
        for row in server.stop():
            print(f"a match of {row['ticks']} ticks: {row['tick_ms']:.2f} ms of CPU each")


def come_and_go(line):
    guest = visit(line.address, watches=True)

    def wait_to_play():
        """Returns the seconds until a new snapshot has come, and the tick after it is shown."""
        snapshots = guest.session.snapshots if guest.session else 0
        seconds = seconds_until(
            lambda: guest.session and guest.session.snapshots > snapshots, guest
        )
        tick = guest.session.run.tick
        seconds += seconds_until(lambda: guest.session.run.tick > tick, guest)
        for elapsed in frames(1):
            follow(guest, elapsed)
        return seconds

    joined = wait_to_play()
    line.cut()
    reconnected = wait_to_play()
    guest.session.resync()
    resynced = wait_to_play()
    guest.close()
    return joined, reconnected, resynced


def lag(minutes):
    for game, watcher, options in (
        ("arena", ArenaWatcher, ENDLESS),
        ("snake", SnakeWatcher, ("--set", "skill=hard", "--set", "size=large")),
    ):
        with Served(game, "--people", 2, *options) as server:
            lines = Lines()
            guests = [visit(lines.open(server.address, **BAD_LINE).address) for _ in range(2)]
            watchers, paces = {}, []
            for elapsed in frames(60 * minutes):
                for guest in guests:
                    guest.poll()
                    if (session := guest.session) is None:
                        continue
                    if session not in watchers:
                        watchers[session] = watcher(session)
                    shown = session.run.tick + session.blend
                    follow(guest, elapsed, watchers[session].before_tick)
                    if session.is_running and shown > 60:
                        real = elapsed / SECOND * session.run.game.rules.tick_rate
                        paces.append((session.run.tick + session.blend - shown) / real)
            paces = np.array(paces)
            print(f"{game}: ping {guests[0].link.ping_ms} ms, {len(paces)} frames")
            print(f"  others stand still in {np.mean(paces < 0.5):.1%} of frames,", end=" ")
            print(f"and jump in {np.mean(paces > 1.5):.1%}")
            print(f"  resyncs: {sum(session.resyncs for session in watchers)}")
            watcher.report(watchers.values())


class Watcher:
    """A built-in bot plays from what the screen shows, which is then compared with the truth."""

    def __init__(self, session):
        run = session.run
        self._bot = run.game.bots(run.options, run.seed, [session.seat])
        self._shown = {}

    def before_tick(self, session):
        run = session.run
        for order in self._bot.decide(run.game.bot_views(run.state, [session.seat])[0]):
            session.send(*order)
        self.compare(session)


class ArenaWatcher(Watcher):
    def __init__(self, session):
        super().__init__(session)
        self.errors, self.unpredicted = [], []

    def compare(self, session):
        world, seat = session.run.state, session.seat
        real = _places(world, seat)
        predicted, then = self._shown.pop(world.tick, ({}, {}))
        for ball in real.keys() & predicted.keys() & then.keys():
            self.errors.append(abs(real[ball] - predicted[ball]))
            self.unpredicted.append(abs(real[ball] - then[ball]))
        ahead = prediction.predict(world, seat, session.unconfirmed, round(session.lead))
        self._shown[ahead.tick] = _places(ahead, seat), real

    @staticmethod
    def report(watchers):
        for name in ("errors", "unpredicted"):
            values = [value for watcher in watchers for value in getattr(watcher, name)]
            print(f"  own balls, {name}:", spread(values, "units", 1))


def _places(world, seat):
    rows = world.rows_of(seat)
    return dict(zip(world.balls.id[rows].tolist(), world.balls.place[rows].tolist(), strict=True))


class SnakeWatcher(Watcher):
    def __init__(self, session):
        super().__init__(session)
        self.is_wrong = {"own": [], "the other person's": []}

    def compare(self, session):
        self._shown[session.run.tick] = _heads(session.run.state)
        real = _heads(session.confirmed.state)
        if shown := self._shown.pop(session.confirmed.tick, None):
            for whose, seat in zip(self.is_wrong, (session.seat, 1 - session.seat), strict=True):
                self.is_wrong[whose].append(shown[seat] != real[seat])

    @staticmethod
    def report(watchers):
        for whose in ("own", "the other person's"):
            ticks = [wrong for watcher in watchers for wrong in watcher.is_wrong[whose]]
            corrections = sum(now and not before for before, now in pairwise(ticks))
            print(f"  {whose} head: {corrections} corrections in {len(ticks)} ticks,", end=" ")
            print(f"in the wrong cell for {np.mean(ticks):.1%} of them")


def _heads(state):
    return [snake.head if snake.body else None for snake in state.snakes]


def churn(people, minutes):
    """Guests check the host's digest each second, and ask for a snapshot if theirs differs.

    Each runs the rules, so they are spread over the cores, in a world with little food.
    """
    groups = os.cpu_count()
    with (
        ProcessPoolExecutor(groups) as pool,
        Served("arena", *ENDLESS, "--set", "particles=200") as server,
    ):
        share = -(-people // groups)
        futures = [pool.submit(churn_group, server.address, share, seed) for seed in range(groups)]
        time.sleep(60 * minutes)
        (row,) = server.stop()
        counts, digests = zip(*(future.result() for future in futures), strict=True)
    done, digests = sum(counts, Counter()), [*chain(*digests)]
    faults = [f"{done.pop(name, 0)} {name}" for name in ("resyncs", "mismatches")]
    print(f"{row['ticks']} ticks", *faults, dict(done), sep="; ")
    print(f"{digests.count(row['digest'])} of the last {len(digests)} have the host's digest")


def churn_group(address, people, seed):
    """Until the room closes. Returns what happened, and the digests of those who are left."""
    chance, lines, done, here, sessions = random.Random(seed), Lines(), Counter(), {}, []

    def play(session):
        if session.run.tick % 2:
            session.send(session.seat, (commands.STEER, chance.randrange(256), 255))
        elif chance.random() < 0.02:
            session.send(session.seat, chance.choice((commands.SPLIT, commands.RESPAWN)))

    for elapsed in frames(math.inf, rate=30):
        if len(here) < people and chance.random() < 0.1:
            line = lines.open(address)
            here[visit(line.address)] = line
            done["joined"] += 1
        try:
            for guest in here:
                follow(guest, elapsed, play)
        except ArcadeError as error:
            if error.kind not in ("together.problem.closed", "together.problem.nobody"):
                raise
            break
        if len(here) > people // 2 and chance.random() < 1 / 180:
            guest, fate = chance.choice([*here]), chance.choice(("left", "killed", "cut off"))
            done[fate] += 1
            if fate == "cut off":
                here[guest].cut()
                continue
            line = here.pop(guest)
            for each in (line, guest) if fate == "killed" else (guest, line):
                each.close()
            sessions.append(guest.session)
    time.sleep(1)
    for guest in here:
        guest.poll()
    last = [guest.session for guest in here if guest.session]
    for session in last:
        session.drain()
    for session in filter(None, sessions + last):
        done.update(resyncs=session.resyncs, mismatches=session.mismatches)
    return done, [session.confirmed.digest() for session in last]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(required=True)
    for part, defaults in (
        (load, {"people": 100, "minutes": 2}),
        (peer, {"people": 100, "seconds": 30}),
        (rush, {"people": 100}),
        (lag, {"minutes": 1}),
        (churn, {"people": 20, "minutes": 10}),
    ):
        sub = parts.add_parser(part.__name__)
        sub.set_defaults(part=part)
        if part is peer:
            sub.add_argument("checkout", help="a folder with the source of release 1.1")
        for name, default in defaults.items():
            sub.add_argument(f"--{name}", type=int, default=default)
    arguments = vars(parser.parse_args())
    performance.keep_freed_memory()
    arguments.pop("part")(**arguments)


if __name__ == "__main__":
    main()
