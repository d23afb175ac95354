"""A crowded fight can be read."""

import math

import numpy as np
import pygame
import pytest

from games.arena.events import Died
from games.arena.measures import PARTICLE_RADIUS, UNIT
from scenes.arena.camera import Lens
from scenes.arena.hud.minimap import Minimap
from scenes.arena.render import ground, labels, marks
from tests.scenes.arena.moves import ME, TWO, be_eaten, begin, game, painted, put, weigh


def shatter(player, seat, masses, places):
    owners = np.full(len(masses), seat)
    world = player.run.state
    world.add_balls(owners, np.array(masses) * UNIT, np.array(places, complex), merges_at=999)
    world.recount()


def whole_warnings(player):
    """The middle of each triangle that shows with nothing over it."""
    player.drawn()
    canvas = player.context.canvas
    colours = canvas.theme.palette("arena")
    picture = marks._picture("threat", canvas.px(24), colours["threat"], colours["halo"])
    x, y = (pygame.surfarray.array_alpha(picture) == 255).nonzero()
    wanted = pygame.surfarray.array3d(picture)[x, y]
    pixels = np.pad(pygame.surfarray.array3d(canvas.surface), ((0, 40), (0, 40), (0, 0)))
    first = (wanted == colours["threat"]).all(axis=1).argmax()
    corners = painted(canvas, colours["threat"]) - complex(x[first], y[first])
    return [
        corner + complex(*picture.size) / 2
        for corner in corners
        if (pixels[x + int(corner.real), y + int(corner.imag)] == wanted).all()
    ]


@pytest.mark.parametrize("pixel", [30 + 60j, 700 + 100j, 730 + 560j, 400 - 10j, -10 + 300j])
def test_no_panel_button_or_edge_hides_a_warning(play, pixel):
    player = play(shield_seconds=0)
    lens = player.scene.stage.viewpoint.lens
    weigh(player, 100, seat=1)
    put(player, 1, (pixel - lens.pixel(0)) / lens.scale)
    (warning,) = whole_warnings(player)
    assert abs(warning - pixel) < 70


def test_no_larger_ball_and_no_other_warning_hides_one(play):
    player = play(shield_seconds=0)
    weigh(player, 100, seat=1)
    weigh(player, 110, seat=0)
    put(player, 1, 200)
    put(player, 0, 200)
    assert len(whole_warnings(player)) == 2
    put(player, 0, 200 - 70j)
    assert len(whole_warnings(player)) == 2


def test_a_warning_keeps_off_the_players_own_ball(play):
    player = play(shield_seconds=0)
    weigh(player, 400, seat=1)
    put(player, ME, 0)
    put(player, 1, 85j)
    (warning,) = whole_warnings(player)
    pixel, size = player.scene.stage.picture.largest_ball(ME)
    assert abs(warning - pixel) > size + 12


def test_a_rival_in_pieces_has_one_warning_on_the_nearest_that_can_eat(play):
    player = play(shield_seconds=0)
    weigh(player, 300, seat=1)
    shatter(player, 1, [100, 100, 10], [200j, -330, 90])
    put(player, ME, 0)
    (warning,) = whole_warnings(player)
    lens = player.scene.stage.viewpoint.lens
    assert abs(warning - lens.pixel(200j)) < 70


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
def test_a_threats_rim_shows_on_every_team(play, theme):
    player = play("teams", teams=10, players=10, shield_seconds=0)
    world, picture = player.run.state, player.scene.stage.picture
    for is_colour_blind in (False, True):
        player.store.settings.change(theme=theme, colour_blind=is_colour_blind, reduced_motion=True)
        player.frames()
        for seat in set(range(10)) - {ME}:
            seen = []
            put(player, seat, -200j)
            weigh(player, 300, seat)
            for own_mass in (300, 10):
                weigh(player, own_mass)
                picture.jumped()
                player.drawn()
                pixel, size = picture.largest_ball(seat)
                at = player.context.canvas.surface.get_at
                seen.append(at((int(pixel.real - size) + 2, int(pixel.imag)))[:3])
            fill = player.context.canvas.theme.palette("arena")[f"team{world.team[seat]}"]
            usual, warning = seen
            assert min(math.dist(warning, usual), math.dist(warning, fill)) > 80, seat
            world.balls.place[world.rows_of(seat)] = 1800 + 1800j


@pytest.mark.parametrize("mass", [10, 600])
def test_a_signals_ring_keeps_off_the_callers_name(play, mass):
    player = play("teams", teams=2, players=4, start_mass=mass, shield_seconds=0, nickname="Wobble")
    player.press("1")
    for _ in range(4):
        player.wait(0.25)
        canvas, (pixel, size) = player.context.canvas, player.scene.stage.picture.largest_ball(ME)
        ring = painted(canvas, canvas.theme.palette("arena")["prey"]) - pixel
        ring = ring[abs(ring) < size + 16]
        assert (ring.imag < -size).any()
        assert (ring.imag > size).any() == (mass == 600)  # whose name is inside it


