"""Damages the database at random."""

import random
import shutil
from pathlib import Path

from engine.store.entry import Entry
from tests.support.stored_games import opened, played

PAGE = 4096


def _overwrite(data: bytes, start: int, junk: bytes) -> bytes:
    return data[:start] + junk + data[start + len(junk) :]


def _middle(data: bytes, rng: random.Random) -> int:
    return rng.randrange(1, len(data) // PAGE) * PAGE


DAMAGES = {
    "header": lambda data, rng: _overwrite(data, 0, rng.randbytes(100)),
    "layout": lambda data, rng: _overwrite(data, rng.randrange(2600, 4000), rng.randbytes(40)),
    "zeroed page": lambda data, rng: _overwrite(data, _middle(data, rng), bytes(PAGE)),
    "random page": lambda data, rng: _overwrite(data, _middle(data, rng), rng.randbytes(PAGE)),
    "truncated": lambda data, rng: data[: rng.randrange(1, len(data) - PAGE)],
    "emptied": lambda data, rng: b"",
}


def at_random(parent: Path, times: int = 300, results: int = 200) -> str:
    """With a sound copy, no result may be lost. With both files damaged, play must go on."""
    with opened(parent / "sound") as store:
        for _ in range(results):
            store.results.add(Entry.of(played(), "Ada"))
        before = store.results.select("true ORDER BY number")
    rng, salvaged = random.Random(1), 0
    for number in range(times):
        kind = list(DAMAGES)[number % len(DAMAGES)]
        assert _left_after(parent, rng, {"": kind}) == before, (number, kind)
        left = _left_after(parent, rng, {"": kind, ".copy": rng.choice(list(DAMAGES))})
        salvaged += sum(entry in before for entry in left)
    return (
        f"{times} damaged databases: all {results} results kept each time; with the copy damaged "
        f"too, {salvaged / (times * results):.1%} of them"
    )


def _left_after(parent: Path, rng: random.Random, damages: dict[str, str]) -> list[Entry]:
    folder = parent / "damaged"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(parent / "sound", folder)
    for suffix, kind in damages.items():
        path = folder / f"results.sqlite{suffix}"
        path.write_bytes(DAMAGES[kind](path.read_bytes(), rng))
    with opened(folder) as store:
        store.results.board("catch", "classic")
        new = store.finish(played(), "Grace")
        store.writer.settle(None)
        *left, last = store.results.select("true ORDER BY number")
    assert (last, store.writer.failure) == (new, None), (damages, store.notices)
    return left
