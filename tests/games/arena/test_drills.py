import pytest

from engine.run import Run
from games.arena.commands import EJECT, SPLIT
from games.arena.drill_rules import targets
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


MOVES = {
    "nothing": {},
    "split": {0: SPLIT},
    "double split": {0: SPLIT, 2: SPLIT},
    "split into 16": dict.fromkeys(range(4), SPLIT),
    "eject": dict.fromkeys(range(100), EJECT),
}
"""What a key does, in steps of four ticks."""
TRICKS = {
    "split-kill": ("split", "double split", "split into 16"),
    "double-split": ("double split", "split into 16"),
}


def obvious_stars(name, move, delay=0):
    """For heading straight at the goal, or away from danger, and pressing one key on the way."""
    pupil = pupil_of(name)
    drill = pupil.run.options.drill
    largest = max(targets(drill), key=pupil.world.tally.mass.__getitem__, default=1)
    for step in range(int(drill.stars[2] * TICK_RATE) // 4 + 1):
        goal = {"reach": complex(*drill.ring), "survive": 9000j}.get(drill.goal)
        key = MOVES[move].get(step - delay)
        pupil.point(pupil.rival(largest) if goal is None else goal, *filter(None, [key]), ticks=4)
    return pupil.run.result(PUPIL).score


@pytest.mark.parametrize("name", DRILLS)
def test_the_obvious_moves_without_the_trick_earn_no_stars_in_that_time(name):
    moves = [move for move in MOVES if move not in TRICKS.get(name, ())]
    assert [move for move in moves if obvious_stars(name, move)] == []


@pytest.mark.parametrize("move", ["split", "double split", "split into 16"])
def test_no_moment_to_split_straight_at_the_flag_escapes_the_corner(move):
    assert not any(obvious_stars("escape-corner", move, delay) for delay in range(1, 12))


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
