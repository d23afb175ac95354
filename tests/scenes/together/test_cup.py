import pytest

from engine.net import cup
from engine.net.messages import Prefer, Request
from engine.store.evenings import Evenings
from engine.widgets import Label
from games.arena.roster import roster
from games.catalog import GAMES
from scenes.catalog import CABINETS
from scenes.minesweeper.race.standings import seat_colour
from scenes.records.statistics.record import Record
from scenes.snake.players import colours
from scenes.together.lobby import LobbyScreen
from scenes.together.parts import evening_score
from scenes.together.visit import own_occupant
from tests.engine.net.table import Table
from tests.scenes.together.evening import Evening


def test_every_round_has_its_name_and_its_goal(player):
    t = player.context.t
    assert all(t.has(f"cup.{name}") and t.has(f"cup.{name}-goal") for name in cup.all_rounds())


def test_the_host_plans_a_cup_which_ends_on_a_podium_and_in_the_history(player):
    evening = Evening(player, "snake")
    player.choose("cup.title")
    player.choose("cup.rounds", count=3)
    player.pick("earlier 1")
    player.pick("round 1")
    player.pick("snake.wrap")
    player.choose("cup.start")
    evening.wait(0.3)
    ben = evening.guests[1]
    assert ben.lobby.cup.rounds == ("snake.last", "snake.wrap", "minesweeper.sprint")
    assert player.sees("cup.snake.last-goal")
    assert player.sees("snake.steer")

    ben.tell(Request(type="ready"))
    player.press("return")
    evening.wait(0.2)
    evening.run.state.snakes[0].wins = 1
    player.press("escape")
    player.choose("cup.end-round")
    assert player.sees("cup.end-round-title")
    assert player.sees("together.end-counts")
    player.choose("cup.end-round")
    evening.wait(0.6)
    player.press("f2")
    evening.wait(6)
    assert isinstance(player.scene, LobbyScreen)
    assert {"+10", "+7"} <= set(player.texts())
    assert [member.wins for member in ben.lobby.members] == [1, 0]

    player.choose("cup.end")
    player.choose("cup.end")
    evening.wait(0.3)
    assert player.sees("cup.winner", name="Ada")
    player.press("return")
    assert player.sees("together.rivalry", ahead=1, behind=0)
    whole, match = Evenings(player.store).contests()
    assert [(one.name, one.place, one.points) for one in whole.entrants] == [
        ("Ada", 1, 10),
        ("Ben", 2, 7),
    ]
    assert (match.game, match.setup.preset, match.is_won) == ("snake", "versus", True)
    player.choose("cup.nights")
    assert {"1–0", "1. Ada   2. Ben"} <= set(player.texts())


def test_games_against_people_and_against_bots_are_counted_apart(player):
    evening = Evening(player, "snake")
    for _ in range(2):
        evening.start(2)
        evening.end()
        evening.guests[1].close()
    record = Record(player.context, CABINETS["snake"])
    names = [record.level_name(level) for level in record.levels]
    assert names == [names[0], f"{names[0]} · against people"]


def test_the_list_of_wins_keeps_everyone_who_is_level(player):
    evening = Evening(player, "snake", names=("Ada", "Ben", "Cy", "Di", "Ed"))
    for guest, wins in zip(evening.guests, (2, 1, 1, 1, 0), strict=True):
        guest.link.member.score.wins = wins
    evening.wait(3.1)
    score = evening_score(player.context.t, evening.guest.lobby)
    assert score.endswith("Ada 2 · Ben 1 · Cy 1 · Di 1")


def test_a_person_has_their_own_colour_in_every_game(player):
    player.store.settings.change(colour="green")
    player.context.prefer("arena.colour", "silver")
    assert own_occupant(player.context, CABINETS).look["colour"] == "green"
    canvas, runs = player.context.canvas, {}
    for game in GAMES:
        table = Table(game)
        *_, cy = [table.join(name) for name in ("Ada", "Ben", "Cy")]
        table.start(0.1)
        runs[game] = table.run
    assert cy.me.occupant.look["colour"] == "green"
    assert colours(runs["snake"])[2] == "green"
    assert roster(runs["arena"].state, runs["arena"].occupants)[2].colour == "lime"
    assert seat_colour(canvas, runs["minesweeper"], 2) == canvas.theme.palette("players")["green"]


def test_leaving_a_round_says_what_it_costs_and_long_names_hide_no_points(player):
    evening = Evening(player, "snake", place=1, names=("W" * 16, "欧阳" * 8))
    owner = evening.guests[0]
    for request in ("start-cup", "start"):
        owner.tell(Request(type=request))
        evening.wait(4)
    player.press("escape")
    player.choose("together.leave")
    assert player.sees("cup.leave-text")
    player.press("escape")
    evening.end()
    evening.wait(7)
    labels = [one for one in player.scene.root.walk() if isinstance(one, Label)]
    marks = [one for one in labels if one.text == "you" or one.text.startswith("+")]
    assert len(marks) == 3
    assert all(one.rect.width >= one.wanted_width(player.context.canvas) for one in marks)


@pytest.mark.parametrize("watches", [False, True])
def test_a_spectator_is_no_company_for_a_trophy(player, watches):
    evening = Evening(player, "snake")
    evening.guests[1].tell(Prefer(team=None, watches=watches))
    evening.wait(0.3)
    evening.start(1)
    while not player.scene.card:
        evening.wait(2)
    assert ("together" in [each.name for each in player.scene.card.standing.trophies]) != watches


def test_a_spectator_who_leaves_a_round_has_nothing_to_lose(player):
    evening = Evening(player, "snake", place=1)
    evening.guest.tell(Prefer(team=None, watches=True))
    for request in ("start-cup", "start"):
        evening.guests[0].tell(Request(type=request))
        evening.wait(4)
    player.press("escape")
    player.choose("together.leave")
    assert player.sees("together.leave-text")
