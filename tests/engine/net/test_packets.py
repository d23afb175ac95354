import contextlib

from hypothesis import given
from hypothesis import strategies as st

from engine.net import packets
from engine.net.members import distinct_look, distinct_name
from engine.problem import ArcadeError
from engine.store.players import COLOURS

NUMBERS = st.integers(0, 3) | st.integers(-(2**31), 2**31 - 1)
COMMANDS = st.lists(NUMBERS, min_size=1, max_size=4).map(tuple)
ROWS = st.lists(st.tuples(st.integers(0, 2), st.tuples(st.integers(0, 499), COMMANDS)))


@given(ROWS, st.sampled_from([None, "0123456789abcdef"]))
def test_a_tick_arrives_as_it_was_sent(rows, digest):
    tick = packets.Tick(rows, digest)
    assert packets.unpack(packets.pack_tick(tick)) == tick


@given(st.sampled_from([b"", b"\0", b"\1", b"\2"]), st.binary(max_size=60))
def test_garbage_is_refused_or_is_a_tick_of_whole_orders(kind, rest):
    with contextlib.suppress(ValueError, ArcadeError):
        assert all(command for _, (_, command) in packets.unpack(kind + rest).orders)


def test_a_hundred_people_who_steer_take_a_bitmap_and_two_bytes_each():
    steers = [(0, (seat, (0, seat, 255))) for seat in range(100)]
    assert len(packets.pack_tick(packets.Tick(steers))) == 1 + 5 + 13 + 200


def test_names_that_look_alike_are_told_apart():
    taken = ["Ada", "Bill", "Ada 2", "Maximilian-Marie"]
    typed = ["АDА", "Ａｄａ", "BiII", "B1ll", "Ádá", "Bea", "Maximilian-Marie"]
    shown = ["АDА 3", "Ａｄａ 3", "BiII 2", "B1ll 2", "Ádá 3", "Bea", "Maximilian-M 2"]
    assert [distinct_name(name, taken) for name in typed] == shown


def test_a_colour_that_is_taken_is_swapped_while_there_are_others():
    looks = []
    for _ in range(len(COLOURS) + 1):
        looks.append(distinct_look({"colour": COLOURS[0], "flag": "JP"}, looks))
    assert looks == [{"colour": colour, "flag": "JP"} for colour in (*COLOURS, COLOURS[0])]
