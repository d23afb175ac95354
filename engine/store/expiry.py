"""Which replays are given up: when the player asks for space, or has set a limit."""

import sqlite3
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from engine.store import history
from engine.store.entry import IMPORTED, PASSED, Entry, category_of
from engine.store.results import COUNTS_FOR_SETUP, Results
from engine.store.rows import update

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
_RIVALS = f"""
SELECT 1 FROM results WHERE game = :game AND player = :player AND level = :level
AND (level != 'custom' OR setup = :setup) AND {COUNTS_FOR_SETUP} AND json_valid(figures)"""
_HIGHER_FIGURE = f"""{_RIVALS} AND (json_extract(figures, '$.' || :figure), -number)
    > (:value, -(SELECT number FROM results WHERE id = :id))"""


def ordinary_replays(results: Results) -> dict[str, int]:
    """Each replay that nothing keeps for good, with its place among its player's latest, from 1.

    It reads every result, so ask in a Job.
    """
    marked = "SELECT replay FROM results WHERE starred OR keep IN ('hero', 'best')"
    kept = set(results.database.column(marked))
    for game in results.games.values():
        kept |= {hero.replay for level in game.boards for hero in results.board(game.id, level)}
    leaders: dict[Hashable, tuple[Any, str]] = {}
    queues: dict[str, tuple[str, bool]] = {}
    for entry in history.entries(results, passed=True):
        if PASSED not in entry.figures:
            queues[entry.replay] = (entry.player, entry.outcome == "won")
        if IMPORTED in entry.unranked or entry.game not in results.games:
            kept.add(entry.replay)
        elif entry.counts:
            category = category_of(entry.level, entry.setup, entry.played_as)
            for name, value in _measures(results, entry):
                key = (entry.player, entry.game, category, name)
                if key not in leaders or value > leaders[key][0]:
                    leaders[key] = (value, entry.replay)
    kept |= {replay for _, replay in leaders.values()}
    places, counts = {}, Counter[tuple[str, bool]]()
    for replay, queue in reversed(queues.items()):
        if replay not in kept:
            counts[queue] += 1
            places[replay] = counts[queue]
    return places


def _measures(results: Results, entry: Entry) -> Iterable[tuple[str | None, Any]]:
    yield None, results.score(entry).order(entry)
    yield from ((name, value) for name, value in entry.figures.items() if value is not None)


def expire(results: Results, limit: int) -> list[str]:
    """Mark the oldest ordinary replays as given up. Returns those that no row needs any more."""

    def change(connection: sqlite3.Connection) -> list[str]:
        rows = connection.execute(_BEYOND_THE_LIMIT, [limit]).fetchall()
        entries = list(results.entries(rows))
        bests = {entry.id for entry in entries if _is_personal_best(results, connection, entry)}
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


def _is_personal_best(results: Results, db: sqlite3.Connection, entry: Entry) -> bool:
    """Whether it leads the player's results at its level and set-up, by score or in any figure."""
    if not entry.counts:
        return False
    if entry.game not in results.games:
        return True  # there is no telling
    which = entry.model_dump(include={"id", "game", "player", "level", "setup", "merit"})
    for figure, value in entry.figures.items():
        asked = which | {"figure": figure, "value": value}
        if value is not None and not db.execute(_HIGHER_FIGURE, asked).fetchone():
            return True
    if db.execute(f"{_RIVALS} AND merit > :merit", which).fetchone():
        return False  # as nearly all are, without reading the whole level
    best = results.best_by_score(entry.game, entry.player, entry.level, "", entry.setup, db)
    return best is not None and best.id == entry.id
