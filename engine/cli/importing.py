"""`import`: other programs' replays, into the history."""

from argparse import Namespace
from contextlib import closing

from engine.cli.arguments import translator
from engine.cli.output import player_store, print_json, with_progress
from engine.files import importing
from engine.problem import ArcadeError
from games.minesweeper.entry import GAME


def import_replays(arguments: Namespace) -> int:
    """A file that is refused does not stop the rest. The status is 2 if every one is."""
    t, counts = translator(arguments), dict.fromkeys(importing.STATUSES, 0)
    if not (paths := importing.replays_in(GAME, arguments.paths)):
        raise ArcadeError("minesweeper.problem.none-found")
    with player_store(arguments) as store, closing(importing.read_all(GAME, paths)) as games:
        for path, game in zip(with_progress(paths, "file"), games, strict=True):
            status = importing.keep(store, game)
            counts[status] += 1
            reason = t.explain(game) if isinstance(game, ArcadeError) else None
            if arguments.json:
                print_json({"file": str(path), "status": status, "reason": reason})
            elif reason:
                print(f"{path}: {reason}")
    if not arguments.json:
        print(t("minesweeper.import.done", **counts))
    return 2 if counts["refused"] == len(paths) else 0
