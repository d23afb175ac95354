"""A player's rank in the league. It follows from their results."""

import assets
from engine.shell.context import Context
from engine.store.history import played
from games.arena import league
from games.arena.entry import GAME
from games.arena.options import LOOKS, Options


def league_matches(context: Context) -> list[league.LeagueGame]:
    return league.matches(played(context.store.results, "arena"))


def at_own_rank(context: Context, options: Options) -> Options:
    """The league match that the player is due, in the same look."""
    rank = league.standing(league_matches(context))
    match = GAME.configure("league", {"rank": str(rank)}, assets)
    return match.model_copy(update=options.model_dump(include=set(LOOKS)))
