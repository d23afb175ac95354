"""Versus from any seat, and with several people at one screen."""

from itertools import product
from statistics import mode

import pytest

from engine.language import clock
from engine.replay import Playback
from engine.store import history
from games.snake.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP
from games.snake.state import Phase
from scenes.places import GameHome
from scenes.snake import sounds, text
from scenes.snake.camera import Camera
from scenes.stage import Policy
from tests.scenes.snake.games import finish, go_to, new


@pytest.fixture
def versus(arcade):
    return lambda **values: arcade(new("versus", size="small", **values), games=["snake"])


def head_colour(player, seat):
    state = player.run.state
    camera = Camera.fitting(state.grid, player.scene.stage.field.rect)
    square = camera.square(state.snakes[seat].head)
    pixels = product(range(square.left, square.right), range(square.top, square.bottom))
    return mode(player.context.canvas.surface.get_at(pixel)[:3] for pixel in pixels)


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
    (game,) = history.played(player.store.results, "snake")
    assert clock(game.played_ms) in player.texts()
    watched = Playback(player.run.replay(), player.context.games)
    watched.verify()
    assert text.status(player.context.t, watched)[1] == ("You", "3")


def test_four_people_each_have_their_own_keys(versus):
    player = versus(humans=4, speed=1)
    player.press("space")
    player.until(lambda: player.run.state.phase == Phase.COUNTDOWN)
    snakes = player.run.state.snakes
    assert [snake.facing for snake in snakes] == [RIGHT, DOWN, LEFT, UP]
    player.press("down", "a", "i", "kp6")
    player.key("h", True)
    player.until(lambda: snakes[0].steps)
    assert [snake.facing for snake in snakes] == [DOWN, LEFT, UP, RIGHT]
    assert [snake.sprinting for snake in snakes] == [False, False, True, False]


def test_gamepads_go_first_to_those_with_the_awkward_keys(versus):
    player = versus(humans=4, speed=1)
    player.press("space")
    player.until(lambda: player.run.state.phase == Phase.COUNTDOWN)
    for pad, way in enumerate(("up", "right", "down", "left")):
        player.pad(way, True, instance=pad)
    player.until(lambda: player.run.state.snakes[0].steps)
    assert [snake.facing for snake in player.run.state.snakes] == [DOWN, LEFT, UP, RIGHT]


def test_keys_that_are_nobodys_steer_nothing(versus):
    player = versus(humans=2, speed=1)
    player.press("space")
    player.until(lambda: player.run.state.phase == Phase.COUNTDOWN)
    player.press("i", "kp5")
    player.until(lambda: player.run.state.snakes[0].steps)
    assert [snake.facing for snake in player.run.state.snakes] == [RIGHT, LEFT]


def test_where_the_policy_forbids_it_nobody_pauses_hurries_or_sets_the_speed(versus):
    player = versus(bots=2, speed=3, seed=1)
    player.press("space")
    player.scene.policy = Policy(may_pause=False)
    player.scene.refresh()
    player.press("space", "equals", "tab", "f")
    player.until(lambda: player.run.state.snakes[0].crash)
    player.wait(1.1)
    assert (player.run.state.speed, player.scene.speed, player.scene.is_paused) == (3, 1, False)
    assert player.run.occupant(0).kind == "person"
    assert not player.sees("snake.speed.auto")


def test_the_screen_follows_a_state_that_a_rollback_has_replaced(versus):
    player = versus(speed=1, seed=1)
    player.press("space")
    run, rules = player.run, player.run.game.rules
    run.state = rules.restore(run.options, rules.snapshot(run.state))
    run.state.round = 11
    assert player.texts().count("12") == 1


def test_people_play_under_their_own_names_and_colours_and_keep_them_for_a_rematch(arcade):
    player = arcade(games=["snake"], name="Ada")
    ben = player.store.players.add("Ben")
    player.store.players.change(ben.id, colour="pink")
    go_to(player, GameHome("snake"))
    player.pick("way together")
    player.set("humans", "3")
    player.choose("home.play")
    pink = player.context.canvas.theme.palette("snake")["pink"]
    for _ in range(2):
        assert [each.name for each in player.run.occupants.values()] == ["Ada", "Ben", "Guest 3"]
        assert {"Ada", "Ben", "Guest 3"} <= set(player.texts())
        player.press("space")
        assert head_colour(player, 1) == pink
        player.press("f2")
