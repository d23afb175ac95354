"""Options, maps and snapshots, all of which may come from a stranger."""

from datetime import date, timedelta
from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import assets
from engine.problem import cause
from games.arena import rules
from games.arena.commands import EJECT, SPLIT
from games.arena.entry import GAME
from games.arena.maps import STANDARD_MAPS, parse_map
from games.arena.roster import roster
from games.arena.snapshot import check
from games.arena.terrain import Terrain
from games.arena.world import World
from games.protocol import CUSTOM, BoardFile
from games.rng import Rng
from tests.games.arena.stage import options, play, stage


@pytest.mark.parametrize(
    ("mode", "values", "field"),
    [
        ("classic", {"minutes": 5}, "minutes"),
        ("timed", {"teams": 2}, "teams"),
        ("teams", {"teams": 4, "players": 3}, "teams"),
        ("classic", {"skin": "flag"}, "skin"),
        ("classic", {"skin": "plaid"}, "skin"),
        ("classic", {"spore_mass": 17}, "spore_mass"),
        ("classic", {"eject_cost": 36}, "eject_cost"),
        ("classic", {"start_mass": 200, "giant_mass": 200}, "giant_mass"),
        ("classic", {"players": 1}, "players"),
        ("classic", {"players": 501}, "players"),
        ("classic", {"players": "many"}, "players"),
        ("classic", {"particles": -1}, "particles"),
        ("timed", {"minutes": "nan"}, "minutes"),
        ("classic", {"map": "../themes/arena"}, "map"),
        ("classic", {"bots": "brutal"}, "bots"),
        ("classic", {"flag": "Wales"}, "flag"),
        ("classic", {"nickname": "x" * 17}, "nickname"),
    ],
)
def test_bad_options_are_refused_naming_the_field(mode, values, field):
    with pytest.raises(ValueError, match=field) as refusal:
        options(mode, **values)
    assert str(cause(refusal.value)).startswith(f"{field}: ")


def test_letter_case_matters_only_in_a_nickname():
    shouted = options("TIMED", MAP=" Reef", Bots="HARD", flag="nz", Nickname="Bo")
    assert shouted == options("timed", map="reef", bots="hard", flag="NZ", nickname="Bo")


def test_looks_and_maps_leave_the_level_alone_but_numbers_do_not():
    looks = {"nickname": "小明", "flag": "CN", "colour": "red", "skin": "🐼", "map": "petri"}
    assert GAME.level(options("teams", bots="hard", **looks)) == "teams/hard"
    for change in ({"players": 29}, {"particles": 9}, {"minutes": 4}, {"speed": 400}, {"teams": 2}):
        assert GAME.level(options("teams", **change)) == CUSTOM


def test_the_old_rules_cannot_be_chosen_for_a_ranked_game():
    with pytest.raises(ValueError, match="rules_version: there is no such option"):
        GAME.configure("timed", {"rules_version": "1"}, assets)


def test_a_map_with_comments_in_an_older_encoding_opens_under_its_files_name():
    file = BoardFile("我的湖.TOML", "# 礁石和刺球\r\nviruses = 2 # 很多".encode("gbk"))
    own = GAME.read_board(file, None, {}, assets).map
    assert (own.title, own.name, own.viruses) == ("我的湖", "own", 2)


@pytest.mark.parametrize(
    ("first", "recipe", "pinned"),
    [(date(2026, 12, 27), 1, "878af3f466847694"), (date(2027, 1, 1), 2, "bd4f72e104a8ecc3")],
)
def test_the_daily_recipes_are_fixed(first, recipe, pinned):
    days = [GAME.daily(first + timedelta(day), 0, assets) for day in range(5)]
    assert days[0] == options("timed", minutes=3, bots="mixed", map="reef", rules_version=recipe)
    assert GAME.daily_recipe(first) == GAME.daily_recipe(first + timedelta(4)) == recipe
    # Retuning or redrawing a map must not change a day that friends have already played.
    text = "".join(day.model_dump_json() for day in days)
    assert sha256(text.encode()).hexdigest()[:16] == pinned


def test_five_hundred_players_have_different_names():
    assert len({persona.name for persona in roster(World(options(players=500), 1), {})}) == 500


@pytest.mark.parametrize("name", STANDARD_MAPS)
def test_a_map_has_the_same_area_for_each_player_and_open_spots(name):
    small, large = (Terrain(options(map=name, players=players)) for players in (15, 395))
    assert (large.half_height / small.half_height) ** 2 == pytest.approx(20)
    assert (small.clearance(small.scatter(Rng(1), 300, small.map.feeding_grounds)) > 0).all()


