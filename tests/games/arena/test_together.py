"""What a room needs of the rules: newcomers, and prediction."""

import numpy as np
import pytest

from engine.run import Run
from games.arena import rules, snapshot
from games.arena.commands import EJECT, NEWCOMER, SPLIT
from games.arena.entry import GAME
from games.arena.prediction import predict
from games.arena.together import TOGETHER
from tests.games.arena.stage import masses, options, places, play, stage, toward


@pytest.mark.parametrize("mode", ["classic", "timed", "teams"])
def test_a_newcomer_gets_one_fresh_ball_and_none_of_the_seats_past(mode):
    world = stage([(10, 0)], [(500, 0), (300, 400)], [(20, -600)], mode=mode)
    play(world, ticks=30)
    assert rules.result(world, 1).figures["kills"] == 1
    play(world, NEWCOMER, NEWCOMER, seat=1)
    figures = rules.result(world, 1).figures
    assert (masses(world, 1), figures["kills"], figures["peak_mass"]) == ([10], 0, 10)
    assert world.charts[1].masses == []
    snapshot.check(world)


def test_a_royale_takes_newcomers_only_before_it_starts():
    world = stage([(50, -500)], [(60, 0)], [(70, 500)], mode="royale")
    play(world, NEWCOMER, seat=1)
    play(world, NEWCOMER, seat=2)
    assert (masses(world, 1), masses(world, 2)) == ([10], [70])


def test_a_prediction_is_what_then_happens_and_changes_nothing():
    world = stage([(50, -900)], [(400, 0)], particles=300, regrowth=0)
    on_the_way = [(0, toward(300j)), (2, SPLIT), (3, toward(300)), (3, EJECT)]
    before = list(rules.fingerprint(world))
    predicted = predict(world, 1, on_the_way, 12)
    assert list(rules.fingerprint(world)) == before
    for tick in range(12):
        play(world, *(command for due, command in on_the_way if due == tick), seat=1)
    assert len(places(world, 1)) == 2
    assert np.array_equal(predicted.balls.place, places(world, 1))


@pytest.mark.parametrize("preset", ["classic", "timed", "teams", "royale"])
@pytest.mark.parametrize("people", [2, 5])
def test_with_no_bots_there_are_only_seats_for_people(preset, people):
    fitted = TOGETHER.with_seats_for(people, options(preset, bots="none", players=30))
    run = Run(GAME, GAME.options_model.model_validate(dict(fitted)), seed=1)
    assert [run.occupant(seat).kind for seat in range(fitted.players)] == ["person"] * people
    assert run.level not in GAME.boards
