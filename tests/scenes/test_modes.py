"""A mode is said once, so every screen agrees about it."""

import pytest

from engine.net.messages import Request
from games.catalog import GAMES
from games.scores import as_stopwatch
from scenes.places import Statistics
from tests.scenes.minesweeper.sweeping import lose, settle, sweep
from tests.scenes.snake.games import go_to, new, score_and_crash
from tests.scenes.together.evening import Evening


def test_a_game_gets_its_form_from_its_mode(arcade):
    player = arcade()
    player.choose("play.set-up")
    player.set("lanes", "3")
    assert player.sees("home.no-board")
    player.press("return")
    assert (player.run.options.lanes, player.run.unranked) == (3, ("custom",))


def test_a_level_key_keeps_a_start_with_no_guessing(arcade):
    player = arcade(games=["minesweeper"])
    player.choose("play.set-up")
    player.choose("minesweeper.level.expert")
    player.set("start", player.context.t("minesweeper.level.no-guess"))
    player.press("return")
    sweep(player, (14, 8))
    settle(player)
    lose(player)
    player.press("r")
    player.press("3")
    assert player.run.level == "expert/no-guess"


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (
            new("time-attack", size="small", speed=5, foods=5),
            "Time attack · Small · 25 apples · Speed 5 · Five-apple",
        ),
        (new("campaign"), "Campaign · 1 · First bites"),
    ],
)
def test_the_statistics_show_a_time_as_a_time_in_a_group_of_its_own(arcade, game, name):
    player = arcade(new(size="small", speed=5, foods=5), games=["snake"], name="Ada")
    score_and_crash(player, meals=1)
    go_to(player, game)
    score_and_crash(player, meals=99)
    time = as_stopwatch(player.context.t, player.run.result().figures["time_ms"])
    go_to(player, Statistics("snake"))
    player.choose("statistics.tab.bests")
    texts = player.texts()
    row = texts[texts.index(name) :][:5]
    assert (row[1], row[3]) == (time, "1")


@pytest.mark.parametrize("place", [0, 1], ids=["owner", "guest"])
def test_a_lobby_shows_the_set_up_that_was_served(arcade, place):
    player = arcade(games=list(GAMES), reduced_motion=True)
    Evening(player, "arena", "timed", place=place, players=3, minutes=1.2)
    controls = {w.name: w for w in player.scene.root.walk()}
    assert "1.2" in player.texts()
    if place:
        assert player.texts()[player.texts().index("Seats, at least") + 1] == "3"
    else:
        assert controls["players"].value == 3


def test_the_history_names_a_game_played_together(arcade):
    player = arcade(games=list(GAMES), reduced_motion=True)
    evening = Evening(player, "arena", "timed", players=3, minutes=0.05)
    evening.guest.tell(Request(type="start"))
    evening.wait(9)
    go_to(player, Statistics("arena"))
    player.choose("statistics.tab.history")
    assert player.sees("arena.level.timed")
    assert any("3 players · 0.05 min" in text for text in player.texts())
    assert not player.sees("common.custom")
