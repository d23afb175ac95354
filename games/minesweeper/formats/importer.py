"""Minesweeper's `Importer`. We read EVF and RAWVF, and ms-toollib turns the rest into EVF."""

from hashlib import blake2b

from games.errors import InputError
from games.minesweeper import rules
from games.minesweeper.commands import Action
from games.minesweeper.formats.avf import without_shift_chords
from games.minesweeper.formats.evf_reader import read_evf
from games.minesweeper.formats.rawvf import is_rawvf, read_rawvf
from games.minesweeper.formats.video import (
    MAX_BYTES,
    PROGRAM,
    Video,
    path_length,
    script_of,
    thinned,
)
from games.minesweeper.grid import members
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import CUSTOM, Credits, Filing, Script

_READERS = {".avf": "AvfVideo", ".rmv": "RmvVideo", ".mvf": "MvfVideo"}
CONVERTED = tuple(_READERS)
_WITH_LOCAL_TIME = (".avf", ".mvf")
"""They hold the time on the player's wall clock, which ms-toollib passes on as UTC."""
_PATH_MS = 20
"""A gaming mouse reports every millisecond, and each report takes room to keep."""


def convert(suffix: str, data: bytes) -> bytes:
    """ms-toollib aborts the process on a file that it cannot read."""
    import ms_toollib  # it has no wheel for Windows on ARM

    readable = without_shift_chords(data) if suffix == ".avf" else data
    video = getattr(ms_toollib, _READERS[suffix])(raw_data=readable)
    video.parse()
    video.analyse()
    video.generate_evf_v4_raw_data()
    return bytes(video.raw_data)


def is_text_replay(start: bytes) -> bool:
    return is_rawvf(start)


def read(data: bytes) -> Script[Options]:
    return script_of(_video(data))


def credits(suffix: str, data: bytes) -> Credits:
    found = _video(data).credits
    return found._replace(is_local_time=found.is_local_time or suffix in _WITH_LOCAL_TIME)


def filing(data: bytes) -> Filing:
    video = _video(data)
    events = list(video.events)
    script = script_of(video._replace(events=iter(thinned(events, _PATH_MS))))
    options, state = script.options, rules.start(script.options, 0)
    # Nearly all of a replay is the pointer moving, which opens nothing.
    places = [at for at, event in enumerate(events) if event.action != Action.MOVE]
    presses = [order for _, order in script.orders if order[1][0] != Action.MOVE]
    rules.step(state, presses[: len(presses) - len(places)])  # the habits, which are no event
    in_step = zip(places, presses[len(presses) - len(places) :], strict=True)
    opened_at = [at for at, order in in_step if rules.step(state, [order]) and state.moves]
    if not state.moves:
        raise InputError("minesweeper.cause.no-moves")
    played = events[opened_at[0] : opened_at[-1] + 1 if state.is_over else None]
    state.path = path_length(video, played)
    level = f"{options.size_name}/{options.start}" if options.size_name else CUSTOM
    result, telling = rules.result(state, 0), ["bbbv", "bbbv_solved"] + ["time_ms"] * state.is_over
    is_ours = video.program.startswith(PROGRAM)
    likeness = {name: result.figures[name] for name in telling if is_ours}
    return Filing(script, key(state), result, level, likeness)


def key(state: State) -> bytes:
    moves, board = state.moves, state.board
    played = ((move.ms - moves[0].ms, move.cell) for move in moves)
    return blake2b(repr([board.grid.width, tuple(members(board.mines)), *played]).encode()).digest()


def _video(data: bytes) -> Video:
    if len(data) > MAX_BYTES:
        raise InputError("minesweeper.cause.too-large", limit=MAX_BYTES >> 20)
    return read_rawvf(data) if is_rawvf(data) else read_evf(data)
