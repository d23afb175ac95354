import numpy as np
import pytest

from games.arena.commands import EJECT, RESPAWN, SPLIT
from games.arena.events import Burst, Died, VirusFired
from games.arena.measures import UNIT, covers, radius, spore_radius
from tests.games.arena.stage import masses, of_kind, places, play, stage, toward


def test_diameters_follow_from_mass():
    assert 2 * radius(100 * UNIT) == 70
    assert 2 * spore_radius(stage(spore_mass=9).tuning) == 22


def test_a_particle_adds_one():
    world = stage([(10, 0)])
    world.particles.add(2, place=[15, 40])
    play(world)
    assert masses(world) == [11]
    assert world.particles.place.tolist() == [40]


def test_a_particle_under_two_balls_goes_to_the_heavier_alone():
    world = stage([(10, -15)], [(11, 15)])
    world.particles.add(1, place=0)
    play(world)
    assert (masses(world, 0), masses(world, 1)) == ([10], [12])


@pytest.mark.parametrize(("mass", "after"), [(138, [138]), (139, [239])])
def test_the_eater_must_be_a_tenth_wider(mass, after):
    world = stage([(mass, 0)], [(100, 0)])  # 77 is a tenth more than 70, at mass 138.06
    play(world)
    assert masses(world) == after


@pytest.mark.parametrize(("distance", "after"), [(51, [500]), (52, [400])])
def test_the_eater_must_cover_more_than_half(distance, after):
    world = stage([(400, 0)], [(100, distance)])
    play(world)
    assert masses(world) == after


@pytest.mark.parametrize("eater", [1.1, 1.5, 3, 20])
def test_the_cover_rule_agrees_with_the_area(eater):
    across = np.linspace(-1, 1, 401)
    prey = (across + 1j * across[:, None]).ravel()
    prey = prey[abs(prey) <= 1]
    distances = np.linspace(0, eater, 4000)
    furthest = distances[covers(eater, 1, distances**2)].max()
    assert np.mean(abs(prey - furthest) < eater) == pytest.approx(0.5, abs=0.006)


def test_in_a_chain_no_mass_is_lost_or_counted_twice():
    world = stage([(900, 0)], [(200, 60)], [(10, 95)])
    play(world)
    assert [masses(world, seat) for seat in range(3)] == [[1100], [], [10]]


def test_only_the_last_ball_is_a_kill():
    world = stage([(400, 0)], [(20, 10), (20, 600)], merge_seconds=100)
    assert not of_kind(Died, play(world))
    world.balls.place[0] = places(world, 1)[0]
    world.recount()
    assert of_kind(Died, play(world)) == [Died(1, killer=0)]
    assert (world.players.kills[0], world.players.deaths[1]) == (1, 1)


def test_a_new_ball_is_protected_for_three_seconds():
    world = stage([(400, 0)], [(10, 0)], shield_seconds=3)
    play(world, ticks=89)
    assert masses(world, 1) == [10]
    play(world)
    assert masses(world, 1) == []


def test_whoever_is_eaten_starts_again_small_and_in_the_clear():
    world = stage([(5000, 0)], [(300, 0)])
    play(world)
    play(world, RESPAWN, seat=1, ticks=2)
    assert masses(world, 1) == [10]
    assert abs(places(world, 1)[0]) > 2 * radius(5300 * UNIT)


def test_anyone_can_eat_a_spore():
    world = stage([(100, 0)], [(10, 400)])
    play(world, EJECT)
    play(world, ticks=40)
    assert (masses(world, 0), masses(world, 1)) == ([84], [24])


def test_a_virus_bursts_a_large_ball_which_gains_its_mass():
    world = stage([(500, 0)], viruses=[10])
    assert of_kind(Burst, play(world))
    core, *shards = masses(world)
    assert (core, sum(shards), len(shards)) == pytest.approx((300, 300, 15), abs=0.02)
    assert len(world.viruses) == 0


def test_two_viruses_at_once_make_no_more_than_sixteen_balls():
    world = stage([(2000, 0)], viruses=[10, -10])
    play(world)
    assert (len(masses(world)), world.tally.mass[0]) == (16, 2200 * UNIT)


def test_a_virus_leaves_a_small_ball_alone():
    world = stage([(130, 0)], viruses=[0])
    play(world)
    assert (masses(world), len(world.viruses)) == ([130], 1)


@pytest.mark.parametrize(("viruses", "left"), [([-30], [10]), ([], [])])
def test_a_virus_shelters_a_small_ball(viruses, left):
    world = stage([(400, 40)], [(10, 0)], viruses=viruses)
    play(world)
    assert masses(world, 1) == left


def test_the_seventh_spore_fires_a_virus_at_whoever_is_behind_it():
    world = stage([(300, -600)], [(1000, 100)], viruses=[-350])
    assert not of_kind(VirusFired, play(world, EJECT, ticks=24) + play(world, ticks=20))
    events = play(world, EJECT) + play(world, ticks=40)
    assert of_kind(VirusFired, events) == [VirusFired(0, -350)]
    assert len(masses(world, 1)) == 16
    assert world.viruses.place.tolist() == [-350]


@pytest.mark.parametrize("distance", range(60, 330, 9))
def test_a_flying_half_does_not_skip_over_prey(distance):
    world = stage([(40, 0)], [(10, distance + 18j)])  # so far aside that it is barely covered
    play(world, toward(2000), SPLIT)
    play(world, ticks=14)
    assert masses(world, 1) == []


def test_a_giant_can_eat_a_cornered_newcomer():
    corner = stage().terrain.half_width * (1 + 1j)
    world = stage([(9000, corner - 300 - 300j)], [(10, corner)])
    play(world, toward(500 + 500j), ticks=120)
    assert masses(world, 1) == []
