"""What a game remembers about one player beyond results: a small JSON value for each key."""

import contextlib
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from engine.problem import ArcadeError, cause
from engine.store import files
from engine.store.database import connect, reachable_rows, unless_damaged
from engine.store.writer import Writer
from games.protocol import Model

M = TypeVar("M", bound=Model)

_TABLE = """CREATE TABLE IF NOT EXISTS notes (
    key TEXT PRIMARY KEY, value TEXT, changed_ns INTEGER NOT NULL
)"""
_PUT = """INSERT INTO notes VALUES (?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET value = excluded.value, changed_ns = excluded.changed_ns"""
_SOUND = """typeof(key) = 'text' AND typeof(changed_ns) = 'integer'
    AND (value IS NULL OR typeof(value) = 'text' AND json_valid(value))"""
_SMALLEST_ROW_BYTES = 10
_LAST = "\U0010ffff"

VERSIONS = "versions/"
"""With a file's name, the key of the only kind of note that holds a player's own work."""


class Versions(Model):
    """What an own board was before each of its last visits to the editor, oldest first."""

    texts: tuple[str, ...]


class _Note(NamedTuple):
    value: str | None
    """None once it is removed, so that restoring an older backup does not bring it back."""
    changed_ns: int


class Notes:
    """Any thread may use it. A read never waits for the disk to take a write."""

    def __init__(
        self,
        path: Path,
        writer: Writer,
        notify: files.Notify,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_change = on_change
        self._path, self._writer, self._notify = path, writer, notify
        self._copy = files.copy_of(path)
        self._unwritten: dict[str, _Note] = {}
        self._is_checked = False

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

    def stamps(self) -> dict[str, int]:
        """When each key was last changed."""
        return {key: note.changed_ns for key, note in self._starting_with("").items()}

    def merge(self, other: "Notes", renamed: Mapping[str, str] = {}) -> None:
        """Write the same person's other notes into these, a key in `renamed` under its new one."""
        ours, changed = self._starting_with(""), dict[str, _Note]()
        for their_key, note in other._starting_with("").items():
            key = renamed.get(their_key, their_key)
            held = changed.get(key) or ours.get(key)
            if (kept := _merged(key, held, note) if held else note) != held:
                changed[key] = kept
        if changed:
            self._store(changed)

    def snapshot(self) -> bytes:
        """A sound file that holds them all."""
        return _file_of(self._starting_with(""))

    @staticmethod
    def _parse(notes: dict[str, _Note], model: type[M]) -> dict[str, M]:
        parsed = {}
        for key, note in notes.items():
            with contextlib.suppress(ValueError):
                parsed[key] = model.model_validate_json(note.value or "")
        return parsed

    def _starting_with(self, prefix: str) -> dict[str, _Note]:
        return self._read(prefix, prefix + _LAST)

    def _read(self, first: str, last: str) -> dict[str, _Note]:
        # Copied first, or a note that is written meanwhile would be in neither place.
        new = {key: note for key, note in self._unwritten.copy().items() if first <= key <= last}
        try:
            return self._stored(first, last) | new
        except (OSError, sqlite3.Error) as error:
            self._notify(ArcadeError("unreadable", path=self._path, cause=cause(error)))
            return new

    def _stored(self, first: str, last: str) -> dict[str, _Note]:
        if not (self._path.exists() or self._copy.exists()):
            return {}
        # A damaged index hides rows without any error, so the whole file is checked once.
        self._is_checked = self._is_checked or _is_sound(self._path)
        if not self._is_checked or (notes := _between(self._path, first, last)) is None:
            with files.lock(self._path):
                self._mend()
            notes = _between(self._path, first, last)
        return notes or {}

    def _write(self, notes: dict[str, _Note]) -> None:
        self._on_change()
        self._unwritten.update(notes)
        self._writer.submit(self._path, self._flush)

    def _flush(self) -> None:
        notes = self._unwritten.copy()
        self._store(notes)
        for key, note in notes.items():
            if self._unwritten.get(key) is note:
                del self._unwritten[key]

    def _store(self, notes: dict[str, _Note]) -> None:
        with files.lock(self._path):
            self._mend()
            for path in (self._copy, self._path):  # so the copy never lacks a note
                with contextlib.closing(connect(path)) as connection:
                    _put(connection, notes.items())

    def _mend(self) -> None:
        """Under the lock: make whichever of the two files is missing or damaged anew."""
        both = (self._path, self._copy)
        sound = [path for path in both if _is_sound(path)]
        if len(sound) == len(both):
            return
        damaged = [p for p in both if p not in sound and p.exists() and p.stat().st_size]
        notes = _between(sound[0], "", _LAST) or {} if sound else _salvage(damaged)
        kept, data = [files.set_aside(path) for path in damaged], _file_of(notes)
        for path in (path for path in both if path not in sound):
            # SQLite would apply the old file's journal to the new one.
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
            files.write(path, data)
        if kept:
            self._notify(ArcadeError("restored" if sound else "set-aside", path=kept[0]))


def games_with_notes(player_folder: Path) -> set[str]:
    return {path.name.partition(".")[0] for path in player_folder.glob("notes/[!.]*.sqlite*")}


def _merged(key: str, ours: _Note, theirs: _Note) -> _Note:
    """The later change wins, except that a board keeps the earlier versions of both."""
    earlier, later = (ours, theirs) if theirs.changed_ns > ours.changed_ns else (theirs, ours)
    texts = _texts(later) if key.startswith(VERSIONS) else None
    if texts is None or not (lost := [text for text in _texts(earlier) if text not in texts]):
        return later
    return later._replace(value=Versions(texts=(*lost, *texts)).model_dump_json())


def _texts(note: _Note) -> tuple[str, ...]:
    with contextlib.suppress(ValueError):
        return Versions.model_validate_json(note.value or "").texts
    return ()


def _is_sound(path: Path) -> bool:
    if path.exists():
        with unless_damaged(), contextlib.closing(connect(path)) as connection:
            is_whole = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            bad = connection.execute(f"SELECT 1 FROM notes WHERE NOT ({_SOUND})").fetchone()
            return is_whole and not bad
    return False


def _between(path: Path, first: str, last: str) -> dict[str, _Note] | None:
    """None if the file is lost or damaged."""
    sql = f"SELECT key, value, changed_ns, {_SOUND} FROM notes WHERE key BETWEEN ? AND ?"
    if path.exists():
        with unless_damaged(), contextlib.closing(connect(path)) as connection:
            rows = connection.execute(sql, [first, last]).fetchall()
            if all(is_sound for *_, is_sound in rows):
                return {key: _Note(value, changed_ns) for key, value, changed_ns, _ in rows}
    return None


def _salvage(paths: Iterable[Path]) -> dict[str, _Note]:
    """What damaged files still give up."""
    with contextlib.closing(connect(":memory:")) as empty:
        empty.execute(_TABLE)
        rows = [
            row for p in paths for row in reachable_rows(p, empty, "notes", _SMALLEST_ROW_BYTES)
        ]
        check = f"SELECT {_SOUND} FROM (SELECT ? AS key, ? AS value, ? AS changed_ns)"
        sound = [row for row in rows if empty.execute(check, tuple(row)).fetchone()[0]]
    return {key: _Note(*note) for key, *note in sorted(sound, key=lambda row: row["changed_ns"])}


def _file_of(notes: dict[str, _Note]) -> bytes:
    with contextlib.closing(connect(":memory:")) as connection:
        connection.execute(_TABLE)
        _put(connection, notes.items())
        return connection.serialize()


def _put(connection: sqlite3.Connection, notes: Iterable[tuple[str, _Note]]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.executemany(_PUT, [(key, *note) for key, note in notes])
