import pytest

from engine.run import Run
from games.arena.commands import SPLIT
from games.arena.drills import DRILLS, PUPIL
from games.arena.entry import GAME
from games.arena.options import TICK_RATE
from tests.games.arena.pupil import Pupil
from tests.games.arena.stage import options


def pupil_of(name):
    return Pupil(Run(GAME, options("drill", drill=name), seed=1))


@pytest.mark.parametrize("name", DRILLS)
def test_the_trick_that_a_drill_teaches_earns_three_stars(name):
    pupil = pupil_of(name)
    getattr(pupil, name.replace("-", "_"))()
    result = pupil.run.result(PUPIL)
    assert (result.outcome, result.score, pupil.run.level) == ("won", 3, f"drill/{name}")
    assert pupil.run.options.last_tick <= 60 * TICK_RATE


@pytest.mark.parametrize("name", DRILLS)
def test_heading_straight_for_the_goal_does_not(name):
    pupil = pupil_of(name)
    drill = pupil.run.options.drill
    while not pupil.run.is_over and pupil.run.tick <= drill.stars[2] * TICK_RATE:
        largest_rival = pupil.world.tally.mass[1:].argmax() + 1
        pupil.point(complex(*drill.ring) if drill.goal == "reach" else pupil.rival(largest_rival))
    assert pupil.run.result(PUPIL).score < 3


@pytest.mark.parametrize("delay", [0, 15, 45])
@pytest.mark.parametrize("splits", [1, 2])
def test_the_skittish_prey_falls_to_two_splits_and_never_to_one(delay, splits):
    pupil = pupil_of("double-split")
    pupil.point(pupil.rival(1), ticks=delay)
    for _ in range(splits):
        pupil.point(pupil.rival(1), SPLIT, ticks=8)
    pupil.point(pupil.rival(1), ticks=24)
    assert pupil.run.is_over == (splits == 2)


def test_a_slow_finish_earns_fewer_stars_and_ranks_lower():
    def finish(after_seconds):
        pupil = pupil_of("food-chain")
        pupil.point(pupil.place, ticks=after_seconds * TICK_RATE)
        pupil.food_chain()
        return pupil.run.result(PUPIL)

    results = [finish(seconds) for seconds in (0, 1, 3, 8)]
    merits = [GAME.mode("drill").score.merit(result) for result in results]
    assert [result.score for result in results] == [3, 3, 2, 1]
    assert merits == sorted(set(merits), reverse=True)


def test_being_eaten_ends_a_drill_with_no_stars():
    pupil = pupil_of("food-chain")
    pupil.chase(4)
    result = pupil.run.result(PUPIL)
    assert (result.outcome, result.score, pupil.run.mode.score.merit(result)) == ("lost", 0, None)


@pytest.mark.parametrize(
    ("preset", "values", "complaint"),
    [
        ("drill", {"drill": "juggle"}, "drill: 'juggle' is not one of food-chain"),
        ("drill", {"speed": 900}, "speed"),
        ("league", {"rank": 8}, "rank: '8' is not one of plankton"),
        ("league", {"bots": "easy"}, "bots"),
        ("timed", {"rank": 1}, "rank"),
    ],
)
def test_a_drill_or_a_league_match_cannot_be_made_easier(preset, values, complaint):
    with pytest.raises(ValueError, match=complaint):
        options(preset, **values)
