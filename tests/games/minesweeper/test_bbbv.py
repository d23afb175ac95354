from hypothesis import given
from hypothesis import strategies as st

from games.minesweeper import rules, solo
from games.minesweeper.bbbv import Bbbv
from games.minesweeper.commands import open_cell
from games.minesweeper.options import fixed_board

CELLS = range(48)


def opened(mines, cells):
    state = rules.start(fixed_board(8, 6, mines), 0)
    for number, cell in enumerate(cells):
        solo.obey(state, open_cell(state.board.grid, cell, 100 * number))
    return state


@given(st.sets(st.sampled_from(CELLS), min_size=1, max_size=9), st.permutations(CELLS), st.data())
def test_the_count_and_its_times_agree_with_the_result(mines, order, data):
    safe = [cell for cell in order if cell not in mines]
    state = opened(sorted(mines), safe[: data.draw(st.integers(1, len(safe)))])
    bbbv, covered = Bbbv(state.board), state.board.covered
    assert (bbbv.done(covered), bbbv.total) == state.board.bbbv()
    assert len(bbbv.times(state.moves)) == bbbv.done(covered)
    assert bbbv.evident(state.board.mines) == bbbv.total


def test_the_evident_count_does_not_tell_whether_an_opening_is_near():
    beside_one, beside_none = (opened(mines, [1]).board for mines in ([0, 47], [0, 11, 16]))
    assert beside_one.shown[1] == beside_none.shown[1]
    counts = [
        (Bbbv(b).done(b.covered), Bbbv(b).evident(b.covered)) for b in (beside_one, beside_none)
    ]
    assert counts == [(0, 1), (1, 1)]
