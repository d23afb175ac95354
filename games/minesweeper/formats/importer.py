"""Minesweeper's `Importer`. We read EVF ourselves, and ms-toollib turns the rest into that."""

from hashlib import blake2b

from games.errors import InputError
from games.minesweeper import rules
from games.minesweeper.commands import Action
from games.minesweeper.formats.evf_reader import read_credits, read_evf
from games.protocol import CUSTOM, Credits, Filing

_READERS = {".avf": "AvfVideo", ".rmv": "RmvVideo", ".mvf": "MvfVideo"}
CONVERTED = tuple(_READERS)
_WITH_LOCAL_TIME = (".avf", ".mvf")
"""They hold the time on the player's wall clock, which ms-toollib passes on as UTC."""
_PATH_MS = 20
"""A gaming mouse reports every millisecond, and each report takes time to import."""


def convert(suffix: str, data: bytes) -> bytes:
    """ms-toollib aborts the process on a file that it cannot read."""
    import ms_toollib  # it has no wheel for Windows on ARM

    video = getattr(ms_toollib, _READERS[suffix])(raw_data=data)
    video.parse()
    video.analyse()
    video.generate_evf_v4_raw_data()
    return bytes(video.raw_data)


def credits(suffix: str, data: bytes) -> Credits:
    return read_credits(data)._replace(is_local_time=suffix in _WITH_LOCAL_TIME)


def filing(data: bytes) -> Filing:
    script = read_evf(data, _PATH_MS)
    options, state = script.options, rules.start(script.options, 0)
    # Nearly all of a replay is the pointer moving, which changes no result.
    rules.step(state, [order for _, order in script.orders if order[1][0] != Action.MOVE])
    if not (moves := state.moves):
        raise InputError("minesweeper.cause.no-moves")
    played = [options.width, options.layout, *((m.ms - moves[0].ms, m.cell) for m in moves)]
    level = f"{options.size_name}/safe" if options.size_name else CUSTOM
    return Filing(script, blake2b(repr(played).encode()).digest(), rules.result(state, 0), level)
