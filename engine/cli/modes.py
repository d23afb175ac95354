"""`modes` and `progress`: what can be played, and how far the player has come."""

from argparse import Namespace
from collections.abc import Iterator

from engine.cli.output import player_store, print_rows, reading_status
from engine.store.store import Store
from engine.store.trophies import awards
from games.arena import league
from games.catalog import GAMES
from games.modes import Mode


def modes(arguments: Namespace) -> None:
    rows = [
        {
            "game": game,
            "preset": mode.name,
            "options": _options(mode) if arguments.json else " ".join(mode.by_key),
            "unit": mode.score.unit,
            "lowest_is_best": mode.score.lowest_is_best,
        }
        for game in _games(arguments)
        for mode in GAMES[game].modes
    ]
    if not arguments.json:  # the longest column last
        rows = [{key: row[key] for key in sorted(row, key="options".__eq__)} for row in rows]
    print_rows(rows, as_json=arguments.json)


def progress(arguments: Namespace) -> int:
    with player_store(arguments) as store:
        rows = [row for game in _games(arguments) for row in _progress(store, game)]
    print_rows(rows, as_json=arguments.json)
    return reading_status(store)


def _games(arguments: Namespace) -> list[str]:
    return [arguments.game] if arguments.game else list(GAMES)


def _options(mode: Mode) -> dict[str, object]:
    usual = mode.complete({})
    return {key: option.limits() | {"default": usual[key]} for key, option in mode.by_key.items()}


def _progress(store: Store, game: str) -> Iterator[dict[str, object]]:
    for ladder in GAMES[game].ladders:
        climbed = store.progress(game, ladder)
        counts = {"done": climbed.done, "total": climbed.total, "stars": climbed.stars}
        yield {"game": game, "kind": "ladder", "name": ladder.name, **counts}
    if game == "arena":
        now = league.standing(store.results.placings(game, league.LEVELS))
        yield {"game": game, "kind": "league", "rank": now.name, "points": now.points}
    for award in awards(store.results, game):
        earned = award.earned and award.earned.isoformat()
        yield {"game": game, "kind": "trophy", "name": award.trophy.name, "earned": earned}
