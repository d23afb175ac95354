import numpy as np
import pytest

from engine.run import Run
from games.arena import commands, rules
from games.arena.entry import GAME
from games.arena.events import Burst, Ejected, Split, VirusFired
from games.arena.geometry import COMPASS
from games.arena.maps import STANDARD_MAPS
from games.arena.measures import UNIT, radius
from games.arena.options import SKILLS
from games.arena.view import ASPECT, View, extent, sight
from tests.games.arena.stage import (
    duel,
    let_bot_play,
    masses,
    of_kind,
    options,
    places,
    play,
    stage,
    toward,
)


def test_mixed_deals_the_levels_in_equal_shares():
    skills = [options(bots="mixed").skill(seat) for seat in range(30)]
    assert [skills.count(skill) for skill in SKILLS] == [10, 10, 10, 0]


def test_a_bot_sees_what_a_player_would_and_no_more():
    newcomer = stage([(10, 0)])
    edge = sight(newcomer, extent(newcomer))[0] * ASPECT
    rim_in_sight, hidden = edge + radius(900 * UNIT) - 1, -edge - 30
    view = rules.view(duel("hard", [(10, 0)], [(900, rim_in_sight)], [(10, hidden)]), [0])
    assert view.look(np.array([0]), 100).rivals.place.tolist() == [rim_in_sight]
    with pytest.raises(ValueError, match="own seat"):
        view.look(np.array([1]), 100)


def test_a_bot_counts_only_the_siblings_that_it_can_see():
    world = duel("hard", [(10, 0)], [(50, 200), (50, -200), (50, 1900)], [(60, 300j)])
    rivals = rules.view(world, [0]).look([0]).rivals
    assert (rivals.owner.tolist(), rivals.siblings.tolist()) == ([1, 1, 2], [2, 2, 1])


def test_a_bot_knows_the_ranking_the_clock_and_its_own_merge_timers():
    world = duel("hard", [(100, 0)], [(900, 1900)], [(50, -1900)], mode="timed", minutes=1)
    play(world, commands.SPLIT)
    view = rules.view(world, [0])
    assert view.leaders.seats[:3].tolist() == [1, 0, 2]
    assert view.leaders.mass[:3].tolist() == [900, 100, 50]
    assert (len(view.leaders.seats), view.rank([0]).tolist(), view.ticks_left) == (10, [2], 1799)
    assert view.look([0]).merge_ticks.tolist() == [371, 371]


def test_a_bot_knows_where_its_own_side_is_and_what_each_team_weighs():
    seats = [(10, 0)], [(20, 900)], [(30, -900)], [(40, 900j)]
    view = rules.view(stage(*seats, mode="teams", teams=2), [0])
    assert view.minimap(0) == {0: 0, 1: 900}
    assert view.team_masses.tolist() == [30, 70]


def test_the_view_widens_with_mass_and_holds_every_ball():
    world = duel("easy", [(10, 0)], [(1000, 0)], [(20, -1500j), (20, 1500j)])
    small, large, spread = sight(world, extent(world))[:3]
    assert small < large < extent(world)[2].imag < spread


@pytest.mark.parametrize("skill", SKILLS)
def test_a_bot_flees(skill):
    world = duel(skill, [(10, 0)], [(900, -150)])
    let_bot_play(world, 45, [(1, toward(400))])
    assert abs(places(world)[0] - places(world, 1)[0]) > 200


@pytest.mark.parametrize(("skill", "splits"), [("easy", 0), ("normal", 1), ("hard", 1)])
def test_a_bot_splits_when_half_of_it_can_eat_the_prey(skill, splits):
    world = duel(skill, [(900, 0)], [(100, 250j)])
    assert len(of_kind(Split, let_bot_play(world, 15))) == splits
    assert masses(world, 1) == ([] if splits else [100])


@pytest.mark.parametrize("skill", ["normal", "hard"])
def test_a_bot_does_not_split_at_prey_that_half_of_it_cannot_eat(skill):
    assert not of_kind(Split, let_bot_play(duel(skill, [(900, 0)], [(500, 300j)]), 15))


def test_a_hard_bot_does_not_split_into_a_rivals_reach():
    world = duel("hard", [(900, 0)], [(100, 250)], [(1800, 700)])
    assert not of_kind(Split, let_bot_play(world, 6))


