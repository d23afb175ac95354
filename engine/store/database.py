"""The results table: its layout, its running copy, and its recovery from damage."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from engine.problem import ArcadeError, cause
from engine.store import files

T = TypeVar("T")

FORMAT = 1
NEXT_REVISION = "(SELECT coalesce(max(revision), 0) + 1 FROM results)"
"""Every change to a row sets its revision to this, which tells the copy what it lacks."""

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS results (
    number INTEGER PRIMARY KEY, revision INTEGER NOT NULL,
    id TEXT NOT NULL UNIQUE, run TEXT NOT NULL, replay TEXT NOT NULL, tick INTEGER NOT NULL,
    final INTEGER NOT NULL, game TEXT NOT NULL, level TEXT NOT NULL, name TEXT NOT NULL,
    date TEXT NOT NULL, outcome TEXT NOT NULL, score INTEGER, merit INTEGER,
    ranked INTEGER NOT NULL, unranked TEXT NOT NULL, daily TEXT,
    clock_ms INTEGER NOT NULL, played_ms INTEGER NOT NULL DEFAULT 0,
    starred INTEGER NOT NULL DEFAULT 0, keep TEXT NOT NULL DEFAULT 'recent',
    figures TEXT NOT NULL, details TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS by_revision ON results (revision);
CREATE INDEX IF NOT EXISTS by_run ON results (run);
CREATE INDEX IF NOT EXISTS by_game ON results (game, level);
CREATE INDEX IF NOT EXISTS by_merit ON results (game, level, merit DESC)
    WHERE unranked = '[]' AND merit IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_day ON results (daily) WHERE daily IS NOT NULL;
CREATE INDEX IF NOT EXISTS recent_replays ON results (number) WHERE keep = 'recent' AND NOT starred;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


class Database:
    """Opens the file for each use, so that any window may set it aside and restore it."""

    def __init__(self, path: Path, notify: files.Notify) -> None:
        self._path = path
        self._copy = files.copy_of(path)
        self._notify = notify

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Ask a question. If the file cannot be read, say so and answer as if it were empty."""
        try:
            if self._path.exists() or self._copy.exists():
                return self._use(query, self._lock_and_recover)
        except ArcadeError as error:
            self._notify(error)
        except (OSError, sqlite3.Error) as error:
            self._notify(ArcadeError("unreadable", path=self._path, cause=cause(error)))
        with _open(":memory:") as empty:
            return query(empty)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change in one transaction, then bring the copy up to date."""

        def transact(connection: sqlite3.Connection) -> T:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return change(connection)

        with files.lock(self._path):
            answer = self._use(transact, self._recover)
            try:
                _copy_rows(self._path, self._copy)
            except sqlite3.DatabaseError as error:
                if not _is_damage(error):
                    raise
                self._recover()
        return answer

    def _use(self, work: Callable[[sqlite3.Connection], T], recover: Callable[[], None]) -> T:
        if not self._is_lost():
            try:
                with _open(self._path) as connection:
                    return work(connection)
            except sqlite3.DatabaseError as error:
                if not _is_damage(error):
                    raise
        recover()
        with _open(self._path) as connection:
            return work(connection)

    def _is_lost(self) -> bool:
        """SQLite would take a missing or emptied file for a new one."""
        return self._copy.exists() and not (self._path.exists() and self._path.stat().st_size)

    def _lock_and_recover(self) -> None:
        with files.lock(self._path):
            self._recover()

    def _recover(self) -> None:
        copy = self._copy if _is_sound(self._copy) else files.set_aside(self._copy)
        if not self._is_lost() and _is_sound(self._path):
            _copy_rows(self._path, self._copy)
            return
        rows = {row["id"]: row for row in _salvage(self._path)}
        rows |= {row["id"]: row for row in _salvage(copy)}
        rebuilt = self._path.with_suffix(".tmp")
        rebuilt.unlink(missing_ok=True)
        with _open(rebuilt) as connection:
            _insert(connection, rows.values())
        kept = files.set_aside(self._path) if self._path.exists() else self._copy
        files.replace(rebuilt, self._path)
        self._notify(ArcadeError("restored", path=kept))


@contextlib.contextmanager
def _open(path: Path | str) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(_connect(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise ArcadeError("newer-data", path=path)
        if version < FORMAT:
            connection.executescript(_SCHEMA)
        yield connection


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=5, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    """A busy, full or read-only database is not a damaged one."""
    return getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)


def _is_sound(path: Path) -> bool:
    if not path.exists():
        return True
    try:
        with _open(path) as connection:
            connection.execute("SELECT figures, details FROM results INDEXED BY by_run LIMIT 1")
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return False
        raise


def _copy_rows(source: Path, target: Path) -> None:
    with _open(source) as original, _open(target) as copy:
        (known,) = copy.execute("SELECT coalesce(max(revision), 0) FROM results").fetchone()
        _insert(copy, original.execute("SELECT * FROM results WHERE revision > ?", [known]))


def _insert(connection: sqlite3.Connection, rows: Iterable[sqlite3.Row]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for row in rows:
            with contextlib.suppress(sqlite3.IntegrityError):  # the remains of a damaged row
                marks = ", ".join("?" * len(row))
                connection.execute(f"INSERT OR REPLACE INTO results VALUES ({marks})", tuple(row))


def _salvage(path: Path) -> Iterator[sqlite3.Row]:
    """The rows that can still be reached, from either end."""
    for order in ("ASC", "DESC") if path.exists() else ():
        try:
            with contextlib.closing(_connect(path)) as connection:
                yield from connection.execute(f"SELECT * FROM results ORDER BY number {order}")
                return
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
