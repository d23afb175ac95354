import numpy as np
import pytest

from engine.run import Run
from games.arena import commands, rules
from games.arena.commands import COME_HERE, FEED_ME, RESPAWN, RUN, SPLIT
from games.arena.entry import GAME
from games.arena.events import Swallowed
from games.arena.measures import UNIT
from games.arena.options import SKILLS
from games.arena.signals import LASTS_TICKS, Call, Signal
from games.arena.together import TOGETHER
from tests.games.arena.stage import (
    let_bot_play,
    masses,
    of_kind,
    options,
    places,
    play,
    stage,
    toward,
)

FAR_OFF = [(10, -900 + 900j)]


def squads(first, second, *rivals, **values):
    """The first two seats are a squad."""
    seats = (first, second, *rivals, FAR_OFF, FAR_OFF)[:4]
    return stage(*seats, mode="teams", teams=2, share_area=2_000_000, **values)


def heard(world, seat):
    signals = GAME.bot_views(world, [seat])[0].look([seat]).signals
    return list(zip(signals.seat.tolist(), signals.call.tolist(), strict=True))


@pytest.mark.parametrize("size", [2, 5])
@pytest.mark.parametrize("place", ["meadow", "reef"])
def test_ten_squads_start_apart_and_each_together(size, place):
    world = rules.start(options("squads", size=size, map=place), seed=1)
    by_squad = world.tally.centre.reshape(10, size)
    middles = by_squad.mean(axis=1)
    assert abs(by_squad - middles[:, None]).max() < 300
    assert np.sort(abs(middles - middles[:, None]))[:, 1].min() > 300


def test_small_teams_are_squads_however_they_are_asked_for():
    assert options("teams", teams=10) == options("squads")
    assert GAME.level(options("squads")) == "squads/easy"
    assert not options("teams").has_squads


def test_a_member_respawns_beside_the_squad():
    world = squads([], [(400, 1500 + 700j)])
    play(world, RESPAWN)
    assert abs(places(world)[0] - (1500 + 700j)) < 200


def test_a_member_respawns_clear_of_the_squads_fight():
    world = squads([], [(400, 0)], [(900, 200)])
    play(world, RESPAWN)
    assert abs(places(world)[0]) < 900
    assert abs(places(world)[0] - 200) > 800


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_squads_of_every_size_rank(size):
    assert GAME.level(options("squads", size=size)) == "squads/easy"


@pytest.mark.parametrize(("players", "after"), [(4, ([100], [500])), (12, ([100, 100], [400]))])
def test_only_in_a_squad_does_a_teammate_take_in_a_flying_half(players, after):
    world = squads([(200, 0)], [(400, 300)], players=players)
    play(world, toward(400), SPLIT)
    play(world, ticks=40)
    assert (masses(world), masses(world, 1)) == after


def test_a_teammate_never_takes_a_players_last_ball():
    world = squads([(200, 0)], [(400, 300)])
    play(world, toward(400), SPLIT)
    world.balls.remove([0])
    world.recount()
    play(world, ticks=40)
    assert (masses(world), masses(world, 1)) == ([100], [400])


def test_a_signal_reaches_teammates_anywhere_for_a_while_and_no_rival():
    world = squads([(10, -2000)], [(10, 2000)], [(10, -1900)])
    assert of_kind(Signal, play(world, RUN, ticks=5)) == [Signal(0, Call.RUN, 0)]
    assert [heard(world, seat) for seat in range(3)] == [[], [(0, Call.RUN)], []]
    play(world, ticks=LASTS_TICKS)
    assert heard(world, 1) == []


def test_a_signal_is_saved_and_may_be_sent_in_a_room():
    run = Run(GAME, options("squads", teams=2), seed=1)
    run.step([(0, COME_HERE)])
    assert heard(Run.load(run.save(), {"arena": GAME}).state, 1) == [(0, Call.COME)]
    assert all(map(TOGETHER.allows, commands.SIGNALS))
    assert not TOGETHER.allows((commands.SIGNAL, len(Call)))


@pytest.mark.parametrize("skill", SKILLS)
def test_a_bot_comes_feeds_and_runs(skill):
    def after(signal, distance):
        world = squads([(150, 0)], [(60, distance)], bots=skill)
        let_bot_play(world, 120, [(1, signal)])
        return abs(world.tally.centre[0] - distance), masses(world, 1)[0]

    assert after(COME_HERE, 900)[0] < 400
    assert after(FEED_ME, 500)[1] >= 60 + 3 * 14
    assert after(RUN, 100)[0] > 600


def test_a_hunted_bot_saves_itself_first():
    world = squads([(100, 0)], [(60, 700)], [(900, 230)], bots="normal")
    let_bot_play(world, 30, [(1, COME_HERE)])
    assert world.tally.centre[0].real < -50


def test_a_bot_hands_half_of_itself_to_a_caller_that_can_take_it():
    world = squads([(400, 0)], [(600, 450)], bots="normal", decay=0)
    events = let_bot_play(world, 60, [(1, FEED_ME)])
    assert [(e.seat, e.mass) for e in of_kind(Swallowed, events)][:1] == [(1, 200 * UNIT)]


@pytest.mark.parametrize(("rival", "runs"), [(900, True), (160, False)])
def test_a_warned_bot_runs_only_from_what_could_reach_it(rival, runs):
    def after(*orders):
        world = squads([(100, 0)], [(60, -1500j)], [(rival, -600)], bots="easy")
        let_bot_play(world, 20, orders)
        return world.tally.centre[0]

    assert (after((1, RUN)).real > after().real + 30) == runs
