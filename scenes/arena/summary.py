"""What a life or a game came to."""

from collections.abc import Sequence
from functools import partial

from engine.language import clock
from engine.widgets import Drawing, Widget
from games.arena import commands, league
from games.arena.drills import PUPIL, Drill
from games.arena.maps import STANDARD_MAPS
from games.arena.measures import UNIT
from games.arena.options import SKILLS, TICK_RATE, Options
from games.arena.standings import ranking, ranks, ticks_alive
from games.arena.world import World
from games.setups import Setup
from scenes.arena import progress
from scenes.arena.home.league import standing_row
from scenes.arena.hud.chart import draw_chart
from scenes.arena.text import cause_of_death, drill_hint, signed, team_totals, winner
from scenes.arena.viewpoint import Viewpoint
from scenes.places import NewGame
from scenes.play.parts import line, offer
from scenes.stage import Figure, Host, Summary

_GOOD_PEAK = 1000
_LEADERS = 5


def summarise(host: Host[Options, World], viewpoints: Sequence[Viewpoint]) -> Summary:
    """With a viewpoint for each person at the window."""
    if len(viewpoints) > 1 or viewpoints[0].own is None:
        return _for_all(host, viewpoints)
    if drill := host.run.options.drill:
        return _for_drill(host, drill)
    return _for_one(host, viewpoints[0])


def _for_all(host: Host[Options, World], viewpoints: Sequence[Viewpoint]) -> Summary:
    """For a spectator, or for two at one screen: who won, and how each of the two did."""
    t, world, looks = host.context.t, host.run.state, viewpoints[0].looks
    seats, mode = [each.seat for each in viewpoints if each.own is not None], world.options.mode
    results = [host.run.result(seat) for seat in seats]
    figures = [
        Figure(looks[seat].name, f"#{result.score}" if mode == "royale" else f"{result.score:,}")
        for seat, result in zip(seats, results, strict=True)
    ]
    charts = [_chart(world, seat, looks[seat].name) for seat in seats]
    if world.is_over and mode != "classic":
        return Summary(winner(viewpoints[0]), figures=figures, extras=charts)
    headline = t("arena.end.over" if world.is_over else "arena.end.both-eaten")
    leaders = [
        line(host.context.canvas.theme, "player", Figure(looks[seat].name, f"{mass // UNIT:,}"))
        for seat in ([] if seats else ranking(world)[:_LEADERS])
        if (mass := world.tally.mass[seat])
    ]

    def respawn() -> None:
        for seat in seats:
            host.send(commands.RESPAWN, seat)

    again = (t("arena.respawn"), respawn) if mode == "classic" and not world.is_over else None
    return Summary(headline, figures=figures, extras=charts + leaders, again=again)


def _for_drill(host: Host[Options, World], drill: Drill) -> Summary:
    t, result = host.context.t, host.run.result(PUPIL)
    stars, seconds = result.score or 0, (result.figures["time_ms"] or 0) / 1000
    detail = t(
        "arena.drills.survive" if drill.goal == "survive" else "arena.drills.beat",
        two=f"{drill.stars[1]:g}",
        three=f"{drill.stars[2]:g}",
    )
    was_eaten = not (stars or host.run.state.tally.alive[PUPIL])
    return Summary(
        t("arena.end.eaten" if was_eaten else f"arena.drills.stars-{stars}"),
        detail if stars else drill_hint(host.context, drill.name),
        lead=Figure(t("arena.setup.time"), t("arena.drills.seconds", seconds=f"{seconds:.1f}")),
    )


