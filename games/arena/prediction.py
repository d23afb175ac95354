"""Where a player's own balls will be, once the commands that are on their way have been played."""

from collections.abc import Iterator, Sequence
from itertools import islice

from games.arena import commands, eating, motion, rules
from games.arena.world import World
from games.protocol import Command, Seat


def foresee(
    world: World, seat: Seat, unconfirmed: Sequence[tuple[int, Command]]
) -> Iterator[World]:
    """A copy of the world with only the seat's balls: as it is, and then a tick later each time.

    The balls move, split, throw, graze and merge. Whatever rivals and viruses do to them is left
    for the real game to say. Each command comes with its tick, and an overdue one is played first.
    """
    own, waiting = world.copy(), list(unconfirmed)
    own.balls.keep(own.rows_of(seat))
    own.recount()
    while True:
        yield own
        while waiting and waiting[0][0] <= own.tick:
            command = waiting.pop(0)[1]
            if command[:1] == (commands.STEER,) or command in (commands.SPLIT, commands.EJECT):
                list(rules.obey(own, seat, command))
        own.tick += 1
        if len(own.balls):
            motion.move(own)
            list(eating.graze(own))
            list(eating.eat_balls(own))
            own.recount()


def predict(
    world: World, seat: Seat, unconfirmed: Sequence[tuple[int, Command]], ticks: int
) -> World:
    return next(islice(foresee(world, seat, unconfirmed), ticks, None))
