"""Short cuts to moments that would take minutes to play to."""

import numpy as np

from engine.store.settings import Setup
from games.arena.measures import UNIT
from games.protocol import Occupant
from scenes.places import NewGame

ME = 2
"""The player's seat. It is not the first, so that a screen which assumes that fails."""
TWO = (Occupant(name="Ada"), Occupant(name="Ben"))
"""Ada has that seat and the left of the screen. Ben has the first seat."""


def game(mode="classic", seed=None, viewer=ME, people=(), **values):
    setup = Setup(preset=mode, values={key: str(value) for key, value in values.items()})
    return NewGame("arena", setup, seed=seed, viewer=viewer, people=people)


def begin(player):
    player.until(lambda: not player.scene.is_moving)  # the loading screen has gone
    player.press("right")


def weigh(player, mass, seat=None):
    world, seat = player.run.state, player.run.viewer if seat is None else seat
    world.balls.mass[world.rows_of(seat)] = mass * UNIT
    world.recount()


def be_eaten(player, by=1):
    """Drop a giant on the player, with every shield down."""
    world, me = player.run.state, player.run.viewer
    world.tick += 90
    world.viruses.keep(abs(world.viruses.place - world.tally.centre[me]) > 300)
    world.balls.place[world.rows_of(me)] = world.tally.centre[me]
    world.balls.place[world.rows_of(by)] = world.tally.centre[me]
    world.balls.before = np.copy(world.balls.place)
    weigh(player, 2 * world.tally.mass[me] // UNIT + 500, by)
    player.until(lambda: not world.tally.alive[me], seconds=1)
    player.wait(0.6)