def test_a_feeding_ground_gets_its_share():
    terrain = Terrain(options(map="petri"))
    particles = terrain.scatter(Rng(1), 2000, terrain.map.feeding_grounds)
    share = np.mean(abs(particles) < 0.27 * terrain.half_height)
    assert share == pytest.approx(0.2 + 0.8 * 0.27**2, abs=0.03)


def test_every_map_is_listed():
    assert sorted(assets.names("arena/maps")) == sorted(f"{name}.toml" for name in STANDARD_MAPS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_saved_by_notepad_reads_the_same(encoding):
    clean = assets.read("arena/maps/petri.toml")
    saved = clean.decode().upper().replace("\n", "\r\n\r\n").encode(encoding)
    assert parse_map("petri", saved) == parse_map("petri", clean)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("shape = ", "line 2"),
        ("lava = 1", "lava: there is no such option"),
        ("shape = 'circle'\naspect = 2", "aspect"),
        ("rocks = [{x = 0.9, y = 0, radius = 0.1}]", "along the edge"),
        ("rocks = [{x = 0, y = 0, radius = 0.2}, {x = 0.3, y = 0, radius = 0.1}]", "between"),
        ("rocks = [{x = 0, y = 0, radius = 0.9}]", "a third"),
        ("virus_fields = [{x = 1, y = 0, radius = 0.1, share = 1}]", "past the edge"),
        (f"feeding_grounds = [{'{x = 0, y = 0, radius = 1, share = 0.6},' * 2}]", "more than 1"),
        ("#" * 70_000, "larger than 64 KB"),
        ("rocks = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_map_is_refused(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse_map("bad", f"viruses = 1\n{text}\n".encode())


@pytest.mark.parametrize(
    "name", ["meadow.toml", "MyMap.toml", "my map.toml", "湖.toml", "big.TOML", ""]
)
def test_a_players_own_map_plays_under_any_name_and_never_ranks(name):
    file = BoardFile(name, assets.read("arena/maps/reef.toml").decode().encode("utf-16"))
    own = GAME.read_board(file, "timed", {"bots": "hard"}, assets)
    assert GAME.board_kind(file) == "map"
    assert (own.map.rocks, own.bots) == (options(map="reef").map.rocks, "hard")
    assert GAME.level(own) == CUSTOM


@pytest.mark.parametrize("data", [b"goal: 10\n#####", b"..*.\n*...", b"\xff\x00\xfe", b""])
def test_another_games_file_is_not_taken_for_a_map(data):
    assert GAME.board_kind(BoardFile("board.txt", data)) is None


def busy_world():
    world = stage([(400, 0)], [(50, 500j)], viruses=[-500], particles=20)
    play(world, EJECT, SPLIT, ticks=2)
    return world


@pytest.mark.parametrize(
    ("table", "column", "value", "complaint"),
    [
        ("balls", "place", np.nan, "place is out of range"),
        ("balls", "place", 5000, "in the open"),
        ("balls", "mass", 0, "mass is out of range"),
        ("balls", "owner", 7, "has a seat"),
        ("balls", "owner", 1, "order"),
        ("balls", "id", 3, "id of its own"),
        ("players", "born_at", 99, "future"),
        ("players", "final_place", 1, "have a place"),
    ],
)
def test_a_snapshot_that_breaks_a_rule_is_refused(table, column, value, complaint):
    world = busy_world()
    getattr(getattr(world, table), column)[0] = value
    with pytest.raises(ValueError, match=complaint):
        rules.restore(world.options, rules.snapshot(world))


@given(st.data())
def test_a_mutated_snapshot_is_refused_or_plays_on(data):
    world = busy_world()
    snapshot = rules.snapshot(world)
    columns = getattr(snapshot, data.draw(st.sampled_from(["players", "balls", "spores"])))
    name = data.draw(st.sampled_from(sorted(columns)))
    at = data.draw(st.integers(0, len(columns[name]) - 1))
    columns[name] = columns[name][:at] + data.draw(st.binary(max_size=2)) + columns[name][at + 1 :]
    try:
        world = rules.restore(world.options, snapshot)
    except ValueError:
        return
    play(world, SPLIT, EJECT, ticks=3)
    check(world)


def test_a_snapshot_that_would_take_for_ever_to_step_is_refused():
    world = stage([(10, 0)], players=500)
    world.add_balls(np.arange(7500) // 15, np.full(7500, 10_000), np.zeros(7500, complex))
    with pytest.raises(ValueError, match="heaped"):
        rules.restore(world.options, rules.snapshot(world))
