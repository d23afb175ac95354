"""A master's tricks, each in a position that calls for it."""

from games.arena import commands, rules
from games.arena.entry import GAME
from games.arena.events import Ejected, Split, VirusFired
from games.arena.zone import zone
from tests.games.arena.stage import duel, let_bot_play, masses, of_kind, options, play, toward


def test_it_decides_no_more_often_than_a_hard_bot():
    def decisions(skill):
        world = rules.start(options("timed", bots=skill), seed=1)
        bots, count = GAME.bots(world.options, 1, [1]), 0
        for _ in range(30):
            count += bool(orders := bots.decide(rules.view(world, [1])))
            rules.step(world, orders)
        return count

    assert decisions("master") == decisions("hard") == 5


def test_it_splits_twice_at_prey_beyond_one_splits_reach():
    world = duel("master", [(1400, 0)], [(240, 560)])
    assert len(of_kind(Split, let_bot_play(world, 36, [(1, toward(400))]))) == 2
    assert masses(world, 1) == []


def test_it_punishes_a_rival_that_has_just_split():
    def splits_at(rival_splits):
        world = duel("master", [(900, 0)], [(640, 380)])
        play(world, toward(400j), *[commands.SPLIT] * rival_splits, seat=1)
        play(world, toward(0), seat=1, ticks=11)
        let_bot_play(world, 30)
        return sum(masses(world)) > 1200

    assert (splits_at(0), splits_at(1)) == (False, True)


def test_it_baits_fat_prey_that_keeps_out_of_reach():
    world = duel("master", [(1400, 0)], [(480, 650)])
    events = let_bot_play(world, 12)
    assert (len(of_kind(Ejected, events)), of_kind(Split, events)) == (1, [])
    assert 0 < world.spores.place[0].real < 650


def test_it_feeds_pieces_that_are_about_to_be_eaten_to_its_largest():
    pieces = [(100, 130 + 75j * row) for row in (-1.5, -0.5, 0.5, 1.5)]
    world = duel("master", [(500, 0), *pieces], [(480, 330)])
    world.balls.merges_at[:] = 600
    assert of_kind(Ejected, let_bot_play(world, 18))
    assert masses(world)[0] > 540


def test_it_shoots_a_virus_at_a_larger_rival():
    world = duel("master", [(1000, 0)], [(1500, 600)], viruses=[250])
    assert of_kind(VirusFired, let_bot_play(world, 75))
    assert len(masses(world, 1)) == 16


def test_it_gambles_as_time_runs_out_only_if_that_could_win():
    def splits(tick, leader=1000):
        world = duel("master", [(900, 0)], [(200, 300)], [(leader, 500 + 250j)], mode="timed")
        world.tick = tick
        return len(of_kind(Split, let_bot_play(world, 1)))

    assert (splits(0), splits(8970), splits(8970, leader=1150)) == (0, 1, 0)


def test_it_does_not_strike_out_of_the_zone():
    def splits(mode):
        world = duel("master", [(900, 0)], [(200, 300)], mode=mode)
        world.tick, world.zone_target = 8460, 0j
        assert mode != "royale" or 150 < zone(world).radius < 300
        return len(of_kind(Split, let_bot_play(world, 1)))

    assert (splits("royale"), splits("classic")) == (0, 1)
