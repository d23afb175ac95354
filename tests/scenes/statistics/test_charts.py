import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.widgets.chart_scale import bins, extent, moving_average, scale_over

VALUES = st.lists(st.integers(-(10**9), 10**9), min_size=1) | st.lists(
    st.integers(0, 9000).map(lambda n: n / 1000), min_size=1
)


def test_an_axis_has_round_ticks():
    assert scale_over(13, 87, 4, whole=True).ticks == [0, 20, 40, 60, 80, 100]
    assert scale_over(0, 1, 5, whole=True).ticks == [0, 1]
    assert scale_over(0.3, 0.6, 3, whole=False).ticks == pytest.approx([0.3, 0.4, 0.5, 0.6])


def test_the_moving_average_looks_only_back():
    assert moving_average([2, 4, 6, 20, 1], 3) == [2, 3, 4, 10, 9]


def test_a_stray_result_is_left_off_the_axis_unless_it_is_the_best():
    values = [*range(50, 90), 4000]
    assert extent(values, best=50) == (50, 89)
    assert extent(values, best=4000) == (50, 4000)


def test_small_whole_numbers_have_a_bar_each():
    scale, counts = bins([0, 0, 1, 3, 3, 3], 0, 3, whole=True)
    assert (scale.ticks, counts) == ([0, 1, 2, 3, 4], [2, 1, 0, 3])


@given(VALUES)
def test_any_values_fit_a_few_ticks_and_are_each_in_one_bar(values):
    whole, (low, high) = isinstance(values[0], int), extent(values, None)
    ticks = scale_over(low, high, 5, whole=whole).ticks
    assert ticks[0] - 1e-6 <= low <= high <= ticks[-1] + 1e-6
    assert 2 <= len(ticks) <= 8
    _, counts = bins(values, low, high, whole=whole)
    assert sum(counts) == len(values)
    assert len(counts) <= 32
