"""Soft balls, the camera, labels, and panels that hide nothing."""

import numpy as np
import pygame
import pytest

from games.arena.measures import UNIT, radius
from scenes.arena.render import labels, shapes
from tests.scenes.arena.moves import ME, painted, put, weigh


def shape_of(player, seat=ME):
    """The pixels of a seat's colour, from the middle of its largest ball, in that ball's radii."""
    player.drawn()
    canvas, picture = player.context.canvas, player.scene.stage.picture
    colour = canvas.theme.palette("arena")[picture.viewpoint.looks[seat].colour]
    pixel, size = picture.largest_ball(seat)
    offsets = (painted(canvas, colour) - pixel) / size
    return offsets[abs(offsets) < 1.5]


def roundness(offsets):
    """The least reach in twelve directions, over the greatest."""
    reach = (offsets[:, None] * np.exp(2j * np.pi * np.arange(12) / 12)).real.max(axis=0)
    return reach.min() / reach.max()


@pytest.fixture(params=[False, True], ids=["soft", "reduced-motion"])
def is_still(request):
    return request.param


@pytest.fixture
def giant(play, is_still):
    player = play(start_mass=3000, decay=0, shield_seconds=0)
    player.store.settings.change(reduced_motion=is_still)
    player.wait(0.5)
    return player


def test_a_rim_wobbles(giant, is_still):
    before = set(shape_of(giant))
    giant.wait(0.3)
    assert (len(before ^ set(shape_of(giant))) > 100) != is_still


def test_a_ball_squashes_against_a_wall(giant, is_still):
    put(giant, ME, giant.run.state.terrain.half_width - 30)
    assert (shape_of(giant).real.max() < 0.3) != is_still


def test_siblings_squash_against_each_other(giant, is_still):
    world = giant.run.state
    world.add_balls(np.array([ME]), np.array([3001 * UNIT]), np.array([150 + 0j]), merges_at=999)
    giant.drawn()
    canvas, lens = giant.context.canvas, giant.scene.stage.viewpoint.lens
    own = canvas.theme.palette("arena")[giant.scene.stage.viewpoint.looks[ME].colour]
    rim = painted(canvas, shapes.rim_colour(own, canvas.theme.palette("arena")["outline"]))
    halfway = lens.pixel(world.tally.centre[ME])
    assert (abs(rim - halfway).min() < 3) != is_still


def test_a_split_stretches_apart(giant, is_still):
    giant.press("space")
    world = giant.run.state
    giant.until(lambda: np.ptp(world.balls.place[world.rows_of(ME)].real) > 185)
    canvas, viewpoint = giant.context.canvas, giant.scene.stage.viewpoint
    own = painted(canvas, canvas.theme.palette("arena")[viewpoint.looks[ME].colour])
    columns = np.unique(own.real)
    assert (np.diff(columns).max() == 1) != is_still


def test_a_virus_swells_as_it_is_fed(play):
    player = play()
    viruses, canvas = player.run.state.viruses, player.context.canvas
    viruses.add(1, place=200)

    def width():
        player.wait(0.4)
        beside = canvas.surface.subsurface(470, 200, 150, 200)
        return np.ptp((pygame.surfarray.array_green(beside) > 150).nonzero()[0])

    hungry, viruses.fed[0] = width(), 6
    assert width() > 1.2 * hungry


def test_prey_slides_in_under_its_eater_in_its_own_skin(play, monkeypatch):
    player, skins = play(start_mass=3000, shield_seconds=0), []
    player.wait(0.1)
    viewpoint, canvas = player.scene.stage.viewpoint, player.context.canvas
    viewpoint.looks[1] = viewpoint.looks[1]._replace(skin="🐸")
    weigh(player, 1500, seat=1)
    put(player, 1, 95)
    player.until(lambda: not player.run.state.tally.alive[1], seconds=1)
    monkeypatch.setattr(shapes, "draw_skin", lambda _, at, size, skin: skins.extend(skin or ()))
    player.drawn()
    prey = painted(canvas, canvas.theme.palette("arena")[viewpoint.looks[1].colour])
    pixel, size = player.scene.stage.picture.largest_ball(ME)
    assert "🐸" in skins
    assert abs(prey - pixel).min() > 0.85 * size
    player.wait(0.4)
    assert not len(painted(canvas, canvas.theme.palette("arena")[viewpoint.looks[1].colour]))


