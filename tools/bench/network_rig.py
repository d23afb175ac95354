"""What the network benchmark is built from: a server, a crowd and a watcher."""

import asyncio
import contextlib
import json
import multiprocessing
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from engine.net import packets
from engine.net.dial import dial
from engine.net.invitation import Invitation
from engine.net.messages import Hello, Ping
from games.arena import commands
from games.protocol import Occupant
from games.together import Sent

CODE = "BENCH"
HERE = Path(__file__).parents[2]
ENDLESS = ("--preset", "classic", "--set", "players=30")


class Served:
    """`hero-arcade serve` in a process of its own."""

    def __init__(self, *arguments, checkout=HERE, host="127.0.0.1", prefix=()):
        command = [*prefix, sys.executable, "-m", "engine", "serve", *map(str, arguments)]
        command += ["--listen", f"{host}:0", "--code", CODE, "--seed", "1", "--json"]
        self._process = subprocess.Popen(
            command, cwd=checkout, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.address = json.loads(self._process.stdout.readline())["address"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def cpu_seconds(self):
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])


class _Visitor:
    """A guest who runs no rules, in a room of this checkout or of release 1.1."""

    @staticmethod
    async def enter(address, name, watches):
        visitor, occupant = _Visitor(), Occupant(name=name)
        options = {"compression": None, "proxy": None, "max_size": None, "ping_interval": None}
        visitor.socket = await connect(f"ws://{address}", open_timeout=60, **options)
        versions = json.loads(await visitor.socket.recv())["versions"]
        if versions["protocol"] == 1:
            hello = {"versions": versions, "occupant": {"name": name}, "code": CODE}
            await visitor.socket.send(json.dumps(hello | {"watches": watches}))
            visitor.send, visitor.unseal = visitor.socket.send, lambda data: data
        else:
            visitor.socket.transport.abort()
            hello = Hello(occupant=occupant, watches=watches)
            line = await dial(Invitation.typed(address, CODE), hello, None)
            visitor.socket, visitor.send, visitor.unseal = (
                line.socket,
                line.send,
                line.channel.unseal,
            )
        return visitor


class Spectator:
    """Notes when each tick arrives, in a process of its own, where nothing else delays it."""

    def __init__(self, address):
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        context.Process(target=_spectate, args=(address, theirs), daemon=True).start()
        self.take()

    def take(self):
        """The times since the last call."""
        self._pipe.send(None)
        return self._pipe.recv()


def _spectate(address, pipe):
    times = []

    def answer():
        try:
            pipe.recv()
        except EOFError:
            sys.exit()
        pipe.send(times)
        times.clear()

    async def ping(visitor):
        while True:
            await visitor.send(Ping(number=0).model_dump_json())
            await asyncio.sleep(1)

    async def watch():
        visitor = await _Visitor.enter(address, "Spectator", watches=True)
        asyncio.get_running_loop().add_reader(pipe.fileno(), answer)
        pinging = asyncio.create_task(ping(visitor))
        with contextlib.suppress(ConnectionClosed):
            async for sealed in visitor.socket:
                data = visitor.unseal(sealed)
                if isinstance(data, bytes) and data[0] != packets.SNAPSHOT:
                    times.append(time.perf_counter())
        pinging.cancel()

    asyncio.run(watch())


class Crowd:
    """Arena players who all arrive at once, and send all that a person can."""

    def __init__(self, address, people, steers=True):
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        self.bytes_in = [0] * people
        """Each one's, as sealed, without snapshots."""
        self.playing = set()
        self._match, self._steers = 0, steers
        self._guests = [
            asyncio.run_coroutine_threadsafe(self._attend(address, number), loop)
            for number in range(people)
        ]

    @property
    def dropped(self):
        return sum(guest.done() for guest in self._guests)

    def until_playing(self):
        """Raises whatever has kept a guest out."""
        for _ in range(600):
            time.sleep(0.1)
            for guest in self._guests:
                if guest.done():
                    guest.result()
            if len(self.playing) == len(self._guests):
                return
        raise TimeoutError(f"{len(self.playing)} are playing, and {self.dropped} have dropped")

    async def _attend(self, address, number):
        visitor = await _Visitor.enter(address, f"Guest {number}", watches=False)
        player = asyncio.create_task(self._play(visitor, random.Random(number)))
        with contextlib.suppress(ConnectionClosed):
            async for sealed in visitor.socket:
                data = visitor.unseal(sealed)
                if isinstance(data, bytes) and data[0] == packets.SNAPSHOT:
                    self._match = data[1]
                    self.playing.add(number)
                else:
                    self.bytes_in[number] += len(sealed)
        await player

    async def _play(self, socket, chance):
        """A new steer 15 times a second, a tap every four seconds, and a ping each second."""
        direction, due = chance.randrange(256), time.perf_counter() + chance.random()
        with contextlib.suppress(ConnectionClosed):
            while True:
                await socket.send(Ping(number=0).model_dump_json())
                for _ in range(15):
                    due += 1 / 15
                    await asyncio.sleep(due - time.perf_counter())
                    direction = (direction + chance.choice((-9, -3, 3, 9))) % 256
                    given = [(commands.STEER, direction, 255)]
                    if chance.random() < 1 / 60:
                        given.append(chance.choice((commands.SPLIT, commands.RESPAWN)))
                    for command in given if self._steers else ():
                        await socket.send(packets.pack_command(self._match, Sent(0, command)))
