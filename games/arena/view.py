"""What players can see. Bots get nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from games.arena.geometry import COMPASS, Integers, Mask, Points, Reals, best_of_each, spans, within
from games.arena.measures import UNIT, radius
from games.arena.standings import ranking, ranks, team_masses
from games.arena.world import World
from games.arena.zone import zone

Seats: TypeAlias = Integers | Sequence[int]

ASPECT = 16 / 9
LEADERS = 10
_NEWCOMER_SIGHT = 520  # half the height that a ball of mass 10 sees
_NEWCOMER_RADIUS = float(radius(10 * UNIT))
_MARGIN = 160  # is always seen beyond a player's outermost rim


def extent(world: World) -> Points:
    """How far each seat's balls reach from its centre of mass, across and down."""
    balls, seats = world.balls, world.options.players
    offset, radii = balls.place - world.tally.centre[balls.owner], radius(balls.mass)
    across, down = np.zeros(seats), np.zeros(seats)
    np.maximum.at(across, balls.owner, abs(offset.real) + radii)
    np.maximum.at(down, balls.owner, abs(offset.imag) + radii)
    return across + 1j * down


def sight(world: World, spread: Points) -> Reals:
    """Half the height of each seat's widest view. It grows with size, and holds every ball."""
    radii = np.bincount(world.balls.owner, radius(world.balls.mass), world.options.players)
    by_size = _NEWCOMER_SIGHT * np.maximum(radii / _NEWCOMER_RADIUS, 1) ** 0.22
    widest: Reals = np.maximum(by_size, np.maximum(spread.real / ASPECT, spread.imag) + _MARGIN)
    return widest


@dataclass(frozen=True, slots=True)
class Things:
    """Things in sight. One that several watchers see has a row for each, sorted by watcher."""

    watcher: Integers
    place: Points


@dataclass(frozen=True, slots=True)
class SeenBalls(Things):
    velocity: Points
    """In world units a tick, flight included."""
    mass: Reals
    """In particles."""
    radius: Reals
    siblings: Integers
    """How many of its owner's balls are in sight, itself included."""
    is_shielded: Mask
    owner: Integers
    """Its seat."""


@dataclass(frozen=True, slots=True)
class SeenViruses(Things):
    fed: Integers


@dataclass(frozen=True, slots=True)
class SeenSignals(Things):
    """Each watcher's latest signal from a teammate, at the place where the caller now is."""

    call: Integers
    seat: Integers


class Leaders(NamedTuple):
    """The top of the ranking, heaviest first."""

    seats: Integers
    mass: Integers


@dataclass(frozen=True, slots=True)
class Sight:
    """What some living players see, with one row for each of these watchers."""

    seats: Integers
    centre: Points
    mass: Reals
    spread: Reals
    """How far its balls reach from its centre."""
    heading: Points
    largest: Integers
    """A row of `own`."""
    may_merge: Mask
    own: SeenBalls
    rivals: SeenBalls
    teammates: SeenBalls
    viruses: SeenViruses
    spores: Things
    particles: Things
    """Only the nearer ones."""
    merge_ticks: Integers
    """For each row of `own`, how long it is until that ball may merge."""
    signals: SeenSignals

    def __len__(self) -> int:
        return len(self.seats)


