"""The arena's sentences."""

import math

from engine.language import Translator
from engine.shell.context import Context
from games.arena import league
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.standings import ranking, team_masses
from games.arena.world import NOBODY, World
from scenes.arena import actions
from scenes.arena.viewpoint import Viewpoint

_TEAMS_LISTED = 4


def short_mass(mass: int) -> str:
    whole = mass // UNIT
    return f"{whole:,}" if whole < 10_000 else f"{whole / 1000:.{int(whole < 99_950)}f}k"


def team_totals(viewpoint: Viewpoint) -> dict[int, str]:
    """A line for each team, heaviest first. Of many, only the first three and the viewer's."""
    world = viewpoint.world
    totals = team_masses(world)
    order = (-totals).argsort(kind="stable").tolist()
    return {
        team: viewpoint.context.t(
            "arena.hud.own-team" if team == viewpoint.own_team else "arena.hud.team",
            place=place,
            number=team + 1,
            mass=short_mass(totals[team]),
        )
        for place, team in enumerate(order, 1)
        if len(order) <= _TEAMS_LISTED or place < _TEAMS_LISTED or team == viewpoint.own_team
    }


def cause_of_death(viewpoint: Viewpoint) -> str:
    t, killer = viewpoint.context.t, viewpoint.world.players.killer[viewpoint.seat]
    if killer == NOBODY:
        return t("arena.end.by-zone")
    return t("arena.end.by", name=viewpoint.looks[killer].title)


def keys_of(context: Context, layout: actions.Layout) -> str:
    """For one of two players at one screen."""
    label = context.keys.key_label
    move, split, eject = (
        "".join(
            label(context.keys.keys(action)[0]) for action in group if context.keys.keys(action)
        )
        for group in (layout.moves, [layout.split], [layout.eject])
    )
    key = "arena.two.keys-or-mouse" if layout.has_mouse else "arena.two.keys"
    return context.t(key, move=move, split=split, eject=eject, pad=(layout.pad or 0) + 1)


def winner(viewpoint: Viewpoint) -> str:
    t, world = viewpoint.context.t, viewpoint.world
    if world.options.teams:
        team = int(team_masses(world).argmax())
        is_own = team == viewpoint.own_team and not viewpoint.shows_name
        return t("arena.end.team-won" if is_own else "arena.end.team-wins", number=team + 1)
    return t("arena.end.wins", name=viewpoint.looks[ranking(world)[0]].name)


def standing_name(t: Translator, standing: league.Standing) -> str:
    """Such as Shrimp II. In the top rank the points take the division's place."""
    return f"{t(f'arena.level.{standing.name}')} {standing.division or f'{standing.points:,}'}"


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def goal_line(t: Translator, world: World) -> str:
    """What there is to play for in a league match or a drill, to go under the clock."""
    drill, rank = world.options.drill, world.options.rank
    if rank:
        return t("arena.league.goal", count=sum(points > 0 for points in league.POINTS))
    if drill and drill.goal != "survive" and not world.is_over:
        left = [seconds - world.tick / TICK_RATE for seconds in drill.stars]
        if (stars := sum(seconds >= 0 for seconds in left)) > 1:
            return t("arena.drills.goal", stars=stars, seconds=math.ceil(left[stars - 1]))
    return ""


def drill_hint(context: Context, name: str) -> str:
    label = context.keys.label
    keys = {"split": actions.SPLIT, "double": actions.DOUBLE_SPLIT, "eject": actions.EJECT}
    return context.t(f"arena.hint.{name}", **{blank: label(key) for blank, key in keys.items()})
