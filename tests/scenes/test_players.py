"""Several people on one computer."""

from datetime import date

import pygame
import pytest

from engine.problem import ArcadeError
from engine.shell.scene import Home, Push
from engine.store.settings import Setup
from engine.widgets import TextField, Tile
from scenes import places
from scenes.players.picker import people_at_screen
from tests.scenes.catching import board, catch, finish, history, saves

CATCH = places.NewGame("catch")


def click_tile(player, name):
    tile = next(w for w in player.scene.root.walk() if isinstance(w, Tile) and w.name == name)
    player.click(tile.rect.center)


def family(arcade, *first, **options):
    player = arcade(name="Ann", **options)
    ben = player.store.players.add("Ben")
    player.app.stack.follow(Push(places.Players()))
    player.app.stack.follow(Home(*first))
    player.frames()
    return player, ben


def test_a_player_is_added_renamed_and_removed_from_the_launcher(arcade):
    player = arcade(name="Ann")
    player.choose("players.title")
    player.choose("players.add-title")
    player.type("Ben")
    player.press("return")
    field = next(w for w in player.scene.root.walk() if isinstance(w, TextField))
    player.click(field.rect.center)
    player.type("ann")
    player.press("return")
    assert (player.context.player, player.sees("players.name-taken", name="ann")) == ("Ben", True)
    player.type("Benny")
    player.choose("players.remove")
    assert player.sees("players.remove-title", name="Benny")
    player.choose("players.remove")
    assert [one.name for one in player.store.players.all()] == [player.context.player] == ["Ann"]


def test_the_launchers_cards_follow_a_player_into_their_language(arcade):
    player, ben = family(arcade, games=["snake"], language=None)
    player.store.players.change(ben.id, language="zh-Hans")
    player.press("2")
    player.frames(3)
    assert "经典 · 中型" in player.texts()


def test_one_click_or_key_on_the_launcher_switches_games_and_language(arcade):
    player, ben = family(arcade, CATCH, language=None)
    player.store.players.change(ben.id, language="zh-Hans")
    catch(player, 1)
    player.scene.leave()
    player.frames()
    click_tile(player, ben.id)
    assert "开始" in player.texts()
    player.press("1")
    assert any(text.startswith("Continue") for text in player.texts())
    player.press("pad-y")
    assert arcade().context.player == "Ben"


def test_that_was_ben_moves_the_result_and_spares_the_game_that_ben_has_waiting(arcade):
    player, ben = family(arcade)
    player.press("2", "return")
    catch(player, 2)
    player.press("p")
    waiting = player.run.tick
    player.scene.leave()
    player.frames()
    player.press("1", "return")
    finish(player, 1)
    click_tile(player, "owner")
    click_tile(player, ben.id)
    assert (board(player), player.context.player) == ([("Ben", 1)], "Ben")
    player.press("return")
    catch(player, 1)
    player.press("p")
    assert [ticks for _, ticks in saves(player)] == [player.run.tick, waiting]


def test_an_old_row_and_its_namesakes_are_given_to_their_player(arcade):
    player = arcade(CATCH, name="Ann")
    for stars in (1, 2):
        finish(player, stars)
        player.store.reassign(player.scene.entry, "Ben", "first")
        player.press("return")
    player.app.stack.follow(Home(places.Statistics()))
    player.choose("statistics.tab.history")
    player.choose("players.someone-else")
    player.type("Ben")
    player.choose("players.all-named", count=2)
    player.choose("players.add")
    assert {entry.player for entry in history(player)} == {player.store.players.named("Ben").id}
    assert (player.context.player, player.sees("statistics.no-games")) == ("Ann", True)


def test_the_board_shows_each_players_best_only_when_asked(arcade):
    player, _ = family(arcade, CATCH)
    for stars in (2, 1):
        finish(player, stars)
        player.press("return")
    player.app.stack.follow(Home(places.Heroes("catch", "classic")))
    before = player.texts().count("Ann")
    player.choose("common.once-each")
    assert (before, player.texts().count("Ann")) == (3, 2)  # the podium names them once


def test_a_name_that_is_erased_is_not_stored(arcade):
    player = arcade(CATCH)
    finish(player, 1)
    player.type("Bo")
    player.press("backspace", "backspace", "return")
    assert (board(player), player.context.settings.name) == ([("Player", 1)], None)


def test_a_name_that_is_typed_is_kept_when_the_window_closes(arcade):
    player = arcade(CATCH)
    finish(player, 1)
    player.type("Bo")
    assert board(arcade()) == [("Bo", 1)]


def test_a_key_that_is_still_held_from_the_game_types_no_name(arcade):
    player = arcade(CATCH)
    catch(player, 1)
    player.press(*["left" if player.run.state.star else "right"] * player.run.state.lanes)
    player.key("w", True)
    player.until(lambda: player.run.is_over)
    for _ in range(30):
        player.key("w", True)
        player.post(pygame.TEXTINPUT, text="w")
        player.wait(0.04)
    player.key("w", False)
    player.press("return")
    assert board(player) == [("Player", 1)]


