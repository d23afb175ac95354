"""`heroes` and `saves`, and the mark that other commands put on a game that they show."""

import contextlib
import sys
from argparse import Namespace
from pathlib import Path

from engine.cli.arguments import translator
from engine.cli.output import player_store, print_rows, reading_status
from engine.recording import Recording
from engine.store.paths import data_folder, folder_of_save
from engine.store.store import Store
from games.catalog import GAMES


def heroes(arguments: Namespace) -> int:
    with player_store(arguments) as store:
        names = store.players.names(translator(arguments))
        rows = [
            {
                "game": game,
                "board": board,
                "rank": rank,
                "name": hero.name,
                "score": hero.score,
                "date": hero.date.isoformat(),
            }
            | (
                {
                    "replay": str(store.replays.path(hero.replay)),
                    "ticks": hero.tick,
                    "player": names.get(hero.player),
                }
                if arguments.json
                else {}
            )
            for game in ([arguments.game] if arguments.game else GAMES)
            for board in GAMES[game].boards
            for rank, hero in enumerate(store.results.board(game, board), 1)
        ]
    print_rows(rows, as_json=arguments.json, empty=translator(arguments)("common.no-heroes"))
    return reading_status(store)


def saves(arguments: Namespace) -> int:
    with player_store(arguments) as store:
        t, players = translator(arguments), store.players
        listed = [players.current] if arguments.player else players.all()
        rows = [
            {
                "game": save.header.game,
                "name": save.header.name,
                "auto": save.is_auto,
                "ticks": save.header.ticks,
                "date": save.header.date.isoformat(timespec="seconds"),
                "daily": save.header.daily and save.header.daily.isoformat(),
            }
            | ({"path": str(save.path)} if arguments.json else {})
            | ({"player": player.shown(t)} if arguments.json or len(listed) > 1 else {})
            for player in listed
            for save in store.saving(player.id).saves.all()
        ]
    print_rows(rows, as_json=arguments.json, empty=translator(arguments)("play.no-saves"))
    return reading_status(store)


def note_look(arguments: Namespace, path: Path, recording: Recording) -> None:
    """Unrank the game in a file that is about to be shown, if it is still being played here."""
    t = translator(arguments)
    for folder in _folders_of(arguments, path):
        with contextlib.closing(Store(folder, GAMES)) as store:
            if store.mark_seen(recording):
                print(f"hero-arcade: {t('play.looked')}", file=sys.stderr)
        for notice in store.notices:
            print(f"hero-arcade: {t.explain(notice)}", file=sys.stderr)


def why_unranked(arguments: Namespace, path: Path, recording: Recording) -> tuple[str, ...]:
    """As the game in a file would stand if it were played on. Raises ArcadeError for a bad save."""
    found = []
    for folder in _folders_of(arguments, path):
        with contextlib.closing(Store(folder, GAMES)) as store:
            found.append(store.why_unranked(recording))
    return next((one for one in found if one != recording.header.unranked), found[0])


def _folders_of(arguments: Namespace, path: Path) -> list[Path]:
    folders = dict.fromkeys([folder_of_save(path), data_folder(arguments.data_dir).resolve()])
    return [folder for folder in folders if folder]
