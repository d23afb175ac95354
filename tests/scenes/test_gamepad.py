"""What differs for a player who holds a gamepad."""

from datetime import date

import pygame
import pytest

from games.catalog import GAMES
from games.snake.options import AUTO
from scenes.places import Help, NewGame
from tests.scenes.catching import catch, finish, miss, saves
from tests.support.audit import faults


@pytest.mark.parametrize("game", GAMES)
def test_help_names_no_key_that_a_gamepad_lacks(arcade, game):
    player = arcade(Help(game), games=[game], text_size=130)
    assert {"P", "F1", "F11"} <= set(player.texts())
    player.press("pad-x")
    assert not {"P", "F1", "F11", "Q", "Q Y", "L", "M", "U", "R", "0"} & set(player.texts())
    assert "Start" in player.texts()
    assert not list(faults(player))


def test_the_first_hero_is_told_which_button_writes_a_name(arcade):
    player = arcade(NewGame("catch"))
    finish(player, 1)
    player.press("pad-x")
    assert any("Press A" in text for text in player.texts())


def test_the_on_screen_keyboard_replaces_a_suggested_name_and_leads_on_to_save(arcade):
    player = arcade(NewGame("catch"))
    catch(player, 1)
    player.scene.save_as()
    player.frames()
    for button in ("a", "a", "start", "down", "a"):
        player.press(f"pad-{button}")
    assert "A" in [name for name, _ in saves(player)]


def test_the_back_button_does_not_spend_the_daily_challenge(arcade):
    player = arcade(NewGame("catch", daily=date.today()))
    catch(player, 1)
    player.press("pad-back")
    player.wait(0.5)
    player.press("pad-back", "pad-a")
    assert player.run.unranked == ("daily",)
    player.press("pad-back")
    player.wait(0.5)
    player.press("pad-right", "pad-a")
    assert player.run.unranked == ("practice",)


def test_unplugging_says_so_and_hints_at_the_keyboard(arcade):
    player = arcade(NewGame("catch"))
    player.press("pad-left")
    player.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    player.frames()
    assert player.sees("play.unplugged")
    assert "P, Space or a click goes on" in player.texts()


def test_snake_goes_back_to_auto_speed_and_starts_with_a(arcade):
    player = arcade(NewGame("snake"), games=["snake"])
    player.until(lambda: not player.scene.is_moving)
    player.press("pad-rb", "pad-lb", "pad-lb", "pad-lb", "pad-a")
    player.wait(0.1)
    assert (player.scene.is_running, player.run.state.speed) == (True, AUTO)


@pytest.mark.parametrize("stop", [miss, lambda player: player.press("pad-start")])
def test_a_direction_still_held_from_play_moves_no_focus_until_it_is_pressed_again(arcade, stop):
    player = arcade(NewGame("catch"), name="Ada")

    def places_visited():
        visited = set()
        for _ in range(12):
            player.wait(0.08)
            visited.add(player.scene.ui.focused.name)
        return len(visited)

    catch(player, 1)
    player.key("pad-up", down=True)
    stop(player)
    assert places_visited() == 1
    player.key("pad-up", down=False)
    player.key("pad-up", down=True)
    assert places_visited() > 2
