"""Replay files: the store's own, and any that a player brings."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from engine.problem import ArcadeError, cause
from engine.recording import MAGIC, MAX_FILE_BYTES, Recording, decode, encode
from engine.store import files
from engine.store.writer import Writer
from games.protocol import AnyGame

SUFFIX = ".replay"
MAX_FOREIGN_BYTES = 16 << 20


class Replays:
    def __init__(self, folder: Path, games: Mapping[str, AnyGame], writer: Writer) -> None:
        self.folder = folder
        self._games = games
        self._writer = writer

    def path(self, replay_id: str) -> Path:
        return self.folder / f"{replay_id}{SUFFIX}"

    def has(self, replay_id: str) -> bool:
        self._writer.wait_for(self.path(replay_id))
        return self.path(replay_id).exists()

    def read(self, replay_id: str) -> Recording:
        """Raises ArcadeError if the replay has expired or is damaged."""
        if not self.has(replay_id):
            raise ArcadeError("replay-expired")
        return read_replay(self.path(replay_id), self._games)

    def count(self) -> int:
        return sum(1 for _ in self.folder.glob(f"*{SUFFIX}"))

    def write(self, replay: Recording) -> None:
        files.write(self.path(replay.header.replay), encode(replay))


def read_replay(path: Path, games: Mapping[str, AnyGame]) -> Recording:
    """A replay, a save, or another program's replay. Raises ArcadeError, saying what is wrong."""
    try:
        if not path.is_file():  # a pipe can be read only once
            return decode(files.read(path, MAX_FOREIGN_BYTES))
        with path.open("rb") as file:
            start = file.read(len(MAGIC))
        if MAGIC.startswith(start):
            return decode(files.read(path, MAX_FILE_BYTES))
        for game in games.values():
            if path.suffix.lower() in game.foreign_suffixes:
                return _read_foreign(game, path)
        raise ArcadeError("not-ours")
    except OSError as error:
        raise ArcadeError("unreadable", path=path, cause=cause(error)) from error
    except ValueError as error:
        raise ArcadeError("bad-foreign", cause=cause(error)) from error


def _read_foreign(game: AnyGame, path: Path) -> Recording:
    from engine.foreign import read_foreign  # multiprocessing is slow to import

    modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return read_foreign(game, path.suffix.lower(), files.read(path, MAX_FOREIGN_BYTES), modified)
