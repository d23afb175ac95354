"""A recorded game, and the file format of replays and saves (see docs/developers/data.md)."""

import datetime
import struct
import zlib
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise, repeat
from typing import Annotated, NamedTuple, TypeVar

from pydantic import AwareDatetime, Field, JsonValue, ValidationError
from pydantic_core import to_json

from engine.log import Chunk, inflate
from engine.problem import ArcadeError, cause
from games.errors import InputError
from games.protocol import AnyGame, Model, Occupant
from games.rng import MAX_SEED
from games.text import Name

M = TypeVar("M", bound=Model)

FORMAT = 2
MAGIC = b"HEROARC\n"
DIGEST_SECONDS = 10

MAX_FILE_BYTES = 128 << 20
MAX_UNPACKED_BYTES = 2048 << 20
MAX_HEADER_BYTES = 2 << 20
MAX_STATE_BYTES = 4 << 20
"""Of a snapshot, and of the bots' memory."""
MAX_JSON = (("values", b",", 400_000), ("lists", b"[", 130_000), ("keys", b":", 60_000))
"""Each is counted by its mark, because parsed JSON takes many times the memory of its text."""
MAX_CHUNK_BYTES = 1 << 20
MAX_CHUNKS = 50_000
MAX_HOURS = 200
MAX_CLOCK_MS = MAX_HOURS * 3_600_000
MAX_REASONS = 20
MAX_HANDOVERS = 2_000
WORD = "[a-z0-9_-]{1,40}"
"""A game's id, or a reason why a run does not rank."""

_BUSIEST_TICK_BYTES = 4 << 10
"""What one seat may log in the average tick, so that no short game takes long to play back."""
_FIRST_LIMITS = (MAX_HEADER_BYTES, MAX_STATE_BYTES, MAX_STATE_BYTES)
_PREAMBLE = struct.Struct(">8sHII")  # magic, format, the body's size and its CRC-32
_PART = struct.Struct(">IIII")  # last tick, rows, unpacked size, packed size

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Word = Annotated[str, Field(pattern=f"^{WORD}$")]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Moment = Annotated[
    AwareDatetime,  # one that every system's clock can show in local time
    Field(
        gt=datetime.datetime(1969, 12, 31, tzinfo=datetime.UTC),
        lt=datetime.datetime(3000, 1, 1, tzinfo=datetime.UTC),
    ),
]


class Handover(NamedTuple):
    """A seat changing hands, once `tick` ticks have been played."""

    tick: Annotated[int, Field(ge=0)]
    seat: Annotated[int, Field(ge=0)]
    occupant: Occupant


class Header(Model):
    """What a recording is of. docs/developers/data.md describes the fields."""

    game: Word
    rules_version: int = Field(ge=1)
    release: str = Field(max_length=40)
    run: Id
    replay: Id
    """A run gets a new replay each time it is loaded, because it may then go another way."""
    date: Moment
    name: Name | None = None
    """The name of a save."""
    options: dict[str, JsonValue]
    seed: int = Field(ge=0, le=MAX_SEED)
    ticks: int = Field(ge=0)
    clock_ms: int = Field(ge=0, le=MAX_CLOCK_MS)
    unranked: tuple[Word, ...] = Field(max_length=MAX_REASONS)
    daily: datetime.date | None
    digests: tuple[Digest, ...] = Field(fail_fast=True)
    """One for every DIGEST_SECONDS of ticks."""
    digest: Digest
    """Of the state after the last tick."""
    pauses: int = Field(default=0, ge=0)
    viewer: int = Field(default=0, ge=0)
    """The seat of the player whose game this was."""
    handovers: tuple[Handover, ...] | None = Field(default=None, max_length=MAX_HANDOVERS)
    """Without them, as in format 1, people have the first seats, as many as the options say."""


class Recording(NamedTuple):
    """A replay. With a snapshot and the bots' memory it is a save."""

    header: Header
    log: tuple[Chunk, ...]
    snapshot: bytes = b""
    bots: bytes = b""


