"""`backup` and `restore`."""

from argparse import Namespace
from functools import partial

from engine.cli.arguments import translator
from engine.cli.output import player_store, with_progress
from engine.store.backup import write_backup
from engine.store.restore import restore as merge

_track = partial(with_progress, unit="file")


def backup(arguments: Namespace) -> None:
    with player_store(arguments) as store:
        count = write_backup(store, arguments.out, _track)
    print(translator(arguments)("backup.written", count=count, path=arguments.out))


def restore(arguments: Namespace) -> None:
    with player_store(arguments) as store:
        added = merge(store, arguments.file, _track)
    print(added.describe(translator(arguments)))
