"""An unexpected exception, met in the program's own loop."""

import pygame
import pytest

from games.catch import rules
from scenes.catch.cabinet import CatchStage
from scenes.launcher.screen import Launcher
from scenes.places import NewGame
from tests.scenes.catching import catch, saves


def crash(player, monkeypatch, owner, name, spoil=lambda: None):
    def fail(*_):
        spoil()
        player.post(pygame.QUIT)  # for the frame after the recovery
        raise ZeroDivisionError("on purpose")

    monkeypatch.setattr(owner, name, fail)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(player.app.window, "alert", lambda message: None)
    monkeypatch.setattr(player.app.window, "close", lambda: None)  # the fixture closes it
    return player.app.run()


def test_a_sound_game_is_saved_and_the_player_is_told_where_the_log_is(arcade, monkeypatch, capsys):
    player = arcade(NewGame("catch"))
    catch(player, 1)
    run = player.run
    assert crash(player, monkeypatch, CatchStage, "update") == 0
    (log,) = (player.store.folder / "logs").iterdir()
    assert "ZeroDivisionError: on purpose" in log.read_text()
    assert str(log) in capsys.readouterr().err
    assert str(log) in player.context.toasts.showing
    assert saves(player) == [(None, run.tick)]


@pytest.mark.parametrize("place", [(rules, "step"), (CatchStage, "update")])
def test_an_unsound_game_leaves_the_last_autosave_alone(arcade, monkeypatch, place):
    player = arcade(NewGame("catch"))
    catch(player, 1)
    player.press("p")
    state, before = player.run.state, saves(player)
    player.press("p")
    catch(player, 2)
    spoil = (lambda: setattr(state, "basket", 99)) if place[0] is CatchStage else lambda: None
    crash(player, monkeypatch, *place, spoil)
    assert saves(player) == before


def test_a_fault_in_the_launcher_ends_the_program(arcade, monkeypatch):
    assert crash(arcade(), monkeypatch, Launcher, "update") == 1