def test_a_giant_looks_like_one(play):
    def part_of_the_screen(mass):
        lens = play(start_mass=mass).scene.stage.viewpoint.lens
        return 2 * radius(mass * UNIT) * lens.scale / lens.area.height

    assert part_of_the_screen(10) < 0.06
    assert part_of_the_screen(5000) > 0.25


def test_every_large_ball_shows_its_mass_and_one_its_owner_unless_switched_off(play, monkeypatch):
    player, written = play(start_mass=2000, decay=0, nickname="Bo"), []
    weigh(player, 900, seat=1)
    put(player, 1, -350j)
    player.press("space")
    player.wait(0.5)
    rival = player.scene.stage.viewpoint.looks[1].name
    monkeypatch.setattr(labels, "_write", lambda canvas, text, *_: written.append(text))

    def said():
        written.clear()
        player.frames()
        return " ".join(written)

    assert (said().count("Bo "), said().count("1,000")) == (1, 2)
    assert rival in said()
    assert "900" in said()
    player.context.prefer("arena.names", False)
    assert sorted(said().split()) == ["1,000", "1,000", "900"]
    player.context.prefer("arena.masses", False)
    assert said() == ""


def is_outlined(player, pixel):
    """Whether the first rival's rim shows in the threat's colour to its left, right and below."""
    canvas, picture = player.context.canvas, player.scene.stage.picture
    offsets = painted(canvas, canvas.theme.palette("arena")["threat"]) - pixel
    rim = offsets[abs(abs(offsets) - picture.largest_ball(1)[1]) < 4]
    return all(((rim / way).real > 0.9 * abs(rim)).any() for way in (-1, 1, 1j))


@pytest.mark.parametrize(("mass", "is_threat"), [(200, True), (11, False)])
def test_only_a_threat_shows_through_a_panel(play, mass, is_threat):
    player = play(shield_seconds=0)
    lens = player.scene.stage.viewpoint.lens
    weigh(player, mass, seat=1)
    under_the_ranking = complex(lens.area.right - 100, 40)
    put(player, 1, (under_the_ranking - lens.pixel(0)) / lens.scale)
    assert is_outlined(player, under_the_ranking) == is_threat


def test_a_threat_shows_over_the_pause_button(play):
    player = play(shield_seconds=0)
    viewpoint = player.scene.stage.viewpoint
    weigh(player, 100, seat=1)
    put(player, 1, (30 + 30j - viewpoint.lens.pixel(0)) / viewpoint.lens.scale)
    assert is_outlined(player, 30 + 30j)


def test_food_does_not_show_through_the_minimap(play):
    player = play()
    canvas, lens = player.context.canvas, player.scene.stage.viewpoint.lens
    minimap = lens.area.inflate(-40, -40)
    minimap = minimap.move_to(size=(100, 100), bottomright=minimap.bottomright)
    bare, on_the_floor = canvas.surface.copy(), minimap.move(-200, 0)
    pixels = np.array([complex(*box.center) for box in (minimap, on_the_floor)])
    player.run.state.particles.add(2, place=(pixels - lens.pixel(0)) / lens.scale)
    player.drawn()
    assert canvas.surface.get_at(on_the_floor.center) != bare.get_at(on_the_floor.center)
    assert canvas.surface.get_at(minimap.center) == bare.get_at(minimap.center)


def test_a_teams_colour_shows_round_any_skin(play):
    player = play("teams", teams=2, start_mass=3000, skin="flag", flag="JP", shield_seconds=0)
    shown = shape_of(player)
    size = player.scene.stage.picture.largest_ball(ME)[1]
    assert len(shown) > 0.35 * np.pi * size**2
    assert roundness(shown) > 0.9
