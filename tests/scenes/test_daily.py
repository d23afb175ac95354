from datetime import date

import pygame

from games.catch.entry import GAME
from scenes.places import Daily, NewGame
from scenes.starting import daily_challenge
from tests.scenes.catching import board, catch, finish, history

SEED = 243069694438529


def test_a_challenge_follows_from_the_date_alone():
    assert daily_challenge(GAME, date(2027, 1, 1))[1] == SEED
    assert daily_challenge(GAME, date(2027, 1, 2))[1] != SEED


def test_the_first_attempt_counts_and_can_be_shared(arcade):
    player = arcade(Daily())
    player.press("return")
    seed = player.run.seed
    finish(player, 1)
    assert player.sees("daily.counts")
    player.press("return")
    assert player.run.seed == seed
    finish(player, 3)
    assert player.sees("play.unranked.practice")
    player.choose("daily.title")
    player.choose("daily.copy")
    assert pygame.scrap.get_text() == f"Hero Arcade {date.today()} · Catch 1 · 🔥1"
    assert board(player) == []
    player = arcade()
    assert player.sees("daily.streak", count=1)
    assert any("1/1" in text for text in player.texts())


def test_restarting_spends_the_attempt(arcade):
    player = arcade(Daily())
    player.press("return")
    catch(player, 1)
    player.press("f2")
    player.wait(0.5)
    player.press("right", "return")
    assert player.run.unranked == ("practice",)
    assert [entry.outcome for entry in history(player)] == ["unfinished"]


def test_an_attempt_that_was_left_is_resumed_not_replaced(arcade):
    player = arcade(Daily())
    player.press("return")
    catch(player, 1)
    player = arcade(Daily())
    player.press("return")
    assert (player.run.state.caught, player.run.unranked) == (1, ("daily",))


def test_an_ordinary_game_and_the_challenge_do_not_replace_each_other(arcade):
    player = arcade(Daily())
    player.press("return")
    catch(player, 1)
    catch(arcade(NewGame("catch")), 2)
    for first, caught in (([Daily()], 1), ([], 2)):
        player = arcade(*first)
        player.press("return")
        assert player.run.state.caught == caught
    assert history(player) == []
