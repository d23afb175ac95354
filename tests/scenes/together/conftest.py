import pytest

from games.catalog import GAMES


@pytest.fixture
def player(arcade):
    return arcade(games=list(GAMES), reduced_motion=True)
