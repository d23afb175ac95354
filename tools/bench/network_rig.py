"""What the network benchmark is built from: a server, a crowd and a bad line, all on loopback."""

import asyncio
import contextlib
import json
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from engine.net import packets
from engine.net.messages import Hello, Ping, Versions
from games.arena import commands
from games.protocol import Occupant
from games.together import Sent

CODE = "BENCH"


class Served:
    """`hero-arcade serve` in a process of its own."""

    def __init__(self, *arguments):
        command = [sys.executable, "-m", "engine", "serve", *map(str, arguments)]
        command += ["--listen", "127.0.0.1:0", "--code", CODE, "--seed", "1", "--json"]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.address = json.loads(self._process.stdout.readline())["address"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def memory_mb(self):
        pages = Path(f"/proc/{self._process.pid}/statm").read_text().split()[1]
        return int(pages) * 4096 / 1e6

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


class Crowd(_Background):
    """Arena players who send all that a person can, and a spectator. They run no rules."""

    def __init__(self, address, people):
        super().__init__()
        self.bytes_in = [0] * (people + 1)
        """Each one's, without snapshots. The spectator is the last."""
        self.tick_times = []
        """When each tick reached the spectator, since the list was last emptied."""
        self._match = 0
        self._guests = [
            self._start(self._attend(address, number, watches=number == people))
            for number in range(people + 1)
        ]

    @property
    def dropped(self):
        return sum(guest.done() for guest in self._guests)

    async def _attend(self, address, number, watches):
        async with connect(
            f"ws://{address}", compression=None, proxy=None, max_size=None, ping_interval=None
        ) as socket:
            await socket.recv()
            occupant = Occupant(name=f"Guest {number}")
            hello = Hello(versions=Versions.ours(), occupant=occupant, code=CODE, watches=watches)
            await socket.send(hello.model_dump_json())
            player = asyncio.create_task(self._play(socket, random.Random(number), watches))
            async for data in socket:
                if isinstance(data, bytes) and data[0] == packets.SNAPSHOT:
                    self._match = data[1]
                    continue
                self.bytes_in[number] += len(data)
                if watches and isinstance(data, bytes):
                    self.tick_times.append(time.perf_counter())
            await player

    async def _play(self, socket, chance, watches):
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
                    for command in () if watches else given:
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
