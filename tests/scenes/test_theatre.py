import pygame
import pytest

from engine.recording import encode
from scenes.launcher.screen import Launcher
from scenes.places import NewGame
from scenes.theatre.screen import Theatre
from scenes.theatre.timeline import SeekBar
from tests.scenes.catching import board, catch, finish, history


@pytest.fixture
def player(arcade):
    """In the theatre, with a game of five stars."""
    player = arcade(NewGame("catch"), name="Ann")
    finish(player, 5)
    player.played = player.run
    player.choose("common.watch")
    return player


def timeline(player):
    return next(widget for widget in player.scene.root.walk() if isinstance(widget, SeekBar))


def test_a_replay_plays_to_the_same_end_and_stops(player):
    replayer = player.scene.replayer
    player.until(lambda: not replayer.is_playing)
    assert replayer.playback.digest() == player.played.digest()
    assert not player.scene.is_moving
    player.press("space")
    assert replayer.tick < 5


@pytest.mark.parametrize(("keys", "speed"), [(["down"] * 3, 0.25), (["up"] * 5, 16)])
def test_speeds_go_from_a_quarter_to_sixteen_times(player, keys, speed):
    player.press(*keys)
    start = player.scene.replayer.tick
    player.wait(0.4)
    assert player.scene.replayer.tick - start == pytest.approx(24 * speed, abs=1)


def test_single_steps_go_both_ways_and_pause(player):
    player.wait(1)
    replayer = player.scene.replayer
    start = replayer.tick
    player.press("period", "period", "comma")
    player.wait(1)
    assert replayer.playback.tick == start + 2


def test_dragging_the_timeline_seeks_both_ways(player):
    player.press("space")
    replayer, rect = player.scene.replayer, timeline(player).rect
    y = rect.bottom - 12
    player.button((rect.right - 1, y), down=True)
    player.until(lambda: replayer.playback.at_end)
    player.move((rect.centerx, y))
    player.button((rect.centerx, y), down=False)
    player.until(lambda: not replayer.playback.at_end and not replayer.is_seeking)
    assert replayer.playback.tick == pytest.approx(replayer.length / 2, abs=2)


def test_taking_over_plays_on_from_that_position_unranked(player):
    player.wait(2)
    player.press("space")
    digest = player.scene.replayer.playback.digest()
    player.choose("theatre.take-over")
    assert (player.run.digest(), player.scene.is_paused) == (digest, True)
    player.press("p")
    finish(player, 6)
    assert player.sees("play.unranked.taken-over")
    assert board(player) == [("Ann", 5)]


def test_a_replay_can_be_starred_and_its_file_found(player):
    player.choose("theatre.star")
    (entry,) = history(player)
    assert entry.starred
    player.choose("theatre.file")
    player.choose("theatre.copy-path")
    assert pygame.scrap.get_text() == str(player.store.replays.path(entry.replay))


def test_a_hero_board_row_opens_its_replay(player, arcade):
    player = arcade()
    player.choose("common.heroes")
    player.press("down", "return")
    player.press("down", "return")
    assert player.scene.replayer.length > 300


def test_a_dropped_file_opens_or_says_what_is_wrong(player, arcade, tmp_path):
    data = encode(player.played.replay())
    player, path = arcade(), tmp_path / "朋友.replay"
    for content, scene in ((data[:-9], Launcher), (data, Theatre)):
        path.write_bytes(content)
        player.post(pygame.DROPFILE, file=str(path))
        player.frames()
        assert isinstance(player.scene, scene)
    assert "truncated" in player.context.toasts.showing


def test_a_replay_that_does_not_reproduce_says_so_and_shows_what_it_can(player, arcade, tmp_path):
    replay = player.played.replay()
    forged = replay._replace(header=replay.header.model_copy(update={"digest": "0" * 16}))
    player, path = arcade(), tmp_path / "forged.replay"
    path.write_bytes(encode(forged))
    player.post(pygame.DROPFILE, file=str(path))
    player.until(lambda: "does not reproduce" in (player.context.toasts.showing or ""))
    player.until(lambda: not player.scene.replayer.is_playing)
    assert player.scene.replayer.tick == replay.header.ticks - 1


def test_taking_over_asks_before_it_replaces_a_waiting_game(player):
    player.press("escape", "f2")
    catch(player, 1)
    player.press("escape")
    player.choose("common.heroes")
    player.press("down", "return", "t")
    assert player.sees("theatre.ask")
    player.choose("theatre.take-over")
    assert player.run.unranked == ("taken-over",)
