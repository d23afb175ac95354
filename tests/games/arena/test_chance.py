import pytest

from games.arena.chance import draw_bits
from games.rng import MAX_SEED, Rng


@pytest.mark.parametrize("seed", [0, 7, 2**63, MAX_SEED])
@pytest.mark.parametrize("count", [0, 1, 33, 500])
def test_many_at_once_are_the_same_as_one_at_a_time(seed, count):
    one, other = Rng(seed), Rng(seed)
    assert draw_bits(one, count).tolist() == [other.bits() for _ in range(count)]
    assert one == other
