"""Other programs' replays, played through a game's own rules."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from engine.child import CHILD_DIED, children
from engine.problem import ArcadeError, cause
from engine.recording import Handover, Recording
from engine.replay import record
from engine.store import files
from games.protocol import AnyGame, Credits, Occupant
from games.text import NAME_LENGTH, characters, printable

SECONDS = 20
"""The most that a child process may take over one file."""
MAX_BYTES = 16 << 20
_DAY = 24 * 3600


def read_foreign(game: AnyGame, path: Path) -> Recording:
    """Raises ArcadeError, saying what is wrong."""
    suffix, importer = path.suffix.lower(), game.importer
    try:
        data = files.read(path, MAX_BYTES)
        if importer and suffix in importer.CONVERTED:
            with children() as pool:
                data = pool.schedule(converted, [game, suffix, data], timeout=SECONDS).result()
        recording = record(game, game.read_foreign(data))
        return credited(recording, importer.credits(suffix, data) if importer else Credits(), path)
    except (*CHILD_DIED, OSError, ValueError) as error:
        raise refusal(game, path, error) from error


def converted(game: AnyGame, suffix: str, data: bytes) -> bytes:
    """What `Game.read_foreign` takes. Only for a child process, which a bad file may abort."""
    if not game.importer or suffix not in game.importer.CONVERTED:
        return data
    try:
        return game.importer.convert(suffix, data)
    except ImportError:
        raise _problem(game, "no-library", suffix) from None
    except Exception:  # of whatever kind its library likes
        raise _problem(game, "unreadable", suffix) from None


def credited(recording: Recording, credits: Credits, path: Path) -> Recording:
    """With the file's player and date. A file that gives no date has that of its last change."""
    player, date = Occupant(), datetime.fromtimestamp(path.stat().st_mtime, UTC)
    with suppress(ValueError):  # nothing of the name can be shown
        player = Occupant(name="".join(characters(printable(credits.name).strip())[:NAME_LENGTH]))
    if _DAY < credits.began_us / 1e6 - _DAY < time.time():
        ended = credits.began_us / 1e6 + recording.header.clock_ms / 1000
        date = datetime.fromtimestamp(ended, UTC)
        date = date.replace(tzinfo=None) if credits.is_local_time else date
    changes = {"date": date.astimezone(), "handovers": (Handover(0, 0, player),)}
    return recording._replace(header=recording.header.model_copy(update=changes))


def refusal(game: AnyGame, path: Path, error: Exception) -> ArcadeError:
    if isinstance(error, CHILD_DIED):
        return _problem(game, "unreadable", path.suffix)
    if isinstance(error, OSError):
        return ArcadeError("unreadable", path=path, cause=cause(error))
    return ArcadeError("bad-foreign", cause=cause(error))


def _problem(game: AnyGame, kind: str, suffix: str) -> ArcadeError:
    return ArcadeError(f"{game.id}.problem.{kind}", format=suffix[1:].upper())
