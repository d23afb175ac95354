import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.minesweeper.grid import Grid, members, set_of


@pytest.mark.parametrize("count", [0, 3, 100, 2000])
def test_a_set_of_any_size_gives_back_its_cells(count):
    cells = list(range(5, 5 + 7 * count, 7))
    assert members(set_of(cells[::-1])) == cells


@given(st.integers(2, 6), st.integers(2, 6), st.integers(0, 2**36))
def test_neighbours_never_wrap_round_an_edge(width, height, bits):
    grid = Grid(width, height)
    cells = bits & grid.everything
    near = [
        set_of([other for other in range(grid.size) if 0 < grid.distance(cell, other) <= 2])
        for cell in range(grid.size)
    ]
    assert [grid.around(cell) for cell in range(grid.size)] == near
    assert list(grid.counts(cells)) == [(ring & cells).bit_count() for ring in near]
    assert grid.spread(cells) == cells | set_of(
        [at for at, ring in enumerate(near) if ring & cells]
    )
