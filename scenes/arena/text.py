"""The arena's sentences."""

from engine.shell.context import Context
from games.arena.measures import UNIT
from games.arena.standings import ranking, team_masses
from games.arena.world import NOBODY
from scenes.arena.actions import Layout
from scenes.arena.viewpoint import Viewpoint


def short_mass(mass: int) -> str:
    whole = mass // UNIT
    return f"{whole:,}" if whole < 10_000 else f"{whole / 1000:.{int(whole < 99_950)}f}k"


def team_totals(viewpoint: Viewpoint) -> dict[int, str]:
    """A line for each team, heaviest first."""
    world = viewpoint.world
    totals = team_masses(world)
    own = None if viewpoint.own is None else world.team[viewpoint.own]
    return {
        team: viewpoint.context.t(
            "arena.hud.own-team" if team == own else "arena.hud.team",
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


def keys_of(context: Context, layout: Layout) -> str:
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
        return t("arena.end.team-wins", number=int(team_masses(world).argmax()) + 1)
    return t("arena.end.wins", name=viewpoint.looks[ranking(world)[0]].name)
