"""A world as plain data, with each array as little-endian bytes."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

import numpy as np
from pydantic import Field

from games.arena.charts import CHART_POINTS, FIRST_INTERVAL, Chart
from games.arena.eating import virus_limit
from games.arena.geometry import crowding, length
from games.arena.measures import FLIGHT_RATE, MAX_BALLS, radius
from games.arena.options import MAX_PLAYERS, Options
from games.arena.signals import Call, Signal
from games.arena.splitting import spore_limit
from games.arena.world import (
    FAR,
    MAX_MASS,
    MAX_TICK,
    Balls,
    Particles,
    Players,
    Spores,
    Viruses,
    World,
)
from games.protocol import Model
from games.rng import MAX_SEED

_MOST_PAIRS = 4_000_000  # play stays far below it, and a tick with many more would never end
# Named, so that a column can be added without changing the digests of old games.
_DIGESTED = (
    ("players", "direction reach ejects_at born_at died_at killer kills deaths"),
    ("players", "earlier_kills peak best_rank final_place"),
    ("balls", "id owner mass place before velocity flight split_at merges_at"),
    ("particles", "place"),
    ("spores", "owner place flight"),
    ("viruses", "place flight fed"),
)

Columns: TypeAlias = dict[str, Annotated[bytes, Field(max_length=1 << 20)]]
Coordinate: TypeAlias = Annotated[int, Field(ge=-FAR, le=FAR)]
Interval: TypeAlias = Annotated[int, Field(ge=1, le=MAX_TICK)]
Seat: TypeAlias = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Tick: TypeAlias = Annotated[int, Field(ge=0, le=MAX_TICK)]
Mass: TypeAlias = Annotated[int, Field(ge=0, le=MAX_MASS)]
ChartPoints: TypeAlias = Annotated[tuple[Mass, ...], Field(max_length=CHART_POINTS - 1)]


class Snapshot(Model):
    seed: int = Field(ge=0, le=MAX_SEED)
    rng: int = Field(ge=0, le=MAX_SEED)
    tick: int = Field(ge=0, le=MAX_TICK)
    is_over: bool
    first_seat_is_bot: bool
    next_id: int = Field(ge=0, le=2**49)
    zone_target: tuple[Coordinate, Coordinate]
    charts: tuple[tuple[Interval, ChartPoints], ...] = Field(default=(), max_length=MAX_PLAYERS)
    chart_interval: Interval = FIRST_INTERVAL
    chart: tuple[Mass, ...] = Field(default=(), max_length=239)
    """With `chart_interval`, the first seat's chart in rules version 1, which kept no others."""
    signals: tuple[tuple[Seat, Call, Tick], ...] = Field(default=(), max_length=MAX_PLAYERS)
    players: Columns
    balls: Columns
    particles: Columns
    spores: Columns
    viruses: Columns


def snapshot(world: World) -> Snapshot:
    return Snapshot(
        seed=world.seed,
        rng=world.rng.state,
        tick=world.tick,
        is_over=world.is_over,
        first_seat_is_bot=world.first_seat_is_bot,
        next_id=world.next_id,
        zone_target=(int(world.zone_target.real), int(world.zone_target.imag)),
        charts=tuple((chart.interval, tuple(chart.masses)) for chart in world.charts),
        signals=tuple(world.signals.values()),
        players=world.players.pack(),
        balls=world.balls.pack(),
        particles=world.particles.pack(),
        spores=world.spores.pack(),
        viruses=world.viruses.pack(),
    )


def fingerprint(world: World) -> Iterator[int | bytes]:
    yield from (world.tick, world.rng.state, world.next_id, int(world.is_over))
    yield from (int(world.zone_target.real), int(world.zone_target.imag))
    for signal in world.signals.values():
        yield from map(int, signal)
    for table, columns in _DIGESTED:
        packed = getattr(world, table).pack()
        yield from (packed[column] for column in columns.split())


def restore(options: Options, snapshot: Snapshot) -> World:
    world = World(options, snapshot.seed)
    world.rng.state = snapshot.rng
    world.tick = snapshot.tick
    world.is_over = snapshot.is_over
    world.first_seat_is_bot = snapshot.first_seat_is_bot
    world.next_id = snapshot.next_id
    world.zone_target = complex(*snapshot.zone_target)
    charts = snapshot.charts or [(snapshot.chart_interval, snapshot.chart)]
    world.charts[: len(charts)] = [Chart.of(*chart) for chart in charts]
    world.signals = {signal[0]: Signal(*signal) for signal in snapshot.signals}
    world.players = Players.unpack(snapshot.players)
    world.balls = Balls.unpack(snapshot.balls)
    world.particles = Particles.unpack(snapshot.particles)
    world.spores = Spores.unpack(snapshot.spores)
    world.viruses = Viruses.unpack(snapshot.viruses)
    if np.any(world.balls.owner >= options.players):
        raise ValueError("balls: every owner has a seat")
    if world.balls.mass.sum(dtype=np.float64) > MAX_MASS:
        raise ValueError("balls: their mass is within its limit")
    world.recount()
    check(world)
    return world


def check(world: World) -> None:
    """Raises ValueError if the world is not one that the rules could have led to."""
    for holds, rule in _invariants(world):
        if not holds:
            raise ValueError(rule)


def _invariants(world: World) -> Iterator[tuple[object, str]]:
    """Each may rely on those before it."""
    options, players, balls = world.options, world.players, world.balls
    yield len(players) == options.players, "players: there is one for each seat"
    yield len(world.charts) == options.players, "charts: there is one for each seat"
    for seats in (world.spores.owner, players.killer):
        yield np.all(seats < options.players), "every killer and every spore's owner has a seat"
    for signal in world.signals.values():
        yield signal.seat < options.players and signal.tick <= world.tick, "signals: each was given"
    yield np.all(np.diff(balls.owner) >= 0), "balls: they are in the order of their owners"
    yield world.tally.balls.max() <= MAX_BALLS, f"balls: nobody has more than {MAX_BALLS}"
    yield len(balls) > 0, "balls: somebody is alive"
    ids = set(balls.id.tolist())
    yield len(ids) == len(balls) and max(ids) < world.next_id, "balls: each has an id of its own"
    yield len(world.particles) <= options.particles, "particles: they keep to their limit"
    yield len(world.spores) <= spore_limit(world), "spores: they keep to their limit"
    yield len(world.viruses) <= virus_limit(world), "viruses: they keep to their limit"
    for table in (balls, world.particles, world.spores, world.viruses):
        yield np.all(world.terrain.clearance(table.place) > -1e-6), "everything is in the open"
        if len(table):
            reach = radius(balls.mass) + FLIGHT_RATE * length(balls.flight)
            yield (
                crowding(balls.place, reach, table.place) < _MOST_PAIRS,
                "balls: they are heaped up",
            )
    for ticks in (players.born_at, players.died_at, balls.split_at):
        yield np.all(ticks <= world.tick), "nothing has happened in the future"
    dead = ~world.tally.alive
    yield np.all((players.died_at >= players.born_at)[dead]), "players: birth comes before death"
    yield np.all(players.earlier_kills <= players.kills), "players: kills only add up"
    is_out = dead & (options.mode == "royale")
    yield np.array_equal(players.final_place > 0, is_out), "players: those out have a place"
    time_is_up = options.last_tick is not None and world.tick >= options.last_tick
    yield world.is_over or not time_is_up, "tick: a game ends when its time is up"
