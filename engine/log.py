"""The commands of a game, as packed columns in append-only chunks.

Rows of JSON would be ten times the size, and packing a long log again for every autosave would
stall a frame. So a full chunk is packed once and never touched again.
"""

import struct
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from engine.problem import ArcadeError, cause
from games.errors import InputError
from games.protocol import Command, Order

_CHUNK_NUMBERS = 4_000

Row = tuple[int, Order]
"""An order, after the number of ticks that had been played when it was given."""


class Chunk(NamedTuple):
    last_tick: int
    rows: int
    unpacked_size: int
    packed: bytes


class Log:
    def __init__(self, chunks: Iterable[Chunk] = ()) -> None:
        self._sealed: list[Chunk] = []
        self.packed_bytes = self.unpacked_bytes = 0
        """Of the full chunks."""
        for chunk in chunks:
            self._seal(chunk)
        self._open: list[Row] = []
        self._open_numbers = 0

    def append(self, tick: int, orders: Sequence[Order]) -> None:
        for order in orders:
            self._open.append((tick, order))
            self._open_numbers += 3 + len(order[1])
        if self._open_numbers >= _CHUNK_NUMBERS:
            self._seal(_pack(self._open))
            self._open, self._open_numbers = [], 0

    @property
    def full_chunks(self) -> int:
        return len(self._sealed)

    def chunks(self) -> tuple[Chunk, ...]:
        return (*self._sealed, _pack(self._open)) if self._open else tuple(self._sealed)

    def _seal(self, chunk: Chunk) -> None:
        self._sealed.append(chunk)
        self.packed_bytes += len(chunk.packed)
        self.unpacked_bytes += chunk.unpacked_size


def rows(chunks: Sequence[Chunk], from_tick: int = 0) -> Iterator[Row]:
    """The rows from a tick on. Only one chunk is unpacked at a time."""
    for number in range(_chunk_of(chunks, from_tick), len(chunks)):
        unpacked = _unpack(chunks[number])
        if number and unpacked[0][0] <= chunks[number - 1].last_tick:
            raise ArcadeError("damaged", cause=cause(InputError("store.cause.log-order")))
        yield from (row for row in unpacked if row[0] >= from_tick)


def between(chunks: Sequence[Chunk], since: int, until: int) -> tuple[Chunk, ...]:
    """The chunks from one tick to just before another. Only those at the ends are packed anew."""
    kept = []
    for number in range(_chunk_of(chunks, since), len(chunks)):
        chunk, start = chunks[number], chunks[number - 1].last_tick + 1 if number else 0
        if start >= until:
            break
        if since <= start and chunk.last_tick < until:
            kept.append(chunk)
        elif rest := [row for row in _unpack(chunk) if since <= row[0] < until]:
            kept.append(_pack(rest))
    return tuple(kept)


def reach(chunks: Sequence[Chunk], since: int, size: int) -> int | None:
    """The tick at which the chunks from `since` on have taken `size` bytes, if they ever do."""
    for number in range(_chunk_of(chunks, since), len(chunks)):
        if (size := size - len(chunks[number].packed)) <= 0:
            return chunks[number].last_tick + 1
    return None


def inflate(packed: bytes, size: int) -> bytes:
    """Unpack exactly `size` bytes, however many the data would like to become."""
    try:
        data = zlib.decompressobj().decompress(packed, size + 1)
    except zlib.error as error:
        raise ArcadeError("damaged", cause=cause(InputError("log.cause.unpack"))) from error
    if len(data) != size:
        raise ArcadeError("damaged", cause=cause(InputError("log.cause.size")))
    return data


def _chunk_of(chunks: Sequence[Chunk], tick: int) -> int:
    return bisect_left(chunks, tick, key=lambda chunk: chunk.last_tick)


def _pack(chunk_rows: Sequence[Row]) -> Chunk:
    """Put like beside like, which is what compresses: first by column, then by byte."""
    ticks = [tick for tick, _ in chunk_rows]
    numbers = [later - earlier for earlier, later in pairwise([0, *ticks])]
    numbers += [seat for _, (seat, _) in chunk_rows]
    numbers += [len(command) for _, (_, command) in chunk_rows]
    by_length: defaultdict[int, list[Command]] = defaultdict(list)
    for _, (_, command) in chunk_rows:
        by_length[len(command)].append(command)
    for length in sorted(by_length):
        numbers += chain.from_iterable(zip(*by_length[length], strict=True))
    raw = struct.pack(f"<{len(numbers)}i", *numbers)
    planes = b"".join(raw[byte::4] for byte in range(4))
    return Chunk(ticks[-1], len(ticks), len(planes), zlib.compress(planes, 4))


def _unpack(chunk: Chunk) -> list[Row]:
    planes = inflate(chunk.packed, chunk.unpacked_size)
    total, count = len(planes) // 4, chunk.rows
    raw = bytearray(4 * total)
    for byte in range(4):
        raw[byte::4] = planes[byte * total : (byte + 1) * total]
    numbers = struct.unpack(f"<{total}i", raw)
    gaps, seats, lengths = (numbers[column * count : (column + 1) * count] for column in range(3))
    if (
        total != 3 * count + sum(lengths)
        or min(gaps + lengths, default=-1) < 0
        or sum(gaps) != chunk.last_tick
    ):
        raise ArcadeError("damaged", cause=cause(InputError("log.cause.sums")))

    commands: dict[int, Iterator[Command]] = {}
    start = 3 * count
    for length, many in sorted(Counter(lengths).items()):
        block = numbers[start : start + length * many]
        commands[length] = iter([block[row::many] for row in range(many)])
        start += length * many
    return [
        (tick, (seat, next(commands[length])))
        for tick, seat, length in zip(accumulate(gaps), seats, lengths, strict=True)
    ]
