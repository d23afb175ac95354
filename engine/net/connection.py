"""One connection to a room, guarded below the WebSocket, which would answer any number of pings."""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import Event

from engine.net import messages
from engine.net.channel import BrokenSealError, Channel
from engine.net.limits import Allowance
from engine.net.messages import Reason, Refusal

MOST_STRANGERS = 160
"""With a full room, that is within the 512 sockets that Windows can wait on."""
_STRANGERS_FRAMES, _STRANGERS_BYTES = 8, 16 << 10
_LONGEST_BURST, _FRAMES_A_SECOND = 600, 150
_SLICE_BYTES = 256
_MOST_BACKLOG_BYTES = 256 << 10
"""A minute of the busiest ticks. A guest who is further behind has stopped reading."""


class Connection(ServerConnection):
    """A `Peer`, once it has a channel."""

    channel: Channel | None = None
    on_message: Callable[[str | bytes], None] | None = None
    """Raises ValueError for what no honest guest sends."""
    has_knocked = has_broken_rules = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.origin = _origin(transport.get_extra_info("peername") or ("::",))
        self.heard_at = time.perf_counter()
        self._frames, self._bytes_in = Allowance(_STRANGERS_FRAMES, 0), 0
        self._largest_sent = 0
        self._closing: asyncio.Task[None] | None = None

    def data_received(self, data: bytes) -> None:
        """In slices, so that a flood is seen before much of it has been parsed."""
        self._bytes_in += len(data)
        if self.channel is None and self._bytes_in > _STRANGERS_BYTES:
            self.transport.abort()
        for start in range(0, len(data), _SLICE_BYTES):
            if self.has_broken_rules or self.transport.is_closing():
                return
            super().data_received(data[start : start + _SLICE_BYTES])

    def process_event(self, event: Event) -> None:
        """A member's message is handled here, since waking a task for it would cost more."""
        now = time.perf_counter()
        if self.has_broken_rules or not self._frames.spend(now):
            self._expel()
        elif self.channel and isinstance(event, Frame) and event.opcode in DATA_OPCODES:
            self.heard_at = now
            try:
                message = self.channel.unseal(bytes(event.data))
                if self.on_message:
                    self.on_message(message)
            except BrokenSealError:  # not the guest's doing, so they may reconnect
                self.transport.abort()
            except ValueError:
                self._expel()
        else:
            super().process_event(event)

    def secure(self, channel: Channel) -> None:
        self.channel, self._frames = channel, Allowance(_LONGEST_BURST, _FRAMES_A_SECOND)
        self.heard_at = time.perf_counter()

    @property
    def backlog(self) -> int:
        return self.transport.get_write_buffer_size()

    def tell(self, data: str | bytes) -> None:
        if self.backlog > _MOST_BACKLOG_BYTES + self._largest_sent:
            self.transport.abort()
        elif not self.transport.is_closing():
            self._largest_sent = max(self._largest_sent, len(data))
            # Unlike `send`, it never waits.
            broadcast([self], self.channel.seal(data) if self.channel else data)

    def refuse(self, reason: Reason) -> None:
        if self._closing is None:
            self.tell(Refusal(reason=reason).model_dump_json())
            self._closing = asyncio.create_task(self.close())

    def _expel(self) -> None:
        self.has_broken_rules = True
        if self.channel:
            self.refuse("broke-rules")
        else:
            self.transport.abort()

    def cut_if_silent(self, now: float) -> None:
        if now - self.heard_at > messages.SILENCE_SECONDS:
            self.transport.abort()


class Strangers:
    """The connections that have yet to prove a password. Each takes one of the open files."""

    def __init__(self) -> None:
        self._waiting: dict[Connection, None] = {}

    def add(self, newest: Connection) -> None:
        """With too many, the address that has most loses the one that has been idle longest."""
        self._waiting[newest] = None
        if len(self._waiting) > MOST_STRANGERS:
            ((busiest, _),) = Counter(each.origin for each in self._waiting).most_common(1)
            theirs = [each for each in self._waiting if each.origin == busiest]
            loser = min(theirs[:-1] or theirs, key=lambda each: each.has_knocked)
            self.discard(loser)
            loser.transport.abort()

    def discard(self, connection: Connection) -> None:
        self._waiting.pop(connection, None)

    def cut_all(self) -> None:
        for connection in self._waiting:
            connection.transport.abort()


def tune(listener: socket.socket) -> None:
    """Each connection inherits these."""
    # Without it, ticks wait for the last one's acknowledgement, and arrive in bunches.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Or the system would keep megabytes for each guest who stops reading.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 << 10)


def _origin(peer: tuple[str, ...]) -> str:
    """A home has one IPv4 address, but a whole IPv6 network. No header is believed."""
    address = ip_address(peer[0].partition("%")[0])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)
