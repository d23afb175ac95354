import pytest

from tests.support.player import Player


@pytest.fixture
def arcade(tmp_path):
    """Opens the program: `arcade(NewGame("snake"), games=["snake"])`. Opening again restarts it."""
    players = []

    def open_arcade(*first, games=("catch",), **options):
        if players:
            players[-1].close()
        players.append(Player(tmp_path / "data", *first, games=games, **options))
        return players[-1]

    yield open_arcade
    for player in players:
        player.close()
