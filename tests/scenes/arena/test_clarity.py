"""The screen says what is going on, and hides nothing that matters."""

import numpy as np
import pygame
import pytest

from games.arena.measures import UNIT
from games.arena.splitting import eject
from games.arena.zone import Zone
from scenes.arena.camera import Lens
from scenes.arena.render import ground, shapes
from scenes.arena.render.aim import Aim
from scenes.arena.text import team_totals
from tests.scenes.arena.moves import ME, be_eaten, game, painted, weigh


def test_no_rival_wears_the_players_colour(play):
    rivals = [*play(players=60, colour="red").scene.stage.viewpoint.looks]
    own = rivals.pop(ME)
    assert own.colour == "red"
    assert "red" not in {rival.colour for rival in rivals}


@pytest.mark.parametrize(("key", "deed"), [("space", "split"), ("w", "eject")])
@pytest.mark.parametrize("mass", [35, 36])
def test_a_ball_that_is_too_light_is_told_so_for_a_moment(play, key, deed, mass):
    player = play(start_mass=mass)
    player.press(key)
    player.wait(0.1)
    assert player.sees(f"arena.hud.too-light-to-{deed}", mass=36) == (mass < 36)
    player.wait(2)
    assert not player.sees(f"arena.hud.too-light-to-{deed}", mass=36)


def test_ending_the_game_alive_says_how_it_stood(play):
    player = play(start_mass=50)
    weigh(player, 500, seat=1)
    player.press("escape")
    player.choose("play.end")
    player.wait(0.5)
    assert player.sees("arena.end.survived")
    said = player.context.t("arena.end.retired", mass=50, rank=3)
    assert player.scene.stage.summary().detail == said


def test_a_team_game_ends_with_every_teams_total(play):
    player = play("teams", teams=2, players=4, minutes=0.05, decay=0)
    weigh(player, 500, seat=0)
    player.until(lambda: player.run.is_over)
    world = player.run.state
    theirs, ours = (world.tally.mass[world.team == team].sum() // UNIT for team in (0, 1))
    assert player.scene.stage.summary().detail == f"Team 1: {theirs}\nYour team, #2: {ours}"


def test_a_squad_that_is_not_among_the_first_is_told_its_place(play):
    player = play("squads", standard=True)
    viewpoint = player.scene.stage.viewpoint
    for team in [team for team in range(10) if team != viewpoint.own_team][:6]:
        weigh(player, 500, seat=3 * team)
    weigh(player, 200)
    *leaders, ours = team_totals(viewpoint).values()
    assert len(leaders) == 3
    assert ours.startswith("Your team, #7: ")


def test_a_spectator_is_told_whose_figures_are_shown(play):
    player = play("timed")
    eater = player.scene.stage.viewpoint.looks[1].title
    assert player.texts().count(eater) == 1  # in the ranking
    be_eaten(player)
    assert player.texts().count(eater) == 3  # and by the figures, and between the arrows


def test_the_minimap_makes_way_for_the_ranking(arcade):
    player = arcade(game(seed=1), games=["arena"], text_size=130)
    player.until(lambda: not player.scene.is_moving)
    canvas, hud = player.context.canvas, player.scene.stage.picture.hud
    canvas.surface.fill("black")
    hud.draw(canvas, pygame.Rect(0, 0, 780, 370))
    assert hud.seat_at((700, 250)) is not None
    corner = pygame.Rect(10, 240, 120, 120)
    assert pygame.transform.average_color(canvas.surface, corner)[:3] != (0, 0, 0)


@pytest.mark.parametrize("name", ["meadow", "petri"])
def test_stripes_cover_what_is_out_of_bounds_and_nothing_else(play, name):
    player = play(map=name)
    canvas, terrain = player.context.canvas, player.run.state.terrain
    lens = Lens(canvas.area, 1j * terrain.half_height, 1)
    ground.draw_map(canvas, lens, terrain)
    stripes = painted(canvas, canvas.theme.palette("arena")["stripe"])
    assert np.ptp(stripes.real) > 0.95 * canvas.area.width
    assert terrain.clearance(stripes - lens.pixel(0)).max() < 3


@pytest.mark.parametrize("name", ["meadow", "petri"])
@pytest.mark.parametrize("scale", [0.013, 0.05, 0.3, 1.7])
def test_the_map_leaves_nothing_of_the_last_frame(play, name, scale):
    player = play(map=name)
    canvas, terrain = player.context.canvas, player.run.state.terrain
    corner = complex(terrain.half_width, terrain.half_height)
    for centre in (0j, corner, -corner.real, 3 * corner):
        canvas.surface.fill((1, 2, 3))
        ground.draw_map(canvas, Lens(canvas.area, centre, scale), terrain, Zone(0j, 500))
        assert len(painted(canvas, (1, 2, 3))) == 0


def test_a_life_that_ends_under_its_shield_has_no_best_rank(play):
    player = play()
    player.press("escape")
    player.choose("play.end")
    assert player.scene.entry.figures["best_rank"] is None
    player.wait(0.5)
    player.choose("play.details")
    assert "—" in player.texts()


@pytest.mark.parametrize("seconds", [0, 0.2])
def test_the_picture_of_a_save_shows_no_more_than_the_player_saw(arcade, seconds):
    player = arcade(game(seed=1), games=["arena"])
    player.until(lambda: not player.scene.is_moving)
    player.press(*["right"] * bool(seconds))
    player.wait(seconds)
    canvas = player.context.canvas
    picture = player.scene.cabinet.preview(player.context, player.run)
    picture.draw(canvas, player.scene.stage.field.rect, 1)
    assert picture.viewpoint.lens.scale == pytest.approx(
        player.scene.stage.viewpoint.lens.scale, rel=0.05
    )


@pytest.mark.parametrize("centre", [200 + 150j, 0j, 390 + 700j, -900 - 900j])
@pytest.mark.parametrize("radius", [0, 40, 170, 600])
def test_what_lies_outside_a_circle_is_painted_and_nothing_else(centre, radius):
    surface = pygame.Surface((400, 300))
    shapes.fill_outside(surface, surface.get_rect(), centre, radius, (255, 0, 0))
    x, y = np.indices(surface.size)
    beyond = abs(x + 1j * y - centre) - radius
    is_painted = pygame.surfarray.array_red(surface) > 0
    assert is_painted[beyond > 2].all()
    assert not is_painted[beyond < -2].any()


@pytest.mark.parametrize("splits", [0, 1])
@pytest.mark.parametrize("is_held", [False, True])
def test_the_arrow_points_where_the_ball_throws(play, monkeypatch, splits, is_held):
    player, headings = play(start_mass=600), []
    player.key("up", down=True)
    player.press(*["space"] * splits)
    player.key("up", down=is_held)
    player.wait(1.5)
    monkeypatch.setattr(Aim, "draw", lambda *arguments: headings.append(arguments[-1]))
    player.drawn()
    world = player.run.state
    heaviest = world.balls.mass[world.rows_of(ME)].argsort(kind="stable")[-1]
    list(eject(world, ME))
    flight = world.spores.flight[world.spores.owner == ME][heaviest]
    assert abs(flight / abs(flight) - headings[-1]) < 0.1
