from types import SimpleNamespace

import pygame
import pytest

from engine.shell.scene import Home, Push
from games.arena.events import Died
from games.arena.measures import UNIT, radius
from games.arena.roster import roster
from games.arena.view import extent, sight
from scenes.arena import sounds
from scenes.arena.cabinet import CABINET
from scenes.places import GameHome
from tests.scenes.arena.moves import ME, be_eaten, game, weigh
from tests.scenes.arena.tour import click_tile


def position(player):
    return player.run.state.tally.centre[ME]


def middle(player):
    return player.scene.stage.field.rect.center


def test_nothing_moves_until_the_player_means_it(arcade):
    player = arcade(game(players=3, seed=1), games=["arena"])
    player.move((400, 300))
    player.move((403, 300))
    player.wait(0.3)
    assert player.run.tick == 0
    assert player.sees("arena.hud.ready")
    player.move((500, 300))
    player.wait(0.3)
    assert player.run.tick > 0


def test_the_ball_follows_the_mouse_and_then_the_keys(play):
    player = play()
    x, y = middle(player)
    player.move((x, y))
    player.move((x, y - 200))
    player.wait(1)
    assert position(player) == pytest.approx(-310j, abs=20)
    player.key("left", True)
    player.key("down", True)
    player.wait(1)
    player.key("left", False)
    player.key("down", False)
    player.wait(1)
    assert position(player) == pytest.approx(-226 - 100j, abs=30)


def test_a_stick_steers_and_a_button_splits(play):
    player = play(start_mass=100)
    axis = pygame.CONTROLLER_AXIS_LEFTY
    player.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=32767)
    player.press("pad-a")
    player.wait(0.5)
    assert player.run.state.tally.balls[ME] == 2
    assert position(player).imag > 150


def test_space_and_left_click_split_and_a_timer_shows(play):
    player = play(start_mass=200)
    player.press("space")
    player.click((500, 300))
    assert player.run.state.tally.balls[ME] == 4
    assert player.sees("arena.hud.merge", seconds=13)


def test_a_click_on_the_pause_button_does_not_split(play):
    player = play(start_mass=200)
    run = player.run
    player.choose("play.menu")
    player.press("escape")
    player.wait(2)
    assert run.state.tally.balls[ME] == 1


def test_a_tap_ejects_once_and_holding_ejects_until_release(play):
    player = play(start_mass=500)
    player.click((600, 300), "right")
    player.wait(0.5)
    assert len(player.run.state.spores) == 1
    player.key("w", True)
    player.wait(1)
    player.key("w", False)
    player.wait(0.3)
    assert player.run.state.players.ejects_at[ME] < player.run.tick
    assert len(player.run.state.spores) == 9


def test_a_key_released_in_the_menu_is_not_held_afterwards(play):
    player = play(start_mass=500)
    player.key("w", True)
    player.press("escape")
    player.key("w", False)
    player.press("escape")
    player.wait(2.5)
    assert not player.scene.is_paused
    assert len(player.run.state.spores) <= 1


@pytest.mark.parametrize("size", [(800, 600), (1500, 600)])
def test_the_view_always_holds_every_ball(play, size):
    player = play(start_mass=3000)
    player.resize(size)
    player.scroll(50)
    player.key("up", True)
    for frame in range(30):
        player.press(*["space"] * (frame % 6 == 0))
        world, lens = player.run.state, player.scene.stage.viewpoint.lens
        for ball in world.balls.id[world.rows_of(ME)]:
            pixel, size, _ = player.scene.stage.picture._balls.drawn[ball]
            assert lens.area.contains(pixel.real - size, pixel.imag - size, 2 * size, 2 * size)


def test_the_wheel_never_shows_more_than_a_bot_sees(play):
    player = play()
    player.resize((1280, 758))  # 16:9, above the strip of controls
    near = player.scene.stage.viewpoint.lens.scale
    player.scroll(-50)
    player.wait(4)
    world, lens = player.run.state, player.scene.stage.viewpoint.lens
    assert lens.scale < near
    assert lens.area.height / 2 / lens.scale == pytest.approx(
        sight(world, extent(world))[ME], rel=0.01
    )


def test_a_ball_whose_centre_is_off_screen_is_drawn_when_its_rim_is_on(play):
    player = play()
    player.wait(1)
    world, viewpoint = player.run.state, player.scene.stage.viewpoint
    weigh(player, 9000, seat=1)
    left_edge = viewpoint.lens.centre - viewpoint.lens.area.width / 2 / viewpoint.lens.scale
    world.balls.place[1] = world.balls.before[1] = left_edge - radius(9000 * UNIT) + 40
    spot, surface = (20, middle(player)[1]), player.context.canvas.surface
    without = surface.get_at(spot)
    player.drawn()
    assert surface.get_at(spot) != without


def test_the_ranking_shows_the_top_ten_and_the_players_own_place(play):
    player = play(standard=True)
    for seat in {*range(30)} - {ME}:
        weigh(player, 100 + seat, seat)
    texts, looks = player.texts(), player.scene.stage.viewpoint.looks
    assert [text for text in texts if text in {look.title for look in looks}] == [
        looks[seat].title for seat in (*range(29, 19, -1), ME)
    ]
    assert "30" in texts


def test_each_life_reaches_the_hero_board_and_respawn_starts_the_next(play):
    player = play(standard=True)
    weigh(player, 300)
    player.frames(2)
    be_eaten(player)
    assert player.sees("arena.end.by", name=player.scene.stage.viewpoint.looks[1].title)
    player.type("Ada")
    player.press("return")
    player.press("return")
    player.wait(0.1)
    assert player.run.state.tally.alive[ME]
    (hero,) = player.store.results.board("arena", "classic/easy")
    assert (hero.name, hero.score) == ("Ada", pytest.approx(300, abs=5))


