"""Which trophies a player has. They are worked out from the results each time."""

import contextlib
import json
import sqlite3
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import partial
from typing import Any, NamedTuple

from engine.store.entry import ONLY_BOTS, TOGETHER, Entry
from engine.store.results import Results
from games.protocol import AnyGame, OldResult
from games.trophies import Trophy

_COLUMNS = (
    "game",
    "player",
    "date",
    "outcome",
    "unranked",
    "played_as",
    *OldResult._fields,
)
"""All are in the index `by_player`, so the long rows themselves are never read."""
_FIGURE = f"""CASE WHEN NOT json_valid(figures) THEN NULL
                   WHEN played_as IS NULL AND json_type(figures, '$.' || :figure) IS NULL
                   THEN upgraded(:figure, {", ".join(OldResult._fields)})
                   ELSE json_extract(figures, '$.' || :figure) END"""
_AGAINST_PEOPLE = f"iif(json_valid(figures), json_type(figures, '$.{ONLY_BOTS}'), 0) IS NULL"


class Award(NamedTuple):
    """How far a player is with one trophy."""

    trophy: Trophy
    done: int
    """Out of the trophy's `needed`."""
    next_part: int
    earned: date | None


def awards(results: Results, game: str) -> list[Award]:
    def read(db: sqlite3.Connection) -> list[Award]:
        search = _Search(db, results.games[game], "results", {"player": results.player})
        return [search.award(trophy) for trophy in search.game.trophies]

    return results.database.read(read)


def earned_by(results: Results, entry: Entry) -> list[Trophy]:
    """Those that its player would lack without a result, which need not be on the disk yet."""
    row = entry.model_dump(mode="json", include={"id", *_COLUMNS})
    row |= {name: _json(row[name]) for name in ("unranked", "figures", "played_as")}
    alone = "SELECT " + ", ".join(f":new_{name} AS {name}" for name in _COLUMNS)
    others = f"SELECT {', '.join(_COLUMNS)} FROM results WHERE id != :new_id"
    values = {f"new_{name}": value for name, value in row.items()} | {"player": entry.player}

    def read(db: sqlite3.Connection) -> list[Trophy]:
        game = results.games[entry.game]
        new, before, after = (
            _Search(db, game, f"({rows})", values)
            for rows in (alone, others, f"{others} UNION ALL {alone}")
        )
        return [
            trophy
            for trophy in game.trophies
            if new.count(trophy) and before.count(trophy) < trophy.needed <= after.count(trophy)
        ]

    return results.database.read_now(read)


class _Search:
    """Looks through `rows`, a table or a subquery, for what one player has done."""

    def __init__(
        self, db: sqlite3.Connection, game: AnyGame, rows: str, values: Mapping[str, object]
    ) -> None:
        self._db, self.game, self._rows = db, game, rows
        self._values = {**values, "game": game.id}
        db.create_function("upgraded", -1, partial(_upgraded, game))

    def count(self, trophy: Trophy) -> int:
        """Quick, since any result will do."""
        return sum(len(self._dates(trophy, levels)) for levels in trophy.parts)

    def award(self, trophy: Trophy) -> Award:
        """By date, since a restored backup adds old results last."""
        parts = [self._dates(trophy, each, "ORDER BY julianday(date)") for each in trophy.parts]
        done = sorted(each for part in parts for each in part)[: trophy.needed]
        next_part = next((at for at, part in enumerate(parts) if not part), 0)
        earned = done[-1].date() if len(done) == trophy.needed else None
        return Award(trophy, len(done), next_part, earned)

    def _dates(self, trophy: Trophy, levels: Sequence[str], order: str = "") -> list[datetime]:
        """Of as many results as can count for one part."""
        values = self._values | {"unranked": _json(trophy.unranked)}
        where = ["game = :game AND player = :player AND unranked = :unranked"]
        for column, allowed in (("outcome", trophy.outcomes), ("level", levels)):
            marks = {f"{column}{at}": each for at, each in enumerate(allowed)}
            where += [f"{column} IN (:{', :'.join(marks)})"] if marks else []
            values |= marks
        if TOGETHER in trophy.unranked:
            where += [_AGAINST_PEOPLE]
        if bound := trophy.bound:
            where += [f"{'score' if bound.figure == 'score' else _FIGURE} BETWEEN :least AND :most"]
            values |= bound._asdict()
        wanted = trophy.needed if len(trophy.parts) == 1 else 1
        sql = f"""SELECT date FROM {self._rows}
                  WHERE {" AND ".join(where)} AND julianday(date) IS NOT NULL
                  {order} LIMIT {wanted}"""
        found = []
        for (text,) in self._db.execute(sql, values):
            with contextlib.suppress(ValueError, TypeError):  # a damaged row
                if (moment := datetime.fromisoformat(text)).tzinfo:
                    found.append(moment)
        return found


def _json(value: object) -> str:
    """As the table holds it."""
    return json.dumps(value, separators=(",", ":"))


def _upgraded(game: AnyGame, figure: str, *old: Any) -> float | None:
    """A figure that an old row lacks, as the game works it out."""
    with contextlib.suppress(ValueError, TypeError, AttributeError):  # a damaged row
        return game.upgrade(OldResult._make([*old[:-1], json.loads(old[-1])]))[1].get(figure)
    return None
