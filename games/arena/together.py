"""The arena in a room."""

import math
from collections import deque
from collections.abc import Sequence
from types import MappingProxyType

from games.arena import commands, standings
from games.arena.measures import radius
from games.arena.options import Options, shares
from games.arena.world import World
from games.protocol import Command, Order, Seat
from games.setups import setup
from games.together import Round, Sent, Together

_DANGER = 250
"""How near a heavier ball's edge comes before a stand-in runs."""


def _round(preset: str, map_name: str, seconds: int) -> Round:
    """Everyone starts heavy enough to split."""
    values = {"bots": "none", "map": map_name, "minutes": seconds / 60, "start_mass": 60}
    return Round(setup(preset, **values), seconds)


class ArenaTogether(Together[Options, World]):
    most_people = 100
    rounds = MappingProxyType(
        {
            "feast": _round("timed", "meadow", 150),
            "royale": _round("royale", "petri", 180),
            "thicket": _round("timed", "thicket", 150),
        }
    )

    def within(self, seconds: int, options: Options) -> Options:
        return options  # its set-up has the minutes

    def stand_in(self, state: World, seat: Seat, wanted: Sequence[Command]) -> Sequence[Command]:
        """It lies still, and moves only to get away from a heavier ball."""
        balls, tally = state.balls, state.tally
        gaps = abs(balls.place - tally.centre[seat]) - radius(balls.mass)
        if ((balls.mass > tally.mass[seat]) & (gaps < _DANGER)).any():
            return [command for command in wanted if command[0] == commands.STEER]
        return [commands.steer(0)] if state.players.reach[seat] else ()

    def with_seats_for(self, people: int, options: Options) -> Options:
        players = max(people, 2 if options.bots == "none" else options.players)
        particles = min(options.particles * shares(players) // shares(options.players), 50_000)
        fitted = {"players": players, "particles": particles}
        fitted["veterans"] = min(options.veterans, players - 1)
        teams = options.teams
        if teams and options.bots == "none":  # the teams keep their size, if there are squads
            size = options.players // teams if options.has_squads else 1
            teams = max(min(teams, math.ceil(players / size)), 2)
        return options.model_copy(update={**fitted, "teams": teams})

    def allows(self, command: Command) -> bool:
        return commands.is_players(command)

    def take(self, waiting: deque[Sent], seat: Seat, tick: int) -> list[Sent]:
        """One of each tap, after the latest steer. A steer by itself passes 15 times a second."""
        steer, taps = None, list[Sent]()
        while waiting and all(waiting[0].command != tap.command for tap in taps):
            if waiting[0].command in commands.TAPS:
                taps.append(waiting.popleft())
            elif taps:
                break
            else:
                steer = waiting.popleft()
        if steer and not taps and tick % 2:
            waiting.append(steer)
            return []
        return [steer, *taps] if steer else taps

    def opening(self, options: Options, people: Sequence[Seat]) -> Sequence[Order]:
        return [(seat, commands.NEWCOMER) for seat in people if options.mode == "classic"]

    def newcomer(self, options: Options) -> Command | None:
        return None if options.mode == "royale" else commands.NEWCOMER

    def teams(self, options: Options) -> Sequence[int]:
        teams, players = options.teams or 0, options.players
        return [seat * teams // players for seat in range(players) if teams]

    def keeps_friends_together(self, mode: str) -> bool:
        return mode == "squads"

    def standing(self, state: World, seat: Seat) -> tuple[int, ...]:
        if state.options.teams:
            return (int(standings.team_masses(state)[state.team[seat]]),)
        return (-int(standings.ranks(state)[seat]),)


TOGETHER = ArenaTogether()
