"""The arena's rules: what happens in a tick, and in which order."""

from collections.abc import Iterator, Sequence

import numpy as np

from games.arena import (
    commands,
    drill_rules,
    eating,
    lives,
    motion,
    spawner,
    splitting,
    standings,
    zone,
)
from games.arena.events import Event
from games.arena.geometry import COMPASS
from games.arena.measures import UNIT
from games.arena.options import RULES_VERSION, TICK_RATE, Options
from games.arena.signals import PAUSE_TICKS, Call, Signal
from games.arena.snapshot import fingerprint, restore, snapshot
from games.arena.standings import result
from games.arena.view import View
from games.arena.world import MAX_REACH, NOBODY, World
from games.protocol import Command, Order, Seat

__all__ = [
    "fingerprint",
    "is_over",
    "restore",
    "result",
    "rules_version",
    "snapshot",
    "start",
    "step",
    "tick_rate",
    "view",
]

rules_version = RULES_VERSION
tick_rate = TICK_RATE


def start(options: Options, seed: int) -> World:
    world = World(options, seed)
    peak = options.tuning.start_mass * UNIT
    world.players.add(options.players, killer=NOBODY, peak=peak, best_rank=options.players)
    if options.mode == "royale":
        spots = world.terrain.scatter(world.rng, 3)
        world.zone_target = complex(lives.clear_spot(world, spots)[0])
    if options.drill:
        drill_rules.lay_out(world, options.drill)
        return world
    spawner.stock(world)
    lives.spawn_veterans(world)
    for seat in range(options.players - options.veterans):
        lives.spawn(world, seat)
    if options.rank:
        lives.stagger(world)
    return world


def step(world: World, orders: Sequence[Order]) -> list[Event]:
    if world.options.mode == "classic" and any(_ends(world, *order) for order in orders):
        world.is_over = True
    if world.is_over:
        return []
    events: list[Event] = []
    for seat, command in orders:
        if 0 <= seat < world.options.players:
            events += obey(world, seat, command)
    world.tick += 1
    motion.move(world)
    events += eating.eat(world)
    if safe := zone.zone(world):
        events += zone.drain(world, safe)
    if world.tick % TICK_RATE == 0:
        splitting.decay(world)
    world.recount()
    events += splitting.split_giants(world)
    spawner.regrow(world)
    world.is_over = world.tick == world.options.last_tick or _is_decided(world)
    standings.keep_records(world)
    return events


def view(world: World, seats: Sequence[Seat]) -> View:
    return View(world, seats)


def is_over(world: World) -> bool:
    return world.is_over


def _ends(world: World, seat: Seat, command: Command) -> bool:
    is_seated = 0 <= seat < world.options.players
    return (is_seated and command == commands.FINISH) or (seat, command) == (0, commands.END)


def obey(world: World, seat: Seat, command: Command) -> Iterator[Event]:
    match command:
        case (commands.STEER, direction, reach):
            if 0 <= direction < len(COMPASS) and 0 <= reach <= MAX_REACH:
                world.players.direction[seat], world.players.reach[seat] = direction, reach
        case commands.SPLIT:
            yield from splitting.split(world, seat, world.tuning.split_mass)
        case commands.EJECT:
            yield from splitting.eject(world, seat)
        case commands.RESPAWN if not world.tally.balls[seat] and world.options.has_respawns:
            yield lives.spawn(world, seat)
        case commands.NEWCOMER if world.options.mode != "royale" or not world.tick:
            yield lives.start_afresh(world, seat)
        case (commands.SIGNAL, call) if command in commands.SIGNALS and world.options.teams:
            yield from _signal(world, Signal(seat, Call(call), world.tick))
        case commands.AUTOPILOT if seat == 0:
            world.first_seat_is_bot = True


def _signal(world: World, signal: Signal) -> Iterator[Event]:
    last = world.signals.get(signal.seat)
    if world.tally.balls[signal.seat] and not (last and signal.tick - last.tick < PAUSE_TICKS):
        others = {seat: other for seat, other in world.signals.items() if seat != signal.seat}
        world.signals = others | {signal.seat: signal}
        yield signal


def _is_decided(world: World) -> bool:
    if drill := world.options.drill:
        return drill_rules.is_decided(world, drill)
    return world.options.mode == "royale" and int(np.count_nonzero(world.tally.balls)) == 1
