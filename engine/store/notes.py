"""What a game remembers about one player beyond results: a small JSON value for each key."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from engine.problem import ArcadeError, cause
from engine.store import files
from engine.store.database import connect, unless_damaged
from engine.store.writer import Writer
from games.protocol import Model

M = TypeVar("M", bound=Model)

_TABLE = """CREATE TABLE IF NOT EXISTS notes (
    key TEXT PRIMARY KEY, value TEXT, changed_ns INTEGER NOT NULL
)"""
_SOUND = "typeof(key) = 'text' AND typeof(changed_ns) = 'integer'"


class _Note(NamedTuple):
    value: str | None
    """None once it is removed, so that restoring an older backup does not bring it back."""
    changed_ns: int


class Notes:
    """Any thread may use it. A read never waits for the disk to take a write."""

    def __init__(self, path: Path, writer: Writer, notify: files.Notify) -> None:
        self._path, self._writer, self._notify = path, writer, notify
        self._unwritten: dict[str, _Note] = {}

    def get(self, key: str, model: type[M]) -> M | None:
        return self._parse(self._read(key, key), model).get(key)

    def items(self, prefix: str, model: type[M]) -> dict[str, M]:
        """Those whose keys start with `prefix`. A value that the model refuses is left out."""
        return self._parse(self._starting_with(prefix), model)

    def keys(self, prefix: str = "") -> list[str]:
        return [key for key, note in self._starting_with(prefix).items() if note.value is not None]

    def put(self, key: str, value: Model) -> None:
        self._write({key: _Note(value.model_dump_json(), time.time_ns())})

    def remove(self, key: str) -> None:
        self._write({key: _Note(None, time.time_ns())})

    def merge(self, other: "Notes") -> None:
        """Take in another folder's notes. Where both have a key, the later change wins."""
        ours = self._starting_with("")
        later = {
            key: note
            for key, note in other._starting_with("").items()
            if key not in ours or note.changed_ns > ours[key].changed_ns
        }
        if later:
            self._write(later)

    @staticmethod
    def _parse(notes: dict[str, _Note], model: type[M]) -> dict[str, M]:
        parsed = {}
        for key, note in notes.items():
            with contextlib.suppress(ValueError):
                parsed[key] = model.model_validate_json(note.value or "")
        return parsed

    def _starting_with(self, prefix: str) -> dict[str, _Note]:
        return self._read(prefix, prefix + "\U0010ffff")

    def _read(self, first: str, last: str) -> dict[str, _Note]:
        # Copied first, or a note that is written meanwhile would be in neither place.
        new = {key: note for key, note in self._unwritten.copy().items() if first <= key <= last}
        sql = f"SELECT * FROM notes WHERE key BETWEEN ? AND ? AND {_SOUND}"
        stored: dict[str, _Note] = {}
        try:
            if self._path.exists() and self._path.stat().st_size:  # empty until its first write
                with self._opened() as connection:
                    for key, value, changed_ns in connection.execute(sql, [first, last]):
                        stored[key] = _Note(value, changed_ns)
        except (OSError, sqlite3.Error) as error:
            self._notify(ArcadeError("unreadable", path=self._path, cause=cause(error)))
        return stored | new

    def _write(self, notes: dict[str, _Note]) -> None:
        self._unwritten.update(notes)
        self._writer.submit(self._path, self._flush)

    def _flush(self) -> None:
        notes = self._unwritten.copy()
        rows = [(key, *note) for key, note in notes.items()]
        self._path.parent.mkdir(parents=True, exist_ok=True)
        for _ in range(2):  # a damaged file is set aside by the first try
            with self._opened() as connection, connection:
                connection.execute("BEGIN IMMEDIATE")
                connection.execute(_TABLE)
                connection.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", rows)
            if self._path.exists():
                break
        for key, note in notes.items():
            if self._unwritten.get(key) is note:
                del self._unwritten[key]

    @contextlib.contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """On damage the block ends early, and the file is set aside."""
        with unless_damaged(), contextlib.closing(connect(self._path)) as connection:
            yield connection
            return
        self._notify(ArcadeError("set-aside", path=files.set_aside(self._path)))
        self._path.unlink()
