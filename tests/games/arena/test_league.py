import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.run import new_id
from games.arena import league, rules
from games.arena.entry import GAME
from games.arena.league import RANKS
from games.arena.measures import outsizes, radius
from games.arena.options import SKILLS
from games.ladders import Placing
from tests.games.arena.stage import options


def field(rank):
    match = options("league", rank=rank)
    return [SKILLS.index(match.skill(seat)) for seat in range(1, match.players)]


def test_the_field_grows_stronger_from_all_easy_to_all_master():
    fields = [field(rank.name) for rank in RANKS]
    strengths = [sum(each) for each in fields]
    assert (set(fields[0]), set(fields[-1])) == ({0}, {SKILLS.index("master")})
    assert strengths == sorted(set(strengths))


def test_a_rank_is_given_by_name_or_number():
    assert options("league", rank="Shrimp") == options("league", rank=2)
    assert GAME.level(options("league", rank=2)) == "league/shrimp"


def match(rank, place, *, version=3, is_finished=True, unranked=(), **others):
    level = list(league.LEVELS)[rank - 1]
    return Placing(new_id(), level, place, is_finished, unranked, version)._replace(**others)


def career(places):
    history = []
    for place in places:
        history.append(match(league.standing(history).rank, place))
    return history


def old_career(places):
    """With the rank that release 1.1 gave it."""
    history, rank = [], 1
    for place in places:
        history.append(match(rank, place, version=2))
        rank = min(rank + 1, 7) if place <= 3 else max(rank - 1, 1) if place > 8 else rank
    return history, rank


def brought(history):
    return [each._replace(is_brought=True) for each in history]


def points(history):
    return league.standing(history).points


PLACES = st.lists(st.sampled_from([1, 1, 1, 2, 3, 5, 7, 9, 12]), max_size=60)


@pytest.mark.parametrize(
    ("total", "name", "division", "ahead"),
    [
        *((0, "plankton", "III", 100), (299, "plankton", "I", 300), (410, "shrimp", "II", 500)),
        *((1799, "shark", "I", 1800), (1800, "whale", "", None), (9000, "whale", "", None)),
    ],
)
def test_points_give_a_rank_and_a_division(total, name, division, ahead):
    now = league.Standing(total)
    assert (now.name, now.division, now.next and now.next.points) == (name, division, ahead)


def test_points_are_lost_down_to_the_start_of_the_rank():
    walked = [step.after.points for step in league.steps(career([12, 1, 2, 9, 3, 1, 12, 12]))]
    assert walked == [0, 150, 230, 200, 250, 400, 340, 300]


@pytest.mark.parametrize(
    "how",
    [{"is_finished": False}, *({"unranked": (why,)} for why in ("paused", "seen", "reloaded"))],
)
@pytest.mark.parametrize("place", [1, 6, 12])
def test_giving_up_or_losing_the_ranking_is_a_last_place(how, place):
    assert points([*career([1, 1]), match(1, place, **how)]) == points(career([1, 1, 12]))


def test_a_friendly_match_and_a_second_go_at_one_change_nothing():
    history = career([1, 1, 12])
    again = match(1, 1, run=history[-1].run, unranked=("reloaded",))
    assert points([*history, again, match(1, 1, unranked=("seed",))]) == points(history)


@given(PLACES, PLACES)
def test_a_restored_history_leaves_the_higher_of_the_two_ranks_at_least(ours, theirs):
    ours, theirs = career(ours), career(theirs)
    ranks = [league.standing(each).rank for each in (ours, theirs, ours + brought(theirs))]
    assert ranks[2] >= max(ranks)


@given(PLACES.filter(bool), st.data())
def test_giving_a_match_away_costs_at_most_its_points(places, data):
    history = career(places)
    given_away = data.draw(st.sampled_from(history))
    rest = [each for each in history if each is not given_away]
    assert points(history) - points(rest) <= max(league.POINTS[given_away.place - 1], 0)


@given(PLACES, PLACES)
def test_a_history_from_before_points_keeps_its_rank_wherever_it_is_restored(ours, theirs):
    (ours, our_rank), (theirs, their_rank) = old_career(ours), old_career(theirs)
    assert league.standing(ours) == league.standing(brought(ours)) == league.Standing.at(our_rank)
    assert league.standing(ours + brought(theirs)).rank == max(our_rank, their_rank)


@pytest.mark.parametrize("version", [2, 3])
def test_a_lost_shrimp_match_from_elsewhere_costs_no_rank(version):
    lost = match(2, 12, version=version, is_brought=True)
    for wins in (1, 6):
        history, rank = old_career([1] * wins)
        assert league.standing([*history, lost]) == league.Standing.at(rank)


def test_an_old_match_that_changes_hands_moves_at_most_one_rank():
    whale, _ = old_career([1] * 6)
    assert (league.standing(whale[1:]).name, league.standing(whale[-1:]).name) == (
        "shark",
        "shrimp",
    )


def test_a_match_has_prey_and_threats_from_the_start():
    world = rules.start(options("league"), seed=1)
    own, *others = radius(world.balls.mass)
    assert (sum(outsizes(own, np.array(others))), sum(outsizes(np.array(others), own))) == (3, 3)
    assert rules.result(world, 0).figures["place"] == 7