def encode(recording: Recording) -> bytes:
    """The bytes of a replay's or a save's file."""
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
    body = _body(data)
    if sum(size for (_, _, size), _ in _parts(body)) > MAX_UNPACKED_BYTES:
        raise ArcadeError("too-large-unpacked", limit=MAX_UNPACKED_BYTES >> 20)
    parts = [Chunk(*numbers, bytes(packed)) for numbers, packed in _parts(body)]
    if len(parts) < 3:
        raise ArcadeError("damaged", cause=cause(InputError("store.cause.part-missing")))
    text, snapshot, bots = (inflate(part.packed, part.unpacked_size) for part in parts[:3])
    header = parse(Header, text)
    ends = [*(chunk.last_tick for chunk in parts[3:]), header.ticks]
    if any(earlier >= later for earlier, later in pairwise(ends)):
        raise ArcadeError("damaged", cause=cause(InputError("store.cause.log-order")))
    return Recording(header, tuple(parts[3:]), snapshot, bots)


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
        raise ArcadeError("damaged", cause=cause(InputError("store.cause.digests")))
    options = parse(game.options_model, to_json(header.options), "bad-options")
    _check_seats(header, game, options)
    return game, options


def parse(model: type[M], text: bytes, problem: str = "damaged") -> M:
    """Check JSON from a file against a model. Raises ArcadeError, naming the first bad field."""
    for things, mark, most in MAX_JSON:
        if text.count(mark) > most:
            raise ArcadeError(problem, cause=cause(_too_many(things, most)))
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise ArcadeError(problem, cause=cause(error)) from error


def check_log(recording: Recording, seats: int) -> None:
    """Refuse a log that holds far more commands than its game had time for."""
    limit = MAX_CHUNK_BYTES + recording.header.ticks * seats * _BUSIEST_TICK_BYTES
    if sum(chunk.unpacked_size for chunk in recording.log) > limit:
        raise ArcadeError("too-large-unpacked", limit=limit >> 20)


def _too_many(things: str, most: int) -> InputError:
    return {
        "values": InputError("store.cause.values", most=most),
        "lists": InputError("store.cause.lists", most=most),
        "keys": InputError("store.cause.keys", most=most),
    }[things]


def _check_seats(header: Header, game: AnyGame, options: Model) -> None:
    handovers = header.handovers or ()
    if max([header.viewer, *(handover.seat for handover in handovers)]) >= game.seats(options):
        raise ArcadeError("damaged", cause=cause(InputError("store.cause.seat")))
    ticks = [*(handover.tick for handover in handovers), header.ticks]
    if ticks != sorted(ticks):
        raise ArcadeError("damaged", cause=cause(InputError("store.cause.handovers")))
    if any(handover.occupant.level not in (None, *game.bot_levels) for handover in handovers):
        raise ArcadeError("damaged", cause=cause(InputError("store.cause.bot-level")))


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
    if version < 1 or len(body) != size or zlib.crc32(body) != checksum:
        raise ArcadeError("edited")
    return body


def _parts(body: memoryview) -> Iterator[tuple[tuple[int, int, int], memoryview]]:
    start = 0
    for limit in chain(_FIRST_LIMITS, repeat(MAX_CHUNK_BYTES, MAX_CHUNKS)):
        if start == len(body):
            return
        if start + _PART.size > len(body):
            raise ArcadeError("damaged", cause=cause(InputError("store.cause.part-too-long")))
        last_tick, rows, unpacked_size, size = _PART.unpack_from(body, start)
        if unpacked_size > limit:
            raise ArcadeError("too-large-unpacked", limit=limit >> 20)
        start += _PART.size + size
        yield (last_tick, rows, unpacked_size), body[start - size : start]
    if start != len(body):
        raise ArcadeError(
            "damaged",
            cause=cause(InputError("store.cause.chunks", most=MAX_CHUNKS)),
        )
