"""Freeing the space that replays use, and closing while the disk is full."""

import pygame

from engine.widgets import Choice, TextField
from scenes import places
from scenes.launcher.screen import Launcher
from tests.scenes.catching import board, finish
from tests.support.failing_disk import failing_operation
from tests.support.stored_games import played

CATCH = places.NewGame("catch")


def test_settings_shows_the_space_used_and_frees_it_only_on_request(arcade):
    player = arcade(name="Ann")
    hero, *others = (player.store.finish(played(score=score), "Ann") for score in (2, 0, 0))
    player.store.writer.settle()
    player.choose("common.settings")
    player.until(lambda: any(text.startswith("3 replays, ") for text in player.texts()))
    assert not any(isinstance(widget, TextField) for widget in player.scene.root.walk())
    player.choose("settings.space.free")
    player.until(lambda: player.scene.job is None)
    assert player.sees("settings.space.nothing")
    player.click(
        next(w for w in player.scene.root.walk() if isinstance(w, Choice)).segments[0].center
    )
    assert any(text.startswith("To be deleted: 2 replays") for text in player.texts())
    player.choose("settings.space.delete")
    player.until(lambda: player.scene.outcome)
    player.choose("common.done")
    player.until(lambda: any(text.startswith("1 replay, ") for text in player.texts()))
    assert list(player.store.replays.sizes()) == [hero.replay]
    assert len(player.store.results.select("true")) == 1 + len(others)


def close_with_a_full_disk(player):
    finish(player, 2)
    player.post(pygame.QUIT)
    player.frames()
    assert player.sees("store.unwritten.title")


def test_closing_with_a_full_disk_says_so_and_tries_again(arcade):
    player = arcade(CATCH, name="Ann")
    with failing_operation(1):
        close_with_a_full_disk(player)
        player.choose("store.unwritten.stay")
        assert isinstance(player.scene, Launcher)
        player.choose("launcher.quit")
        player.choose("store.unwritten.again")
        assert player.sees("store.unwritten.title")
    player.choose("store.unwritten.again")
    assert not player.app.stack.scenes
    assert board(arcade()) == [("Ann", 2)]


def test_a_window_can_be_closed_though_the_disk_stays_full(arcade):
    player = arcade(CATCH, name="Ann")
    with failing_operation(1):
        close_with_a_full_disk(player)
        player.choose("store.unwritten.quit")
        assert not player.app.stack.scenes
