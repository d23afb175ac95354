"""Bad files, made from real ones."""

import json
import os
import struct
import zlib
from functools import cache
from importlib import import_module

import assets
from engine import log, recording
from engine.run import Run
from tests.support.catalogs import ALL_GAMES as GAMES

MB = 1 << 20


def kit(game_id):
    return import_module(f"tests.games.{game_id}.kit")


@cache
def real_save(game_id, setup=0):
    """A few seconds of bots."""
    game, (preset, values, ticks) = GAMES[game_id], kit(game_id).SETUPS[setup]
    run = Run(game, game.configure(preset, values, assets), seed=7, humans=0)
    while run.tick < min(ticks // 3, 100) and not run.is_over:
        run.step()
    return run.save("Real")


def sealed(*parts):
    """A file with a correct checksum, whatever its parts."""
    body = b"".join(struct.pack(">IIII", *part[:3], len(part[3])) + part[3] for part in parts)
    return struct.pack(">8sHII", recording.MAGIC, 1, len(body), zlib.crc32(body)) + body


def part(data):
    return log.Chunk(0, 0, len(data), zlib.compress(data, 1))


def forged(save, header=None, **changes):
    header = json.loads(save.header.model_dump_json()) | changes if header is None else header
    texts = (json.dumps(header).encode(), save.snapshot, save.bots)
    return sealed(*map(part, texts), *save.log)


def with_options(game_id, **values):
    save = real_save(game_id)
    return forged(save, options=save.header.options | values)


def snake(**changes):
    return forged(real_save("snake"), **changes)


def flood(chunks):
    """A log of empty commands, which packs a thousand to one."""
    full = log.Chunk(0, MB // 12, MB // 12 * 12, zlib.compress(bytes(MB // 12 * 12)))
    return tuple(full._replace(last_tick=tick) for tick in range(chunks))


EMPTY = part(b"")
LATER_FORMAT = bytes([recording.FORMAT + 1])
BAD_FILES = {
    "empty": (lambda: b"", "truncated"),
    "cut short": (lambda: snake()[:-1], "truncated"),
    "a changed byte": (lambda: snake()[:-1] + b"?", "edited"),
    "bytes added": (lambda: snake() + b"\r\n", "edited"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(99), "not a Hero Arcade replay"),
    "two letters": (lambda: b"no", "not a Hero Arcade replay"),
    "a newer format": (lambda: snake()[:9] + LATER_FORMAT + snake()[10:], "newer release"),
    "newer rules": (lambda: snake(rules_version=99), "newer release"),
    "an unknown game": (lambda: snake(game="pinball"), "unknown game, “pinball”"),
    "no parts": (sealed, "a part is missing"),
    "a bad field": (lambda: snake(seed=-1), "seed"),
    "a date before clocks": (lambda: snake(date="0001-01-01T00:00:00+14:00"), "date"),
    "missing digests": (lambda: snake(ticks=10**5), "digests"),
    "a log past the end": (lambda: snake(ticks=0), "out of order"),
    "file size": (snake, "limit of 128 MB"),
    "header size": (lambda: sealed(part(bytes(2 * MB + 1)), EMPTY, EMPTY), "limit of 2 MB"),
    "snapshot size": (lambda: sealed(EMPTY, part(bytes(4 * MB + 1)), EMPTY), "limit of 4 MB"),
    "chunk size": (lambda: sealed(*[EMPTY] * 3, part(bytes(MB + 1))), "limit of 1 MB"),
    "unpacked size": (lambda: sealed(*[EMPTY] * 3, *flood(2049)), "limit of 2048 MB"),
    "chunks": (lambda: sealed(*[EMPTY] * 50_004), "more than 50000 chunks"),
    "a flood of commands": (lambda: forged(real_save("snake")._replace(log=flood(50))), "unpack"),
    "a lie about size": (
        lambda: sealed(part(bytes(64 * MB))._replace(unpacked_size=9), EMPTY, EMPTY),
        "stated size",
    ),
    "values": (lambda: snake(options={"a": [0] * 400_001}), "more than 400000 values"),
    "lists": (lambda: snake(options={"a": [[]] * 130_001}), "more than 130000 lists"),
    "keys": (lambda: snake(options=dict.fromkeys(range(60_001))), "more than 60000 keys"),
    "many faults": (lambda: with_options("minesweeper", layout=[""] * 30_000), "layout.0"),
    "ticks": (lambda: snake(ticks=2**31), "limit of 200 hours"),
    "a minefield's size": (lambda: with_options("minesweeper", width=10**6), "width"),
    "a snake's field": (lambda: with_options("snake", height=10**6), "height"),
    "players": (lambda: with_options("arena", players=10**6), "players"),
    "particles": (lambda: with_options("arena", particles=10**9), "particles"),
}


def write_bad_file(kind, path):
    """Returns words that its message must have."""
    make, words = BAD_FILES[kind]
    path.write_bytes(make())
    if kind == "file size":
        os.truncate(path, recording.MAX_FILE_BYTES + 1)
    return words
