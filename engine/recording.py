"""A recorded game, and the one file format that replays and saves share (see docs/data.md)."""

import datetime
import struct
import zlib
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from pydantic import AwareDatetime, Field, JsonValue, ValidationError
from pydantic_core import to_json

from engine.log import Chunk, inflate
from engine.problem import ArcadeError, cause
from games.protocol import AnyGame, Model, Name
from games.rng import MAX_SEED

FORMAT = 1
MAGIC = b"HEROARC\n"
DIGEST_SECONDS = 10

MAX_FILE_BYTES = 256 << 20
MAX_UNPACKED_BYTES = 4 << 30
MAX_PART_BYTES = 16 << 20
MAX_PARTS = 100_000
MAX_HOURS = 200

_PREAMBLE = struct.Struct(">8sHII")  # magic, format, the body's size and its CRC-32
_PART = struct.Struct(">IIII")  # last tick, rows, unpacked size, packed size

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Word = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$")]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]


class Header(Model):
    game: Word
    rules_version: int = Field(ge=1)
    release: str = Field(max_length=40)
    run: Id
    replay: Id
    """A run gets a new replay each time it is loaded, because it may then go another way."""
    date: AwareDatetime
    name: Name | None = None
    """The name of a save."""
    options: dict[str, JsonValue]
    seed: int = Field(ge=0, le=MAX_SEED)
    ticks: int = Field(ge=0)
    clock_ms: int = Field(ge=0, lt=2**31)
    unranked: tuple[Word, ...] = Field(max_length=20)
    daily: datetime.date | None
    digests: tuple[Digest, ...]
    """One for every DIGEST_SECONDS of ticks."""
    digest: Digest
    """Of the state after the last tick."""


class Recording(NamedTuple):
    """A replay. With a snapshot and the bots' memory it is a save."""

    header: Header
    log: tuple[Chunk, ...]
    snapshot: bytes = b""
    bots: bytes = b""


def encode(recording: Recording) -> bytes:
    header = recording.header.model_dump_json().encode()
    parts = [
        Chunk(0, 0, len(data), zlib.compress(data, 4))
        for data in (header, recording.snapshot, recording.bots)
    ]
    body = b"".join(
        _PART.pack(part.last_tick, part.rows, part.unpacked_size, len(part.packed)) + part.packed
        for part in (*parts, *recording.log)
    )
    return _PREAMBLE.pack(MAGIC, FORMAT, len(body), zlib.crc32(body)) + body


def decode(data: bytes) -> Recording:
    """Raises ArcadeError, saying whether the file is cut short, edited, too new or too large."""
    parts = list(_parts(_body(data)))
    if sum(part.unpacked_size for part in parts) > MAX_UNPACKED_BYTES:
        raise ArcadeError("too-large-unpacked", limit=MAX_UNPACKED_BYTES >> 20)
    if len(parts) < 3:
        raise ArcadeError("damaged", cause="a part is missing")
    header, snapshot, bots = (inflate(part.packed, part.unpacked_size) for part in parts[:3])
    try:
        return Recording(Header.model_validate_json(header), tuple(parts[3:]), snapshot, bots)
    except ValidationError as error:
        raise ArcadeError("damaged", cause=cause(error)) from error


def identify(header: Header, games: Mapping[str, AnyGame]) -> tuple[AnyGame, Model]:
    """The game and the options that a header names, once they are known to be playable."""
    if header.game not in games:
        raise ArcadeError("unknown-game", game=header.game)
    game = games[header.game]
    if header.rules_version > game.rules.rules_version:
        raise ArcadeError("newer")
    if header.ticks > MAX_HOURS * 3600 * game.rules.tick_rate:
        raise ArcadeError("too-long", limit=MAX_HOURS)
    if len(header.digests) != header.ticks // (DIGEST_SECONDS * game.rules.tick_rate):
        raise ArcadeError("damaged", cause="the digests do not cover the game")
    try:
        return game, game.options_model.model_validate_json(to_json(header.options))
    except ValueError as error:
        raise ArcadeError("bad-options", cause=cause(error)) from error


def _body(data: bytes) -> memoryview:
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ArcadeError("not-ours")
    if len(data) < _PREAMBLE.size:
        raise ArcadeError("truncated")
    _, version, size, checksum = _PREAMBLE.unpack_from(data)
    body = memoryview(data)[_PREAMBLE.size :]
    if version > FORMAT:
        raise ArcadeError("newer")
    if len(body) < size and zlib.crc32(body) != checksum:
        raise ArcadeError("truncated")
    if version != FORMAT or len(body) != size or zlib.crc32(body) != checksum:
        raise ArcadeError("edited")
    return body


def _parts(body: memoryview) -> Iterator[Chunk]:
    start = 0
    for _ in range(MAX_PARTS):
        if start == len(body):
            return
        if start + _PART.size > len(body):
            raise ArcadeError("damaged", cause="a part runs past the end")
        last_tick, rows, unpacked_size, size = _PART.unpack_from(body, start)
        if unpacked_size > MAX_PART_BYTES:
            raise ArcadeError("too-large-unpacked", limit=MAX_PART_BYTES >> 20)
        start += _PART.size + size
        yield Chunk(last_tick, rows, unpacked_size, bytes(body[start - size : start]))
    raise ArcadeError("too-large-unpacked", limit=MAX_UNPACKED_BYTES >> 20)
