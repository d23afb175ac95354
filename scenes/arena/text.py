"""The arena's sentences."""

from games.arena.measures import UNIT
from games.arena.standings import team_masses
from games.arena.world import NOBODY
from scenes.arena.viewpoint import Viewpoint


def short_mass(mass: int) -> str:
    whole = mass // UNIT
    return f"{whole:,}" if whole < 10_000 else f"{whole / 1000:.{int(whole < 99_950)}f}k"


def team_totals(viewpoint: Viewpoint) -> dict[int, str]:
    """A line for each team, heaviest first."""
    world = viewpoint.world
    totals = team_masses(world)
    return {
        team: viewpoint.context.t(
            "arena.hud.own-team" if team == world.team[viewpoint.seat] else "arena.hud.team",
            number=team + 1,
            mass=short_mass(totals[team]),
        )
        for team in (-totals).argsort(kind="stable").tolist()
    }


def cause_of_death(viewpoint: Viewpoint) -> str:
    t, killer = viewpoint.context.t, viewpoint.world.players.killer[viewpoint.seat]
    if killer == NOBODY:
        return t("arena.end.by-zone")
    return t("arena.end.by", name=viewpoint.looks[killer].title)
