"""`heroes` and `saves`."""

from argparse import Namespace

from engine.cli.arguments import translator
from engine.cli.output import player_store, print_rows, reading_status
from games.catalog import GAMES


def heroes(arguments: Namespace) -> int:
    with player_store(arguments) as store:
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
                {"replay": str(store.replays.path(hero.replay)), "ticks": hero.tick}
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
            for save in store.saves.all()
        ]
    print_rows(rows, as_json=arguments.json, empty=translator(arguments)("play.no-saves"))
    return reading_status(store)
