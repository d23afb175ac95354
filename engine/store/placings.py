"""A player's places at some levels, read without the rest of the rows."""

import contextlib
import json
from collections.abc import Collection, Iterable
from functools import lru_cache
from sqlite3 import Connection

from engine.store.entry import Entry
from games.ladders import Placing


def read(
    game: str, levels: Collection[str], player: str, unwritten: Iterable[Entry], db: Connection
) -> list[Placing]:
    """In the order in which they were stored. A damaged row is left out."""
    sql = f"""SELECT id, run, level, json_extract(figures, '$.place'), outcome, unranked,
              rules_version, keep FROM results WHERE game = ? AND player = ? AND json_valid(figures)
              AND level IN ({", ".join("?" * len(levels))}) ORDER BY +number"""
    found = {}
    for key, run, level, place, outcome, reasons, version, keep in db.execute(
        sql, [game, player, *levels]
    ):
        with contextlib.suppress(ValueError, TypeError):
            rest = _reasons(reasons), int(version), keep == "brought"
            found[key] = Placing(run, level, int(place), outcome != "unfinished", *rest)
    for entry in unwritten:
        if entry.player != player:  # it may just have been given away
            found.pop(entry.id, None)
        elif entry.level in levels:
            found.setdefault(entry.id, _of(entry))
    return list(found.values())


def _of(entry: Entry) -> Placing:
    place, has_ended = int(entry.figures.get("place") or 0), entry.outcome != "unfinished"
    return Placing(entry.run, entry.level, place, has_ended, entry.unranked, entry.rules_version)


@lru_cache(100)
def _reasons(stored: str) -> tuple[str, ...]:
    return tuple(map(str, json.loads(stored)))
