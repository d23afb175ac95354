"""A guest's connection to a room. It lives in a thread, and reconnects by itself."""

import asyncio
import contextlib
import threading
import time
from collections import deque
from itertools import count
from typing import TypeAlias

from websockets.exceptions import WebSocketException

from engine.net import messages
from engine.net.dial import Line, dial
from engine.net.invitation import Invitation
from engine.net.messages import Access, Hello, Lobby, Ping, Pong, Refusal, Request, Ticket
from engine.problem import ArcadeError

Incoming: TypeAlias = messages.FromHost | bytes

_MOST_UNREAD, _MOST_UNREAD_BYTES = 6_000, 32 << 20
"""Past these it stops reading, and the host lets a bot play until it is back."""
_MOST_UNSENT = 600
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.1, 1
_FINAL = {f"together.problem.{reason}" for reason in ("old-invitation", "closed", "full")}
"""Whatever else goes wrong in reconnecting may be another machine's answer, or may pass."""
_REPLACED = "together.problem.host-gone"
"""Another room answers at the address."""


class Link:
    def __init__(self, invitation: Invitation, hello: Hello, ticket: Ticket | None = None) -> None:
        """A ticket from an earlier stay counts only in the room that gave it."""
        self.invitation, self.ticket = invitation, ticket
        self.url = invitation.urls[0]
        """The one that has answered."""
        self.is_connected = False
        self.failure: ArcadeError | None = None
        """Why it has given up for good. It is set after the last message has arrived."""
        self.ping_ms: int | None = None
        self.bytes_in = 0
        self._hello = hello
        self._has_owner = False
        """If so, a room that has gone may be hosted again."""
        self._inbox: deque[Incoming] = deque()
        self._bytes_taken = self._bytes_queued = 0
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
        line = await dial(self.invitation, self._hello, self.ticket)
        while True:
            try:
                await self._talk(line)
            except (OSError, WebSocketException):
                line = await self._reconnect()
            except ValueError as error:
                raise ArcadeError("together.problem.broken-host") from error

    async def _reconnect(self) -> Line:
        """By the seat's token or the invitation's key. The code is not risked on a stranger."""
        invitation = self.invitation._replace(code="")
        hello = self._hello.model_copy(update={"is_reconnecting": True})
        lost_at, pause = time.perf_counter(), _FIRST_RETRY_SECONDS
        patience = messages.WAITING_SECONDS if self._has_owner else messages.SEAT_KEPT_SECONDS
        while time.perf_counter() - lost_at < patience:
            await asyncio.sleep(pause)
            try:
                return await dial(invitation, hello, self.ticket)
            except ArcadeError as error:
                if error.kind in _FINAL:
                    raise
                is_shut = error.values.get("url") == self.url and error.values.get("is_shut")
                may_return = self._has_owner and error.kind != _REPLACED
                if is_shut and not may_return and pause == _LAST_RETRY_SECONDS:
                    break
            pause = min(2 * pause, _LAST_RETRY_SECONDS)
        raise ArcadeError("together.problem.host-gone")

    async def _talk(self, line: Line) -> None:
        """Ends only by raising."""
        self.url, self.ticket = line.url, Ticket(room=line.room, token=line.welcome.token)
        others = (url for url in self.invitation.urls if url != line.url)
        self.invitation = self.invitation._replace(urls=(line.url, *others))
        self._outbox, self.is_connected = asyncio.Queue(), True
        self._inbox.append(line.welcome)
        helpers = [asyncio.create_task(self._write(line)), asyncio.create_task(self._ping(line))]
        try:
            await self._read(line)
        except asyncio.CancelledError:
            with contextlib.suppress(WebSocketException, TimeoutError):
                async with asyncio.timeout(0.2):
                    await line.send(Request(type="leave").model_dump_json())
                    await line.socket.close()
            raise
        finally:
            self.is_connected = False
            line.socket.transport.abort()
            for helper in helpers:
                helper.cancel()
            await asyncio.gather(*helpers, return_exceptions=True)

    async def _read(self, line: Line) -> None:
        while True:
            while (
                len(self._inbox) > _MOST_UNREAD
                or self._bytes_queued - self._bytes_taken > _MOST_UNREAD_BYTES
            ):
                await asyncio.sleep(0.1)
            sealed = await line.socket.recv()
            self.bytes_in += len(sealed)
            self._receive(line.channel.unseal(sealed))

    def _receive(self, data: str | bytes) -> None:
        if isinstance(data, bytes):
            self._bytes_queued += len(data)
            self._inbox.append(data)
            return
        match message := messages.from_host(data):
            case Refusal(reason=reason):
                raise ArcadeError(f"together.problem.{reason}")
            case Pong(number=number) if number in self._pinged:
                self.ping_ms = round(1000 * (time.perf_counter() - self._pinged.pop(number)))
            case Lobby():
                self._has_owner = message.has_owner
            case Access(key=str(key)) if not self.invitation.key:
                self.invitation = self.invitation._replace(key=key)
        self._inbox.append(message)

    async def _write(self, line: Line) -> None:
        while True:
            await line.send(await self._outbox.get())

    async def _ping(self, line: Line) -> None:
        """Silence is counted in bytes, since on a slow line one message can take long."""
        silent, heard = 0, -1
        for number in count():
            self._pinged[number % 16] = time.perf_counter()
            self.send(Ping(number=number % 16, last_ms=self.ping_ms).model_dump_json())
            await asyncio.sleep(1 if number else 0.2)
            silent = silent + 1 if line.socket.bytes_in == heard else 0
            heard = line.socket.bytes_in
            if silent >= messages.SILENCE_SECONDS:
                line.socket.transport.abort()
