import pytest

from games.catalog import GAMES
from tests.support.monkey import Monkey
from tests.support.player import Player


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_crashes_nothing(tmp_path, seed):
    monkey = Monkey(Player(tmp_path, games=list(GAMES), language=None), seed)
    try:
        monkey.play(2500)
    finally:
        monkey.player.close()
    assert len(monkey.visits) >= 5
