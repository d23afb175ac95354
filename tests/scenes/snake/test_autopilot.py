"""Handing the snake to the autopilot, and taking it back."""

import pygame

from engine.run import Run
from games.snake import commands
from scenes.places import Resume
from scenes.snake import text
from tests.scenes.snake.games import (
    board_pixels,
    finish,
    first,
    go_to,
)


def test_tab_hands_the_snake_over_and_back_and_the_game_stays_unranked(snake):
    player = snake(size="small")
    player.press("tab")
    player.press("f", "f")
    player.until(lambda: first(player).meals >= 10)
    assert (player.scene.speed, player.run.unranked) == (16, ("autopilot",))
    player.press("tab")
    assert player.scene.speed == 1
    finish(player)
    assert (player.scene.entry.outcome, player.scene.entry.ranked) == ("lost", False)


def test_alt_tab_is_not_a_call_for_the_autopilot(snake):
    player = snake()
    player.press("tab", mod=pygame.KMOD_LALT)
    assert player.run.unranked == ()
    player.press("tab")
    assert player.run.unranked == ("autopilot",)


def test_the_autopilots_path_can_be_shown_and_hidden(snake):
    player = snake(seed=1, speed=1)
    player.press("tab")
    player.frames(2)
    cell = player.scene.stage.controls.planned_path[-3]
    palette = player.context.canvas.theme.palette("snake")
    is_bare = []
    for _ in range(2):
        image = board_pixels(player, cell)
        middle = image.get_at(image.get_rect().center)[:3]
        is_bare.append(middle in (palette["floor"], palette["floor_alternate"]))
        player.press("v")
    assert is_bare == [False, True]


def test_a_game_saved_on_autopilot_goes_on_exactly_as_if_it_had_never_stopped(snake):
    endings = []
    for is_reloaded in (False, True):
        player = snake(width=8, height=8, speed=5, seed=3)
        player.press("tab")
        if is_reloaded:
            player.wait(3)
            go_to(player, Resume(Run.load(player.run.save(), player.context.games)))
            player.press("p")
        player.until(lambda player=player: player.run.is_over)
        endings.append((player.run.result().outcome, player.run.digest()))
    assert endings[0] == endings[1]
    assert endings[0][0] == "won"


def test_a_format_1_save_on_autopilot_resumes_on_autopilot_and_can_be_taken_back(snake):
    player = snake(size="small", speed=5, seed=3)
    old = Run(player.run.game, player.run.options, seed=3)
    old.step([(0, commands.pilot(True)), (0, commands.GO)])
    assert "Autopilot" in dict(text.status(player.context.t, old))
    go_to(player, Resume(old))
    player.press("p")
    player.until(lambda: first(player).meals == 3)
    player.press("tab")
    assert "Autopilot" not in dict(text.status(player.context.t, player.run))
    finish(player)
    assert first(player).meals < 6
