"""Results, one row each. Hero boards and history are queries on them, so they cannot disagree."""

import contextlib
import datetime
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from hashlib import blake2b

from pydantic import JsonValue

from engine import __version__
from engine.problem import ArcadeError
from engine.recording import Header, Id, Moment, Word
from engine.run import AnyRun
from engine.store.database import NEXT_REVISION, Database
from engine.store.files import Notify
from games.protocol import Model, Outcome
from games.text import Name

BOARD_SIZE = 10

_EXPIRED_AT_ONCE = 20
"""Few, so that a limit that was reset by mistake cannot take years of replays with it."""
_JSON_COLUMNS = ("unranked", "figures", "details")
_COUNTS = "unranked = '[]' AND merit IS NOT NULL"


class Entry(Model):
    """One result, as it is stored."""

    id: Id
    run: Id
    replay: Id
    tick: int
    final: bool
    """False for one life of an endless game."""
    game: Word
    level: str
    seed: int
    rules_version: int
    release: str
    name: Name
    date: Moment
    outcome: Outcome
    score: int | None
    merit: int | None
    ranked: bool
    """Whether it competes for a hero board."""
    unranked: tuple[Word, ...]
    daily: datetime.date | None
    clock_ms: int
    starred: bool = False
    figures: dict[str, int | float | None]
    details: dict[str, JsonValue]

    @property
    def counts(self) -> bool:
        """Whether it can be a personal best."""
        return self.merit is not None and not self.unranked

    @staticmethod
    def of(run: AnyRun, name: str) -> "Entry":
        result = run.result(run.viewer)
        merit = run.game.merit(run.level, result)
        moment = f"{run.id} {run.tick} {run.digest()}"  # so that storing it twice stores it once
        return Entry(
            id=blake2b(moment.encode(), digest_size=16).hexdigest(),
            run=run.id,
            replay=run.replay_id,
            tick=run.tick,
            final=run.is_over or run.game.ending(run.options) is None,
            game=run.game.id,
            level=run.level,
            seed=run.seed,
            rules_version=run.game.rules.rules_version,
            release=__version__,
            name=name,
            date=datetime.datetime.now().astimezone().replace(microsecond=0),
            merit=merit,
            ranked=merit is not None and not run.unranked and run.level in run.game.boards,
            unranked=run.unranked,
            daily=run.daily,
            clock_ms=run.clock_ms,
            **result.model_dump(),
        )


def top(entries: Iterable[Entry]) -> list[Entry]:
    """Each run's best, as far as a board has room, from entries that come best first."""
    best: dict[str, Entry] = {}
    for entry in entries:
        best.setdefault(entry.run, entry)
        if len(best) == BOARD_SIZE:
            break
    return list(best.values())


def board_with(board: Sequence[Entry], new: Entry) -> list[Entry]:
    """A board once a new result has had its chance. On a tie the earlier one stays ahead."""
    rivals = [*board, new] if new.ranked else board
    return top(sorted(rivals, key=lambda entry: -(entry.merit or 0)))


def _best_first(stored: Iterable[Entry], new: Iterable[Entry]) -> list[Entry]:
    """A new entry replaces its stored row. On a tie the earlier result stays ahead."""
    entries = {entry.id: entry for entry in (*stored, *new)}
    return sorted(entries.values(), key=lambda entry: -(entry.merit or 0))


