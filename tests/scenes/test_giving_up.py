from datetime import date

import pytest

from games.setups import setup
from scenes.minesweeper.hud.gauges import Face
from scenes.places import NewGame
from scenes.play.giving_up import GiveUpQuestion
from tests.scenes.minesweeper.sweeping import spot, start, sweep

TODAY = date.today()


def press_face(player):
    player.click(next(w for w in player.scene.root.walk() if isinstance(w, Face)).rect.center)


def restart_from_the_menu(player):
    player.press("escape")
    player.choose("play.restart")


RESTARTS = {
    "f2": lambda player: player.press("f2"),
    "pad": lambda player: player.press("pad-back"),
    "face": press_face,
    "menu": restart_from_the_menu,
}
OTHER_LEVELS = {
    "key": lambda player: player.press("2"),
    "tab": lambda player: player.choose("minesweeper.level.intermediate"),
}


def agree(player):
    player.wait(0.5)
    player.move((0, 0))
    player.choose("play.waiting-yes")


def expert_under_way(arcade):
    player = arcade(games=["minesweeper"], size=(1280, 720))
    start(player, "expert")
    sweep(player, (5, 5))
    player.until(lambda: player.run.state.moves)
    return player


@pytest.mark.parametrize("slip", OTHER_LEVELS)
def test_another_level_asks_before_it_ends_a_game(arcade, slip):
    player = expert_under_way(arcade)
    run = player.run
    OTHER_LEVELS[slip](player)
    player.wait(0.5)
    player.press("space")
    assert player.run is run
    assert player.scene.is_running
    OTHER_LEVELS[slip](player)
    agree(player)
    assert player.run.options.size_name == "intermediate"


def test_clicks_that_were_meant_for_the_board_do_not_answer(arcade):
    player = expert_under_way(arcade)
    player.press("1")
    player.choose("play.waiting-yes")
    assert isinstance(player.scene, GiveUpQuestion)


@pytest.mark.parametrize("way", ["f2", "face"])
def test_one_more_go_asks_nothing(arcade, way):
    player = expert_under_way(arcade)
    RESTARTS[way](player)
    assert player.run.state.board.is_untouched


@pytest.mark.parametrize("way", RESTARTS)
def test_the_daily_attempt_is_spent_only_on_purpose(arcade, way):
    player = arcade(NewGame("minesweeper", daily=TODAY), games=["minesweeper"])
    player.click(spot(player, player.run.state.marked))
    RESTARTS[way](player)
    assert isinstance(player.scene, GiveUpQuestion)
    assert player.store.results.daily_attempt("first", "minesweeper", TODAY) is None
    agree(player)
    assert player.run.unranked == ("practice",)


@pytest.mark.parametrize(
    "new",
    [NewGame("snake", daily=TODAY), NewGame("arena", setup("league"))],
    ids=["snake-daily", "league"],
)
def test_other_games_ask_when_something_is_at_stake(arcade, new):
    player = arcade(new, games=[new.game])
    player.scene.begin()
    player.until(lambda: player.run.tick)
    run = player.run
    player.press("f2", "f2")
    assert isinstance(player.scene, GiveUpQuestion)
    agree(player)
    assert player.run is not run
