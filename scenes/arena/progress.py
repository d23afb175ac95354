"""The players' standings in the league. They follow from their results."""

import assets
from engine.shell.context import Context
from engine.store.players import Player
from games.arena import league
from games.arena.entry import GAME
from games.arena.options import LOOKS, Options
from games.ladders import Placing


def history(context: Context, player: str | None = None) -> list[Placing]:
    return context.store.results.placings(GAME.id, league.LEVELS, player)


def standing(context: Context) -> league.Standing:
    return league.standing(history(context))


def table(context: Context) -> list[tuple[Player, league.Standing]]:
    """The league's hero board: everyone who has played in it, most points first."""
    histories = {player: history(context, player.id) for player in context.store.players.all()}
    rows = [(player, league.standing(played)) for player, played in histories.items() if played]
    return sorted(rows, key=lambda row: -row[1].points)


def at_own_rank(context: Context, options: Options) -> Options:
    """The league match that the player is due, in the same look."""
    match = GAME.configure("league", {"rank": standing(context).name}, assets)
    return match.model_copy(update=options.model_dump(include=set(LOOKS)))