def test_a_rival_in_pieces_has_one_name_and_no_tiny_numbers(play, monkeypatch):
    player, written = play(start_mass=600, shield_seconds=0, decay=0, nickname="Bo"), []
    weigh(player, 200, seat=1)
    put(player, 1, -300)
    shatter(player, 1, [150, 12, 13], [300, 250j, -250j])
    player.drawn()
    monkeypatch.setattr(labels, "_write", lambda canvas, text, *_: written.append(text))
    player.frames()
    said, name = " ".join(written), player.scene.stage.viewpoint.looks[1].name
    assert sorted(said.split()) == sorted(["Bo", "600", "200", "150", *name.split()])


def test_the_feed_tells_only_of_the_player_teammates_and_the_leader(play):
    player = play("teams", teams=3, players=9)
    viewpoint, world = player.scene.stage.viewpoint, player.run.state
    mate = next(seat for seat in range(9) if seat != ME and world.team[seat] == world.team[ME])
    leader, one, other, *_ = np.flatnonzero(world.team != world.team[ME]).tolist()
    weigh(player, 500, leader)
    viewpoint.note_news([])
    told = [(ME, one), (one, mate), (one, leader)]
    viewpoint.note_news([Died(*pair) for pair in [(one, other), *told]])
    assert [(news.death.seat, news.death.killer) for news in viewpoint.news] == told
    weigh(player, 1, leader)
    weigh(player, 100, ME)
    viewpoint.note_news([Died(leader, one)])
    assert viewpoint.news[-1].death.seat == leader


def test_particles_grow_by_no_visible_step_as_the_camera_zooms(play):
    canvas, places = play().context.canvas, 25 * np.add.outer(np.arange(9), 1j * np.arange(9))
    ink = []
    for size in np.arange(3, 4.01, 0.05):
        canvas.surface.fill("black")
        lens = Lens(canvas.area, 100 + 100j, size / PARTICLE_RADIUS)
        ground.draw_particles(canvas, lens, places.ravel())
        ink.append(pygame.surfarray.array3d(canvas.surface.subsurface(250, 150, 300, 300)).sum())
    assert ink[-1] > 1.6 * ink[0]
    assert (np.diff(ink) / ink[:-1]).max() < 0.08


@pytest.mark.parametrize("size", [(1000, 605), (800, 600), (1100, 620)])
@pytest.mark.parametrize("mode", ["classic", "timed"])
def test_the_spectators_bar_keeps_off_the_minimap(play, monkeypatch, size, mode):
    player, frames, draw = play(mode), [], Minimap.draw
    player.resize(size)
    be_eaten(player)
    monkeypatch.setattr(Minimap, "draw", lambda *given: frames.append(draw(*given)) or frames[-1])
    player.drawn()
    bar = player.scene.stage.picture.hud.bar
    assert bar
    assert bar.collidelist(frames) < 0


def test_a_friend_is_on_the_minimap_and_a_bot_is_not(arcade):
    player = arcade(game(seed=1, people=TWO, players=4), games=["arena"], size=(1400, 700))
    begin(player)
    for seat, place in enumerate([600, 600j, -600, -600j]):
        put(player, seat, place)
    canvas, viewpoint = player.context.canvas, player.scene.stage.viewpoint
    canvas.surface.fill("black")
    player.scene.stage.picture.hud.draw(canvas, pygame.Rect(0, 0, 700, 700))
    shown = [
        (painted(canvas, canvas.theme.palette("arena")[look.colour]).imag > 500).any()
        for look in viewpoint.looks
    ]
    assert shown == [True, False, False, False]


def test_a_small_teammate_shows_its_mass_where_a_rival_would_not(play, monkeypatch):
    player, written = play("teams", teams=2, players=4, start_mass=600, decay=0), []
    weigh(player, 31, seat=0)
    weigh(player, 32, seat=3)
    world = player.run.state
    mate, rival = (0, 3) if world.team[0] == world.team[ME] else (3, 0)
    put(player, mate, -300)
    put(player, rival, 300)
    player.drawn()
    monkeypatch.setattr(labels, "_write", lambda canvas, text, *_: written.append(text))
    player.frames()
    assert {"31", "32"} & set(written) == {"31" if mate == 0 else "32"}


def test_the_names_of_two_small_balls_side_by_side_are_on_different_lines(play, monkeypatch):
    player, places = play(), {}
    look, feet = player.scene.stage.viewpoint.looks[1], []
    monkeypatch.setattr(labels, "_write", lambda _, text, height, at: places.update({text: at}))
    for name, x in (("Alexandra Hopper", 300), ("Angry Dumpling", 340), ("Far Away", 600)):
        labels.draw_label(player.context.canvas, x + 300j, 12, look._replace(name=name), "", feet)
    first, second, far = (at.imag for at in places.values())
    assert second >= first + 10
    assert far == first
