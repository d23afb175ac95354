"""The binary messages: a guest's command, the orders of one tick, and a match's snapshot.

Whatever cannot be read raises ValueError.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.log import Row
from engine.recording import Recording, decode
from games.protocol import Seat
from games.together import Sent

MOST_ORDERS = 2_000
"""In one tick."""

_TICK, _TICK_WITH_DIGEST, SNAPSHOT = range(3)
_COMMAND = struct.Struct("<BI")  # the match's number, and the tick; then the command
_SNAPSHOT_HEAD = struct.Struct("<BBhII")  # kind, match, seat or -1, head, the orders' size
_GROUP = struct.Struct("<BBH")  # ticks late, flags and the seats' size, the commands' length
_WIDE, _LISTED, _SEAT_BYTES = 0x80, 0x40, 0x3F
_LONGEST_COMMAND = 8


class Tick(NamedTuple):
    orders: Sequence[Row]
    """Each with how many ticks before this one it is played."""
    digest: str | None = None
    """Of the confirmed state after this tick, once a second."""


class Snapshot(NamedTuple):
    match: int
    """Counts the room's matches, up to 255 and round again."""
    seat: Seat | None
    head: int
    """How many ticks the host has announced. The save is at the last confirmed one."""
    orders: Sequence[Row]
    """Those that are not confirmed yet, each with how many ticks before `head` it is played."""
    save: Recording


def pack_command(match: int, sent: Sent) -> bytes:
    return _COMMAND.pack(match, sent.tick) + struct.pack(f"<{len(sent.command)}i", *sent.command)


def unpack_command(data: bytes) -> tuple[int, Sent]:
    length, rest = divmod(len(data) - _COMMAND.size, 4)
    if rest or not 1 <= length <= _LONGEST_COMMAND:
        raise ValueError("not a command")
    match, tick = _COMMAND.unpack_from(data)
    return match, Sent(tick, struct.unpack_from(f"<{length}i", data, _COMMAND.size))


def pack_tick(tick: Tick) -> bytes:
    if tick.digest is None:
        return bytes([_TICK]) + _pack_orders(tick.orders)
    return bytes([_TICK_WITH_DIGEST]) + bytes.fromhex(tick.digest) + _pack_orders(tick.orders)


def pack_snapshot(match: int, seat: Seat | None, head: int, orders: Sequence[Row]) -> bytes:
    """The save's own bytes follow these, so that one encoding serves everyone at the start."""
    packed = _pack_orders(orders)
    seat = -1 if seat is None else seat
    return _SNAPSHOT_HEAD.pack(SNAPSHOT, match, seat, head, len(packed)) + packed


def unpack(data: bytes) -> Tick | Snapshot:
    """A message from the host. A snapshot's save may also raise ArcadeError."""
    try:
        if data[0] == _TICK:
            return Tick(_unpack_orders(data[1:]))
        if data[0] == _TICK_WITH_DIGEST:
            return Tick(_unpack_orders(data[9:]), data[1:9].hex())
        kind, match, seat, head, size = _SNAPSHOT_HEAD.unpack_from(data)
        if kind != SNAPSHOT:
            raise ValueError("an unknown kind of message")
        end = _SNAPSHOT_HEAD.size + size
        orders = _unpack_orders(data[_SNAPSHOT_HEAD.size : end])
        return Snapshot(match, None if seat < 0 else seat, head, orders, decode(data[end:]))
    except (struct.error, IndexError) as error:
        raise ValueError("a message is cut short") from error


def _groups(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Runs of rising seats with the same kind of command, which is then written only once."""
    start = 0
    for end, ((late, (seat, command)), (next_late, (next_seat, next_command))) in enumerate(
        pairwise(rows), 1
    ):
        kind = (late, len(command), command[0])
        if next_seat <= seat or kind != (next_late, len(next_command), next_command[0]):
            yield rows[start:end]
            start = end
    if rows:
        yield rows[start:]


def _pack_orders(rows: Sequence[Row]) -> bytes:
    """A hundred people who steer cost a bitmap of the seats, and two bytes each."""
    parts = []
    for group in _groups(rows):
        late, (_, first) = group[0]
        seats = [seat for _, (seat, _) in group]
        numbers = [first[0], *(number for _, (_, command) in group for number in command[1:])]
        bitmap = sum(1 << seat for seat in seats).to_bytes(seats[-1] // 8 + 1, "little")
        listed = struct.pack(f"<{len(seats)}H", *seats)
        flags, where = (_LISTED, listed) if len(listed) < len(bitmap) else (0, bitmap)
        if min(numbers) >= 0 and max(numbers) < 256:
            values = bytes(numbers)
        else:
            flags, values = flags | _WIDE, struct.pack(f"<{len(numbers)}i", *numbers)
        parts += [_GROUP.pack(late, flags | len(where), len(first)), where, values]
    return b"".join(parts)


def _unpack_orders(data: bytes) -> list[Row]:
    rows: list[Row] = []
    at = 0
    while at < len(data):
        late, flags, length = _GROUP.unpack_from(data, at)
        at += _GROUP.size + (flags & _SEAT_BYTES)
        where = data[at - (flags & _SEAT_BYTES) : at]
        if flags & _LISTED:
            seats = list(struct.unpack(f"<{len(where) // 2}H", where))
        else:
            bits = int.from_bytes(where, "little")
            seats = [seat for seat in range(bits.bit_length()) if bits >> seat & 1]
        if not (seats and length) or len(rows) + len(seats) > MOST_ORDERS:
            raise ValueError("a tick has an empty group, or too many orders")
        form = f"<{1 + len(seats) * (length - 1)}{'i' if flags & _WIDE else 'B'}"
        verb, *numbers = struct.unpack_from(form, data, at)
        at += struct.calcsize(form)
        for place, seat in enumerate(seats):
            values = numbers[place * (length - 1) : (place + 1) * (length - 1)]
            rows.append((late, (seat, (verb, *values))))
    return rows
