"""Games from other programs: keeping them, finding them, and taking them out again."""

import datetime
from collections.abc import Collection, Mapping

from engine import __version__
from engine.recording import Recording, identify
from engine.store.entry import IMPORTED, Entry, entry_id
from engine.store.store import Store
from games.protocol import CUSTOM, Model, Result

_UNDONE = "undone-imports"
"""Notes, with a key for each replay. Importing a file again gives it another id."""

_IS_IMPORTED = f"""unranked LIKE '["{IMPORTED}"%'"""
_WHEN = (
    f"coalesce(CASE WHEN json_valid(details) THEN json_extract(details, '$.{IMPORTED}') END, '')"
)
"""Rows from before format 3 do not say, so together they are the first import."""


def has(store: Store, key: bytes) -> bool:
    wanted = entry_id(key)
    return wanted in store.results.unwritten or store.results.has(wanted)


def add(
    store: Store,
    key: bytes,
    replay: Recording,
    result: Result,
    name: str,
    date: datetime.datetime,
    level: str | None = None,
) -> Entry:
    """Keep a game from another program, off the boards. `key` tells it from all others.

    It is filed under `level`, or else under the one that its options make.
    """
    header = replay.header
    game, options = identify(header, store.games)
    level = level or game.level(options)
    played_as = game.setup(options) if level == CUSTOM else game.setup_at(level)
    entry = Entry(
        **header.model_dump(include={"run", "replay", "game", "seed", "rules_version"}),
        **result.model_dump(),
        id=entry_id(key),
        tick=header.ticks,
        final=True,
        level=level,
        release=__version__,
        name=name,
        date=date,
        merit=game.mode(played_as.preset).score.merit(result),
        played_as=played_as,
        ranked=False,
        unranked=tuple(dict.fromkeys((IMPORTED, *header.unranked))),
        daily=None,
        clock_ms=header.clock_ms,
        player=store.settings.player,
    )

    def write() -> None:
        store.replays.write(replay)
        store.results.add_brought([entry])

    if not has(store, key):
        store.write_row(entry.id, entry, write, store.replays.path(entry.replay))
    return entry


def last_import(store: Store, game: str, names: Collection[str] = ()) -> list[Entry]:
    """The current player's latest import or, with `names`, all that they imported under those."""
    own, values = f"game = ? AND player = ? AND {_IS_IMPORTED}", (game, store.results.player)
    if names:
        return [
            entry for entry in store.results.select(own, *values) if is_among(entry.name, names)
        ]
    latest = f"{own} AND {_WHEN} = (SELECT max({_WHEN}) FROM results WHERE {own})"
    return store.results.select(latest, *values, *values)


def is_among(name: str, names: Collection[str]) -> bool:
    return name.casefold() in (each.casefold() for each in names)


def played_here(store: Store, game: str, figures: Mapping[str, float | None]) -> list[Entry]:
    """Anyone's results with these figures, but for the imported ones."""
    same = " AND ".join(["json_extract(figures, '$.' || ?) = ?"] * len(figures))
    where = f"game = ? AND NOT {_IS_IMPORTED} AND CASE WHEN json_valid(figures) THEN {same} END"
    return store.results.select(where, game, *(part for pair in figures.items() for part in pair))


def undone(store: Store) -> set[str]:
    """The replays of the imports that were taken out, which older backups still hold."""
    notes = (store.notes(_UNDONE, player) for player in store.settings.profiles())
    return {replay for each in notes for replay in each.keys()}  # noqa: SIM118


def remove(store: Store, imported: Collection[Entry]) -> None:
    """The only rows that are ever deleted: the files that they came from still hold them."""
    database = store.results.database
    for entry in imported:
        store.notes(_UNDONE, entry.player).put(entry.replay, Model())

    def write() -> None:
        database.delete([entry.id for entry in imported])
        for entry in imported:
            store.replays.delete(entry.replay)

    if imported:
        store.writer.submit(object(), write, changes=[database.path], queue="results")
        store.writer.wait_for(database.path)  # since bests do not wait