def test_after_death_the_camera_follows_the_eater_the_leader_or_anyone(play):
    player = play()
    be_eaten(player)
    weigh(player, 5000, seat=0)
    viewpoint = player.scene.stage.viewpoint
    assert viewpoint.followed == 1
    player.press("l")
    assert viewpoint.followed == 0
    player.press("e")
    assert viewpoint.followed == 1


def test_against_the_clock_a_death_offers_a_respawn_and_records_nothing(play):
    player = play("timed")
    be_eaten(player)
    assert player.scene.entry is None
    player.press("space")
    player.wait(0.1)
    assert player.run.state.tally.alive[ME]


def test_a_good_result_suggests_the_next_level(play):
    player = play("timed", minutes=0.05)
    weigh(player, 500)
    player.until(lambda: player.run.is_over)
    player.wait(0.5)
    player.choose("arena.end.try", level="Normal")
    assert (player.run.options.mode, player.run.options.bots) == ("timed", "normal")


def test_the_home_screen_sets_the_game_up_and_the_look_is_worn(arcade):
    player = arcade(games=["arena"])
    player.scene.go(Push(GameHome("arena")))
    player.frames()
    player.choose("arena.level.royale")
    player.pick("map reef")
    player.choose("arena.level.hard")
    player.pick("look")
    player.type("小明")
    click_tile(player, 7)
    click_tile(player, 11)  # the flag skin asks which flag
    player.type("zealand")
    player.press("return")
    player.press("escape")
    player.choose("home.play")
    options = player.run.options
    assert (player.run.level, options.map.name) == ("royale/hard", "reef")
    assert roster(player.run.state, player.run.occupants)[player.run.viewer][:4] == (
        "小明",
        "NZ",
        "red",
        "flag",
    )
    assert (options.nickname, options.flag, options.colour, options.skin) == (None,) * 4


def test_a_given_look_wins_and_a_spoilt_preference_is_ignored(arcade):
    spoilt = {"arena.colour": "red", "arena.flag": "Wales", "arena.skin": "flag"}
    player = arcade(game(players=3, colour="blue"), games=["arena"], preferences=spoilt)
    worn = roster(player.run.state, player.run.occupants)[player.run.viewer]
    assert (worn.colour, worn.flag, worn.skin) == ("blue", None, "colour")


def test_the_timeline_marks_the_players_kills_and_deaths():
    mark = CABINET.marker(SimpleNamespace(viewer=ME))
    moments = [[Died(3, killer=ME)], [Died(ME, killer=3)], [Died(0, killer=3)], []]
    assert [mark(events) for events in moments] == ["kill", "death", None, None]


@pytest.mark.parametrize(("mass", "cues"), [(300, ["threat"]), (100, []), (20, ["prey"])])
def test_a_badge_tells_who_can_eat_whom(play, mass, cues):
    player = play(start_mass=100, shield_seconds=0)
    world = player.run.state
    weigh(player, mass, seat=1)
    world.balls.place[1] = world.balls.before[1] = -300
    player.drawn()
    canvas = player.context.canvas
    pixels, colours = pygame.surfarray.array3d(canvas.surface), canvas.theme.palette("arena")
    assert [cue for cue in ("threat", "prey") if (pixels == colours[cue]).all(axis=2).any()] == cues


def test_the_player_hears_its_own_deeds(play, monkeypatch):
    player, heard = play(start_mass=200), []
    monkeypatch.setattr(player.context.audio, "play", lambda sound, **_: heard.append(sound))
    player.press("space")
    player.press("w")
    be_eaten(player)
    assert heard[:2] == [sounds.SPLIT, sounds.EJECT]
    assert sounds.DEATH in heard


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_particle_is_drawn_into_its_eater_unless_motion_is_reduced(play, reduced_motion):
    player = play()
    player.store.settings.change(reduced_motion=reduced_motion)
    player.run.state.particles.add(1, place=position(player))
    player.frames()
    assert player.scene.stage.picture.is_moving != reduced_motion


def test_each_player_has_a_ball_of_their_own(arcade):
    player = arcade(games=["arena"], preferences={"arena.flag": "NZ", "arena.colour": "red"})
    players, worn = player.store.players, []
    for one in (players.current, players.change(players.add("Ben").id, colour="green", face="🐼")):
        player.context.switch_player(one)
        player.scene.go(Home(game(players=3, seed=1)))
        player.frames()
        worn.append(player.scene.stage.viewpoint.looks[ME])
    assert worn == [("Player", "🇳🇿", "red", ""), ("Ben", "", "lime", "🐼")]


def test_a_map_in_the_data_folder_is_listed_played_and_remembered(arcade):
    player = arcade(GameHome("arena"), games=["arena"])
    player.pick("way maps")
    assert player.sees("arena.own.empty")
    folder = player.context.library.own_folder("arena")
    folder.mkdir(parents=True)
    (folder / "湖.TOML").write_text("viruses = 0\naspect = 2", "utf-8")
    player.until(lambda: "湖.TOML" in player.texts(), seconds=2)
    player.choose("arena.own.use")
    player.press("return")
    assert (player.run.options.map.aspect, player.run.unranked) == (2, ("custom",))
    player.scene.go(Home(GameHome("arena")))
    player.frames()
    assert "湖.TOML" in player.texts()
