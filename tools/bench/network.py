"""Measures a room, over loopback only.

python -m tools.bench.network peer CHECKOUT [--people 100] [--seconds 30]
python -m tools.bench.network rush [--people 100]
"""

import argparse
import contextlib
import time

import numpy as np

from engine import performance
from tools.bench.network_rig import ENDLESS, HERE, Crowd, Served, Spectator


def gaps(times):
    median, high, worst = np.percentile(1000 * np.diff(times), [50, 95, 100])
    return f"median {median:.0f}, 95% {high:.0f}, worst {worst:.0f} ms"


def peer(checkout, people, seconds):
    """Two hosts side by side, so that whatever else the machine does falls on both."""
    with contextlib.ExitStack() as stack:
        rooms = {}
        for name, tree in {"ours": HERE, "peer": checkout}.items():
            server = stack.enter_context(
                Served("arena", *ENDLESS, "--people", people, checkout=tree)
            )
            rooms[name] = server, Spectator(server.address), Crowd(server.address, people)
            rooms[name][2].until_playing()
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
        Crowd(server.address, 1).until_playing()
        time.sleep(5)
        print("between ticks before:", gaps(spectator.take()))
        start = time.perf_counter()
        Crowd(server.address, people - 1).until_playing()
        print(f"all were playing after {time.perf_counter() - start:.1f} s")
        time.sleep(1)
        print("between ticks meanwhile:", gaps(spectator.take()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(required=True)
    for part, defaults in (
        (peer, {"people": 100, "seconds": 30}),
        (rush, {"people": 100}),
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
