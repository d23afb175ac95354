"""Short cuts to moments that would take minutes to play to."""

import numpy as np

from engine.store.settings import Setup
from games.arena.measures import UNIT
from scenes.places import NewGame


def game(mode="classic", seed=None, **values):
    setup = Setup(preset=mode, values={key: str(value) for key, value in values.items()})
    return NewGame("arena", setup, seed=seed)


def begin(player):
    player.until(lambda: not player.scene.is_moving)  # the loading screen has gone
    player.press("right")


def weigh(player, mass, seat=0):
    world = player.run.state
    world.balls.mass[world.rows_of(seat)] = mass * UNIT
    world.recount()


def be_eaten(player, by=1):
    """Drop a giant on the player, with every shield down."""
    world = player.run.state
    world.tick += 90
    world.viruses.keep(abs(world.viruses.place - world.tally.centre[0]) > 300)
    world.balls.place[world.rows_of(0)] = world.tally.centre[0]
    world.balls.place[world.rows_of(by)] = world.tally.centre[0]
    world.balls.before = np.copy(world.balls.place)
    weigh(player, 2 * world.tally.mass[0] // UNIT + 500, by)
    player.until(lambda: not world.tally.alive[0], seconds=1)
    player.wait(0.6)
