"""The rows of the results table, read and written as entries."""

import contextlib
import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial

from engine.problem import ArcadeError
from engine.store.database import NEXT_REVISION, Database
from engine.store.entry import Entry
from engine.store.files import Notify
from engine.store.old_rows import up_to_date
from games.protocol import AnyGame, OldResult

_JSON_COLUMNS = ("unranked", "figures", "details")


class Rows:
    def __init__(self, database: Database, games: Mapping[str, AnyGame], notify: Notify) -> None:
        self.database, self.games, self._notify = database, games, notify

    def has(self, entry_id: str) -> bool:
        return self._first_now("id = ?", entry_id) is not None

    def has_any(self, player: str) -> bool:
        return self._first("player = ?", player) is not None

    def select(self, where: str, *values: object) -> list[Entry]:
        sql = f"SELECT * FROM results WHERE {where}"
        return self.database.read(lambda db: list(self.entries(db.execute(sql, values))))

    def entries(self, rows: Iterable[sqlite3.Row]) -> Iterator[Entry]:
        """A damaged row is reported and left out."""
        names = list(Entry.model_fields)
        for row in rows:
            try:
                fields = {name: row[name] for name in names}
                fields |= {name: json.loads(row[name]) for name in _JSON_COLUMNS}
                old = OldResult(*(fields[name] for name in OldResult._fields))
                game = self.games.get(row["game"])
                fields["played_as"], fields["figures"] = up_to_date(game, row["played_as"], old)
                entry = Entry.model_validate(fields)
            except (ValueError, TypeError, AttributeError, RecursionError):
                self.report_damage(row["number"])
            else:
                yield entry

    def report_damage(self, number: int) -> None:
        self._notify(ArcadeError("bad-row", number=number))

    def add_brought(self, entries: Iterable[Entry]) -> None:
        """Add results from elsewhere. Their replays never expire, and so push out no others."""

        def change(connection: sqlite3.Connection) -> None:
            for entry in brought:
                insert(connection, entry, "brought")

        if brought := list(entries):
            self.database.write(change)

    def change(self, entry: Entry, *fields: str) -> None:
        """Bring some of a row's fields into line with an entry."""
        row = _row(entry)
        values = {name: row[name] for name in fields}
        self.database.write(lambda connection: update(connection, entry.id, **values))

    def count_named(self, player: str, name: str) -> int:
        sql = "SELECT count(*) FROM results WHERE player = ? AND name = ?"
        return int(self.database.column(sql, player, name)[0])

    def refile(self, player: str, names: Collection[str], new_player: str, new_name: str) -> None:
        """Change the owner and the name of every row that a player has under one of `names`.

        A daily attempt stays with the player who made it.
        """
        first = "first_name" if new_player == player else "coalesce(first_name, name)"
        sql = f"""UPDATE results SET player = ?, name = ?, revision = {NEXT_REVISION},
                  first_name = nullif({first} COLLATE NOCASE, ?) WHERE player = ? AND name = ?
                  AND (player = ? OR daily IS NULL OR unranked LIKE '%"practice"%')"""
        changes = [(new_player, new_name, new_name, player, name, new_player) for name in names]
        self.database.write(lambda connection: connection.executemany(sql, changes).rowcount)

    def merge(self, player: str, heir: str) -> None:
        """Give every row of one player to another, who is the same person."""
        sql = f"UPDATE results SET player = ?, revision = {NEXT_REVISION} WHERE player = ?"
        self.database.write(lambda connection: connection.execute(sql, [heir, player]).rowcount)

    def _first(self, where: str, *values: object) -> Entry | None:
        return self.database.read(partial(self._first_row, where, values))

    def _first_now(self, where: str, *values: object) -> Entry | None:
        return self.database.read_now(partial(self._first_row, where, values))

    def _first_row(
        self, where: str, values: Sequence[object], connection: sqlite3.Connection
    ) -> Entry | None:
        """Not `LIMIT 1`: the first row may be a bad one."""
        sql = f"SELECT * FROM results WHERE {where}"
        with contextlib.closing(connection.execute(sql, values)) as rows:
            return next(self.entries(rows), None)


def update(connection: sqlite3.Connection, entry_id: str, **values: object) -> None:
    columns = ", ".join(f"{name} = ?" for name in values)
    sql = f"UPDATE results SET {columns}, revision = {NEXT_REVISION} WHERE id = ?"
    connection.execute(sql, [*values.values(), entry_id])


def _row(entry: Entry) -> dict[str, object]:
    row = entry.model_dump(mode="json") | {"seed": str(entry.seed)}  # too long for SQLite
    as_json = (*_JSON_COLUMNS, "played_as")
    return row | {name: json.dumps(row[name], separators=(",", ":")) for name in as_json}


def insert(connection: sqlite3.Connection, entry: Entry, keep: str) -> None:
    row = _row(entry) | {"keep": keep}
    # A run with several results has spent only part of its time on each.
    played = """:clock_ms - (SELECT coalesce(max(clock_ms), 0) FROM results
                             WHERE run = :run AND seat = :seat AND clock_ms <= :clock_ms)"""
    sql = f"""INSERT OR IGNORE INTO results (revision, played_ms, {", ".join(row)})
              VALUES ({NEXT_REVISION}, {played}, {", ".join(f":{name}" for name in row)})"""
    connection.execute(sql, row)
