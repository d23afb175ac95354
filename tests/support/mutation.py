"""Random changes to real saves. Each takes a save and a random stream, and gives a file."""

import json
import struct
import zlib

from engine import log, recording
from engine.language import LANGUAGES, Translator
from engine.problem import ArcadeError
from engine.recording import decode, encode
from engine.replay import Playback
from engine.run import Run
from engine.store.entry import Entry
from games.rng import Rng
from tests.support.catalogs import ALL_GAMES as GAMES
from tests.support.forgery import forged, kit, real_save

NUMBERS = (0, 1, 2, -1, 7, 255, 4096, 10**6, 2**31 - 1, 2**31, -(2**31), 2**63, 10**30)
ODDITIES = (*NUMBERS, 0.5, -0.0, 1e308, None, True, False, "", "x", "\0", "AAAA", [], [[]], {})


def mutate_bytes(data, rng):
    start = rng.below(len(data) + 1)
    junk = bytes(rng.choice((0, 255, rng.below(256))) for _ in range(rng.below(5)))
    return data[:start] + junk + data[start + rng.choice((len(junk), len(junk), 1, 9, len(data))) :]


def mutate_json(value, rng):
    """Change one place, however deep, mostly to something that might pass for right."""
    if isinstance(value, dict | list) and value and rng.below(12):
        copy = value.copy()
        place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.below(12):
            copy[place] = mutate_json(value[place], rng)
        elif isinstance(value, list) and rng.below(2):
            copy.append(value[place])
        else:
            del copy[place]
        return copy
    if isinstance(value, bool) and rng.below(4):
        return not value
    if isinstance(value, int | float) and rng.below(4):
        return rng.choice((value + 1, value - 1, -value, value * 2, rng.choice(NUMBERS)))
    if isinstance(value, str) and value and rng.below(4):  # arrays are base64
        place = rng.below(len(value))
        return value[:place] + rng.choice(("A", "_", "f", "8")) + value[place + 1 :]
    return rng.choice(ODDITIES)


def mutate_text(data, rng):
    try:
        return json.dumps(mutate_json(json.loads(data), rng)).encode()
    except ValueError:
        return mutate_bytes(data, rng)


def in_raw_bytes(save, rng):
    return mutate_bytes(encode(save), rng)


def in_the_framing(save, rng):
    body = mutate_bytes(encode(save)[18:], rng)
    return struct.pack(">8sHII", recording.MAGIC, 1, len(body), zlib.crc32(body)) + body


def in_the_header(save, rng):
    return forged(save, mutate_json(json.loads(save.header.model_dump_json()), rng) or {})


def in_the_options(save, rng):
    return forged(save, options=mutate_json(save.header.options, rng))


def in_the_snapshot(save, rng):
    playback = Playback(save, GAMES)
    save = save._replace(snapshot=mutate_text(save.snapshot, rng))
    try:
        playback.restore(save.header.ticks, save.snapshot)
    except ArcadeError:
        return forged(save)
    return forged(save, digest=playback.digest())  # or the digest would hide what gets by


def in_the_bots_memory(save, rng):
    return forged(save._replace(bots=mutate_text(save.bots, rng)))


def in_the_log(save, rng):
    rows, changed = list(log.rows(save.log)), log.Log()
    for tick, (seat, command) in rows:
        if rng.below(len(rows)) < 3:
            numbers = mutate_json([seat, *command], rng)
            if isinstance(numbers, list) and all(type(number) is int for number in numbers):
                seat, *command = [max(-(2**31), min(n, 2**31 - 1)) for n in numbers] or [0]
        changed.append(tick, [(seat, tuple(command))])
    return forged(save._replace(log=changed.chunks()))


MUTATIONS = (
    in_raw_bytes,
    in_the_framing,
    in_the_header,
    in_the_options,
    in_the_snapshot,
    in_the_bots_memory,
    in_the_log,
)


def watch(data):
    playback = Playback(decode(data), GAMES)
    playback.verify()
    playback.result()


def play_on(data):
    """A save that loads is a valid game: it plays, saves, loads again and gives a result."""
    run = Run.load(decode(data), GAMES, humans=0)
    try:
        for _ in range(10):
            run.step()
        kit(run.game.id).check(run.state)
        assert Run.load(decode(encode(run.save())), GAMES).digest() == run.digest()
        entry = Entry.of(run, "Ada")
        assert all(abs(number or 0) < 2**63 for number in (entry.score, entry.merit))
    except ArcadeError as error:
        raise AssertionError("a save loaded, and then proved to be bad") from error


def try_mutation(game_id, mutation, seed):
    rng = Rng(seed)
    data = mutation(real_save(game_id, rng.below(len(kit(game_id).SETUPS))), rng)
    is_watched = mutation not in (in_the_snapshot, in_the_bots_memory)
    for use in (play_on, watch) if is_watched else (play_on,):
        try:
            use(data)
        except ArcadeError as error:
            assert all(Translator(language).explain(error) for language in LANGUAGES)  # noqa: PT017
