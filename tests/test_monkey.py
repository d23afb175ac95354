import pytest

from tests.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_crashes_nothing(tmp_path, seed):
    monkey = Monkey(tmp_path, seed)
    try:
        monkey.play(2500)
    finally:
        monkey.player.close()
    assert len(monkey.visits) >= 5
