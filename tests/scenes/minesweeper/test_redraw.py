import pytest

from games.minesweeper.grid import members
from scenes.places import NewGame, Setup
from tests.scenes.minesweeper.sweeping import spot
from tests.scenes.test_redraw import Monitor


@pytest.mark.parametrize("skin", ["modern", "classic"])
def test_a_frame_draws_little_and_looks_as_if_drawn_whole(arcade, monkeypatch, skin):
    new = NewGame("minesweeper", setup=Setup(preset="intermediate"), seed=1)
    player = arcade(new, games=["minesweeper"], preferences={"minesweeper.skin": skin})
    monitor = Monitor(player, monkeypatch)
    player.click(spot(player, 120))
    player.until(lambda: player.run.state.moves)
    assert monitor.sweep(48) < 0.15
    first, second, *_ = members(player.run.state.board.mines)
    player.click(spot(player, first), "right")
    player.press("left", "h")
    monitor.sweep(16)
    player.click(spot(player, second))
    monitor.sweep(24)
    assert player.run.state.is_lost
