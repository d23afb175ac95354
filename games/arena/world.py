"""The state of one game."""

# `column` makes a dataclass field, which the linter cannot tell from a shared default.
# ruff: noqa: RUF009

import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.arena.charts import Chart
from games.arena.geometry import COMPASS, Integers, Mask, Points, sum_by
from games.arena.options import MAX_PLAYERS, TICK_RATE, Options
from games.arena.pasture import Pasture
from games.arena.signals import LASTS_TICKS, Signal
from games.arena.table import Table, column
from games.arena.terrain import Terrain
from games.rng import Rng

NOBODY = -1
MAX_TICK = 2**30
MAX_MASS = 2**58
"""More than 500 seats could bring in by respawning in every tick of the longest game."""
FAR = 100_000
MAX_FLIGHT = 10**8
"""A half flies its own radius and more."""
REACH_STEP = 8
"""World units in one step of a pointer's reach."""
MAX_REACH = 255


@dataclass(eq=False)
class Balls(Table):
    """Always sorted by owner."""

    id: Integers = column("<i8", 0, 2**50)
    owner: Integers = column("<i2", 0, MAX_PLAYERS - 1)
    mass: Integers = column("<i8", 1, MAX_MASS)
    place: Points = column("<c16", -FAR, FAR)
    before: Points = column("<c16", -FAR, FAR)
    """Where it was a tick ago."""
    velocity: Points = column("<c16", -100, 100)
    flight: Points = column("<c16", -MAX_FLIGHT, MAX_FLIGHT)
    """The way that it has yet to fly."""
    split_at: Integers = column("<i4", 0, MAX_TICK)
    merges_at: Integers = column("<i4", 0, 2 * MAX_TICK - 1)


@dataclass(eq=False)
class Particles(Table):
    place: Points = column("<c8", -FAR, FAR)


@dataclass(eq=False)
class Spores(Table):
    owner: Integers = column("<i2", 0, MAX_PLAYERS - 1)
    place: Points = column("<c16", -FAR, FAR)
    flight: Points = column("<c16", -FAR, FAR)


@dataclass(eq=False)
class Viruses(Table):
    place: Points = column("<c16", -FAR, FAR)
    flight: Points = column("<c16", -FAR, FAR)
    fed: Integers = column("<i2", 0, 100)


@dataclass(eq=False)
class Players(Table):
    """One row for each seat."""

    direction: Integers = column("<i2", 0, len(COMPASS) - 1)
    reach: Integers = column("<i2", 0, MAX_REACH)
    """With `direction`, where the pointer is, seen from the player's centre of mass."""
    ejects_at: Integers = column("<i4", 0, 2 * MAX_TICK - 1)
    born_at: Integers = column("<i4", -MAX_TICK, MAX_TICK)
    """A veteran was born before the game began."""
    died_at: Integers = column("<i4", 0, MAX_TICK)
    killer: Integers = column("<i2", NOBODY, MAX_PLAYERS - 1)
    kills: Integers = column("<i4", 0, 2 * MAX_TICK - 1)
    deaths: Integers = column("<i4", 0, MAX_TICK)
    earlier_kills: Integers = column("<i4", 0, 2 * MAX_TICK - 1)
    """Those of lives that had results of their own."""
    peak: Integers = column("<i8", 0, 16 * MAX_MASS)
    best_rank: Integers = column("<i2", 1, MAX_PLAYERS)
    final_place: Integers = column("<i2", 0, MAX_PLAYERS)
    """In a royale, once the player is out."""


class Tally(NamedTuple):
    """Each seat's balls, summed up. They are the rows from `first` up to `first + count`."""

    first: Integers
    balls: Integers
    mass: Integers
    centre: Points

    @property
    def alive(self) -> Mask:
        return self.balls > 0


class World:
    tally: Tally

    def __init__(self, options: Options, seed: int) -> None:
        self.options = options
        self.tuning = options.tuning
        self.terrain = Terrain(options)
        self.pasture = (
            Pasture(self.terrain, options.particles) if options.rules_version > 1 else None
        )
        self.seed = seed
        self.rng = Rng(seed)
        seats = np.arange(options.players)
        self.team: Integers = seats * options.teams // options.players if options.teams else seats
        """Outside the teams mode, each player is a team of one."""
        if options.drill:
            self.team = seats * [True, *(not partner.is_mate for partner in options.drill.partners)]

        self.tick = 0
        self.is_over = False
        self.first_seat_is_bot = False
        """Set by `AUTOPILOT`."""
        self.next_id = 0
        self.zone_target = 0j
        self.signals: dict[int, Signal] = {}
        """Each seat's latest, oldest first."""
        self.charts = [Chart.of() for _ in seats]
        self.players = Players()
        self.balls = Balls()
        self.particles = Particles()
        self.spores = Spores()
        self.viruses = Viruses()
        self.recount()

    def copy(self) -> "World":
        """One whose balls, food and players can be moved on without touching this one's."""
        other = copy.copy(self)
        other.rng = Rng(self.rng.state)
        other.players, other.balls = self.players.copy(), self.balls.copy()
        other.spores, other.viruses = self.spores.copy(), self.viruses.copy()
        other.particles = Particles(self.particles.place)  # never changed in place
        return other

    def recount(self) -> None:
        """Bring the tally up to date, after balls have come, gone, grown or moved."""
        balls, seats = self.balls, self.options.players
        counts = np.bincount(balls.owner, minlength=seats)
        masses = np.zeros(seats, np.int64)
        np.add.at(masses, balls.owner, balls.mass)  # bincount would add them as floats
        centres = sum_by(balls.owner, balls.place * balls.mass, seats) * (1 / np.maximum(masses, 1))
        self.tally = Tally(counts.cumsum() - counts, counts, masses, centres)

    def add_balls(
        self, owner: Integers, mass: Integers, place: Points, **rest: Points | Integers | int
    ) -> None:
        """Rows move to keep the owners in order, so row numbers from before are then stale."""
        count = len(owner)
        ids = np.arange(self.next_id, self.next_id + count)
        self.next_id += count
        self.balls.add(count, id=ids, owner=owner, mass=mass, place=place, before=place, **rest)
        self.balls.keep(self.balls.owner.argsort(kind="stable"))
        self.recount()

    def rows_of(self, seat: int) -> Integers:
        first = int(self.tally.first[seat])
        return np.arange(first, first + int(self.tally.balls[seat]))

    def pointers(self) -> Points:
        """Where in the world each seat's pointer is."""
        players = self.players
        return self.tally.centre + COMPASS[players.direction] * (players.reach * REACH_STEP)

    def signals_of(self, team: int) -> list[Signal]:
        """Those that still stand, oldest first. One ends with its caller's life."""
        return [
            signal
            for seat, signal in self.signals.items()
            if self.tick - signal.tick < LASTS_TICKS
            and self.team[seat] == team
            and self.tally.balls[seat]
            and self.players.born_at[seat] <= signal.tick
        ]

    def shield_ticks(self) -> Integers:
        """How much longer each seat is protected."""
        ends = self.players.born_at + round(self.tuning.shield_seconds * TICK_RATE)
        left: Integers = np.maximum(ends - self.tick, 0)
        return left
