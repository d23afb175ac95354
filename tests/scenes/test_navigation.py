import pygame
import pytest

from engine.run import Run
from engine.store.store import Store
from scenes import places

PLACES = [places.Launcher(), places.Settings(), places.Settings("catch"), places.Daily()]
PLACES += [places.Heroes(), places.Saves(), places.Help("catch"), places.Statistics()]


@pytest.mark.parametrize("place", PLACES, ids=lambda place: type(place).__name__)
@pytest.mark.parametrize("key", ["tab", "pad-rb"])
def test_the_focus_goes_round_every_control(arcade, place, key):
    player = arcade(place)
    controls = [w for w in player.scene.root.walk() if w.interactive and w.focusable]
    visited = set()
    for _ in controls:
        player.press(key)
        visited.add(list(player.scene.root.walk()).index(player.scene.ui.focused))
    assert len(visited) == len(controls) > 0


def test_escape_goes_back_but_never_quits(arcade):
    player = arcade(places.Settings(), places.Heroes())
    player.press("escape")
    assert len(player.app.stack.scenes) == 2
    player.press("escape", "escape", "escape")
    assert len(player.app.stack.scenes) == 1
    player.choose("launcher.quit")
    assert not player.app.stack.scenes


def test_a_press_that_slides_off_a_button_does_nothing(arcade):
    player = arcade()
    player.button(player.scene.ui.focused.rect.center, down=True)
    player.button((1, 1), down=False)
    player.frames()
    assert len(player.app.stack.scenes) == 1


@pytest.mark.parametrize("stillness", ["menu", "pause", "minimised"])
def test_a_still_screen_is_not_drawn_again(arcade, monkeypatch, stillness):
    player = arcade(places.Settings() if stillness == "menu" else places.NewGame("catch"))
    player.press("left")
    if stillness == "pause":
        player.press("p")
    if stillness == "minimised":
        player.post(pygame.WINDOWMINIMIZED)
    player.frames(30)
    flips = []
    monkeypatch.setattr(player.app.window, "flip", flips.append)
    player.frames(30)
    assert not flips
    player.post(pygame.WINDOWRESTORED)
    player.frames()
    assert flips


def test_the_launcher_catches_up_with_another_window(arcade):
    player = arcade()
    player.key("lalt", down=True)
    player.post(pygame.WINDOWFOCUSLOST)
    player.frames(3)
    other, game = Store(player.store.folder, player.context.games), player.context.games["catch"]
    other.autosave(Run(game, game.options_model(), seed=1), "Ann")
    other.close()
    player.move((5, 5))
    player.frames(3)
    assert player.sees("launcher.new")


def test_with_reduced_motion_a_card_shows_a_game_under_way(arcade):
    player = arcade(games=["minesweeper"], reduced_motion=True)
    canvas = player.context.canvas
    opened = canvas.theme.palette("minesweeper")["open"]
    assert pygame.mask.from_threshold(canvas.surface, opened, (1, 1, 1)).count() > 2000
