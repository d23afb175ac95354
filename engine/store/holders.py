"""Who holds each hero board's record, and which records a player has lost."""

import contextlib
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from engine.store.entry import Entry
from engine.store.results import COUNTS, Results

_ON_BOARD = f"game = :game AND level = :level AND {COUNTS}"


class Fall(NamedTuple):
    """A record that was the player's."""

    number: int
    """The row of the result that first beat it."""
    own: Entry
    record: Entry


def records(results: Results, game: str) -> list[Entry]:
    """The first row of each board that has any, in the game's own order."""
    return results.database.read(lambda db: list(_records(results, game, db)))


def fallen(results: Results, since: int) -> list[Fall]:
    """The player's records that a row after `since` beat, and that they have not won back."""

    def falls(db: sqlite3.Connection) -> Iterator[Fall]:
        for game in [
            game for game in results.games if _has_rivals(db, game, results.player, since)
        ]:
            for record in _records(results, game, db):
                if record.player != results.player and (fall := _fall(results, record, db)):
                    yield fall

    found = results.database.read(lambda db: list(falls(db)))
    return sorted((fall for fall in found if fall.number > since), key=lambda fall: -fall.number)


def _has_rivals(db: sqlite3.Connection, game: str, player: str, since: int) -> bool:
    sql = "SELECT 1 FROM results WHERE game = ? AND (player < ? OR player > ?) AND number > ?"
    return db.execute(sql, [game, player, player, since]).fetchone() is not None


def _records(results: Results, game: str, db: sqlite3.Connection) -> Iterator[Entry]:
    sql = f"SELECT * FROM results WHERE {_ON_BOARD} AND ranked ORDER BY merit DESC, number"
    for level in results.games[game].boards:
        with contextlib.closing(db.execute(sql, {"game": game, "level": level})) as rows:
            if record := next(results.entries(rows), None):
                yield record


def _fall(results: Results, record: Entry, db: sqlite3.Connection) -> Fall | None:
    values = {"game": record.game, "level": record.level, "player": results.player}
    best = f"""SELECT * FROM results WHERE number = (
                   SELECT number FROM results WHERE {_ON_BOARD} AND player = :player
                   ORDER BY +merit DESC, number)"""
    rows = db.execute(best, values).fetchall()
    if (own := next(results.entries(rows), None)) is None:
        return None
    ahead = f"""SELECT min(number) FROM results WHERE {_ON_BOARD} AND merit >= :merit
                AND (merit > :merit OR number < :number)"""
    mine = {"merit": own.merit, "number": rows[0]["number"]}
    first = db.execute(ahead, values | mine).fetchone()[0]
    return Fall(first, own, record) if first and first > mine["number"] else None
