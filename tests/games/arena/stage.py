"""Empty worlds to put a few things in."""

import numpy as np

import assets
from games.arena import commands, rules
from games.arena.entry import GAME
from games.arena.measures import UNIT

BARE = {"particles": 0, "virus_density": 0, "decay": 0, "shield_seconds": 0}


def options(mode="classic", rules_version=None, **values):
    typed = {key: str(value) for key, value in values.items()}
    if rules_version:
        old = {"veterans": "0"} if (mode, rules_version) == ("classic", 1) else {}
        options = GAME.configure(mode, old | typed, assets)
        return options.model_copy(update={"rules_version": rules_version})
    return GAME.configure(mode, typed, assets)


def stage(*seats, mode="classic", viruses=(), **values):
    """Each seat is a list of `(mass, place)`. Nobody moves until told to."""
    fresh = {"veterans": 0} if mode == "classic" else {}
    chosen = options(mode, **{"players": max(len(seats), 2), **BARE, **fresh, **values})
    world = rules.start(chosen, seed=1)
    world.balls.keep(slice(0))
    for seat, balls in enumerate(seats):
        for mass, place in balls:
            world.add_balls(
                np.array([seat]), np.array([round(mass * UNIT)]), np.array([place + 0j])
            )
    world.viruses.add(len(viruses), place=viruses)
    return world


def play(world, *given, ticks=1, seat=0):
    """Give these commands on every tick, and return all the events."""
    orders = [(seat, command) for command in given]
    return [event for _ in range(ticks) for event in rules.step(world, orders)]


def toward(offset):
    return commands.steer(offset)


def masses(world, seat=0):
    return sorted((world.balls.mass[world.rows_of(seat)] / UNIT).tolist(), reverse=True)


def places(world, seat=0):
    return world.balls.place[world.rows_of(seat)]


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]


def let_bot_play(world, ticks, others=()):
    """A bot takes the first seat, and the others repeat their orders."""
    bot, events = GAME.bots(world.options, 1, [0]), []
    for _ in range(ticks):
        events += rules.step(world, [*bot.decide(rules.view(world, [0])), *others])
    return events


def duel(skill, *seats, **values):
    return stage(*seats, bots=skill, **{"players": 30, **values})
