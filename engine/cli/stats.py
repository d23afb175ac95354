"""`stats`: the history of results."""

import sys
from argparse import Namespace

from engine.cli.arguments import translator
from engine.cli.output import Row, player_store, print_json, print_rows, reading_status
from engine.store import export
from engine.store.store import Store
from games.setups import CUSTOM


def stats(arguments: Namespace) -> int:
    with player_store(arguments) as store:
        player = store.players.current.id if arguments.player else None
        rows = export.rows(store, arguments.game, player, translator(arguments))
        if arguments.json:
            for row in rows:
                print_json(row)
        elif arguments.csv:  # as bytes, or Windows would double each line's carriage return
            sys.stdout.buffer.write(export.as_csv(rows))
        else:
            _print_tables(store, arguments, player)
    return reading_status(store)


def _print_tables(store: Store, arguments: Namespace, player: str | None) -> None:
    """One for each game, since each has figures of its own."""
    tables: dict[str, list[Row]] = {}
    names = store.players.names(translator(arguments))
    for entry, passed in export.games(store, arguments.game, player):
        row = {**export.brief_row(store, entry)}
        if entry.level == CUSTOM and CUSTOM not in entry.played_as.values:
            row["board"] = " ".join(export.played_as(store, entry))
        owner = {"player": names.get(entry.player)} if len(names) > 1 else {}
        tables.setdefault(entry.game, []).append({**row, **owner, **passed})
    if not tables:
        print(translator(arguments)("statistics.no-games"))
    for index, rows in enumerate(tables.values()):
        if index:
            print()
        print_rows(rows, as_json=False)
