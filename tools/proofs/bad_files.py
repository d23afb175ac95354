"""Bad and mutated saves at full count. Run it through `tools.proofs.durability`."""

import contextlib
import io
import time
import tracemalloc
from pathlib import Path

from engine.cli import main
from tests.support.catalogs import ALL_GAMES
from tests.support.forgery import BAD_FILES, write_bad_file
from tests.support.mutation import MUTATIONS, try_mutation


def refusals(folder: Path) -> str:
    """What it costs `verify` to refuse each kind of bad file."""
    seconds, peaks = {}, {}
    for kind in BAD_FILES:
        write_bad_file(kind, path := folder / "bad.replay")
        with contextlib.redirect_stderr(io.StringIO()):
            started = time.process_time()
            assert main(["verify", str(path)]) == 2
            seconds[kind] = time.process_time() - started
            tracemalloc.start()
            main(["verify", str(path)])
            peaks[kind] = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
    return (
        f"{len(BAD_FILES)} kinds of bad file, each refused within {max(seconds.values()):.2f} s "
        f"of CPU and {max(peaks.values()) / 2**20:.1f} MB"
    )


def mutations(folder: Path, each: int = 400) -> str:
    cases = [(game, how, seed) for game in ALL_GAMES for how in MUTATIONS for seed in range(each)]
    slowest, faults = 0.0, []
    for game, how, seed in cases:
        started = time.process_time()
        try:
            try_mutation(game, how, seed)
        except Exception as error:
            faults.append(f"try_mutation({game!r}, {how.__name__}, {seed}): {error!r}")
        slowest = max(slowest, time.process_time() - started)
    assert not faults, "\n".join(faults)
    return (
        f"{len(cases)} mutated files, each a valid game or refused, within {slowest:.2f} s of CPU"
    )
