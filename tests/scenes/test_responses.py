import pytest

from tests.support.responses import CASES, frames_to_show


@pytest.mark.parametrize("name", CASES)
def test_input_shows_on_the_next_frame_even_between_ticks(name, tmp_path):
    assert frames_to_show(CASES[name], tmp_path, lead=1, fps=240) == 1


@pytest.mark.parametrize("name", ["menu, key", "minesweeper, key", "snake, turn", "arena, key"])
def test_without_input_the_twins_look_alike(name, tmp_path):
    idle = CASES[name]._replace(act=lambda player: None)
    assert frames_to_show(idle, tmp_path, lead=1, fps=240) is None
