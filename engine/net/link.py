"""A guest's connection to a room. It lives in a thread, and reconnects by itself."""

import asyncio
import contextlib
import logging
import ssl
import threading
import time
from collections import deque
from itertools import count
from typing import TypeAlias

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from engine.net import messages
from engine.net.match import MAX_LOG_BYTES
from engine.net.messages import Greeting, Hello, Ping, Pong, Refusal, Ticket, Versions, Welcome
from engine.problem import ArcadeError, cause
from engine.recording import MAX_STATE_BYTES

Incoming: TypeAlias = messages.FromHost | bytes

_MAX_MESSAGE_BYTES = MAX_LOG_BYTES + 2 * MAX_STATE_BYTES
_MAX_TEXT = 256 << 10
_MOST_UNREAD, _MOST_UNREAD_BYTES = 6_000, 32 << 20
"""Past these it stops reading, and the host lets a bot play until it is back."""
_MOST_UNSENT = 600
_CONNECT_SECONDS = 4
_ANSWER_SECONDS = 8
"""A host holds its answer back for a while after someone has given a wrong code."""
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.1, 1

_QUIET = logging.Logger("websockets", logging.CRITICAL)


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The code and the seat are for the address that the player gave, and no other."""
        return exc


class Link:
    def __init__(self, url: str, hello: Hello, ticket: Ticket | None = None) -> None:
        """A ticket from an earlier run of the program is shown only to the room that gave it."""
        self.ticket = ticket
        self.is_connected = False
        self.failure: ArcadeError | None = None
        """Why it has given up for good. It is set after the last message has arrived."""
        self.ping_ms: int | None = None
        self.bytes_in = 0
        self._url, self._hello = url, hello
        self._inbox: deque[Incoming] = deque()
        self._bytes_taken = self._bytes_queued = 0
        self._room, self._was_welcome = "", False
        self._pinged: dict[int, float] = {}
        self._outbox: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="link", daemon=True)
        self._thread.start()

    def take(self) -> Incoming | None:
        message = self._inbox.popleft() if self._inbox else None
        self._bytes_taken += len(message) if isinstance(message, bytes) else 0
        return message

    def send(self, data: str | bytes) -> None:
        """Whatever is sent between two connections is lost."""
        if self.is_connected and self._outbox.qsize() < _MOST_UNSENT:
            with contextlib.suppress(RuntimeError):  # the thread has just ended
                self._loop.call_soon_threadsafe(self._outbox.put_nowait, data)

    def close(self) -> None:
        """Leave the room, waiting a moment for the goodbye to go out."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(0.2)

    def _run(self) -> None:
        try:
            with contextlib.suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
        except ArcadeError as error:
            self.failure = error
        finally:
            self._loop.close()

    async def _stay_connected(self) -> None:
        lost_at, pause = time.perf_counter(), _FIRST_RETRY_SECONDS
        while True:
            try:
                await self._connect_once()
            except (OSError, WebSocketException) as error:  # a bad certificate is a ValueError too
                if self.is_connected:
                    lost_at, pause = time.perf_counter(), _FIRST_RETRY_SECONDS
                elif not self._was_welcome:
                    raise _first_failure(self._url, error) from error
                elif isinstance(error, ConnectionRefusedError) and pause == _LAST_RETRY_SECONDS:
                    raise ArcadeError("together.problem.host-gone") from error
            except ValueError as error:
                raise ArcadeError("together.problem.not-a-room") from error
            finally:
                self.is_connected = False
            if time.perf_counter() - lost_at > messages.SEAT_KEPT_SECONDS:
                raise ArcadeError("together.problem.host-gone")
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY_SECONDS)

    async def _connect_once(self) -> None:
        """Ends only by raising."""
        connection = await _Connect(
            self._url,
            compression=None,
            proxy=None,
            max_size=_MAX_MESSAGE_BYTES,
            max_queue=4,
            open_timeout=_CONNECT_SECONDS,
            close_timeout=0.15,
            ping_interval=None,
            user_agent_header=None,
            logger=_QUIET,
        )
        helpers = []
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                await connection.send(self._answer(await connection.recv()).model_dump_json())
                self._receive(await connection.recv())
            if not self.is_connected:
                raise ValueError("no welcome")
            helpers = [
                asyncio.create_task(self._write(connection)),
                asyncio.create_task(self._ping()),
            ]
            await self._read(connection)
        except asyncio.CancelledError:
            await connection.close()  # a clean close gives the seat up at once
            raise
        finally:
            connection.transport.abort()
            for helper in helpers:
                helper.cancel()
            await asyncio.gather(*helpers, return_exceptions=True)

    def _answer(self, first: str | bytes) -> Hello:
        greeting, ours = Greeting.model_validate_json(first[:_MAX_TEXT]), self._hello.versions
        ticket, returning = self.ticket, None
        if ticket and (ticket.url, ticket.room) == (self._url, greeting.room):
            returning = (ticket.member, messages.proof(ticket.token, greeting.nonce))
        if self._was_welcome:
            if returning is None:
                raise ArcadeError("together.problem.host-gone")
            return Hello(versions=ours, occupant=self._hello.occupant, returning=returning)
        _check_versions(ours, greeting.versions)
        self._room = greeting.room
        return self._hello.model_copy(update={"returning": returning})

    async def _read(self, connection: ClientConnection) -> None:
        while True:
            while (
                len(self._inbox) > _MOST_UNREAD
                or self._bytes_queued - self._bytes_taken > _MOST_UNREAD_BYTES
            ):
                await asyncio.sleep(0.1)
            async with asyncio.timeout(messages.SILENCE_SECONDS):
                self._receive(await connection.recv())

    def _receive(self, data: str | bytes) -> None:
        if isinstance(data, bytes):
            self.bytes_in += len(data)
            self._bytes_queued += len(data)
            self._inbox.append(data)
            return
        if len(data) > _MAX_TEXT:
            raise ValueError("too long")
        self.bytes_in += len(data.encode())
        match message := messages.FROM_HOST.validate_json(data):
            case Refusal(reason=reason):
                raise ArcadeError(f"together.problem.{reason}")
            case Pong(number=number) if number in self._pinged:
                self.ping_ms = round(1000 * (time.perf_counter() - self._pinged.pop(number)))
            case Welcome():
                self.ticket = Ticket(
                    url=self._url, room=self._room, member=message.member, token=message.token
                )
                self._outbox, self._was_welcome, self.is_connected = asyncio.Queue(), True, True
        self._inbox.append(message)

    async def _write(self, connection: ClientConnection) -> None:
        while True:
            await connection.send(await self._outbox.get())

    async def _ping(self) -> None:
        for number in count():
            self._pinged[number % 16] = time.perf_counter()
            self.send(Ping(number=number % 16, last_ms=self.ping_ms).model_dump_json())
            await asyncio.sleep(1 if number else 0.2)


def _check_versions(ours: Versions, theirs: Versions) -> None:
    if ours != theirs:
        who = "you" if ours.is_behind(theirs) else "host"
        raise ArcadeError(f"together.problem.update-{who}")


def _first_failure(url: str, error: Exception) -> ArcadeError:
    address = url.removeprefix("ws://")
    if isinstance(error, ConnectionRefusedError | TimeoutError | ConnectionClosed):
        return ArcadeError("together.problem.nobody", address=address)
    if isinstance(error, ssl.SSLError):
        return ArcadeError("together.problem.not-secure", address=address)
    if isinstance(error, WebSocketException):
        return ArcadeError("together.problem.not-a-room")
    return ArcadeError("together.problem.unreachable", address=address, cause=cause(error))
