"""The results table: its layout, its upgrade, its running copy, and its recovery from damage."""

import contextlib
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from engine.problem import ArcadeError, cause
from engine.store import files
from engine.store.paths import FIRST_PLAYER
from engine.store.writer import Writer

T = TypeVar("T")

FORMAT = 3
BUSY_SECONDS = 5
_REVISED = "results WHERE revision < 1e18"  # in a bad row it may be text, which sorts highest
NEXT_REVISION = f"(SELECT coalesce(max(revision), 0) + 1 FROM {_REVISED})"
"""Every change to a row sets its revision to this, which tells the copy what it lacks."""

_PAGE_BYTES = 4096
_ADDED = {
    "player": (2, "TEXT NOT NULL", f"'{FIRST_PLAYER}'"),
    "seat": (2, "INTEGER NOT NULL", "0"),
    "setup": (2, "TEXT", "NULL"),
    "first_name": (2, "TEXT", "NULL"),
    "played_as": (3, "TEXT", "NULL"),
}
"""The format that added each column, its type, and its value in an older row."""
_DEFINED = {name: f"{name} {kind} DEFAULT {value}" for name, (_, kind, value) in _ADDED.items()}
_INDEXES = f"""
CREATE INDEX IF NOT EXISTS by_revision ON results (revision);
CREATE INDEX IF NOT EXISTS by_run ON results (run);
-- All that the statistics read, so that they need not leaf through the rows' long details.
CREATE INDEX IF NOT EXISTS by_player ON results (
    game, player, level, number, name, date, outcome, score, merit, unranked, played_ms, starred,
    replay, figures, id, tick, seat, setup, rules_version, played_as
);
CREATE INDEX IF NOT EXISTS by_merit ON results (
    game, level, merit DESC, number, name, run, ranked, unranked
) WHERE unranked = '[]' AND merit IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_setup ON results (game, setup, player, merit DESC)
    WHERE setup IS NOT NULL;
CREATE INDEX IF NOT EXISTS ranked_by_game ON results (game) WHERE ranked;
CREATE INDEX IF NOT EXISTS by_day ON results (daily) WHERE daily IS NOT NULL;
CREATE INDEX IF NOT EXISTS recent_replays ON results (number) WHERE keep = 'recent' AND NOT starred;
PRAGMA user_version = {FORMAT};
"""
_SCHEMA = f"""
PRAGMA page_size = {_PAGE_BYTES};
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS results (
    number INTEGER PRIMARY KEY, revision INTEGER NOT NULL,
    id TEXT NOT NULL UNIQUE, run TEXT NOT NULL, replay TEXT NOT NULL, tick INTEGER NOT NULL,
    final INTEGER NOT NULL, game TEXT NOT NULL, level TEXT NOT NULL, seed TEXT NOT NULL,
    rules_version INTEGER NOT NULL, release TEXT NOT NULL, name TEXT NOT NULL,
    date TEXT NOT NULL, outcome TEXT NOT NULL, score INTEGER, merit INTEGER,
    ranked INTEGER NOT NULL, unranked TEXT NOT NULL, daily TEXT,
    clock_ms INTEGER NOT NULL, played_ms INTEGER NOT NULL DEFAULT 0,
    starred INTEGER NOT NULL DEFAULT 0, keep TEXT NOT NULL DEFAULT 'recent',
    figures TEXT NOT NULL, details TEXT NOT NULL, {", ".join(_DEFINED.values())}
);
{_INDEXES}
COMMIT;
"""
_COLUMNS = """number, revision, id, run, replay, tick, final, game, level, seed, rules_version,
    release, name, date, outcome, score, merit, ranked, unranked, daily, clock_ms, played_ms,
    starred, keep, figures, details, player, seat, setup, first_name, played_as"""
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_TOOBIG")
_SMALLEST_ROW_BYTES = 150


