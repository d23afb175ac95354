"""The guest's side of the handshake: it tries all addresses together, and says why it fails."""

import asyncio
import errno
import logging
import socket
import ssl
from http import HTTPStatus
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import truststore
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidMessage,
    InvalidStatus,
    WebSocketException,
)

from engine.net import keys, messages
from engine.net.address import shown
from engine.net.channel import BrokenSealError, Channel, KeyExchange
from engine.net.invitation import Invitation
from engine.net.messages import Greeting, Hello, Knock, Offer, Refusal, Ticket, Versions, Welcome
from engine.problem import ArcadeError
from engine.recording import MAX_HEADER_BYTES, MAX_STATE_BYTES

_CONNECT_SECONDS = 4
_ANSWER_SECONDS = 20
"""When a crowd arrives at once, the host takes them in turn."""
_PROXY_HAS_NO_ROOM = (
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
)
_NO_ROUTE = (errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
_VAGUEST_FIRST = [
    f"together.problem.{kind}"
    for kind in ("no-route", "other-home", "unknown-name", "not-a-room", "nobody")
]
"""Of the failures at several addresses, the one that says most is shown."""

_QUIET = logging.Logger("websockets", logging.CRITICAL)


class Socket(ClientConnection):
    bytes_in = 0

    def data_received(self, data: bytes) -> None:
        self.bytes_in += len(data)
        super().data_received(data)


class Line(NamedTuple):
    """A connection that has been let in."""

    url: str
    socket: Socket
    channel: Channel
    room: str
    welcome: Welcome

    async def send(self, data: str | bytes) -> None:
        await self.socket.send(self.channel.seal(data))


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A guess at the code is for the address that the player gave, and no other."""
        return exc


async def dial(invitation: Invitation, hello: Hello, ticket: Ticket | None) -> Line:
    """Raises ArcadeError."""
    caller = _Caller(invitation, hello, ticket)
    calls = [asyncio.create_task(caller.call(url)) for url in invitation.urls]
    failures = []
    try:
        for call in asyncio.as_completed(calls):
            try:
                return await call
            except ArcadeError as failure:
                if failure.values.get("is_proved"):
                    raise
                failures.append(failure)
    finally:
        for each in calls:
            each.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
    raise max(
        failures, key=lambda each: (_how_telling(each), each.values["url"] == invitation.urls[0])
    )


class _Caller:
    def __init__(self, invitation: Invitation, hello: Hello, ticket: Ticket | None) -> None:
        self._invitation, self._hello, self._ticket = invitation, hello, ticket
        self._entering = asyncio.Lock()
        """Several addresses may lead to the room, and only one is to bring the guest in."""

    async def call(self, url: str) -> Line:
        try:
            connection = await _connect(url)
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    return await self._shake_hands(url, connection)
            except BaseException:
                connection.transport.abort()
                raise
        except (OSError, WebSocketException, ValueError) as error:
            is_shut = isinstance(error, ConnectionRefusedError)
            raise _failure(_cause(url, error), url, is_shut=is_shut) from error

    async def _shake_hands(self, url: str, connection: Socket) -> Line:
        greeted = await connection.recv(decode=True)
        greeting, ours = Greeting.model_validate_json(greeted[: messages.MAX_TEXT]), Versions.ours()
        if greeting.versions != ours:
            raise _failure(
                "update-you" if ours.is_behind(greeting.versions) else "update-host", url
            )
        ticket, code = self._ticket, keys.tidy_code(self._invitation.code)
        token = ticket.token if ticket and ticket.room == greeting.room else ""
        if self._hello.is_reconnecting and not token:
            raise _failure("host-gone", url, is_shut=True)
        held = [key for key in (token, self._invitation.key) if key]
        proofs = tuple(keys.proof(key, greeting.nonce) for key in held)
        knocked = Knock(versions=ours, proofs=proofs, has_code=bool(code)).model_dump_json()
        await connection.send(knocked)
        offer = messages.from_host(await connection.recv(decode=True))
        if isinstance(offer, Refusal):
            raise _failure(offer.reason, url)
        passwords: dict[int | None, str] = {None: code, **dict(enumerate(held))}
        if not isinstance(offer, Offer) or not (password := passwords.get(offer.proof)):
            raise ValueError("no offer for a password that we hold")

        await self._entering.acquire()
        try:
            exchange = KeyExchange(password, greeted, knocked, is_host=False)
            channel = exchange.finish(bytes.fromhex(offer.share))
            hello = self._hello.model_copy(update={"key": self._invitation.key or None})
            await connection.send(exchange.share + channel.seal(hello.model_dump_json()))
            data = await connection.recv()
            is_proved = isinstance(data, bytes)
            match answer := messages.from_host(channel.unseal(data) if is_proved else data):
                case Welcome() if is_proved:
                    return Line(url, connection, channel, greeting.room, answer)
                case Refusal(reason=reason):
                    raise _failure(reason, url, is_proved=is_proved)
            raise ValueError("no welcome")
        except BaseException:
            self._entering.release()
            raise


async def _connect(url: str) -> Socket:
    is_secure = url.startswith("wss:")
    connection = await _Connect(
        url,
        # The system's own roots: in the download, OpenSSL would look where it was built.
        ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_secure else None,
        happy_eyeballs_delay=0.25,
        create_connection=Socket,
        compression=None,
        proxy=None,
        max_size=MAX_HEADER_BYTES + MAX_STATE_BYTES,
        max_queue=4,
        open_timeout=_CONNECT_SECONDS,
        close_timeout=0.15,
        ping_interval=None,
        user_agent_header=None,
        logger=_QUIET,
    )
    assert isinstance(connection, Socket)
    return connection


def _failure(kind: str, url: str, **more: bool) -> ArcadeError:
    return ArcadeError(f"together.problem.{kind}", address=shown(url), url=url, **more)


def _how_telling(failure: ArcadeError) -> int:
    known = failure.kind in _VAGUEST_FIRST
    return _VAGUEST_FIRST.index(failure.kind) if known else len(_VAGUEST_FIRST)


def _cause(url: str, error: Exception) -> str:
    match error:
        case BrokenSealError():
            return "tampered"
        case socket.gaierror():
            return "unknown-name"
        case ssl.SSLError():
            return "not-secure"
        case InvalidStatus() if error.response.status_code in _PROXY_HAS_NO_ROOM:
            return "room-down"
        case ConnectionRefusedError() | ConnectionClosed():
            return "nobody"
        case InvalidMessage() if isinstance(error.__cause__, EOFError | ConnectionError):
            return "nobody"
        case OSError() if _is_within_a_home(url):
            return "other-home"
        case OSError():
            return "no-route" if error.errno in _NO_ROUTE else "nobody"
    return "not-a-room"


def _is_within_a_home(url: str) -> bool:
    try:
        address = ip_address(urlsplit(url).hostname or "")
    except ValueError:
        return False
    return not (address.is_global or address.is_loopback)
