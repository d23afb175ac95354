"""Rankings and results."""

from collections.abc import Mapping

import numpy as np
from pydantic import JsonValue

from games.arena import charts, drill_rules
from games.arena.drills import PUPIL
from games.arena.geometry import Integers
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.roster import roster
from games.arena.world import World
from games.protocol import Occupant, Outcome, Result, Seat


def ranking(world: World) -> Integers:
    """The seats, heaviest first. Those out of a royale follow in the order that they lasted."""
    order: Integers = np.lexsort((world.players.final_place, -world.tally.mass))
    return order


def ranks(world: World) -> Integers:
    """Each seat's place in the ranking, from 1."""
    return ranking(world).argsort(kind="stable") + 1


def team_masses(world: World) -> Integers:
    return np.bincount(world.team, world.tally.mass).astype(np.int64)


def keep_records(world: World) -> None:
    players, tally = world.players, world.tally
    players.peak = np.maximum(players.peak, tally.mass)
    # Everybody starts level, so a rank counts only once the shield is down.
    counts = tally.alive & ((world.shield_ticks() == 0) | world.is_over)
    np.minimum(players.best_rank, ranks(world), out=players.best_rank, where=counts)
    if world.tick % charts.FIRST_INTERVAL == 0:
        is_charted = tally.alive | (world.options.mode in ("timed", "teams"))
        charts.plot(world.charts, world.tick, tally.mass // UNIT, is_charted)


def has_result(world: World, seat: Seat) -> bool:
    death_ends_it = world.options.mode in ("classic", "royale")
    return world.is_over or (death_ends_it and not world.tally.alive[seat])


def ticks_alive(world: World, seat: Seat) -> int:
    """In the seat's present life, or else its last."""
    until = world.tick if world.tally.alive[seat] else world.players.died_at[seat]
    return int(until - world.players.born_at[seat])


def result(world: World, seat: Seat) -> Result:
    if (drill := world.options.drill) and seat == PUPIL:
        stars = drill_rules.stars(world, drill) if world.is_over else 0
        return Result(
            outcome="won" if stars else "lost" if world.is_over else "unfinished",
            score=stars,
            figures={"stars": stars, "time_ms": 1000 * world.tick // TICK_RATE},
        )
    players, mode = world.players, world.options.mode
    mass, peak = int(world.tally.mass[seat]) // UNIT, int(players.peak[seat]) // UNIT
    place = int(ranks(world)[seat])
    if mode == "teams":
        totals = team_masses(world)
        place = 1 + int(np.count_nonzero(totals > totals[world.team[seat]]))
    outcome: Outcome = "unfinished"
    if has_result(world, seat):
        outcome = "finished" if mode == "classic" else "won" if place == 1 else "lost"
    never_counted = mode == "classic" and world.tally.alive[seat] and world.shield_ticks()[seat]
    return Result(
        outcome=outcome,
        score={"classic": peak, "royale": place}.get(mode, mass),
        figures={
            "peak_mass": peak,
            "kills": int(players.kills[seat] - players.earlier_kills[seat]),
            "best_rank": None if never_counted else int(players.best_rank[seat]),
            "place": None if mode == "classic" else place,
            "seconds_alive": ticks_alive(world, seat) // TICK_RATE,
        },
    )


def table(world: World, occupants: Mapping[Seat, Occupant]) -> list[JsonValue]:
    personas = roster(world, occupants)
    return [
        {
            "name": personas[seat].name,
            "bot": personas[seat].bot,
            "mass": int(world.tally.mass[seat]) // UNIT,
            "kills": int(world.players.kills[seat]),
            "deaths": int(world.players.deaths[seat]),
            "team": int(world.team[seat]) + 1 if world.options.teams else None,
        }
        for seat in ranking(world).tolist()
    ]