def test_people_at_one_screen_each_get_their_own_result_off_the_boards(arcade):
    player, ben = family(arcade, games=["snake"])
    people = people_at_screen(player.context, 2, [ben.id])
    setup = Setup(preset="versus", values={"humans": "2", "bots": "0"})
    player.app.stack.follow(Home(places.NewGame("snake", setup, people=people)))
    player.press("up")
    player.wait(0.5)
    player.press("f2")
    rows = [(entry.seat, entry.name, entry.player, entry.unranked) for entry in history(player)]
    assert rows == [(0, "Ben", ben.id, ("together",)), (1, "Ann", "first", ("together",))]
    assert [person.name for person in player.run.occupants.values()] == ["Ben", "Ann"]
    with pytest.raises(ArcadeError, match="other-seat"):
        player.store.reassign(history(player)[0], "Ann", "first")
    cy = player.store.players.add("Cy")
    assert player.store.reassign(history(player)[0], "Cy", cy.id).player == cy.id


def test_a_backup_from_the_settings_is_restored_by_dropping_it(arcade, tmp_path):
    player = arcade(CATCH, name="Ann")
    finish(player, 1)
    player.app.stack.follow(Home(places.Settings()))
    player.choose("backup.back-up")
    player.until(lambda: player.scene.outcome)
    player.close()
    (tmp_path / "data").rename(tmp_path / "lost")
    player = arcade()
    player.drop(next(tmp_path.glob("lost/backups/*.zip")))
    player.choose("backup.restore-yes")
    player.until(lambda: player.scene.outcome)
    assert (board(player), player.context.player) == ([("Ann", 1)], "Ann")


def test_adding_a_name_that_is_taken_says_so_and_stays_open(arcade):
    player, _ = family(arcade, places.Players())
    player.choose("players.add-title")
    player.type("ben")
    player.press("return")
    assert (player.context.player, player.sees("players.name-taken", name="Ben")) == ("Ann", True)


def test_taking_another_players_row_asks_first_and_shows_on_the_board(arcade):
    player, ben = family(arcade, CATCH)
    finish(player, 2)
    entry = player.scene.entry
    player.app.stack.follow(Home(places.Heroes("catch", "classic")))
    player.context.switch_player(ben)
    theatre = places.Theatre(player.store.replays.path(entry.replay), entry)
    player.app.stack.follow(Push(theatre))
    player.choose("players.someone-else")
    click_tile(player, ben.id)
    assert player.sees("players.move-title", owner="Ann")
    player.choose("players.move")
    assert player.sees("players.moved", name="Ben")
    player.until(lambda: player.sees("players.first-for", name="Ann"))  # once it is indexed
    player.press("escape")
    assert player.sees("players.was", name="Ben", first="Ann")


def test_two_players_are_merged_from_the_launcher_after_a_question(arcade):
    player, ben = family(arcade, CATCH)
    finish(player, 2)
    player.app.stack.follow(Home())
    player.context.switch_player(ben)
    player.choose("players.title")
    player.choose("players.merge")
    click_tile(player, "first")
    assert player.sees("players.merge-ask", other="Ann", name="Ben")
    player.choose("players.merge-yes")
    assert [one.name for one in player.store.players.all()] == [player.context.player] == ["Ben"]
    assert board(player) == [("Ben", 2)]


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_newcomer_or_a_new_name_takes_nobodys_key(arcade, is_upgraded):
    player, ben = family(arcade)
    cy = player.store.players.add("Cy")
    for one in (ben, cy) if is_upgraded else ():
        player.store.players.change(one.id, joined=0)
    player.store.rename_player(cy, "Abe")
    player.store.players.add("Al")
    player.store.rename_player(ben, "Zed")
    names = []
    for key in "1234":
        player.press(key)
        names.append(player.context.player)
    assert names == ["Ann", "Zed", "Abe", "Al"]


def test_whoever_is_given_a_result_is_told_in_their_own_language(arcade):
    player, ben = family(arcade, CATCH, language=None)
    player.store.players.change(ben.id, language="zh-Hans")
    finish(player, 1)
    click_tile(player, "owner")
    click_tile(player, ben.id)
    assert player.context.toasts.showing.startswith("这局已记给Ben")


def test_a_daily_attempt_offers_nobody_to_give_it_to(arcade):
    player, _ = family(arcade, places.NewGame("snake", daily=date.today()), games=["snake"])
    player.press("up")
    player.until(lambda: player.scene.entry)
    player.wait(2)
    click_tile(player, "owner")
    assert player.sees("players.own-attempt", name="Ann")
    assert not any(isinstance(each, TextField | Tile) for each in player.scene.root.walk())
