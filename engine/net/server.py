"""A room's sockets. Whatever one connection does, only that connection pays for it."""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from engine.net.connection import Connection, Strangers, tune
from engine.net.door import ANSWER_SECONDS, Door
from engine.net.room import Room
from engine.ticker import SECOND

_MAX_MESSAGE_BYTES = 4 << 10
_IDLE_RATE = 30
_CROWD, _READING_TIME = 20, SECOND // 250

_OUR_FAULTS = logging.Logger("room", logging.ERROR)
"""A stranger's garbage must not fill the host's log."""
_OUR_FAULTS.addFilter(lambda record: record.msg == "connection handler failed")


class Server:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._door, self._strangers = Door(room), Strangers()
        self._peers: set[Connection] = set()

    def run(self, listener: socket.socket, must_stop: Callable[[], bool]) -> None:
        """Serve on a listening socket, until the room closes or is told to."""
        if sys.platform == "darwin":  # which allows a program 256 open files unless it asks
            import resource

            files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, min(most, 1024)), most))
        tune(listener)
        # Windows' own loop closes the listener when a client resets while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_log_our_faults)
            runner.run(self._serve(listener, must_stop))

    async def _serve(self, listener: socket.socket, must_stop: Callable[[], bool]) -> None:
        strangers = self._strangers

        class Counted(Connection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                strangers.add(self)

            def connection_lost(self, exc: Exception | None) -> None:
                super().connection_lost(exc)
                strangers.discard(self)

        async with serve(
            self._talk,
            sock=listener,
            create_connection=Counted,
            process_request=_health_check,
            compression=None,
            max_size=_MAX_MESSAGE_BYTES,
            open_timeout=ANSWER_SECONDS,
            close_timeout=1,
            ping_interval=None,  # a pong would queue behind a snapshot; any message will do
            server_header=None,
            logger=_OUR_FAULTS,
        ):
            try:
                await self._keep_time(must_stop)
            finally:
                if not self.room.is_closed:
                    self.room.close()
                strangers.cut_all()
                await asyncio.sleep(0)  # so that each guest's goodbye starts first

    async def _keep_time(self, must_stop: Callable[[], bool]) -> None:
        room = self.room
        last = swept = time.perf_counter_ns()
        while not (room.is_closed or must_stop()):
            now = time.perf_counter_ns()
            room.update(now - last)
            # After a stall of our own, what the guests have said is yet to be read.
            if now - swept > SECOND > now - last:
                swept = now
                for peer in self._peers:
                    peer.cut_if_silent(now / SECOND)
            last = now
            rate = room.match.run.game.rules.tick_rate if room.match else _IDLE_RATE
            # Just after the next tick is due, so that each turn of this loop plays one.
            owed = room.match.blend if room.match and room.match.run.tick else 0
            deadline = now + round((1.02 - owed) * SECOND / rate)
            is_crowded = room.match and len(self._peers) > _CROWD and not self._door.is_busy
            if is_crowded and not any(peer.backlog for peer in self._peers):
                # Waking for each message costs more than reading it, so read a tick's together.
                time.sleep(max(deadline - _READING_TIME - time.perf_counter_ns(), 0) / SECOND)
            await asyncio.sleep((deadline - time.perf_counter_ns()) / SECOND)

    async def _talk(self, peer: ServerConnection) -> None:
        assert isinstance(peer, Connection)
        member = None
        try:
            if member := await self._door.let_in(peer):
                self._strangers.discard(peer)
                self._peers.add(peer)
                await peer.wait_closed()
        except ValueError:
            peer.refuse("broke-rules")
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            self._peers.discard(peer)
            if member and not self.room.is_closed:
                self.room.disconnect(member, peer, for_good=peer.has_broken_rules)


def _health_check(connection: ServerConnection, request: Request) -> Response | None:
    if request.path.endswith("/health"):
        return connection.respond(HTTPStatus.OK, "ok\n")
    return None


def _log_our_faults(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)
