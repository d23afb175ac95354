"""How commands print."""

import contextlib
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias, TypeVar

from engine.cli.arguments import translator
from engine.cli.player import choose_player
from engine.problem import ArcadeError
from engine.store import files
from engine.store.paths import data_folder
from engine.store.replays import SUFFIX
from engine.store.store import Store
from games.catalog import GAMES

T = TypeVar("T")
Row: TypeAlias = Mapping[str, object]


def print_json(row: Row) -> None:
    print(json.dumps(row, ensure_ascii=False))


def print_rows(rows: Sequence[Row], *, as_json: bool, empty: str = "") -> None:
    """One JSON object to a line, or a table for people. `empty` says how to fill an empty one."""
    if as_json:
        for row in rows:
            print_json(row)
    elif not rows:
        print(empty)
    else:
        from tabulate import tabulate  # slow to import

        names = list(dict.fromkeys(name for row in rows for name in row))
        table = [names, *([_plain(row.get(name)) for name in names] for row in rows)]
        print(tabulate(table, tablefmt="plain", disable_numparse=True))


def with_progress(items: Sequence[T], unit: str) -> Iterable[T]:
    """A progress bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, unit=unit, leave=False, delay=0.5)


@contextlib.contextmanager
def player_store(arguments: Namespace) -> Iterator[Store]:
    """The player's data. Whatever was found wrong with it goes to standard error."""
    store = Store(data_folder(arguments.data_dir), GAMES)
    try:
        if arguments.player is not None:
            module = arguments.command.partition(":")[0]
            only_reads = module in ("records", "stats", "backup", "modes")
            choose_player(store, arguments.player, may_add=not only_reads)
        yield store
    finally:
        store.close()
        for notice in store.notices:
            print(f"hero-arcade: {translator(arguments).explain(notice)}", file=sys.stderr)


def fault_printer(arguments: Namespace) -> Callable[[ArcadeError], None]:
    """Prints the faults of bots to standard error, each once however many games it spoils."""
    t, seen = translator(arguments), set()

    def report(fault: ArcadeError) -> None:
        if (place := (fault.kind, fault.values.get("path"), fault.values.get("line"))) not in seen:
            seen.add(place)
            print(f"hero-arcade: {t.explain(fault)}", file=sys.stderr)

    return report


def write_replay(folder: Path, name: str, data: bytes) -> Path:
    write_file(path := folder / f"{name}{SUFFIX}", data)
    return path


def write_file(path: Path, data: bytes) -> None:
    with files.failing_as("cannot-write", path):
        files.write(path, data)


def reading_status(store: Store) -> int:
    """A script must be able to tell an empty list from one that could not be read."""
    return 2 if any(notice.kind in ("unreadable", "newer-data") for notice in store.notices) else 0


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_plain(each)}" for name, each in value.items())
    if isinstance(value, tuple):
        return ",".join(value) or "-"
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