class View:
    """The map, the clock and the zone are known to all. The rest is found by looking."""

    def __init__(self, world: World, seats: Sequence[int]) -> None:
        self._world = world
        self._seats = seats
        self.tick = world.tick
        self.tuning = world.tuning
        self.has_squads = world.options.has_squads
        self.terrain = world.terrain.copy()
        self.zone = zone(world)
        last_tick = world.options.last_tick
        self.ticks_left = None if last_tick is None else last_tick - world.tick

    @property
    def leaders(self) -> Leaders:
        seats = ranking(self._world)[:LEADERS]
        return Leaders(seats, self._world.tally.mass[seats] // UNIT)

    @property
    def team_masses(self) -> Integers:
        """Empty outside the teams mode."""
        return team_masses(self._world)[: self._world.options.teams or 0] // UNIT

    def rank(self, seats: Seats) -> Integers:
        """These seats' places in the ranking, from 1."""
        return ranks(self._world)[self._own(seats)]

    def minimap(self, seat: int) -> dict[int, complex]:
        """Where a seat and its living teammates are."""
        world = self._world
        side = np.flatnonzero(world.tally.alive & (world.team == world.team[self._own([seat])]))
        return dict(zip(side.tolist(), world.tally.centre[side].tolist(), strict=True))

    def is_alive(self, seats: Seats) -> Mask:
        return self._world.tally.alive[np.asarray(seats, np.int64)]

    def ticks_since_death(self, seats: Seats) -> Integers:
        return self.tick - self._world.players.died_at[np.asarray(seats, np.int64)]

    def look(self, seats: Seats, grazing_range: float = 300) -> Sight:
        """See from living seats. Particles are listed as far as the range beyond the balls."""
        world, seats = self._world, self._own(seats)
        balls, tally = world.balls, world.tally
        spread = extent(world)
        centre, height, spread = tally.centre[seats], sight(world, spread)[seats], spread[seats]

        def find(places: Points, half_width: Reals, half_height: Reals) -> Things:
            watcher, found = within(centre, half_width, half_height, places)
            return Things(watcher, places[found])

        # A ball is seen as soon as its rim is.
        radii = radius(balls.mass)
        rim = radii.max()
        watcher, rows = within(centre, height * ASPECT + rim, height + rim, balls.place)
        offset = balls.place[rows] - centre[watcher]
        beyond = np.maximum(
            abs(offset.real) - height[watcher] * ASPECT, abs(offset.imag) - height[watcher]
        )
        others = (beyond < radii[rows]) & (balls.owner[rows] != seats[watcher])
        allied = world.team[balls.owner[rows]] == world.team[seats[watcher]]
        owner, own_rows = spans(tally.first[seats], tally.first[seats] + tally.balls[seats])
        merge_ticks = np.maximum(balls.merges_at[own_rows] - world.tick, 0)
        waiting = np.bincount(owner, merge_ticks, len(seats))
        viruses = world.viruses
        virus_watcher, found = within(centre, height * ASPECT, height, viruses.place)
        return Sight(
            seats=seats,
            centre=centre,
            mass=tally.mass[seats] / UNIT,
            spread=np.maximum(spread.real, spread.imag),
            heading=COMPASS[world.players.direction[seats]],
            largest=best_of_each(owner, balls.mass[own_rows]),
            may_merge=(tally.balls[seats] > 1) & (waiting == 0),
            merge_ticks=merge_ticks,
            signals=self._signals(seats),
            own=self._balls(owner, own_rows),
            rivals=self._balls(watcher[others & ~allied], rows[others & ~allied]),
            teammates=self._balls(watcher[others & allied], rows[others & allied]),
            viruses=SeenViruses(virus_watcher, viruses.place[found], viruses.fed[found]),
            spores=find(world.spores.place, height * ASPECT, height),
            particles=find(
                world.particles.place,
                np.minimum(spread.real + grazing_range, height * ASPECT),
                np.minimum(spread.imag + grazing_range, height),
            ),
        )

    def _own(self, seats: Seats) -> Integers:
        asked = np.asarray(seats, np.int64)
        if not set(self._seats).issuperset(asked.tolist()):
            raise ValueError("a player can look only from its own seat")
        return asked

    def _signals(self, seats: Integers) -> SeenSignals:
        world, heard = self._world, []
        teams = world.team[seats].tolist() if world.signals else []
        standing = {team: world.signals_of(team) for team in set(teams)}
        for watcher, (seat, team) in enumerate(zip(seats.tolist(), teams, strict=False)):
            theirs = [signal for signal in standing[team] if signal.seat != seat]
            heard += [(watcher, signal.call, signal.seat) for signal in theirs[-1:]]
        watchers, calls, callers = np.array(heard, np.int64).reshape(-1, 3).T
        return SeenSignals(watchers, world.tally.centre[callers], calls, callers)

    def _balls(self, watcher: Integers, rows: Integers) -> SeenBalls:
        world, balls = self._world, self._world.balls
        owners, places, masses = balls.owner[rows], balls.place[rows], balls.mass[rows]
        pairs = watcher * world.options.players + owners
        return SeenBalls(
            watcher,
            places,
            velocity=places - balls.before[rows],
            mass=masses / UNIT,
            radius=radius(masses),
            owner=owners,
            siblings=np.bincount(pairs)[pairs],
            is_shielded=world.shield_ticks()[owners] > 0,
        )
