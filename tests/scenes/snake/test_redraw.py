import pytest

from scenes.places import NewGame, Setup
from tests.scenes.test_redraw import Monitor


@pytest.mark.parametrize(
    ("preset", "most"),
    [
        ("classic", 0.15),
        ("walls", 0.15),
        ("portal", 0.5),
        ("crates", 0.2),
        ("versus", 0.3),
        ("lights", 0.3),
        ("twin", 0.15),
    ],
)
def test_a_frame_draws_little_and_looks_as_if_drawn_whole(arcade, monkeypatch, preset, most):
    setup = Setup(preset=preset, values={"speed": "5"})
    player = arcade(NewGame("snake", setup=setup, seed=1), games=["snake"])
    monitor = Monitor(player, monkeypatch)
    player.scene.session.hand_over(
        0, player.run.occupant(0).model_copy(update={"kind": "autopilot"})
    )
    player.scene.begin()
    player.until(lambda: player.run.state.snakes[0].steps)
    player.fps = 20
    assert monitor.sweep(48) < most


def test_a_long_snake_leaves_its_middle_on_the_screen(arcade, monkeypatch):
    setup = Setup(preset="classic", values={"start_length": "200"})
    player = arcade(NewGame("snake", setup=setup, seed=1), games=["snake"])
    monitor = Monitor(player, monkeypatch)
    player.press("tab")
    player.until(lambda: player.run.state.snakes[0].steps)
    assert monitor.sweep(48) < 0.08
