"""Other programs' Minesweeper replays. We read and write EVF; ms-toollib converts the rest."""

import time
from contextlib import suppress
from datetime import UTC, datetime

from engine import __version__
from engine.child import Child, ChildDiedError
from engine.problem import ArcadeError
from engine.recording import Handover, Recording
from engine.replay import Playback, record
from games.minesweeper.formats.evf_reader import read_credits
from games.minesweeper.formats.evf_writer import write_evf
from games.protocol import AnyGame, Occupant
from games.text import NAME_LENGTH, characters, printable

SECONDS = 20
"""The most that a child process may take over one file, starting up included."""
_READERS = {".avf": "AvfVideo", ".rmv": "RmvVideo", ".mvf": "MvfVideo"}
_WITH_LOCAL_TIME = (".avf", ".mvf")
"""They hold the time on the player's wall clock, which ms-toollib passes on as UTC."""
_DAY = 24 * 3600


def read_foreign(game: AnyGame, suffix: str, data: bytes, modified: datetime) -> Recording:
    """Raises ArcadeError or ValueError. A file that gives no date has that of its last change."""
    if suffix in _READERS:
        try:
            with Child(SECONDS) as child:
                data = child.call(as_evf, suffix, data)
        except ChildDiedError:
            raise unreadable(suffix) from None
    return credited(record(game, game.read_foreign(data)), suffix, data, modified)


def write_foreign(playback: Playback, player: str | None) -> bytes:
    """The whole replay as EVF. Raises ValueError if no cell was opened."""
    commands = (command for _, (seat, command) in playback.orders() if seat == playback.viewer)
    date, program = playback.recording.header.date, f"Hero Arcade {__version__}"
    return write_evf(playback.options, commands, date, program, player or "")


def as_evf(suffix: str, data: bytes) -> bytes:
    """Only for a child process: ms-toollib aborts the process on a file that it cannot read."""
    if suffix not in _READERS:
        return data
    try:
        import ms_toollib
    except ImportError:  # it has no wheel for Windows on ARM
        raise ArcadeError("minesweeper.problem.no-library", format=suffix[1:].upper()) from None
    try:
        video = getattr(ms_toollib, _READERS[suffix])(raw_data=data)
        video.parse()
        video.analyse()
        video.generate_evf_v4_raw_data()
    except Exception:  # of whatever kind it likes
        raise unreadable(suffix) from None
    return bytes(video.raw_data)


def unreadable(suffix: str) -> ArcadeError:
    return ArcadeError("minesweeper.problem.unreadable", format=suffix[1:].upper())


def credited(recording: Recording, suffix: str, evf: bytes, modified: datetime) -> Recording:
    """With the player's name and the date that the file gives."""
    credits, player, date = read_credits(evf), Occupant(), modified
    with suppress(ValueError):  # nothing of the name can be shown
        player = Occupant(name="".join(characters(printable(credits.name).strip())[:NAME_LENGTH]))
    if _DAY < credits.began_us / 1e6 - _DAY < time.time():
        ended = credits.began_us / 1e6 + recording.header.clock_ms / 1000
        date = datetime.fromtimestamp(ended, UTC)
        date = date.replace(tzinfo=None) if suffix in _WITH_LOCAL_TIME else date
    changes = {"date": date.astimezone(), "handovers": (Handover(0, 0, player),)}
    return recording._replace(header=recording.header.model_copy(update=changes))
