"""Saved games: named ones, and each game's autosave."""

import contextlib
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.problem import ArcadeError, cause
from engine.recording import MAX_FILE_BYTES, Header, Recording, decode, identify
from engine.run import new_id
from engine.store import files
from engine.store.results import Results
from engine.store.writer import Writer
from games.protocol import AnyGame

if TYPE_CHECKING:
    from filelock import BaseFileLock


def lane(game: str, is_daily: bool) -> str:
    """Which autosave a game goes in. The day's one attempt must not be lost to an ordinary game."""
    return f"{game}+daily" if is_daily else game


def lane_of(header: Header) -> str:
    return lane(header.game, header.daily is not None)


class Save(NamedTuple):
    path: Path
    header: Header

    @property
    def is_auto(self) -> bool:
        return self.header.name is None

    @property
    def lane(self) -> str:
        return lane_of(self.header)


class Slot:
    """An autosave that this window alone may resume or overwrite, while it holds the lock."""

    def __init__(self, path: Path, lock: "BaseFileLock") -> None:
        self.path, self.lock = path, lock
        self.replay: str | None = None
        """The id of the play-through that this window last wrote there."""


class SaveFolder:
    def __init__(
        self,
        folder: Path,
        games: Mapping[str, AnyGame],
        results: Results,
        writer: Writer,
        notify: files.Notify,
    ) -> None:
        self._writer = writer
        self.folder = folder
        self.games = games
        self.results = results
        self.notify = notify

    def all(self, pattern: str = "*") -> list[Save]:
        """The saves that can be gone on with, newest first."""
        self._writer.wait_for(self.folder)
        found = []
        for path in self.folder.glob(f"{pattern}.save"):
            try:
                if recording := self.read(path):
                    found.append(Save(path, recording.header))
            except ArcadeError as error:
                self.notify(error)
        return sorted(found, key=lambda save: save.header.date, reverse=True)

    def waiting(self, game: str) -> Save | None:
        """The autosave that Continue would resume."""
        for save in self.all(f"auto.{game}.*"):
            with contextlib.suppress(OSError):  # where no lock can be made, nobody writes either
                if not (slot := _claim(save.path)):
                    continue
                slot.lock.release()
            return save
        return None

    def read(self, path: Path) -> Recording | None:
        """A save, or None if it is gone, beyond repair, or an autosave whose game has ended."""
        self._writer.wait_for(self.folder)
        try:
            save = files.read_or_restore(path, self._load, self.notify)
        except OSError as error:
            raise ArcadeError("unreadable", path=path, cause=cause(error)) from error
        if save and save.header.name is None and self.results.was_played_to_the_end(save.header):
            return None
        return save

    def new_path(self) -> Path:
        return self.folder / f"{new_id()}.save"

    def claim(self, name: str, wanted: Path | None = None, *, empty: bool = False) -> Slot | None:
        """Take the wanted autosave, or else a lane's newest, or a new one, that no window holds."""
        for path in [wanted] if wanted else self._slots(name):
            if not (empty and path.exists()) and (slot := _claim(path)):
                return slot
        return None

    def move_to(self, heir: "SaveFolder") -> bool:
        """Move every save, beside those that are there. Returns False if a window has one open."""
        for path in self.folder.glob("*.save"):
            with contextlib.ExitStack() as held:
                target = heir.new_path()
                if path.name.startswith("auto."):
                    for claim in (_claim, heir._claim_like):
                        if (slot := claim(path)) is None:
                            return False
                        held.callback(slot.lock.release)
                        target = slot.path
                target.parent.mkdir(parents=True, exist_ok=True)
                path.replace(target)
                with contextlib.suppress(FileNotFoundError):
                    files.copy_of(path).replace(files.copy_of(target))
        return True

    def _claim_like(self, autosave: Path) -> Slot | None:
        return self.claim(autosave.name.split(".")[1], empty=True)

    def _slots(self, name: str) -> Iterator[Path]:
        yield from (save.path for save in self.all(f"auto.{name}.*"))
        for number in count(1):
            path = self.folder / f"auto.{name}.{number}.save"
            with contextlib.suppress(ArcadeError):  # a newer release's file is left untouched
                if path.exists():
                    self.read(path)
                yield path

    def _load(self, path: Path) -> Recording:
        save = decode(files.read(path, MAX_FILE_BYTES))
        identify(save.header, self.games)
        return save


def _claim(path: Path) -> Slot | None:
    lock = files.lock(path, timeout=0)
    try:
        lock.acquire()
    except TimeoutError:
        return None
    return Slot(path, lock)
