"""A room's sockets. Whatever one connection does, only that connection pays for it."""

import asyncio
import contextlib
import logging
import secrets
import socket
import time
from collections.abc import Callable
from http import HTTPStatus
from ipaddress import ip_address

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from engine.net import messages
from engine.net.match import MAX_LOG_BYTES
from engine.net.members import Member
from engine.net.messages import Greeting, Hello, Reason, Versions
from engine.net.room import Room
from engine.ticker import SECOND

_MAX_MESSAGE_BYTES = 4 << 10
_MAX_BACKLOG_BYTES = MAX_LOG_BYTES + (4 << 20)
"""A snapshot, and minutes of ticks. A guest that is further behind has stopped reading."""
_MESSAGES_A_SECOND, _LONGEST_BURST = 150, 600
_HELLO_SECONDS = 5
_GUESS_SECONDS, _LONGEST_GUESS_WAIT = 1, 5
_IDLE_RATE = 30
_CROWD, _READING_TIME = 20, SECOND // 250

_OUR_FAULTS = logging.Logger("room", logging.ERROR)
"""A stranger's garbage must not fill the host's log."""
_OUR_FAULTS.addFilter(lambda record: record.msg == "connection handler failed")


class _Peer:
    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self.heard_at = time.perf_counter()
        self._allowance: float = _LONGEST_BURST
        self._closing: asyncio.Task[None] | None = None

    @property
    def backlog(self) -> int:
        return self._connection.transport.get_write_buffer_size()

    def send(self, data: str | bytes) -> None:
        broadcast([self._connection], data)  # unlike `send`, it never waits

    def refuse(self, reason: Reason) -> None:
        if self._closing is None:
            self.send(messages.Refusal(reason=reason).model_dump_json())
            self._closing = asyncio.create_task(self._connection.close())

    def cut_if_dead(self, now: float) -> None:
        if now - self.heard_at > messages.SILENCE_SECONDS or self.backlog > _MAX_BACKLOG_BYTES:
            self._connection.transport.abort()

    def count_message(self) -> None:
        """Raises ValueError in a flood."""
        before, self.heard_at = self.heard_at, time.perf_counter()
        earned = (self.heard_at - before) * _MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, _LONGEST_BURST) - 1
        if self._allowance < 0:
            raise ValueError("too many messages")


class Server:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._versions = Versions.ours()
        self._peers: set[_Peer] = set()
        self._next_guess: dict[str, float] = {}

    async def run(self, listener: socket.socket, must_stop: Callable[[], bool]) -> None:
        """Serve on a listening socket, until the room closes or is told to."""
        async with serve(
            self._talk,
            sock=listener,
            process_request=_health_check,
            compression=None,
            max_size=_MAX_MESSAGE_BYTES,
            open_timeout=_HELLO_SECONDS,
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
                    peer.cut_if_dead(now / SECOND)
            last = now
            rate = room.match.run.game.rules.tick_rate if room.match else _IDLE_RATE
            # Just after the next tick is due, so that each turn of this loop plays one.
            owed = room.match.blend if room.match and room.match.run.tick else 0
            deadline = now + round((1.02 - owed) * SECOND / rate)
            is_crowded = room.match and len(self._peers) > _CROWD
            if is_crowded and not any(peer.backlog for peer in self._peers):
                # Waking for each message costs more than reading it, so read a tick's together.
                time.sleep(max(deadline - _READING_TIME - time.perf_counter_ns(), 0) / SECOND)
            await asyncio.sleep((deadline - time.perf_counter_ns()) / SECOND)

    async def _talk(self, connection: ServerConnection) -> None:
        peer, member, for_good = _Peer(connection), None, False
        try:
            if (member := await self._let_in(connection, peer)) is None:
                return
            peer.heard_at = time.perf_counter()
            self._peers.add(peer)
            async for data in connection:
                peer.count_message()
                if member.peer is peer:
                    self.room.hear(member, data)
            for_good = connection.close_code == CloseCode.NORMAL_CLOSURE
        except ValueError:
            for_good = True
            peer.refuse("broke-rules")
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            self._peers.discard(peer)
            if member and not self.room.is_closed:
                self.room.disconnect(member, peer, for_good=for_good)

    async def _let_in(self, connection: ServerConnection, peer: _Peer) -> Member | None:
        room, nonce = self.room, secrets.token_hex(16)
        peer.send(Greeting(versions=self._versions, room=room.id, nonce=nonce).model_dump_json())
        async with asyncio.timeout(_HELLO_SECONDS):
            hello = Hello.model_validate_json(await connection.recv())
        if hello.versions != self._versions:  # the greeting has told an honest guest already
            raise ValueError("another version")
        if hello.returning and not hello.code:
            return room.readmit(*hello.returning, nonce, peer)
        is_right = room.knows(hello)
        if not await self._wait_to_guess(_origin(connection), is_right):
            peer.refuse("too-many-guesses")
        elif not is_right:
            peer.refuse("wrong-code")
        elif not room.is_closed and connection.close_code is None:
            return room.admit(hello, peer, nonce)
        return None

    async def _wait_to_guess(self, origin: str, is_right: bool) -> bool:
        """Each wrong code delays an address's next answer, even to a right one, by a second."""
        now = time.perf_counter()
        self._next_guess = {each: at for each, at in self._next_guess.items() if at > now}
        turn = self._next_guess.get(origin, now)
        if turn - now > _LONGEST_GUESS_WAIT:
            return False
        if not is_right:
            self._next_guess[origin] = turn + _GUESS_SECONDS
        await asyncio.sleep(turn - now)
        return True


def _health_check(connection: ServerConnection, request: Request) -> Response | None:
    if request.path.endswith("/health"):
        return connection.respond(HTTPStatus.OK, "ok\n")
    return None


def _origin(connection: ServerConnection) -> str:
    """A guest's address. Only a proxy on this machine is believed about someone else's."""
    address: str = connection.remote_address[0]
    with contextlib.suppress(ValueError):
        if connection.request and ip_address(address).is_loopback:
            forwarded = ",".join(connection.request.headers.get_all("X-Forwarded-For"))
            return forwarded.rpartition(",")[2].strip() or address
    return address
