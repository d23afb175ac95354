import threading
from unittest import mock

import pygame
import pytest

from engine.files.opener import read_replay
from engine.replay import Playback
from engine.shell.events import Click
from engine.ticker import SECOND
from engine.widgets import Still
from games.catalog import GAMES
from scenes.places import NewGame
from scenes.play.menu import PauseMenu
from scenes.play.screen import Play
from scenes.setups import configure, with_own_choices
from tests.scenes.catching import board, catch, finish, history, miss, saves

CATCH = NewGame("catch")


def test_a_game_waits_for_the_first_input(arcade):
    player = arcade(CATCH)
    player.wait(2)
    assert player.run.tick == 0
    player.press("left")
    player.wait(0.5)
    assert player.run.tick == pytest.approx(31, abs=1)


def test_a_game_plays_the_same_at_any_frame_rate(arcade):
    ends = set()
    for fps in (30, 60, 144):
        player = arcade(NewGame("catch", seed=3), fps=fps)
        catch(player, 3)
        miss(player)
        ends.add((player.run.tick, player.run.state.caught))
        assert player.run.clock_ms == pytest.approx(player.run.tick * 1000 / 60, abs=70)
    assert len(ends) == 1


def test_a_stall_counts_on_the_clock_but_causes_no_burst_of_ticks(arcade):
    player = arcade(CATCH)
    player.press("left")
    tick = player.run.tick
    player.app.frame(3 * SECOND)
    assert player.run.tick - tick <= 1
    assert player.run.clock_ms >= 3000


def test_only_the_first_game_shows_its_controls(arcade):
    player = arcade(CATCH)
    assert player.sees("catch.action.left")
    player.press("left", "f2")
    assert not player.sees("catch.action.left")


@pytest.mark.parametrize("interruption", ["p", "escape", "f1", "focus", "unplug"])
def test_an_interruption_pauses_and_autosaves(arcade, interruption):
    player = arcade(CATCH)
    player.press("pad-left")
    player.wait(0.3)
    run = player.run
    if interruption == "focus":
        player.post(pygame.WINDOWFOCUSLOST)
    elif interruption == "unplug":
        player.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    else:
        player.press(interruption)
    player.frames()
    tick, clock = run.tick, run.clock_ms
    player.wait(2)
    assert (run.tick, run.clock_ms) == (tick, clock)
    assert saves(player) == [(None, tick)]


def test_a_moving_game_resumes_after_a_countdown_and_ignores_keys_in_the_pause(arcade):
    player = arcade(CATCH)
    player.press("left")
    player.wait(0.1)
    player.press("p", "right", "right", "p")
    tick = player.run.tick
    player.wait(1)
    assert player.run.tick == tick
    player.wait(0.5)
    assert player.run.tick > tick
    assert player.run.state.basket == 1


def test_play_is_autosaved_every_ten_seconds(arcade):
    player = arcade(CATCH)
    catch(player, 6)
    assert saves(player) == []
    catch(player, 9)
    assert saves(player) == [(None, pytest.approx(600, abs=2))]


def test_continue_goes_on_paused_from_where_the_window_was_closed(arcade):
    player = arcade(CATCH)
    catch(player, 2)
    digest = player.run.digest()
    player = arcade()
    player.press("return")
    player.wait(1)
    assert player.scene.is_paused
    assert player.run.digest() == digest


def test_the_first_hero_is_asked_for_a_name_and_later_ones_need_one_key(arcade):
    player = arcade(CATCH)
    finish(player, 1)
    assert player.sees("play.ask-name", rank=1)
    player.press("p", "space")  # letters and spaces belong to the name
    player.type('#1 "小明"/😀')
    player.press("return")
    assert player.run.is_over
    player.press("return")
    finish(player, 2)
    assert board(player) == [('#1 "小明"/😀', 2), ('#1 "小明"/😀', 1)]
    player.press("space")
    assert not player.run.is_over


def test_the_name_in_the_new_row_can_be_changed_and_a_tie_stays_behind(arcade):
    player = arcade(CATCH, name="Ann")
    finish(player, 1)
    player.press("return")
    finish(player, 1)
    player.press("up", "up", "up", "return")  # past two rows of buttons
    player.type("Bo")
    player.press("return")
    assert board(player) == [("Ann", 1), ("Bo", 1)]


def test_closing_the_window_at_the_name_prompt_keeps_the_result(arcade):
    finish(arcade(CATCH), 1)
    player = arcade()
    assert board(player) == [("Player", 1)]
    assert saves(player) == []


def test_a_finished_game_ignores_keys_for_a_moment(arcade):
    player = arcade(CATCH, name="Ann")
    player.press("left")
    miss(player)
    player.wait(0.3)
    player.press("space")
    assert player.run.is_over
    player.wait(0.1)
    player.press("space")
    assert not player.run.is_over


def test_every_result_has_a_replay_that_reproduces_it(arcade):
    player = arcade(CATCH)
    finish(player, 2)
    (entry,) = history(player)
    games = player.context.games
    playback = Playback(read_replay(player.store.replays.path(entry.replay), games), games)
    playback.verify()
    assert (playback.digest(), playback.result().score) == (player.run.digest(), 2)


