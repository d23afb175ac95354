"""`import`: other programs' replays into the history, and out again."""

from argparse import Namespace
from collections.abc import Collection
from contextlib import closing

from engine.cli.arguments import translator
from engine.cli.output import player_store, print_json, with_progress
from engine.files import importing
from engine.problem import ArcadeError
from engine.store import imports
from engine.store.export import brief_row
from games.minesweeper.entry import GAME
from scenes.minesweeper.text import tally


def import_replays(arguments: Namespace) -> int:
    """A file that is refused does not stop the rest. The status is 2 if every one is."""
    if arguments.undo == bool(arguments.paths):
        raise ArcadeError("minesweeper.problem.paths-or-undo")
    if arguments.undo:
        return _undo(arguments)
    t, counts, names = translator(arguments), dict.fromkeys(importing.STATUSES, 0), []
    if not (paths := importing.replays_in(GAME, arguments.paths)):
        raise ArcadeError("minesweeper.problem.none-found")
    with player_store(arguments) as store, closing(importing.read_all(GAME, paths)) as games:
        batch = importing.Import(store)
        for path, game in zip(with_progress(paths, "file"), games, strict=True):
            status = _status(batch, game, arguments.name)
            counts[status] += 1
            reason = t.explain(game) if isinstance(game, ArcadeError) else None
            if status == "imported" and not isinstance(game, ArcadeError):
                batch.keep(game)
                names.append(batch.name_of(game))
            if arguments.json:
                print_json({"file": str(path), "status": status, "reason": reason})
            elif reason:
                print(f"{path}: {reason}")
    if not arguments.json:
        print(t("minesweeper.import.done", **counts))
        if counts["skipped"]:
            print(t("minesweeper.import.skipped", count=counts["skipped"]))
        if len(set(names)) > 1 and not arguments.name:
            print(t("minesweeper.import.names", names=tally(t, names)))
    return 2 if counts["refused"] == len(paths) else 0


def _status(
    batch: importing.Import, game: importing.Brought | ArcadeError, names: Collection[str]
) -> importing.Status:
    if isinstance(game, ArcadeError):
        return "refused"
    if names and not imports.is_among(batch.name_of(game), names):
        return "skipped"
    return "known" if batch.is_known(game) else "imported"


def _undo(arguments: Namespace) -> int:
    t = translator(arguments)
    with player_store(arguments) as store:
        if not (entries := imports.last_import(store, GAME.id, arguments.name)):
            raise ArcadeError("minesweeper.problem.nothing-to-undo")
        rows = [brief_row(store, entry) for entry in entries]
        imports.remove(store, entries)
    if arguments.json:
        for row in rows:
            print_json(row)
    else:
        print(t("minesweeper.import.undone", names=tally(t, (entry.name for entry in entries))))
    return 0
