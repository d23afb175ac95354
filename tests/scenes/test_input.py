"""Every key does what the player meant, whatever the keyboard, the system or the screen."""

import os
from unittest import mock

import pygame
import pytest

from engine.shell.events import Key, Wheel
from engine.shell.scene import Push
from engine.shell.window import first_size, least_size
from engine.widgets import Column, Screen, TextField
from scenes.places import NewGame


class Form(Screen):
    """A text field, and a record of the input that it leaves."""

    text = "Ann"

    def __init__(self, context):
        super().__init__(context)
        self.unused = []

    def build(self):
        return Column(TextField(self.text, self.setter("text")).sized(300), pad=20)

    def on_input(self, event):
        self.unused.append(event)


def open_form(player):
    player.app.stack.follow(Push(form := Form(player.context)))
    player.frames()
    return form


def basket_after(player, *keys, mod=0):
    player.press(*keys, mod=mod)
    player.wait(0.1)
    return player.run.state.basket


@pytest.mark.parametrize("modifier", ["LCTRL", "RCTRL", "LGUI", "RGUI", "LALT", "RALT"])
def test_a_shortcut_is_never_a_move(arcade, modifier):
    player = arcade(NewGame("catch"))
    start = basket_after(player, "right")
    assert basket_after(player, "a", "left", "p", mod=getattr(pygame, f"KMOD_{modifier}")) == start
    assert player.scene.is_running
    assert basket_after(player, "a", mod=pygame.KMOD_SHIFT | pygame.KMOD_CAPS) == start - 1


def test_a_modifier_that_the_player_has_bound_stays_a_control(arcade):
    player = arcade(NewGame("catch"), bindings={"snake.action.sprint": ("lctrl",)})
    start = basket_after(player, "right")
    assert basket_after(player, "left", mod=pygame.KMOD_LCTRL) == start - 1


def test_a_key_that_was_held_before_ctrl_still_comes_up(arcade):
    form = open_form(player := arcade())
    player.key("f5", True)
    player.key("f5", False, pygame.KMOD_LCTRL)
    player.frames()
    assert [(key.name, key.down) for key in form.unused] == [("f5", True), ("f5", False)]


@pytest.mark.parametrize(
    ("key", "mod"),
    [("f11", 0), ("return", pygame.KMOD_LALT), ("f", pygame.KMOD_LCTRL | pygame.KMOD_LGUI)],
)
def test_each_systems_own_keys_go_full_screen_and_do_nothing_else(arcade, key, mod):
    player = arcade()
    launcher = player.scene
    player.press(key, mod=mod)
    assert (player.context.settings.fullscreen, player.scene) == (True, launcher)


def test_a_remapped_key_does_what_it_now_means(arcade):
    form = open_form(player := arcade())
    player.post(pygame.KEYDOWN, scancode=pygame.KSCAN_CAPSLOCK, key=pygame.K_ESCAPE, mod=0)
    player.post(pygame.KEYUP, scancode=pygame.KSCAN_ESCAPE, key=pygame.K_CAPSLOCK, mod=0)
    player.frames()
    assert form.unused == [Key("escape"), Key("capslock", down=False)]


def test_a_touchpads_scroll_arrives_in_full(arcade):
    form = open_form(player := arcade())
    player.move((5, 500))
    for _ in range(10):  # each is the last of the eight small steps that made up a notch
        player.post(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.0, precise_y=0.125)
    player.frames()
    assert sum(event.up for event in form.unused if isinstance(event, Wheel)) == 10


def test_a_key_that_is_held_from_a_game_does_not_type(arcade):
    player = arcade(NewGame("catch"))
    player.key("w", True)
    player.frames()
    form = open_form(player)
    player.type("w")
    assert form.text == "Ann"
    player.key("b", True)
    player.type("b")
    assert form.text == "b"


def test_the_first_click_picks_a_name_to_type_over_and_the_second_places_the_caret(arcade):
    for clicks, expected in ((1, "Ben"), (2, "AnnBen")):
        form = open_form(player := arcade())
        for _ in range(clicks):
            player.click(form.typing_at.center)
        player.type("Ben")
        assert form.text == expected


def test_the_input_method_is_turned_off_again_when_the_focus_comes_back(arcade):
    player = arcade()
    with mock.patch("pygame.key.stop_text_input") as stop:
        player.post(pygame.WINDOWFOCUSGAINED)
        player.frames()
        open_form(player)
        player.post(pygame.WINDOWFOCUSGAINED)
        player.frames()
    assert stop.call_count == 1


def test_the_frame_rate_follows_the_monitor_that_the_window_is_on(arcade):
    with mock.patch("pygame.display.get_desktop_refresh_rates", return_value=[75, 144, 0]):
        player = arcade()
        rates = [player.app.window.refresh_rate]
        for display in (1, 2):
            player.post(pygame.WINDOWDISPLAYCHANGED, display_index=display)
            player.frames()
            rates.append(player.app.window.refresh_rate)
    assert rates == [75, 144, 60]


def test_ctrl_click_is_a_right_click_on_a_mac(arcade):
    arcade()
    assert os.environ["SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK"] == "1"


@pytest.mark.parametrize(
    ("screen", "last", "first", "least"),
    [
        ((1920, 1080), None, (1451, 907), (800, 600)),
        ((1366, 768), (3000, 2000), (1366, 696), (800, 600)),
        ((1024, 600), None, (1000, 528), (704, 528)),
        ((640, 480), (800, 600), (640, 408), (544, 408)),
    ],
)
def test_the_window_fits_the_screen_beside_its_bars(screen, last, first, least):
    assert (first_size(screen, last), least_size(screen)) == (first, least)


def test_a_small_window_shows_the_whole_launcher(arcade):
    with mock.patch("pygame.display.get_desktop_sizes", return_value=[(640, 480)]):
        player = arcade(games=["minesweeper", "snake", "arena"], size=(544, 408))
    area = player.context.canvas.area
    assert area.size == (544, 408)
    assert all(area.contains(widget.rect) for widget in player.scene.root.walk())
    assert [drawn.text for drawn in player.drawn() if not drawn.fits] == []


def test_the_window_fits_a_compact_scene_and_keeps_the_players_own_size(arcade):
    player = arcade(size=(900, 640))
    with mock.patch.object(Form, "window_size", (340, 120)):
        form = open_form(player)
        assert (player.context.canvas.area.size, player.context.canvas.scale) == ((340, 120), 1)
        form.back()
        player.frames()
        assert player.context.canvas.area.size == (900, 640)
        open_form(player)
        player.close()
    assert player.context.settings.window_size == (900, 640)


def test_the_space_bar_is_named_in_the_players_language(arcade):
    assert arcade(language="zh-Hans").context.keys.key_label("space") == "空格"