def _in_league(host: Host[Options, World], usual: Summary) -> Summary:
    context, t = host.context, host.context.t
    steps = league.steps(progress.history(context, host.entry.player if host.entry else None))
    step = next((step for step in steps if step.match.run == host.run.id), None)
    if step is None:
        return usual._replace(offers=())
    before, after = (each.points // league.DIVISION_POINTS for each in (step.before, step.after))
    move = "" if after == before or not step.before.division else "up" if after > before else "down"
    points = Figure(t("arena.league.points"), signed(step.after.points - step.before.points))
    detail = usual.headline if move else usual.detail
    worth = league.POINTS[league.counted_place(step.match) - 1]
    if not move and worth < step.after.points - step.before.points:
        detail = t("arena.league.floor", points=signed(worth))
    return usual._replace(
        headline=t(f"arena.league.{move}") if move else usual.headline,
        detail=t("arena.league.forfeit") if step.match.unranked else detail,
        lead=points,
        meter=standing_row(context, step.after),
        feat="promotion" if move == "up" else None,
        offers=(),
        again=(t("arena.league.next"), host.restart),
        again_icon="play",
    )


def _for_one(host: Host[Options, World], viewpoint: Viewpoint) -> Summary:
    t, world, seat = host.context.t, viewpoint.world, viewpoint.seat
    result = host.entry or host.run.result(seat)
    mode, place = world.options.mode, result.figures["place"]
    if mode == "classic":
        headline = t("arena.end.survived" if world.tally.alive[seat] else "arena.end.eaten")
    elif result.outcome == "won":
        headline = t("arena.end.team-won" if mode == "teams" else "arena.end.won")
    elif mode == "teams":
        headline = t("arena.end.team-place", place=place)
    elif mode == "royale":  # its score is the place
        headline = t("arena.end.out")
    else:
        headline = t("arena.end.place", place=place, players=world.options.players)

    alive_ms = 1000 * ticks_alive(world, seat) // TICK_RATE
    best_rank = result.figures["best_rank"]
    figures = [
        Figure(t("arena.figure.best_rank"), f"#{best_rank}" if best_rank else "—"),
        Figure(t("arena.figure.kills"), str(result.figures["kills"])),
        Figure(t("arena.end.time-alive"), clock(alive_ms)),
    ]
    if mode != "classic":  # where it is the score
        figures.append(Figure(t("arena.figure.peak_mass"), f"{result.figures['peak_mass']:,}"))
    extras = [_chart(world, seat, t("arena.end.chart"))]
    peak = result.figures["peak_mass"] or 0
    did_well = peak >= _GOOD_PEAK and best_rank in (1, 2, 3)
    if mode != "classic":
        did_well = place == 1 or (mode != "teams" and place in (2, 3) and world.options.players > 9)
    may_rise = (
        world.options.bots not in (SKILLS[-1], "none")
        and host.policy.may_restart
        and not host.run.daily
    )
    offers = [_next_level(host)] if did_well and may_rise else []
    may_respawn = mode == "classic" and not world.is_over
    again = (t("arena.respawn"), lambda: host.send(commands.RESPAWN)) if may_respawn else None
    summary = Summary(
        headline, _what_happened(viewpoint), (), extras, again, details=figures, offers=offers
    )
    return _in_league(host, summary) if world.options.rank else summary


def _chart(world: World, seat: int, title: str) -> Widget:
    return Drawing(partial(draw_chart, world, seat, title)).sized(height=84)


def _what_happened(viewpoint: Viewpoint) -> str:
    t, world, seat = viewpoint.context.t, viewpoint.world, viewpoint.seat
    if world.options.mode == "teams":
        return "\n".join(team_totals(viewpoint).values())
    if world.options.mode == "timed":
        leader = int(ranking(world)[0])
        name, mass = viewpoint.looks[leader].name, world.tally.mass[leader] // UNIT
        return t("arena.end.heaviest", name=name, mass=f"{mass:,}")
    if not world.tally.alive[seat]:
        return cause_of_death(viewpoint)
    if world.options.mode == "royale":
        return t("arena.end.last-alive")
    return t(
        "arena.end.retired", mass=f"{world.tally.mass[seat] // UNIT:,}", rank=ranks(world)[seat]
    )


def _next_level(host: Host[Options, World]) -> Widget:
    t, options = host.context.t, host.run.options
    skill = "hard" if options.bots == "mixed" else SKILLS[SKILLS.index(options.bots) + 1]
    if options.map.name in STANDARD_MAPS:
        now = host.run.game.setup(options)
        harder = NewGame("arena", Setup(preset=now.preset, values={**now.values, "bots": skill}))
    else:
        harder = NewGame("arena", options=options.model_copy(update={"bots": skill}))
    text = t("arena.end.try", level=t(f"arena.level.{skill}"))
    return offer(text, lambda: host.restart(harder), "flame")
