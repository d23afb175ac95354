"""Versus from any seat, and with several people at one screen."""

import pytest

from engine.replay import Playback
from games.snake.grid import DIRECTIONS
from games.snake.state import Phase
from scenes.snake import sounds, text
from scenes.snake.camera import Camera
from tests.scenes.snake.games import finish, new


@pytest.fixture
def versus(arcade):
    return lambda **values: arcade(new("versus", size="small", **values), games=["snake"])


def head_colour(player, seat):
    state = player.run.state
    camera = Camera.fitting(state.grid, player.scene.stage.field.rect)
    return player.context.canvas.surface.get_at(camera.centre(state.snakes[seat].head))[:3]


@pytest.mark.parametrize("viewer", [1, 2])
def test_the_keys_the_colour_and_the_name_are_the_viewers(versus, viewer):
    player = versus(bots=2, viewer=viewer, colour="pink", speed=1, seed=1)
    pink = player.context.canvas.theme.palette("snake")["pink"]
    assert [seat for seat in range(3) if head_colour(player, seat) == pink] == [viewer]
    names = [name for name in player.texts() if name in ("You", "Bot 1", "Bot 2")]
    assert names.index("You") == viewer
    snake = player.run.state.snakes[viewer]
    turn = DIRECTIONS[(snake.facing + 1) % 4]
    player.press(turn.name.lower())
    player.until(lambda: snake.steps == 1)
    assert snake.facing == turn


def test_a_win_from_the_last_seat_is_shown_sounded_and_recorded_as_one(versus, monkeypatch):
    player, heard = versus(viewer=1, skill="easy", speed=5, seed=1), []
    monkeypatch.setattr(player.context.audio, "play", lambda sound, **_: heard.append(sound))
    player.press("tab")
    finish(player)
    assert player.run.state.phase == Phase.LOST  # as the first seat has it
    assert player.sees("snake.you-win")
    assert sounds.WON in heard
    assert (player.scene.entry.outcome, player.scene.entry.score) == ("won", 3)
    watched = Playback(player.run.replay(), player.context.games)
    watched.verify()
    assert text.status_line(player.context.t, watched).endswith("You 3")
