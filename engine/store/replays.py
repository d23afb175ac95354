"""The store's replay files."""

import contextlib
from pathlib import Path

from engine.problem import ArcadeError
from engine.recording import MAGIC, MAX_FILE_BYTES, Recording, decode, encode
from engine.store import files
from engine.store.writer import Writer

SUFFIX = ".replay"
_MAX_PIPED_BYTES = 16 << 20


class Replays:
    def __init__(self, folder: Path, writer: Writer) -> None:
        self.folder = folder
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
        return read_recording(self.path(replay_id))

    def sizes(self) -> dict[str, int]:
        """Each replay's bytes, by its id."""
        sizes = {}
        for path in self.folder.glob(f"*{SUFFIX}"):
            with contextlib.suppress(OSError):  # another window has just removed it
                sizes[path.stem] = path.stat().st_size
        return sizes

    def delete(self, replay_id: str) -> None:
        """It writes nothing, so it works on a full disk."""
        self.path(replay_id).unlink(missing_ok=True)

    def write(self, replay: Recording) -> None:
        files.write(self.path(replay.header.replay), encode(replay))


def read_recording(path: Path) -> Recording:
    """One of our own replays or saves. Raises ArcadeError, saying what is wrong."""
    with files.failing_as("unreadable", path):
        if not path.is_file():  # a pipe can be read only once
            return decode(files.read(path, _MAX_PIPED_BYTES))
        with path.open("rb") as file:
            if not MAGIC.startswith(file.read(len(MAGIC))):
                raise ArcadeError("not-ours")
        return decode(files.read(path, MAX_FILE_BYTES))