def test_a_chosen_seed_is_unranked_and_says_so(arcade):
    player = arcade(NewGame("catch", seed=1))
    finish(player, 1)
    assert player.sees("play.unranked.seed")
    assert board(player) == []
    player.press("return")
    assert player.run.unranked == ()


def test_restart_never_asks_and_records_only_a_game_under_way(arcade):
    player = arcade(CATCH)
    player.press("f2")
    catch(player, 1)
    player.press("p", "f2")
    assert isinstance(player.scene, Play)
    assert player.run.tick == 0
    assert [entry.outcome for entry in history(player)] == ["unfinished"]
    assert saves(player) == board(player) == []


def save_as(player, name):
    player.choose("play.save")
    player.type(name)
    player.press("return")


def test_a_named_save_loads_paused_exactly_as_it_was(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.press("escape")
    save_as(player, "../up")
    digest = player.app.stack.scenes[-2].run.digest()
    player.press("escape")
    finish(player, 2)
    player = arcade()
    player.choose("common.saves")
    assert "../up" in player.texts()
    player.press("return")
    assert (player.scene.is_paused, player.run.digest()) == (True, digest)


def test_the_picture_beside_the_saves_follows_the_selection(arcade):
    player = arcade(NewGame("catch", seed=1))
    for name, stars in (("early", 1), ("late", 4)):
        catch(player, stars)
        player.press("escape")
        save_as(player, name)
        player.press("escape")
    player = arcade()
    player.choose("common.saves")
    pictures = []
    for _ in range(3):
        player.drawn()
        (view,) = (widget for widget in player.scene.root.walk() if isinstance(widget, Still))
        picture = player.context.canvas.surface.subsurface(view.rect)
        pictures.append(pygame.image.tobytes(picture, "RGB"))
        player.press("down")
    assert len(set(pictures)) == 2  # the autosave is the later game too


def test_replacing_or_deleting_a_save_asks_first(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.press("escape")
    save_as(player, "mine")
    save_as(player, "mine")
    player.choose("play.replace")
    assert [name for name, _ in saves(player)] == ["mine", None]
    player.choose("play.load")
    player.press("delete", "return")
    assert len(saves(player)) == 2
    player.press("delete")
    player.choose("common.delete")
    assert [name for name, _ in saves(player)] == [None]
    assert "mine" not in player.texts()


def test_a_finished_game_cannot_be_saved(arcade):
    player = arcade(CATCH, name="Ann")
    finish(player, 1)
    player.press("escape")
    assert isinstance(player.scene, PauseMenu)
    with pytest.raises(AssertionError, match="nothing to click"):
        player.choose("play.save")


def test_an_unwritable_folder_is_reported_and_play_goes_on(arcade, tmp_path):
    (tmp_path / "data").write_text("a file, where the folder should be")
    player = arcade(CATCH)
    finish(player, 1)
    player.store.writer.settle(None)
    player.until(lambda: "Cannot write" in (player.context.toasts.showing or ""))
    assert player.sees("play.ask-name", rank=1)


def test_the_click_that_brings_the_focus_back_does_not_resume(arcade):
    player = arcade(CATCH)
    player.press("left")
    player.post(pygame.WINDOWFOCUSLOST)
    player.post(pygame.WINDOWFOCUSGAINED)
    player.click((300, 300))
    assert player.scene.is_paused


def test_a_double_click_on_one_screen_does_not_reach_the_next(arcade):
    player = arcade(CATCH)
    player.press("left", "escape")
    leave = player.scene.root.children[0].children[0].children[-1].rect.center
    presses = []
    player.click(leave)
    player.scene.handle = presses.append
    player.wait(0.13)
    player.click(leave)
    assert not any(isinstance(event, Click) for event in presses)
    player.wait(0.3)
    player.click(leave)
    assert any(isinstance(event, Click) for event in presses)


def test_a_blank_name_is_asked_for_again(arcade):
    player = arcade(CATCH)
    finish(player, 1)
    player.type("  ")
    player.press("return", "return")
    finish(player, 2)
    assert player.sees("play.ask-name", rank=1)


@pytest.mark.parametrize("game", GAMES)
def test_every_hero_board_can_be_played_for(arcade, game):
    context = arcade(games=[game]).context
    for level in GAMES[game].boards:
        setup = with_own_choices(context, game, GAMES[game].setup_at(level))
        assert GAMES[game].level(configure(GAMES[game], setup)) == level


@pytest.mark.parametrize("game", GAMES)
def test_no_frame_waits_for_the_disk_at_an_autosave(arcade, game):
    def is_under_way():
        player.press("up", *["space"] * (game == "minesweeper"))
        return player.run.tick > 0

    player = arcade(NewGame(game, seed=1), games=[game])
    player.until(is_under_way)
    disk = threading.Event()
    player.store.writer.submit("slow", disk.wait)
    with (
        mock.patch("engine.store.writer.wait") as waiting,
        mock.patch("scenes.play.autosave.AUTOSAVE_MS", 50),
    ):
        player.frames(8)
    disk.set()
    assert not waiting.called
    assert [save.header.game for save in player.store.saves.all()] == [game]
