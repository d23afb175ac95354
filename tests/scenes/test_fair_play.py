"""What a player is asked and told before a game loses its rank or its place."""

from engine.shell.scene import Home
from engine.store.settings import Setup
from engine.ticker import SECOND
from engine.widgets import Button
from scenes import places
from scenes.play.fair_play import FREE_PAUSES
from scenes.play.screen import Play
from scenes.theatre.screen import Theatre
from tests.scenes.catching import board, catch, finish, history, miss, saves

CATCH = places.NewGame("catch")


def go_on(player):
    player.press("p")
    player.until(lambda: player.scene.is_running)
    player.wait(0.05)


def main_button(player):
    return next(w for w in player.scene.root.walk() if isinstance(w, Button) and w.is_default)


def use_pauses(player, count):
    for _ in range(count):
        player.press("p")
        go_on(player)


def test_pauses_are_allowed_then_warned_of_and_then_unrank_even_across_restarts(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.press("p")
    assert player.scene.pause_note == ""
    go_on(player)
    use_pauses(player, FREE_PAUSES - 2)
    player.press("p")
    assert player.sees("play.last-pause")
    go_on(player)
    player = arcade()
    player.press("return")
    assert (player.sees("play.too-many-pauses"), player.run.unranked) == (True, ())
    go_on(player)
    assert player.run.unranked == ("paused",)


def test_a_long_game_earns_more_pauses(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.scene.session.keep_time(2 * 60 * SECOND)
    use_pauses(player, FREE_PAUSES + 2)
    assert player.run.unranked == ()


def test_holding_the_program_up_is_a_pause(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.app.frame(3 * SECOND)
    assert (player.scene.is_paused, player.run.pauses) == (True, 1)


def test_a_key_that_would_unrank_acts_only_when_it_is_pressed_again_soon(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.press("p")
    assert not player.scene.may_unrank("seed")
    player.wait(5)
    assert (player.scene.may_unrank("seed"), player.run.unranked) == (False, ())
    assert (player.scene.may_unrank("seed"), player.run.unranked) == (True, ("seed",))


def test_dropping_the_autosave_asks_first_and_watching_unranks_the_paused_game(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.press("p")
    path = player.store.saves.all()[0].path
    player.drop(path)
    player.press("return")  # the focus is on Cancel
    assert (isinstance(player.scene, Play), player.run.unranked) == (True, ())
    player.drop(path)
    player.choose("play.look-yes")
    assert isinstance(player.scene, Theatre)
    player.press("escape")
    go_on(player)
    finish(player, 2)
    assert (board(player), player.sees("play.unranked.seen")) == ([], True)


def test_the_list_of_saves_says_that_going_back_will_not_rank(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.press("escape")
    player.choose("play.save")
    player.press("return", "escape")
    finish(player, 2)
    player.app.stack.follow(Home(places.Saves()))
    assert player.sees("play.unranked.reloaded")


def test_a_new_game_asks_before_it_replaces_one_that_is_worth_having(arcade):
    catch(arcade(CATCH), 9)
    player = arcade()
    before = saves(player)
    player.choose("launcher.new")
    player.press("return")
    assert (saves(player), history(player)) == (before, [])
    player.choose("launcher.new")
    player.choose("play.waiting-yes")
    catch(player, 1)
    player.press("p")
    assert [entry.score for entry in history(player)] == [9]


def test_a_button_that_appears_under_the_pointer_takes_no_click_until_it_has_moved(arcade):
    player = arcade(CATCH, name="Ann", preferences={"catch.played": True})
    finish(player, 1)
    player.click(main_button(player).rect.center)
    player.press("left")
    miss(player)
    player.wait(1)
    again = main_button(player)
    player.click(again.rect.center)
    assert player.run.is_over
    player.click(again.rect.move(30, 0).center)
    assert not player.run.is_over


def test_a_level_without_a_board_leads_to_its_own_records(arcade):
    player = arcade(places.NewGame("catch", Setup(preset="classic", values={"lanes": "3"})))
    finish(player, 1)
    player.choose("play.records")
    assert player.sees("common.statistics")
    assert "Classic · Lanes 3" in player.texts()
