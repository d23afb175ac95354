import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import log
from engine.problem import ArcadeError

INT32 = st.integers(-(2**31), 2**31 - 1)
ORDERS = st.lists(
    st.tuples(st.integers(0, 499), st.lists(INT32, max_size=5).map(tuple)), max_size=4
)


def logged(ticks):
    written = log.Log()
    for tick, orders in enumerate(ticks):
        written.append(tick, orders)
    return written


def as_rows(ticks):
    return [(tick, order) for tick, orders in enumerate(ticks) for order in orders]


def chunk_of(numbers, rows, last_tick):
    raw = struct.pack(f"<{len(numbers)}i", *numbers)
    planes = b"".join(raw[byte::4] for byte in range(4))
    return log.Chunk(last_tick, rows, len(planes), zlib.compress(planes))


LONG = [[(seat, (tick, seat, -tick)) for seat in range(30)] for tick in range(300)]


@given(st.lists(ORDERS, max_size=12))
def test_every_order_comes_back_in_its_place(ticks):
    assert list(log.rows(logged(ticks).chunks())) == as_rows(ticks)


def test_a_chunk_is_columns_of_gaps_seats_lengths_and_commands():
    gaps, seats, lengths, short, long = [3, 0, 2], [0, 1, 0], [2, 1, 2], [9], [5, 7, 6, 8]
    chunk = chunk_of([*gaps, *seats, *lengths, *short, *long], rows=3, last_tick=5)
    assert list(log.rows([chunk])) == [(3, (0, (5, 6))), (3, (1, (9,))), (5, (0, (7, 8)))]


def test_a_log_can_be_read_from_any_tick_and_cut_at_any_tick():
    chunks, every = logged(LONG).chunks(), as_rows(LONG)
    seam = chunks[1].last_tick
    for tick in (0, seam, seam + 1, 299, 300):
        assert list(log.rows(chunks, tick)) == every[tick * 30 :]
        assert list(log.rows(log.between(chunks, 0, tick))) == every[: tick * 30]


def test_a_full_chunk_is_never_packed_again():
    written = logged(LONG)
    *full, _ = written.chunks()
    written.append(300, [(0, (1,))])
    assert len(full) == 13
    assert all(before is after for before, after in zip(full, written.chunks(), strict=False))


@pytest.mark.parametrize(
    "chunks",
    [
        pytest.param([chunk_of([], 0, 0)], id="no rows"),
        pytest.param([chunk_of([0, 0, 0], 2**32 - 1, 0)], id="more rows than numbers"),
        pytest.param([chunk_of([0, 0, 2**31 - 1], 1, 0)], id="a command longer than the chunk"),
        pytest.param([chunk_of([5, -1, 0, 0, 0, 0], 2, 4)], id="time going backwards"),
        pytest.param([chunk_of([5, 0, 0], 1, 6)], id="the wrong last tick"),
        pytest.param([chunk_of([5, 0, 0], 1, 5), chunk_of([4, 2, *[0] * 4], 2, 6)], id="overlap"),
        pytest.param([log.Chunk(0, 1, 12, b"not zlib")], id="not packed"),
        pytest.param([log.Chunk(0, 1, 12, zlib.compress(bytes(10**6)))], id="larger than it says"),
    ],
)
def test_a_log_that_does_not_add_up_is_refused(chunks):
    with pytest.raises(ArcadeError, match="damaged"):
        list(log.rows(chunks))
