"""The host's side of the handshake, and its limits on guessing. See docs/developers/rooms.md."""

import asyncio
import contextlib
import hmac
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial

from engine.net.channel import SHARE_BYTES, BrokenSealError, KeyExchange
from engine.net.connection import Connection
from engine.net.keys import proof
from engine.net.limits import MOST_GUESSES, Guesses
from engine.net.members import Member
from engine.net.messages import Greeting, Hello, Knock, Offer, Reason, Versions
from engine.net.room import Room

ANSWER_SECONDS = 5
_PAUSE_SECONDS = 0.003


class _RefusedError(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Door:
    def __init__(self, room: Room) -> None:
        self._room, self._versions = room, Versions.ours()
        self._guesses = Guesses()
        self._curve, self._codes = asyncio.Lock(), asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._curve.locked()

    async def let_in(self, connection: Connection) -> Member | None:
        """Raises ValueError for what no honest guest sends."""
        try:
            return await self._shake_hands(connection)
        except _RefusedError as refusal:
            connection.refuse(refusal.reason)
            return None

    async def _shake_hands(self, connection: Connection) -> Member | None:
        room, nonce = self._room, secrets.token_hex(16)
        greeting = Greeting(versions=self._versions, room=room.keys.room, nonce=nonce)
        connection.tell(greeted := greeting.model_dump_json())
        async with asyncio.timeout(ANSWER_SECONDS):
            knocked = await connection.recv(decode=True)
        knock = Knock.model_validate_json(knocked)
        if knock.versions != self._versions:  # the greeting has told an honest guest already
            raise ValueError("another version")
        place, password = _key_proved(room, knock.proofs, nonce) or (None, room.keys.code)
        is_guess = place is None
        if is_guess and not knock.has_code:
            raise _RefusedError("old-invitation")
        connection.has_knocked = True

        async with self._turn(connection, is_guess):
            exchange = KeyExchange(password, greeted, knocked, is_host=True)
            connection.tell(Offer(proof=place, share=exchange.share.hex()).model_dump_json())
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                answer = await connection.recv(decode=False)
        except BaseException:  # or the curve's work could be had for nothing
            self._note_wrong(connection, is_guess)
            raise
        async with self._turn(connection, is_guess):
            try:
                channel = exchange.finish(answer[:SHARE_BYTES])
                hello = Hello.model_validate_json(channel.unseal(answer[SHARE_BYTES:]))
            except BrokenSealError as error:
                self._note_wrong(connection, is_guess)
                raise _RefusedError("wrong-code" if is_guess else "tampered") from error
            if connection.transport.is_closing():
                return None
            connection.secure(channel)
            if member := room.admit(hello, connection, password):
                connection.on_message = partial(self._hear, member, connection)
            return member

    def _hear(self, member: Member, connection: Connection, message: str | bytes) -> None:
        if member.peer is connection and not self._room.is_closed:
            self._room.hear(member, message)
        else:  # they have left, or been removed
            connection.refuse("closed")

    @contextlib.asynccontextmanager
    async def _turn(self, connection: Connection, is_guess: bool) -> AsyncIterator[None]:
        """For the curve's work, with a pause for the ticks after each. Guesses queue apart."""
        async with self._codes if is_guess else contextlib.nullcontext(), self._curve:
            now = time.perf_counter()
            if is_guess and self._guesses.count(now) >= MOST_GUESSES:
                raise _RefusedError("code-locked")
            if is_guess and self._guesses.are_too_many_from(connection.origin, now):
                raise _RefusedError("too-many-guesses")
            if self._room.is_closed:
                raise _RefusedError("closed")
            try:
                yield
            finally:
                await asyncio.sleep(_PAUSE_SECONDS)

    def _note_wrong(self, connection: Connection, is_guess: bool) -> None:
        if is_guess:
            now = time.perf_counter()
            self._guesses.add(connection.origin, now)
            room = self._room
            room.notices.warn_of_guesses(self._guesses.count(now), room.members, room.now)


def _key_proved(room: Room, proofs: Sequence[str], nonce: str) -> tuple[int, str] | None:
    """The first of a guest's proofs that is of a key to the room: its place, and the key."""
    held = [room.keys.invitation, room.keys.owner, *(one.token for one in room.members.known)]
    right = {key: proof(key, nonce).encode() for key in held if key and proofs}
    for place, given in enumerate(proofs):
        for key, expected in right.items():
            if hmac.compare_digest(given.encode(), expected):
                return place, key
    return None
