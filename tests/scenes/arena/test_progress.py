"""The league and the drills, from the home screen to the next one."""

import pytest

from engine.shell.scene import Home
from engine.store import export
from games.arena.measures import radius
from scenes.arena.progress import standing
from scenes.places import GameHome
from tests.scenes.arena.moves import begin, finish_at, game, painted, put
from tests.scenes.arena.tour import open_drill


@pytest.fixture
def player(arcade, monkeypatch):
    monkeypatch.setattr("scenes.starting.fresh_seed", lambda: 1)
    return arcade(GameHome("arena"), games=["arena"], fps=30)


def enter_league(player):
    player.scene.go(Home(GameHome("arena")))
    player.frames()
    player.pick("way league")
    player.choose("arena.league.play")
    begin(player)


def points(player):
    return standing(player.context).points


def test_the_league_moves_a_player_up_and_down(player):
    enter_league(player)
    for place, gain, news in [(2, "+80", None), (3, "+50", "up"), (12, "−60", "down")]:
        finish_at(player, place)
        assert gain in player.texts()
        assert news is None or player.sees(f"arena.league.{news}")
        player.press("return")
        begin(player)
    for _ in range(2):
        assert player.run.level == "league/plankton"
        finish_at(player, 1)
        player.press("return")
        begin(player)
    assert (player.run.level, points(player)) == ("league/shrimp", 370)
    assert [
        row["ranked"] for row in export.rows(player.store, "arena", None, player.context.t)
    ] == [True] * 5


def test_a_loss_at_the_foot_of_a_rank_says_why_it_costs_nothing(player):
    enter_league(player)
    finish_at(player, 12)
    assert player.context.t("arena.league.floor", points="−60") in player.texts()


@pytest.mark.parametrize("way_out", ["give up", "pause too often", "delete the save"])
def test_no_way_out_of_a_match_saves_its_points(player, way_out):
    enter_league(player)
    finish_at(player, 1)
    enter_league(player)
    player.wait(1)
    if way_out == "give up":
        player.press("f2")
        player.wait(0.6)
        player.choose("play.waiting-yes")
    elif way_out == "pause too often":
        player.run.pauses = 7
        player.press("p")
        player.press("p")
        player.until(lambda: player.scene.is_running)
        finish_at(player, 1)
        assert player.sees("arena.league.forfeit")
    else:
        player.scene.leave()
        player.frames()
        player.store.delete(player.store.saves.waiting("arena"), "Ann")
    player.store.writer.settle(None)
    assert points(player) == 150 - 60


def test_a_rank_is_one_players_own_and_cannot_be_asked_for(player):
    enter_league(player)
    finish_at(player, 1)
    player.store.players.use(player.store.players.add("Ben"))
    player.scene.go(Home(game("league", rank="whale")))
    player.frames()
    assert player.run.level == "league/plankton"


def test_a_drill_says_what_to_do_keeps_its_stars_and_leads_to_the_next(player):
    player.pick("way drills")
    assert "0 / 30" in player.texts()
    open_drill(player, "double-split")
    begin(player)
    assert any("Split (Space)" in text for text in player.texts())
    put(player, 1, player.run.state.tally.centre[0])
    player.until(lambda: player.run.is_over)
    player.wait(0.5)
    assert player.sees("arena.drills.stars-3")
    player.choose("play.next-step")
    assert player.run.level == "drill/hide"
    player.scene.go(Home(GameHome("arena")))
    player.frames()
    player.pick("way drills")
    assert "3 / 30" in player.texts()


def test_a_drill_waits_for_a_click_which_does_not_split(player):
    open_drill(player, "split-kill")
    player.until(lambda: not player.scene.is_moving)
    player.move((100, 300))
    player.move((700, 300))
    player.wait(0.5)
    assert (player.run.tick, player.sees("arena.drills.ready")) == (0, True)
    player.click((700, 300))
    player.wait(0.2)
    assert player.run.state.tally.balls[0] == 1
    assert player.run.state.tally.centre[0].real > 10


def test_in_a_drill_the_ball_heads_for_the_pointer_wherever_it_is_on_the_screen(player):
    open_drill(player, "escape-corner")
    player.until(lambda: not player.scene.is_moving)
    start = player.run.state.tally.centre[0]
    above = player.scene.stage.viewpoint.lens.pixel(start) - 80j
    player.move((100, 100))
    player.click((round(above.real), round(above.imag)))
    player.wait(0.3)
    moved = player.run.state.tally.centre[0] - start
    assert moved.imag < -10 * abs(moved.real) - 20


@pytest.mark.parametrize("name", ["hide", "escape-corner"])
def test_a_drill_opens_with_every_ball_clear_of_the_clock_and_the_hint(player, name):
    open_drill(player, name)
    player.until(lambda: not player.scene.is_moving)
    lens, balls = player.scene.stage.viewpoint.lens, player.run.state.balls
    y, sizes = lens.pixels(balls.place).imag, radius(balls.mass) * lens.scale
    canvas = player.context.canvas
    edges = painted(canvas, canvas.theme.panel).imag
    assert (y - sizes).min() > 80
    assert (y + sizes).max() < edges[edges > lens.area.centery].min()


def test_a_drill_leaves_a_waiting_game_alone(player):
    player.scene.go(Home(game(players=3)))
    player.frames()
    begin(player)
    player.wait(10.2)
    classic = player.run.id
    player.scene.leave()
    player.frames()
    player.scene.go(Home(GameHome("arena")))
    player.frames()
    open_drill(player, "food-chain")
    begin(player)
    player.wait(0.2)
    assert player.run.level == "drill/food-chain"
    player.scene.leave()
    player.frames()
    assert player.store.saves.waiting("arena").header.run == classic
