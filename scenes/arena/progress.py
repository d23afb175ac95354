"""A player's rank in the league and stars in the drills. Both follow from their results."""

import assets
from engine.shell.context import Context
from engine.store.history import played
from games.arena import league
from games.arena.modes import configure_preset
from games.arena.options import LOOKS, Options
from scenes.places import NewGame


def league_matches(context: Context) -> list[league.LeagueGame]:
    return [
        league.LeagueGame(
            row.level, int(row.figures.get("place") or 0), row.outcome != "unfinished"
        )
        for row in played(context.store.results, "arena")
        if row.level.startswith("league/") and not row.unranked
    ]


def at_own_rank(context: Context, options: Options) -> Options:
    """The league match that the player is due, in the same look."""
    rank = league.standing(league_matches(context))
    match = configure_preset("league", {"rank": str(rank)}, assets)
    return match.model_copy(update=options.model_dump(include=set(LOOKS)))


def drill_stars(context: Context, name: str) -> int:
    best = context.store.results.best("arena", f"drill/{name}")
    return (best and best.score) or 0


def drill_options(name: str) -> Options:
    return configure_preset("drill", {"drill": name}, assets)


def new_drill(name: str) -> NewGame:
    """It is not remembered as the last set-up."""
    return NewGame("arena", options=drill_options(name))
