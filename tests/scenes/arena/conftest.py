import numpy as np
import pytest

from games.arena.measures import UNIT
from tests.scenes.arena.moves import ME, begin, game


@pytest.fixture
def play(arcade, monkeypatch):
    """A game under way, with the player in the middle and nothing else near."""
    monkeypatch.setattr("scenes.starting.fresh_seed", lambda: 1)

    def start(mode="classic", standard=False, fps=30, **values):
        quiet = {} if standard else {"players": 3, "particles": 0, "share_area": 2_000_000}
        player = arcade(game(mode, **quiet | values), games=["arena"], fps=fps)
        begin(player)
        world = player.run.state
        world.viruses.keep(slice(0))
        world.balls.mass[:] = world.tuning.start_mass * UNIT
        world.balls.place = np.where(world.balls.owner == ME, 0, 1800 + 1800j)
        world.balls.before = world.balls.place.copy()
        world.recount()
        player.scene.stage.picture.jumped()
        player.drawn()
        return player

    return start