def test_a_hard_bot_leads_its_prey():
    world = duel("hard", [(900, 0)], [(100, 280)])
    play(world, toward(400j), seat=1, ticks=6)
    assert len(of_kind(Split, let_bot_play(world, 18))) == 1
    assert masses(world, 1) == []


def test_a_hard_bot_keeps_out_of_split_range_even_for_food():
    world = duel("hard", [(30, 0)], [(250, 520)])
    world.particles.add(40, place=np.linspace(50, 400, 40))
    for _ in range(10):
        let_bot_play(world, 6)
        assert abs(places(world)[0] - 520) > 330


def test_a_small_hard_bot_hides_under_a_virus():
    world = duel("hard", [(20, 0)], [(2000, -200)], viruses=[60])
    let_bot_play(world, 12, [(1, toward(20))])
    let_bot_play(world, 18)
    assert abs(places(world)[0] - 60) < 35


@pytest.mark.parametrize("skill", ["normal", "hard"])
def test_a_large_bot_goes_round_a_virus(skill):
    world = duel(skill, [(1500, 0)], [(900, 700)], viruses=[220 + 5j])
    assert not of_kind(Burst, let_bot_play(world, 60))


def test_a_large_hard_bot_fires_a_virus_at_a_rival():
    world = duel("hard", [(1000, 0)], [(1500, 600)], viruses=[250])
    assert of_kind(VirusFired, let_bot_play(world, 75))
    assert len(masses(world, 1)) == 16


def test_a_hard_bot_feeds_a_teammate_that_needs_it():
    seats = [(300, 0)], [(500, 250)], [(420, 600)], []
    world = stage(*seats, mode="teams", teams=2, bots="hard")
    assert of_kind(Ejected, let_bot_play(world, 30))
    assert masses(world, 1)[0] > 540


@pytest.mark.parametrize("name", STANDARD_MAPS)
def test_no_bot_sticks_to_a_wall_or_twitches_on_the_spot(name):
    world = rules.start(options(map=name, bots="mixed", players=9, particles=0), seed=2)
    world.balls.place = world.terrain.confine(world.balls.place * 100)  # all against the edge
    world.recount()
    bots, trail = GAME.bots(world.options, 2, range(9)), []
    for _ in range(120):
        rules.step(world, bots.decide(rules.view(world, range(9))))
        trail.append(world.tally.centre)
    assert abs(trail[60] - trail[0]).min() > 200
    assert abs(trail[119] - trail[60]).min() > 200


def test_the_default_game_has_the_right_pace():
    run = Run(GAME, options(), seed=1, humans=0)
    world, seats = run.state, np.arange(30)

    def look():
        return rules.view(world, range(30)).look(seats[world.tally.alive], 5000)

    assert np.bincount(look().particles.watcher).min() >= 100
    met = set()
    while run.tick < 600:
        run.step()
        if run.tick <= 150 and run.tick % 30 == 0:
            met.update(look().seats[look().rivals.watcher].tolist())
    assert len(met) >= 28
    assert np.median(world.tally.mass) >= world.tuning.split_mass * UNIT


def test_a_dead_bot_respawns():
    world = duel("easy", [(10, 0)], [(900, 0)])
    let_bot_play(world, 80)
    assert (world.players.deaths[0], masses(world)) == (1, [10])


def test_steering_is_logged_as_two_bytes():
    assert commands.steer(-80j) == (commands.STEER, 192, 10)
    assert commands.steer(1e9) == (commands.STEER, 0, 255)


def test_classic_on_easy_has_no_giant_and_older_games_with_one_keep_its_board():
    assert set(rules.start(options("classic"), 1).tally.mass) == {10 * UNIT}
    assert GAME.level(options("classic", veterans=15)) == "classic/easy"
    assert options("classic", bots="normal").veterans == 15


@pytest.mark.parametrize(("preset", "gives_way"), [("classic", True), ("timed", False)])
def test_only_the_easiest_game_gives_way_to_a_beginner(preset, gives_way):
    def turns_away(seed):
        world = rules.start(options(preset, players=2, particles=0), seed)
        world.balls.mass[1], world.balls.place[:] = 300 * UNIT, [0, 200]
        world.recount()
        (_, (_, direction, _)), *_ = GAME.bots(world.options, seed, [1]).decide(View(world, [1]))
        return COMPASS[direction].real > 0

    assert all(map(turns_away, range(10))) == gives_way
