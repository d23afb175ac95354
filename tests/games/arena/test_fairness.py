"""Food that never piles up, a classic world that is already alive, and uneven bursts."""

import numpy as np
import pytest

from games.arena import rules, spawner
from games.arena.maps import STANDARD_MAPS
from games.arena.measures import UNIT, radius
from games.arena.world import World
from games.rng import Rng
from tests.games.arena.stage import masses, options, places, play, stage

BAND = 100


def grazed(name, rules_version):
    """A world in which all but the outskirts have been eaten and have regrown, many times."""
    world = World(options("timed", map=name, rules_version=rules_version, regrowth=1), seed=1)
    spawner.stock(world)
    for _ in range(12):
        world.particles.keep(world.terrain.clearance(world.particles.place) < 3 * BAND)
        for _ in range(32):
            spawner.regrow(world)
    return world


def band_over_its_share(world):
    ground = world.terrain.scatter(Rng(1), 5000)
    in_band = (
        np.mean(world.terrain.clearance(points) < BAND)
        for points in (world.particles.place, ground)
    )
    return np.divide(*in_band)


@pytest.mark.parametrize("name", STANDARD_MAPS)
def test_food_does_not_pile_up_where_nobody_grazes(name):
    world = grazed(name, rules_version=2)
    assert len(world.particles) > 0.98 * world.options.particles
    assert band_over_its_share(world) < 1.5


def test_old_games_keep_their_piles():
    assert band_over_its_share(grazed("meadow", rules_version=1)) > 3


@pytest.mark.parametrize("name", ["petri", "reef"])
def test_feeding_grounds_are_as_rich_as_under_the_old_rules(name):
    def in_grounds(rules_version):
        world = rules.start(options("timed", map=name, rules_version=rules_version), seed=1)
        centres, radii = world.terrain.scaled(world.terrain.map.feeding_grounds)
        return np.count_nonzero(abs(world.particles.place[:, None] - centres) < radii)

    assert in_grounds(2) == pytest.approx(in_grounds(1), rel=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_classic_starts_with_giants_and_small_fry_and_room_for_a_newcomer(seed):
    world = rules.start(options(bots="normal"), seed)
    mass, balls = world.tally.mass / UNIT, world.balls
    assert mass[0] == 10
    assert np.count_nonzero(mass > 1000) >= 3
    assert np.count_nonzero(mass < 40) >= 15
    assert world.shield_ticks()[[0, -1]].tolist() == [90, 0]
    assert (abs(balls.place[1:] - balls.place[0]) - radius(balls.mass[1:])).min() > 100


@pytest.mark.parametrize(
    "chosen", [options("timed"), options(players=9), options(rules_version=1), options(veterans=0)]
)
def test_matches_small_games_and_old_games_start_level(chosen):
    assert set(rules.start(chosen, seed=1).tally.mass) == {10 * UNIT}


@pytest.mark.parametrize("mass", [140, 600, 5000])
def test_a_virus_bursts_a_ball_into_uneven_pieces_and_loses_no_mass(mass):
    world = stage([(mass, 0)], [(10, 900)], viruses=[0])
    play(world)
    shards, flights = masses(world)[1:], abs(world.balls.flight[world.rows_of(0)][1:])
    assert sum(masses(world)) == pytest.approx(mass + 100)
    assert len(places(world)) > 8
    assert flights.max() > 1.3 * flights.min()
    assert shards[0] > 2 * shards[-1] or mass == 140  # a small ball has none to spare
