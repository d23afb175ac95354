"""What a player is shown in their first minutes."""

import pytest

from games.catalog import GAMES
from scenes.minesweeper.hud.gauges import Face
from scenes.places import NewGame
from tests.scenes.minesweeper.sweeping import start, sweep

MINES = NewGame("minesweeper")


def test_each_hint_stays_until_it_has_been_used(arcade):
    player = arcade(MINES, games=["minesweeper"])
    sweep(player, (4, 4))
    assert player.sees("minesweeper.control.left")  # nothing moves during a game
    player.press("f2")
    assert not player.sees("minesweeper.control.left")
    assert player.sees("minesweeper.control.right")
    sweep(player, (0, 0), button="right")

    player = arcade(games=["minesweeper"])
    start(player)
    assert not player.sees("minesweeper.control.right")
    assert player.sees("minesweeper.control.both")


def test_a_gamepad_has_hints_of_its_own(arcade):
    player = arcade(NewGame("catch"))
    player.press("left", "right", "f2")
    assert not player.sees("catch.action.left")
    player.press("pad-left")
    assert player.sees("catch.action.left")


def test_the_hints_can_be_put_away_for_good(arcade):
    player = arcade(MINES, games=["minesweeper"])
    player.choose("play.hide-hints")
    assert not player.sees("minesweeper.control.right")
    assert not arcade(MINES, games=["minesweeper"]).sees("minesweeper.control.right")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_shows_who_is_playing(arcade, game):
    player = arcade(NewGame(game), games=[game], name="Ada")
    player.until(lambda: "Ada" in player.texts() or not player.scene.is_moving)
    assert "Ada" in player.texts()


@pytest.mark.parametrize("size", [(800, 600), (1100, 760)])
@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_the_face_is_over_the_middle_of_the_board(arcade, size, level):
    player = arcade(games=["minesweeper"], size=size)
    start(player, level)
    face = next(widget for widget in player.scene.root.walk() if isinstance(widget, Face))
    assert face.rect.centerx == pytest.approx(player.scene.stage.camera.view.centerx, abs=1)
