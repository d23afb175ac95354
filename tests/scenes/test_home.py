"""The home screens, as a newcomer finds them."""

import pytest

from engine.shell import fonts
from engine.shell.canvas import SMALL
from engine.widgets import Label, Scroll
from games.arena import league
from games.catalog import GAMES
from games.setups import Setup
from scenes.arena.text import signed
from scenes.names import setup_name
from scenes.places import GameHome
from tests.support.audit import faults
from tests.support.past import add


@pytest.mark.parametrize("game", GAMES)
def test_every_way_is_two_clicks_from_the_launcher_with_play_in_one_place(arcade, game):
    player = arcade(games=[game], reduced_motion=True)
    player.choose("play.set-up")
    places = set()
    for tab in [w.name for w in player.scene.root.walk() if w.name.startswith("way ")]:
        player.pick(tab)
        assert f"way {player.scene.way.name}" == tab
        assert player.scene.ui.focused.is_default
        places.add(tuple(player.scene.ui.focused.rect))
    assert len(places) == 1


@pytest.mark.parametrize(("game", "key"), [("minesweeper", "start"), ("arena", "bots")])
def test_a_choice_shows_every_value_in_the_smallest_window(arcade, game, key):
    player = arcade(GameHome(game), games=[game])
    assert next(w for w in player.scene.root.walk() if w.name == key).segments


def test_spare_room_shows_the_top_of_the_chosen_hero_board(arcade):
    player = arcade()
    add(player.store, {"name": "Ben", "score": 705}, {"name": "Cy", "score": 901})
    player.choose("play.set-up")
    texts = player.texts()
    assert texts[texts.index("Hero board") + 1 :][:6] == ["1", "Cy", "901", "2", "Ben", "705"]


@pytest.mark.parametrize("game", ["snake", "arena"])
def test_play_together_leads_to_a_game_for_two_at_one_screen(arcade, game):
    player = arcade(games=list(GAMES), reduced_motion=True)
    player.choose("launcher.together")
    player.choose(f"{game}.title")
    player.press("return")
    assert (player.run.game.id, len(player.scene.session.seats)) == (game, 2)


def test_the_leagues_points_stand_apart_and_in_sight_in_the_smallest_window(arcade):
    player = arcade(GameHome("arena", "league"), games=["arena"], text_size=130)
    widgets, canvas = list(player.scene.root.walk()), player.context.canvas
    side = next(each for each in widgets if isinstance(each, Scroll))
    points = [w for w in widgets if isinstance(w, Label) and w.text in map(signed, league.POINTS)]
    assert len(points) == league.PLAYERS
    for label in points:
        assert label.rect.width - label.wanted_width(canvas) >= 8
        assert side.rect.contains(label.rect)


def test_the_editors_page_shows_what_a_level_can_be_made_of(arcade):
    player = arcade(GameHome("snake", "make"), games=["snake"], size=(1280, 800))
    assert {"Toadstool", "Portals"} <= set(player.texts())
    assert not list(faults(player))


def test_a_first_map_is_a_copy_that_plays_at_once(arcade):
    player = arcade(GameHome("arena", "maps"), games=["arena"], fps=10)
    player.choose("arena.own.copy")
    assert player.context.library.own_names("arena") == ["my-reef.toml"]
    player.choose("arena.own.use")
    player.press("return")
    assert (len(player.run.options.map.rocks), player.run.unranked) == (13, ("custom",))


@pytest.mark.parametrize("language", ["en", "zh-Hans"])
@pytest.mark.parametrize("text_size", [100, 130])
def test_a_card_names_a_long_set_up_in_full(arcade, language, text_size):
    player = arcade(games=list(GAMES), language=language, text_size=text_size)
    long = Setup(preset="squads", values={"bots": "master", "teams": "6", "minutes": "10"})
    player.store.settings.put("setups", "arena", long)
    player.scene.enter()
    name = setup_name(player.context.t, GAMES["arena"], long)
    assert not list(faults(player))
    labels = [each for each in player.scene.root.walk() if isinstance(each, Label)]
    (shown,) = (each for each in labels if each.text.replace("\n", " · ") == name)
    font, lines = player.context.canvas.font(SMALL), shown.text.split("\n")
    assert max(fonts.width(line, font) for line in lines) <= shown.rect.width
    assert len(lines) * font.height <= shown.rect.height
    titles = {player.context.t(f"{game}.title") for game in GAMES}
    assert len({each.rect.top for each in labels if each.text in titles}) == 1


def test_a_card_cuts_short_a_name_that_would_crowd_out_its_demo(arcade):
    player = arcade(games=list(GAMES), text_size=130)
    keys = ("speed", "start_mass", "split_mass", "eject_mass", "virus_mass", "split_distance")
    values = dict.fromkeys((*keys, "spore_distance", "virus_distance"), "200")
    player.store.settings.put("setups", "arena", Setup(preset="timed", values=values))
    player.scene.enter()
    assert [text.count("\n") for text in player.texts() if text.endswith("…")] == [3]
    assert not list(faults(player))
