from collections import Counter

from games.rng import Rng


def test_it_is_splitmix64():
    rng = Rng(1234567)
    assert [rng.bits() for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_every_order_of_a_shuffle_is_as_likely():
    rng, orders = Rng(1), Counter()
    for _ in range(6000):
        items = [1, 2, 3]
        rng.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
