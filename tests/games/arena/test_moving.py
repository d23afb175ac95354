import numpy as np
import pytest

from games.arena import snapshot
from games.arena.commands import EJECT, SPLIT, STEER
from games.arena.events import Ejected
from games.arena.geometry import COMPASS, within
from games.arena.measures import UNIT, radius
from games.arena.motion import siblings
from tests.games.arena.stage import masses, of_kind, places, play, stage, toward


def test_heavier_is_slower():
    worlds = [stage([(mass, -800)]) for mass in (10, 100, 1000)]
    for world in worlds:
        play(world, toward(500), ticks=30)
    light, middling, heavy = (places(world)[0].real + 800 for world in worlds)
    assert light > middling > heavy > 0
    assert light == pytest.approx(310, abs=10)


def test_a_ball_slides_along_an_edge():
    edge = stage().terrain.half_width
    world = stage([(10, edge)])
    play(world, toward(300 + 300j), ticks=30)
    assert places(world)[0].real == edge
    assert places(world)[0].imag > 200


def test_a_ball_slides_round_a_rock():
    world = stage([(10, -250 + 10j)], map="reef")
    for _ in range(90):
        play(world, toward(400))
        assert world.terrain.clearance(places(world))[0] > -1e-9
    assert places(world)[0].real > 0


def test_a_split_halves_a_ball_and_throws_the_half():
    world = stage([(100, -500)])
    play(world, (STEER, 0, 255), SPLIT)
    play(world, ticks=30)
    assert masses(world) == [50, 50]
    assert np.ptp(places(world).real) == pytest.approx(392, abs=10)


def test_a_light_ball_can_neither_split_nor_eject():
    world = stage([(35, 0)])
    assert play(world, SPLIT, EJECT) == []
    assert masses(world) == [35]


def test_siblings_push_apart_until_they_may_merge():
    world = stage([(400, 0)])
    play(world, SPLIT)
    play(world, ticks=300)
    first, second = places(world)
    assert abs(first - second) > 1.5 * radius(200 * UNIT)


@pytest.mark.parametrize("pointer", [0, 60j, 2000])
def test_split_balls_that_are_left_alone_become_one_again(pointer):
    world = stage([(3000, -3000)], players=60, merge_seconds=2)
    play(world, toward(pointer), SPLIT, ticks=4)
    assert len(masses(world)) == 16
    play(world, ticks=330)
    assert masses(world) == [3000]


def test_a_shard_does_not_outrun_its_giant_for_ever():
    world = stage([(9000, -3000), (15, -2400)], players=60)
    play(world, toward(2000), ticks=450)
    assert masses(world) == [9015]


def test_splitting_on_every_tick_through_a_merge_never_exceeds_sixteen():
    world = stage([(5000, 0)], merge_seconds=1)
    for _ in range(240):
        play(world, SPLIT)
        assert len(masses(world)) <= 16
    assert world.next_id > 30  # so there were merges, and splits after them


def test_a_hundred_rounds_of_splitting_and_merging_conserve_mass():
    world = stage([(777.777, 0)], merge_seconds=1, split_distance=0)
    for round_ in range(100):
        play(world, (STEER, round_, 0), SPLIT, ticks=1 + round_ % 3)
        assert len(world.balls) > 1
        world.balls.merges_at[:] = 0  # spare the wait
        while len(world.balls) > 1:
            play(world)
        assert world.balls.mass.tolist() == [777_777]


def test_a_flying_half_passes_its_sibling():
    world = stage([(200, -100), (30, 0)])
    world.balls.merges_at[:] = world.tick = 100
    world.balls.merges_at += 300
    play(world, toward(2000), SPLIT)
    play(world, ticks=12)
    _, sibling, half = places(world)
    assert half.real > sibling.real + 100
    assert sibling.imag == half.imag == 0


def test_sixteen_balls_pushed_into_a_corner_stay_finite_and_inside():
    corner = stage().terrain.half_width * (1 + 1j)
    world = stage([(4000, corner)], merge_seconds=60)
    play(world, toward(900 + 900j), SPLIT, ticks=4)
    play(world, ticks=900)
    assert len(masses(world)) == 16
    assert np.isfinite(world.balls.place).all()
    snapshot.check(world)
    play(world, toward(-400 - 400j), ticks=30)
    first, second = siblings(world)
    assert abs(world.balls.place[first] - world.balls.place[second]).min() > radius(250 * UNIT)


def test_everything_works_with_the_pointer_on_the_centre():
    world = stage([(200, 0)])
    play(world, (STEER, 64, 0), ticks=5)
    assert places(world).tolist() == [0]
    play(world, EJECT, SPLIT)
    play(world, ticks=5)
    assert masses(world) == [92, 92]
    assert places(world)[1].imag > 100
    assert world.spores.place[0].imag > 100


def test_ejecting_has_a_limited_rate_and_stops_at_the_least_mass():
    world = stage([(200, 0)])
    assert len(of_kind(Ejected, play(world, EJECT, ticks=30))) == 8
    play(world, EJECT, ticks=60)
    assert masses(world) == [24]


def test_spores_slow_to_a_stop():
    world = stage([(100, 0)])
    play(world, EJECT)
    play(world, ticks=110)
    assert world.spores.flight.tolist() == [0]
    assert world.spores.place[0].real == pytest.approx(425, abs=20)


def test_a_giant_splits_by_itself():
    world = stage([(10_000, 0)])
    play(world)
    assert masses(world) == [5000, 5000]


def test_mass_decays_slowly_faster_for_a_leader_and_never_below_the_start():
    world = stage([(10, -600)], [(100, 0)], [(4000, 600)], decay=0.0015)
    play(world, ticks=30)
    assert [masses(world, seat) for seat in range(3)] == [[10], [99.843], [3982]]


def test_the_compass_is_even():
    assert abs(COMPASS - np.exp(2j * np.pi * np.arange(256) / 256)).max() < 1e-14


@pytest.mark.parametrize("spread", [0, 300, 30_000])
def test_the_grid_finds_exactly_what_trying_every_pair_finds(spread):
    numbers = np.random.default_rng(1)
    points, centres = (numbers.uniform(-1, 1, (count, 2)) @ [1, 1j] for count in (900, 60))
    points, centres = points * spread, centres * spread * 1.3
    across, down = numbers.uniform(0, spread / 3 + 1, (2, 60))
    expected = {
        (box, index)
        for box, centre in enumerate(centres)
        for index, offset in enumerate((points - centre).tolist())
        if abs(offset.real) <= across[box] and abs(offset.imag) <= down[box]
    }
    assert sorted(zip(*within(centres, across, down, points), strict=True)) == sorted(expected)
