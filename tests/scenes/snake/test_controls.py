"""Steering, sprinting, pausing and the speed keys."""

import pygame
import pytest

from games.snake.grid import DOWN, LEFT, RIGHT, UP
from games.snake.state import Phase
from tests.scenes.snake.games import board_pixels, first


def eyes_are_towards(player):
    """The two white eyes lie side by side, across the way that the head looks."""
    image = board_pixels(player, first(player).head)
    spots = [(x, y) for x in range(image.width) for y in range(image.height)]
    xs, ys = zip(*(spot for spot in spots if min(image.get_at(spot)[:3]) > 235), strict=True)
    return "up or down" if max(xs) - min(xs) > max(ys) - min(ys) else "left or right"


@pytest.mark.parametrize("key", ["up", "w", "pad-up"])
def test_the_game_waits_for_a_key_and_the_opposite_one_is_not_it(snake, key):
    player = snake()
    player.press("left", "a")
    player.wait(1)
    assert player.run.tick == 0
    assert player.sees("snake.about.classic")
    player.press(key)
    player.frames(2)
    assert first(player).headings[0] == UP


def test_two_keys_within_one_frame_make_two_turns(snake):
    player = snake()
    player.press("right")
    player.frames(2)
    player.press("up", "left")
    player.until(lambda: first(player).steps == 3)
    assert list(first(player).headings)[:3] == [LEFT, UP, RIGHT]


def test_the_head_looks_on_the_very_next_frame_even_if_no_tick_falls_in_it(snake):
    player = snake(size="small", speed=1, seed=1)
    player.press("right")
    player.until(lambda: first(player).steps and first(player).progress >= 4500)
    assert eyes_are_towards(player) == "left or right"
    tick = player.run.tick
    player.key("up", True)
    player.app.frame(1)
    assert (player.run.tick, eyes_are_towards(player)) == (tick, "up or down")


def test_space_starts_pauses_and_resumes_and_keys_in_a_pause_do_not_steer(snake):
    player = snake(speed=1)
    player.press("space")
    player.wait(0.3)
    player.press("space")
    steps = first(player).steps
    player.press("up")
    player.wait(1)
    assert (steps, first(player).steps) == (2, 2)
    player.press("space")
    player.until(lambda: first(player).steps == 4)
    assert set(first(player).headings) == {RIGHT}


def test_in_the_countdown_after_a_pause_the_last_key_counts(snake):
    player = snake(speed=1)
    player.press("space")
    player.wait(0.1)
    player.press("space")
    player.press("space")
    player.press("up", "right", "down")
    player.until(lambda: first(player).steps == 3)
    assert list(first(player).headings)[:3] == [DOWN, DOWN, RIGHT]


@pytest.mark.parametrize(
    ("speed", "key", "becomes"),
    [("auto", "equals", 2), ("auto", "minus", 1), (1, "minus", 1), (5, "equals", 5), (3, "0", 0)],
)
def test_the_speed_keys_do_what_they_say(snake, speed, key, becomes):
    player = snake(speed=speed)
    player.press(key, "right")
    player.frames(2)
    assert player.run.state.speed == becomes


@pytest.mark.parametrize("key", ["lshift", "rshift", "q", "slash"])
def test_a_sprint_lasts_while_its_key_is_held_and_not_after_a_menu(snake, key):
    player = snake("wrap")
    player.press("up")
    sprints = []
    for down in (True, False, True):
        player.key(key, down)
        player.frames(2)
        sprints.append(first(player).sprinting)
    player.press("escape")
    player.key(key, False)
    player.press("escape")
    player.wait(1.5)
    assert [*sprints, first(player).sprinting] == [True, False, True, False]


def test_two_players_have_their_own_keys_sprints_and_gamepads(snake):
    player = snake("versus", humans=2, speed=1)
    player.press("space")
    player.until(lambda: player.run.state.phase == Phase.PLAYING)
    one, two = player.run.state.snakes
    player.key("lshift", True)
    player.press("down", "w")
    player.wait(0.3)
    assert [(each.facing, each.sprinting) for each in (one, two)] == [(DOWN, False), (UP, True)]
    player.pad("left", True, instance=0)
    player.pad("a", True, instance=0)
    player.pad("right", True, instance=1)
    player.wait(0.3)
    assert (one.facing, one.sprinting, two.facing) == (LEFT, True, RIGHT)


def test_ctrl_s_does_not_turn_the_snake(snake):
    player = snake(speed=1)
    player.press("right")
    player.press("s", mod=pygame.KMOD_LCTRL)
    player.until(lambda: first(player).steps == 3)
    assert set(first(player).headings) == {RIGHT}