class Results:
    def __init__(self, database: Database, notify: Notify) -> None:
        self.database = database
        self._notify = notify
        self.unwritten: dict[str, Entry] = {}
        """Results on their way to the disk. Games ask for `board`, `best` and `has_won` during
        play, so those three include these in place of waiting for them."""

    def board(self, game: str, level: str) -> list[Entry]:
        new = [entry for entry in self._unwritten_at(game, level) if entry.ranked]
        stored = self.database.read_now(lambda connection: self._board(connection, game, level))
        return top(_best_first(stored, new))

    def best(self, game: str, level: str) -> Entry | None:
        """The best unaided result at a level, whether or not the level has a hero board."""
        new = [entry for entry in self._unwritten_at(game, level) if entry.counts]
        where = f"game = ? AND level = ? AND {_COUNTS} ORDER BY merit DESC, number"
        stored = self.database.read_now(partial(self._first_row, where, [game, level]))
        return next(iter(_best_first([stored] if stored else [], new)), None)

    def highest(self, game: str, level: str, figure: str) -> float | None:
        """The record for one figure. It reads every result of the level, so ask in a Job."""
        sql = f"""SELECT max(json_extract(figures, '$.' || ?)) FROM results
                  WHERE game = ? AND level = ? AND {_COUNTS} AND json_valid(figures)"""
        found = self.database.read(lambda db: db.execute(sql, [figure, game, level]).fetchone()[0])
        return found if isinstance(found, int | float) else None

    def has_won(self, game: str, level: str) -> bool:
        """Whether the level has ever been won, with help or without."""
        if any(entry.outcome == "won" for entry in self._unwritten_at(game, level)):
            return True
        where = "game = ? AND level = ? AND outcome = 'won'"
        return self.database.read_now(partial(self._first_row, where, [game, level])) is not None

    def sharing_replay(self, entry: Entry) -> list[Entry]:
        """Every result in an entry's replay, as it now stands: an endless game has several."""
        return self.select("run = ? AND replay = ?", entry.run, entry.replay)

    def last_life(self, run: AnyRun) -> Entry | None:
        """The result of a run that stands between two lives. An old save has had later ones."""
        where = "run = ? AND tick <= ? AND NOT final ORDER BY tick DESC, number DESC"
        return self._first(where, run.id, run.tick)

    def latest_ranked(self, game: str | None = None) -> Entry | None:
        if game is None:
            return self._first("ranked ORDER BY number DESC")
        return self._first("ranked AND game = ? ORDER BY number DESC", game)

    def select(self, where: str, *values: object) -> list[Entry]:
        sql = f"SELECT * FROM results WHERE {where}"
        return self.database.read(lambda db: list(self._entries(db.execute(sql, values))))

    def report_damage(self, number: int) -> None:
        self._notify(ArcadeError("bad-row", number=number))

    def concludes(self, save: Header) -> bool:
        """Whether the game in an autosave went on to its end, just before a crash."""
        where = "run = ? AND replay = ? AND tick >= ? AND final"
        return bool(self.select(where, save.run, save.replay, save.ticks))

    def outran(self, save: Header) -> bool:
        """Whether the game in an autosave went on to another result, just before a crash."""
        where = "run = ? AND replay = ? AND tick > ?"
        return bool(self.select(where, save.run, save.replay, save.ticks))

    def add(self, entry: Entry) -> None:
        row = entry.model_dump(mode="json") | {"seed": str(entry.seed)}  # too long for SQLite
        row |= {name: json.dumps(row[name], separators=(",", ":")) for name in _JSON_COLUMNS}
        # A run with several results has spent only part of its time on each.
        played = """:clock_ms - (SELECT coalesce(max(clock_ms), 0) FROM results
                                 WHERE run = :run AND clock_ms <= :clock_ms)"""
        insert = f"""INSERT OR IGNORE INTO results (revision, played_ms, {", ".join(row)})
                     VALUES ({NEXT_REVISION}, {played}, {", ".join(f":{name}" for name in row)})"""

        def change(connection: sqlite3.Connection) -> None:
            connection.execute(insert, row)
            if any(
                hero.id == entry.id for hero in self._board(connection, entry.game, entry.level)
            ):
                _set(connection, entry.id, "keep", "hero")

        self.database.write(change)

    def rename(self, entry_id: str, name: str) -> None:
        self.database.write(lambda connection: _set(connection, entry_id, "name", name))

    def star(self, entry_id: str, starred: bool) -> None:
        self.database.write(lambda connection: _set(connection, entry_id, "starred", starred))

    def expire_replays(self, limit: int) -> list[str]:
        """Give up ordinary replays beyond the most recent. Returns those that no row needs."""
        old = f"""SELECT * FROM results WHERE number IN (
                      SELECT number FROM results WHERE keep = 'recent' AND NOT starred
                      ORDER BY number DESC LIMIT -1 OFFSET ?
                  ) ORDER BY number LIMIT {_EXPIRED_AT_ONCE}"""
        needed = "SELECT 1 FROM results WHERE run = ? AND replay = ? AND (keep != 'no' OR starred)"

        def change(connection: sqlite3.Connection) -> list[str]:
            rows = connection.execute(old, [limit]).fetchall()
            for row in rows:
                _set(connection, row["id"], "keep", "no")
            return [
                entry.replay
                for entry in self._entries(rows)
                if not connection.execute(needed, [entry.run, entry.replay]).fetchone()
            ]

        if not self.database.read(lambda connection: connection.execute(old, [limit]).fetchone()):
            return []
        return self.database.write(change)

    def _unwritten_at(self, game: str, level: str) -> list[Entry]:
        """Ask before reading the table, or a result written in between would be in neither."""
        entries = list(self.unwritten.values())
        return [entry for entry in entries if (entry.game, entry.level) == (game, level)]

    def _first(self, where: str, *values: object) -> Entry | None:
        return self.database.read(partial(self._first_row, where, values))

    def _first_row(
        self, where: str, values: Sequence[object], connection: sqlite3.Connection
    ) -> Entry | None:
        """Not `LIMIT 1`: the first row may be a bad one."""
        sql = f"SELECT * FROM results WHERE {where}"
        with contextlib.closing(connection.execute(sql, values)) as rows:
            return next(self._entries(rows), None)

    def _board(self, connection: sqlite3.Connection, game: str, level: str) -> list[Entry]:
        sql = f"""SELECT * FROM results WHERE game = ? AND level = ? AND {_COUNTS} AND ranked
                  ORDER BY merit DESC, number"""
        with contextlib.closing(connection.execute(sql, [game, level])) as rows:
            return top(self._entries(rows))

    def _entries(self, rows: Iterable[sqlite3.Row]) -> Iterator[Entry]:
        names = list(Entry.model_fields)
        for row in rows:
            try:
                fields = {name: row[name] for name in names}
                fields |= {name: json.loads(row[name]) for name in _JSON_COLUMNS}
                entry = Entry.model_validate(fields)
            except (ValueError, TypeError, RecursionError):
                self.report_damage(row["number"])
            else:
                yield entry


def _set(connection: sqlite3.Connection, entry_id: str, column: str, value: object) -> None:
    sql = f"UPDATE results SET {column} = ?, revision = {NEXT_REVISION} WHERE id = ?"
    connection.execute(sql, [value, entry_id])