class Database:
    """Opens the file for each use, so that any window may set it aside and restore it."""

    def __init__(self, path: Path, writer: Writer, notify: files.Notify) -> None:
        self.path = path
        self._writer = writer
        self._copy = files.copy_of(path)
        self._notify = notify

    @property
    def exists(self) -> bool:
        return self.path.exists() or self._copy.exists()

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Run a query, after the writes that are queued."""
        self._writer.wait_for(self.path)
        return self.read_now(query)

    def column(self, sql: str, *values: object) -> list[Any]:
        """As `read`, for the first value of each row."""
        return self.read(lambda db: [row[0] for row in db.execute(sql, values)])

    def read_now(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """If the file cannot be read, say so and answer as if it were empty."""
        try:
            if self.exists:
                return self._use(query, self._lock_and_recover)
        except ArcadeError as error:
            self._notify(error)
        except (OSError, sqlite3.Error) as error:
            self._notify(ArcadeError("unreadable", path=self.path, cause=cause(error)))
        with _open(":memory:") as empty:
            return query(empty)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Make a change in one transaction, then bring the copy up to date."""

        def transact(connection: sqlite3.Connection) -> T:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return change(connection)

        with files.lock(self.path):
            if self.exists:
                for path in (self.path, self._copy):
                    _upgrade(path)
                self._update_copy()  # first, in case the copy has rows that the file has lost
            answer = self._use(transact, self._recover)
            self._update_copy()
        return answer

    def delete(self, ids: Iterable[str]) -> None:
        """From the copy too, which would otherwise bring the rows back."""
        sql, rows = "DELETE FROM results WHERE id = ?", [(one,) for one in ids]

        def change(connection: sqlite3.Connection) -> None:
            connection.executemany(sql, rows)
            with unless_damaged(), _open(self._copy) as copy, copy:
                copy.execute("BEGIN IMMEDIATE")
                copy.executemany(sql, rows)

        self.write(change)

    def snapshot(self) -> bytes | None:
        """The whole file as it stands between two changes, or None if there is none yet."""
        self._writer.wait_for(self.path)
        if not self.exists:
            return None
        with files.lock(self.path):
            self._recover()
            return self.path.read_bytes()

    def check(self) -> None:
        """Look through the whole file, and mend it if it is damaged."""
        if self.exists:
            self._lock_and_recover()

    def _use(self, work: Callable[[sqlite3.Connection], T], recover: Callable[[], None]) -> T:
        if not self._is_lost():
            with unless_damaged(), _open(self.path) as connection:
                return work(connection)
        recover()
        with _open(self.path) as connection:
            return work(connection)

    def _is_lost(self) -> bool:
        """SQLite would take a missing or emptied file for a new one."""
        return self._copy.exists() and not (self.path.exists() and self.path.stat().st_size)

    def _update_copy(self) -> None:
        if not self._is_lost():
            with unless_damaged():
                if _copy_rows(self.path, self._copy):
                    return
        self._rebuild()

    def _lock_and_recover(self) -> None:
        with files.lock(self.path):
            self._recover()

    def _recover(self) -> None:
        if self._is_lost() or not _is_sound(self.path):  # another window may have been quicker
            self._rebuild()

    def _rebuild(self) -> None:
        """Make both files anew from every row that either of them still has."""
        both = [path for path in (self.path, self._copy) if path.exists()]
        sound = [path for path in both if path.stat().st_size and _is_sound(path)]
        # Where both have a row: the sound file's, then the later change, then the original's.
        found = [
            ((path in sound, _revision(row), path == self.path), row)
            for path in both
            for row in (_every_row(path) if path in sound else _salvage(path))
        ]
        rows = {row["id"]: row for _, row in sorted(found, key=lambda each: each[0])}
        with _open(":memory:") as rebuilt:
            in_order = enumerate(sorted(rows.values(), key=lambda row: row["number"]), 1)
            _insert(rebuilt, ((number, number, *row[2:]) for number, row in in_order))
            data = rebuilt.serialize()
        for path in sound:
            _upgrade(path)  # which keeps the original
        kept = [files.set_aside(path) for path in both if path not in sound]
        for path in (self._copy, self.path):
            # SQLite would apply the old file's journal to the new one.
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
            files.write(path, data)
        if kept:
            outcome = "results-restored" if sound else "results-salvaged" if rows else "set-aside"
            self._notify(ArcadeError(outcome, path=kept[0]))
        else:
            self._notify(ArcadeError("refilled", path=self.path))


