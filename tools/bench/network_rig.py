"""What the network benchmark is built from: a server, a crowd, a watcher and a bad line."""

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

    def memory_mb(self):
        return psutil.Process(self._process.pid).memory_info().rss / 1e6

    def cpu_seconds(self):
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def stop(self):
        """Returns the row that it printed for each match."""
        self._process.terminate()
        return [json.loads(line) for line in self._process.communicate()[0].splitlines()]


class _Background:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def _start(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)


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


class Crowd(_Background):
    """Arena players who all arrive at once, and send all that a person can."""

    def __init__(self, address, people, steers=True):
        super().__init__()
        self.bytes_in = [0] * people
        """Each one's, as sealed, without snapshots."""
        self.playing = set()
        self._match, self._steers = 0, steers
        self._guests = [self._start(self._attend(address, number)) for number in range(people)]

    @property
    def dropped(self):
        return sum(guest.done() for guest in self._guests)

    def check(self):
        """Raises whatever has kept a guest out."""
        for guest in self._guests:
            if guest.done():
                guest.result()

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


class Lines(_Background):
    """Proxies that delay what passes in each direction, and keep its order as TCP does."""

    def open(self, address, round_trip=0.0, jitter=0.0, stall=0.0, stall_every=5.0):
        line = _Line(self._loop, address, round_trip / 2, jitter / 2, stall, stall_every)
        self._start(line.listen()).result()
        return line


class _Line:
    def __init__(self, loop, target, delay, jitter, stall, stall_every):
        self._loop, self._target, self._delay, self._jitter = loop, target, delay, jitter
        self._stall, self._stall_every = stall, stall_every
        self._chance, self._writers = random.Random(0), []
        self._stalls_at = loop.time() + stall_every

    async def listen(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def cut(self):
        """Break the connections with no goodbye, as killing a program does."""
        for writer in self._writers:
            self._loop.call_soon_threadsafe(writer.transport.abort)
        self._writers = []

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()

    def _arrival(self):
        now = self._loop.time()
        if now > self._stalls_at + self._stall:
            self._stalls_at = now + self._chance.expovariate(1 / self._stall_every)
        leaves = self._stalls_at + self._stall if now > self._stalls_at else now
        return leaves + self._delay + self._chance.uniform(-self._jitter, self._jitter)

    async def _carry(self, reader, writer):
        self._writers.append(writer)
        with contextlib.suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection(*self._target.split(":"))
            self._writers.append(far_writer)
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader, writer):
        last = 0
        with contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                last = max(self._arrival(), last + 1e-6)
                self._loop.call_at(last, _write, writer, data)
        self._loop.call_at(last + 1e-6, writer.close)


def _write(writer, data):
    if not writer.is_closing():
        writer.write(data)
