"""Short cuts to moments that would take minutes to play to."""

import numpy as np
import pygame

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


def finish_at(player, place):
    """Run a match's clock out, with the player in a place."""
    world, me = player.run.state, player.run.viewer
    order = [seat for seat in range(world.options.players) if seat != me]
    order.insert(place - 1, me)
    for behind, seat in enumerate(order):
        weigh(player, 130 - 10 * behind, seat)
    world.tick = world.options.last_tick - 1
    player.until(lambda: player.run.is_over)
    player.wait(1)


def painted(canvas, colour):
    """Every pixel of one colour, as a complex number."""
    x, y = (pygame.surfarray.array3d(canvas.surface) == colour).all(axis=2).nonzero()
    return x + 1j * y


def put(player, seat, place):
    world = player.run.state
    world.balls.place[world.rows_of(seat)] = place
    world.balls.before = world.balls.place.copy()
    world.recount()
    player.scene.stage.picture.jumped()
    player.drawn()
