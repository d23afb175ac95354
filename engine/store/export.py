"""The history in forms that other programs read."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from engine.language import Translator
from engine.store import files, history
from engine.store.entry import Entry
from engine.store.store import Store
from games.protocol import AnyGame
from games.setups import CUSTOM, OWN_BOARD

Row: TypeAlias = Mapping[str, object]
Form: TypeAlias = Literal["csv", "json"]

_FIRST_COLUMNS = ("game", "board", "name", "date", "outcome", "score", "ranked")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TAKEN_AS_TEXT = re.compile(
    rf"""\s*[-+=@'\#－＋＝＠]                         # a formula, an error, or our own mark
       | [\s$(.]*\d[-\d\s.,:/%)e年月日]*([ap]m)?$    # a number, a date or a time
       | (?=.*\d)[-\d\s./]*({_MONTH})[a-z]*[-\d\s.,/]*$  # a date with a month's name
       | (true|false)$""",
    re.VERBOSE | re.IGNORECASE,
)


def brief_row(store: Store, entry: Entry) -> Row:
    """The fields that fit on a line of a terminal."""
    date = entry.date.isoformat()
    game = store.games.get(entry.game)
    has_standing = game is not None and game.mode(entry.played_as.preset).is_at_stake
    ranked = entry.ranked or (has_standing and not entry.unranked)
    first = (entry.game, entry.level, entry.name, date, entry.outcome, entry.score, ranked)
    return {**dict(zip(_FIRST_COLUMNS, first, strict=True)), **entry.figures}


def played_as(store: Store, entry: Entry) -> list[str]:
    """The preset, and then `key=value` for each option that names a board or was changed."""
    game, preset, values = (
        store.games.get(entry.game),
        entry.played_as.preset,
        entry.played_as.values,
    )
    if game and values.keys().isdisjoint((CUSTOM, OWN_BOARD)):
        values = _board_defaults(game, preset) | values
    return [preset, *map("=".join, values.items())]


def games(store: Store, game: str | None, player: str | None) -> Iterator[tuple[Entry, Row]]:
    """Each result, oldest first, with the field `passed` if it passed any shorter goals."""
    passed = history.goals_passed(store.results)
    for entry in history.entries(store.results, game, player):
        scores = {}
        for goal in passed.get((entry.run, entry.seat), ()):
            own = (word for word in played_as(store, goal) if word not in played_as(store, entry))
            scores[" ".join(own)] = goal.score
        yield entry, {"passed": scores} if scores else {}


def rows(store: Store, game: str | None, player: str | None, t: Translator) -> Iterator[Row]:
    """Everything about each result, oldest first: a player's, or with None everyone's."""
    names = store.players.names(t)
    for entry, passed in games(store, game, player):
        replay = store.replays.path(entry.replay)
        yield {
            **brief_row(store, entry),
            **entry.details,
            **passed,
            "played_as": " ".join(played_as(store, entry)),
            "id": entry.id,
            "run": entry.run,
            "seed": entry.seed,
            "ticks": entry.tick,
            "clock_ms": entry.clock_ms,
            "unranked": entry.unranked,
            "daily": entry.daily and entry.daily.isoformat(),
            "starred": entry.starred,
            "replay": str(replay) if replay.exists() else None,
            "player": names.get(entry.player),
            "first_name": entry.first_name,
        }


def as_csv(results: Iterable[Row], first: Iterable[str] = _FIRST_COLUMNS) -> bytes:
    """With a byte order mark, without which Excel does not read Chinese."""
    lines = [{name: _cell(name, value) for name, value in row.items()} for row in results]
    names = dict.fromkeys(first) | {name: None for line in lines for name in line}
    text = io.StringIO()
    writer = csv.DictWriter(text, names)
    writer.writerow({name: _as_text(name) for name in names})
    writer.writerows(lines)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_json(results: Iterable[Row]) -> bytes:
    """One array, with a result to a line."""
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in results)
    return f"[\n{lines}\n]\n".encode(errors="replace")


def write_file(store: Store, game: str | None, form: Form, t: Translator) -> Path:
    """Export the current player's history. Raises ArcadeError if the file cannot be written."""
    path = store.folder / "exports" / f"{game or 'history'}-{datetime.now():%Y%m%d-%H%M%S}.{form}"
    encode = as_csv if form == "csv" else as_json
    with files.failing_as("cannot-write", path):
        files.write(path, encode(rows(store, game, store.players.current.id, t)))
    return path


@cache
def _board_defaults(game: AnyGame, preset: str) -> dict[str, str]:
    mode = game.mode(preset)
    usual = mode.complete({})
    return {one.key: one.write(usual[one.key]) for one in mode.options if one.names_board}


def _cell(name: str, value: object) -> object:
    match value:
        case str() if name == "date":  # a spreadsheet reads a date only without the T and the zone
            return value[:19].replace("T", " ")
        case str() if name != "daily":
            return _as_text(value)
        case bool():
            return "true" if value else "false"
        case tuple():
            return _as_text(" ".join(value))
        case list() | dict():
            return json.dumps(value, ensure_ascii=False)
    return value


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running `=1+1`, or making 7 of `007`."""
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text
