"""The level files in the data folder."""

import re
from collections.abc import Sequence
from itertools import count

from engine.files.own_boards import OwnBoards
from engine.shell.context import Context
from engine.store.notes import VERSIONS, Versions
from games.snake.levels import level_name
from games.snake.options import MAX_NAME

_FULL_WIDTH = str.maketrans({sign: chr(ord(sign) + 0xFEE0) for sign in '\\/:*?"<>|'})
"""Look-alikes for the signs that some system refuses in a file's name."""
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|(com|lpt)\d)(?= *(\.|$))")
_VERSIONS_KEPT = 10


class LevelFiles(OwnBoards):
    """A level's earlier versions go with its file."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.store, "snake")
        self._notes = context.store.notes("snake")

    def earlier_versions(self, file: str) -> tuple[str, ...]:
        versions = self._notes.get(VERSIONS + file, Versions)
        return versions.texts if versions else ()

    def keep_versions(self, file: str, texts: Sequence[str]) -> None:
        self._notes.put(VERSIONS + file, Versions(texts=tuple(texts[-_VERSIONS_KEPT:])))

    def rename(self, file: str, name: str) -> str:
        """Returns the file's new name."""
        new = self.unused(name, but=file)
        self.move(file, new)
        versions = self.earlier_versions(file)
        self._notes.remove(VERSIONS + file)
        self.keep_versions(new, versions)
        return new

    def delete(self, file: str) -> None:
        self._notes.remove(VERSIONS + file)
        super().delete(file)

    def unused(self, name: str, but: str = "") -> str:
        """A file's name for a level, which every system takes and no other level has."""
        stem = level_name(f"{name}.txt").translate(_FULL_WIDTH).strip(". ") or "_"
        stem = _WINDOWS_DEVICE.sub(r"\1_", stem)
        taken = {file.casefold() for file in self.names() if file != but}
        tries = (f"{stem[: MAX_NAME - 4]} {n}.txt" if n > 1 else f"{stem}.txt" for n in count(1))
        return next(file for file in tries if file.casefold() not in taken)
