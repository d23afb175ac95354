"""Which replays are given up when there are more than the limit."""

import sqlite3

from engine.store.entry import Entry
from engine.store.results import COUNTS_FOR_SETUP, Results, update

_AT_ONCE = 20
"""Few, so that a limit that was reset by mistake cannot take years of replays with it."""

# Each player has the limit twice over, for wins and for the rest, so that a run of restarts
# pushes out neither a win nor anyone else's games.
_BEYOND_THE_LIMIT = f"""
SELECT * FROM results WHERE number IN (
    SELECT number FROM (
        SELECT number,
            row_number() OVER (PARTITION BY player, outcome = 'won' ORDER BY number DESC) AS place
        FROM results WHERE keep = 'recent' AND NOT starred
    ) WHERE place > ?
) ORDER BY number LIMIT {_AT_ONCE}"""
_STILL_NEEDED = "SELECT 1 FROM results WHERE run = ? AND replay = ? AND (keep != 'no' OR starred)"


def expire(results: Results, limit: int) -> list[str]:
    """Mark the oldest ordinary replays as given up. Returns those that no row needs any more."""

    def change(connection: sqlite3.Connection) -> list[str]:
        rows = connection.execute(_BEYOND_THE_LIMIT, [limit]).fetchall()
        entries = list(results.entries(rows))
        bests = {entry.id for entry in entries if _is_personal_best(connection, entry)}
        for row in rows:
            update(connection, row["id"], keep="best" if row["id"] in bests else "no")
        return [
            entry.replay
            for entry in entries
            if not connection.execute(_STILL_NEEDED, [entry.run, entry.replay]).fetchone()
        ]

    database = results.database
    if not database.read(lambda db: db.execute(_BEYOND_THE_LIMIT, [limit]).fetchone()):
        return []
    return database.write(change)


def _is_personal_best(connection: sqlite3.Connection, entry: Entry) -> bool:
    """Whether it leads the player's results at its level and set-up, by merit or in any figure."""
    if not entry.counts:
        return False
    is_beaten = f"""
        SELECT 1 FROM results WHERE game = :game AND player = :player AND level = :level
        AND (level != 'custom' OR setup = :setup) AND {COUNTS_FOR_SETUP} AND json_valid(figures)
        AND (iif(:figure IS NULL, merit, json_extract(figures, '$.' || :figure)), -number)
            > (:value, -(SELECT number FROM results WHERE id = :id))"""
    which = entry.model_dump(include={"id", "game", "player", "level", "setup"})
    measures: dict[str | None, float | None] = {None: entry.merit}
    measures.update(entry.figures)
    return any(
        not connection.execute(is_beaten, which | {"figure": figure, "value": value}).fetchone()
        for figure, value in measures.items()
        if value is not None
    )
