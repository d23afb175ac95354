"""Every screen, reached with real input. A tour yields a name at each screen that it stops at."""

from importlib import import_module

from games.catalog import GAMES
from tests.support.catalogs import ALL_GAMES
from tests.support.player import Player, no_desktop

TOURS = ("arcade", "files", "bots", "heroes", "statistics", "together", "trainer", *GAMES)


def take_tour(name, folder, **options):
    """Yields `(stop, player)`. The options are `Player`'s."""
    player = Player(folder, games=[name] if name in ALL_GAMES else list(GAMES), **options)
    try:
        with no_desktop():
            for stop in import_module(f"tests.scenes.{name}.tour").tour(player):
                yield stop, player
    finally:
        player.close()
