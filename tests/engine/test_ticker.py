import pytest

from engine.ticker import SECOND, Ticker


@pytest.mark.parametrize("fps", [25, 50, 125, 1000])
def test_a_minute_has_the_same_ticks_at_any_frame_rate(fps):
    ticker = Ticker(30)
    assert sum(ticker.advance(SECOND // fps) for _ in range(60 * fps)) == 1800


def test_blend_is_the_way_to_the_next_tick():
    ticker = Ticker(10)
    assert (ticker.advance(SECOND // 40), ticker.blend) == (0, 0.25)


def test_a_stall_is_worth_one_tick():
    assert Ticker(60).advance(3 * SECOND) == 1


def test_an_early_tick_is_paid_back():
    ticker = Ticker(10)
    ticks = [ticker.advance(SECOND // 50, eager=True) for _ in range(500)]
    assert ticks[0] == 1
    assert sum(ticks) == 101
