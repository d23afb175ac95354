"""Which trophies a player has. They are worked out from the results each time."""

import contextlib
import json
import sqlite3
from collections.abc import Sequence
from datetime import date, datetime
from functools import partial
from typing import Any, NamedTuple

from engine.store.entry import Entry
from engine.store.results import Results
from games.protocol import AnyGame, OldResult
from games.trophies import Trophy

_FIGURE = f"""CASE WHEN NOT json_valid(figures) THEN NULL
                   WHEN played_as IS NULL AND json_type(figures, '$.' || :figure) IS NULL
                   THEN upgraded(:figure, {", ".join(OldResult._fields)})
                   ELSE json_extract(figures, '$.' || :figure) END"""


class _Done(NamedTuple):
    moment: datetime
    number: int
    id: str


class Award(NamedTuple):
    """How far a player is with one trophy."""

    trophy: Trophy
    done: int
    """Out of the trophy's `needed`."""
    next_part: int
    earned: date | None
    by: str | None
    """The id of the result that earned it."""


def awards(results: Results, game: str) -> list[Award]:
    return _awards(results, game, results.player, results.games[game].trophies)


def earned_by(results: Results, entry: Entry) -> list[Trophy]:
    """Those that this result was the one to earn. It waits for the disk, so ask in a Job."""
    possible = [
        trophy
        for trophy in results.games[entry.game].trophies
        if entry.outcome in trophy.outcomes and entry.unranked == trophy.unranked
    ]
    found = _awards(results, entry.game, entry.player, possible)
    return [award.trophy for award in found if award.by == entry.id]


def _awards(results: Results, game: str, player: str, trophies: Sequence[Trophy]) -> list[Award]:
    def award(trophy: Trophy, db: sqlite3.Connection) -> Award:
        parts = [_earliest(db, game, player, trophy, levels) for levels in trophy.parts]
        done = sorted(each for part in parts for each in part)[: trophy.needed]
        next_part = next((at for at, part in enumerate(parts) if not part), 0)
        if len(done) < trophy.needed:
            return Award(trophy, len(done), next_part, None, None)
        return Award(trophy, len(done), next_part, done[-1].moment.date(), done[-1].id)

    def read(db: sqlite3.Connection) -> list[Award]:
        db.create_function("upgraded", -1, partial(_upgraded, results.games[game]))
        return [award(trophy, db) for trophy in trophies]

    return results.database.read(read)


def _earliest(
    db: sqlite3.Connection, game: str, player: str, trophy: Trophy, levels: Sequence[str]
) -> list[_Done]:
    """By date, since a restored backup adds old results last. Only an index is read."""
    where = ["game = :game AND player = :player AND unranked = :unranked"]
    where += ["outcome IN (SELECT value FROM json_each(:outcomes))"]
    where += ["level IN (SELECT value FROM json_each(:levels))"] if levels else []
    values: dict[str, object] = {"game": game, "player": player}
    lists = {"unranked": trophy.unranked, "outcomes": trophy.outcomes, "levels": levels}
    values |= {key: json.dumps(each, separators=(",", ":")) for key, each in lists.items()}
    if bound := trophy.bound:
        where += [f"{'score' if bound.figure == 'score' else _FIGURE} BETWEEN :least AND :most"]
        values |= bound._asdict()
    wanted = trophy.needed if len(trophy.parts) == 1 else 1
    sql = f"""SELECT date, number, id FROM results
              WHERE {" AND ".join(where)} AND julianday(date) IS NOT NULL
              ORDER BY julianday(date), number LIMIT {wanted}"""
    found = []
    for moment, number, entry_id in db.execute(sql, values):
        with contextlib.suppress(ValueError, TypeError):  # a damaged row
            if (moment := datetime.fromisoformat(moment)).tzinfo:
                found.append(_Done(moment, number, entry_id))
    return found


def _upgraded(game: AnyGame, figure: str, *old: Any) -> float | None:
    """A figure that an old row lacks, as the game works it out."""
    with contextlib.suppress(ValueError, TypeError, AttributeError):  # a damaged row
        return game.upgrade(OldResult._make([*old[:-1], json.loads(old[-1])]))[1].get(figure)
    return None
