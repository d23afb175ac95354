"""The mouse, the keys and the gamepad on the board."""

from types import SimpleNamespace

import pytest

from scenes.minesweeper.render.tilemap import pressed
from tests.games.minesweeper.pictures import picture
from tests.scenes.minesweeper.sweeping import spot, sweep


def test_the_press_follows_the_pointer_and_opens_where_it_is_released(sweeper):
    player = sweeper(board=True)
    player.button(spot(player, (0, 2)), True)
    player.move(spot(player, (1, 2)))
    player.frames()
    assert pressed(player.run.state) == 1 << 15
    player.button(spot(player, (2, 2)), False)
    player.frames()
    assert picture(player.run.state)[2] == "##1####"


def test_a_flag_and_a_one_and_a_half_click_in_one_frame_each_act_in_their_own_place(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    player.button(spot(player, (3, 2)), True, "right")
    player.button(spot(player, (3, 1)), True)
    player.button(spot(player, (3, 1)), False)
    player.button((1, 1), False, "right")
    player.frames()
    assert picture(player.run.state)[2] == "##1F1##"


@pytest.mark.parametrize(
    ("up", "down", "open_", "flag"),
    [
        ("up", "down", "space", "f"),
        ("w", "s", "return", "f"),
        ("pad-up", "pad-down", "pad-a", "pad-x"),
    ],
)
def test_keys_and_gamepads_open_flag_and_chord(sweeper, up, down, open_, flag):
    player = sweeper(board=True)
    player.press(up, up, up, open_, down, down, flag, up, open_)
    assert picture(player.run.state)[:3] == [".......", "1111111", "##1F1##"]


def test_a_key_acts_on_the_pointer_or_the_cursor_whichever_moved_last(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    player.move(spot(player, (0, 2)))
    player.press("f", "right", "space")
    player.move(spot(player, (5, 2)))
    player.press("space")
    assert picture(player.run.state)[2] == "F1###1#"


def test_with_no_cell_lit_a_key_only_shows_the_cursor(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    player.move(spot(player, (0, 2)))
    player.move((1, 300))
    for expected in ("#######", "F######"):
        player.press("f")
        assert picture(player.run.state)[2] == expected


def test_swapped_one_button_starts_flags_and_chords(sweeper):
    player = sweeper(board=True)
    player.press("q")
    assert "Q swaps them back" in " ".join(player.texts())
    for cell in [(3, 0), (3, 2), (3, 1)]:
        sweep(player, cell)
    sweep(player, (1, 2), button="right")
    assert picture(player.run.state)[2] == "#11F1##"


def test_settings_turn_question_marks_on_and_left_chords_off(sweeper):
    choices = {"minesweeper.question-marks": True, "minesweeper.left-chord": False}
    player = sweeper(board=True, preferences=choices)
    sweep(player, (3, 0))
    sweep(player, (3, 2), (0, 2), (0, 2), button="right")
    sweep(player, (3, 1))
    assert picture(player.run.state)[2] == "?##F###"


def test_a_click_on_a_number_can_flag_neighbours_that_must_be_mines(sweeper):
    player = sweeper(board=True, preferences={"minesweeper.flag-around": True})
    sweep(player, (3, 0), (1, 2))
    sweep(player, (1, 1))
    assert picture(player.run.state)[2] == "#1#####"
    sweep(player, (0, 1))
    assert picture(player.run.state)[2] == "F1#####"


@pytest.mark.parametrize(("seconds", "row"), [(0.2, "#1#####"), (0.5, "#F#####")])
def test_a_long_press_can_flag(sweeper, seconds, row):
    player = sweeper(board=True, preferences={"minesweeper.long-press": True})
    sweep(player, (3, 0))
    player.button(spot(player, (1, 2)), True)
    player.wait(seconds)
    player.button(spot(player, (1, 2)), False)
    player.frames()
    assert picture(player.run.state)[2] == row
    assert player.run.state.clicks.total == 2


def test_a_press_that_a_pause_cuts_short_is_no_click(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    state = player.run.state
    player.button(spot(player, (1, 2)), True)
    player.press("p")
    player.button(spot(player, (1, 2)), False)
    player.frames(2)
    player.press("p")
    sweep(player, (2, 2))
    assert (picture(state)[2], state.clicks.total) == ("##1####", 2)


def test_clicks_within_one_frame_keep_the_times_at_which_they_came(sweeper, monkeypatch):
    player = sweeper(board=True)
    clicks, now = {3_000_000: (0, 1), 9_000_000: (1, 1), 14_000_000: (2, 1)}, 0

    def sleep(seconds):
        nonlocal now
        now += round(seconds * 1e9)
        if cell := clicks.pop(now, None):
            for down in (True, False):
                player.button(spot(player, cell), down)

    clock = SimpleNamespace(sleep=sleep, perf_counter_ns=lambda: now)
    monkeypatch.setattr("engine.shell.app.time", clock)
    player.app._wait_until(16_000_000)
    player.frames()
    assert [move.ms for move in player.run.state.moves] == [0, 6, 11]