@contextlib.contextmanager
def _open(path: Path | str) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(connect(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise ArcadeError("newer-data", path=path)
        if version == 0:  # a new file
            connection.executescript(_SCHEMA)
        elif version < FORMAT:  # reading changes nothing, so a read-only folder opens too
            added = ", ".join(f"{_ADDED[name][2]} AS {name}" for name in _lacking(version))
            connection.execute(f"CREATE TEMP VIEW results AS SELECT *, {added} FROM main.results")
        connection.execute(f"SELECT {_COLUMNS} FROM results LIMIT 0")  # the layout is whole
        yield connection


def _upgrade(path: Path) -> None:
    """In one transaction, under the file's lock, and after its original has been kept."""
    if path.exists():
        with unless_damaged(), contextlib.closing(connect(path)) as connection:
            if 0 < (version := connection.execute("PRAGMA user_version").fetchone()[0]) < FORMAT:
                files.keep_original(path, version)
                added = (f"ALTER TABLE results ADD {_DEFINED[name]};" for name in _lacking(version))
                dropped = "".join(
                    f"DROP INDEX IF EXISTS by_{x};" for x in ("game", "player", "merit")
                )
                connection.executescript(
                    f"BEGIN IMMEDIATE; {''.join(added)} {dropped} {_INDEXES} COMMIT;"
                )


def _lacking(version: int) -> list[str]:
    return [name for name, (since, _, _) in _ADDED.items() if since > version]


def connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


@contextlib.contextmanager
def unless_damaged() -> Iterator[None]:
    """Leave the block at the first sign of damage. A busy, full or read-only file shows none."""
    try:
        yield
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
        pass
    except sqlite3.DatabaseError as error:
        if not getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
            raise


def _is_sound(path: Path) -> bool:
    with unless_damaged(), _open(path) as connection:
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    return False


def _copy_rows(source: Path, target: Path) -> bool:
    """Returns False, having copied nothing, if the source has lost a change that the target has."""
    latest = f"SELECT id, revision FROM {_REVISED} ORDER BY revision DESC LIMIT 1"
    with _open(source) as original, _open(target) as copy:
        known = copy.execute(latest).fetchone()
        has_it = "SELECT 1 FROM results WHERE id = ? AND revision >= ?"
        if known and not original.execute(has_it, tuple(known)).fetchone():
            return False
        changed = f"SELECT {_COLUMNS} FROM {_REVISED} AND revision > ?"
        rows = original.execute(changed, [known["revision"] if known else 0])
        if first := rows.fetchone():
            _insert(copy, map(tuple, chain([first], rows)))
    return True


def _insert(connection: sqlite3.Connection, rows: Iterable[tuple[object, ...]]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for row in rows:
            with contextlib.suppress(sqlite3.IntegrityError):  # the remains of a damaged row
                marks = ", ".join("?" * len(row))
                connection.execute(f"INSERT OR REPLACE INTO results VALUES ({marks})", row)


def _revision(row: sqlite3.Row) -> int:
    return revision if isinstance(revision := row["revision"], int) else 0


def _every_row(path: Path) -> list[sqlite3.Row]:
    with _open(path) as connection:
        return connection.execute(f"SELECT {_COLUMNS} FROM results").fetchall()


def _salvage(path: Path) -> Iterator[sqlite3.Row]:
    with _open(":memory:") as empty:
        rows = reachable_rows(path, empty, "results", _SMALLEST_ROW_BYTES)
        yield from (row for row in rows if re.fullmatch("[0-9a-f]{32}", str(row["id"])))


def reachable_rows(
    path: Path, empty: sqlite3.Connection, table: str, bytes_a_row: int
) -> Iterator[sqlite3.Row]:
    """Every row that can still be reached in a damaged file. `empty` has the same layout.

    SQLite refuses a whole file for its first page, and ends a scan at the first bad one. So this
    reads the pages behind a fresh first page, and asks for each row on its own.
    """
    pages, fresh = path.read_bytes()[_PAGE_BYTES:], empty.serialize()
    # Whole pages, and at least those that the first one names.
    size = max(len(fresh), len(pages) // _PAGE_BYTES * _PAGE_BYTES + 2 * _PAGE_BYTES)
    page_count = (size // _PAGE_BYTES).to_bytes(4)
    mended = fresh[:28] + page_count + fresh[32:_PAGE_BYTES] + pages
    one_row = f"SELECT * FROM {table} WHERE rowid = ?"
    with contextlib.closing(connect(":memory:")) as connection:
        connection.deserialize(mended.ljust(size, b"\0"))
        for number in range(1, size // bytes_a_row):
            with unless_damaged():
                if row := connection.execute(one_row, [number]).fetchone():
                    yield row
