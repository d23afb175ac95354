import numpy as np
import pytest

from games.arena import league, rules
from games.arena.entry import GAME
from games.arena.league import RANKS, LeagueGame
from games.arena.measures import outsizes, radius
from games.arena.options import SKILLS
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


@pytest.mark.parametrize(
    ("rank", "place", "is_finished", "after"),
    [
        *((3, 3, True, 4), (3, 4, True, 3), (3, 8, True, 3), (3, 9, True, 2)),
        *((3, 1, False, 3), (3, 12, False, 2), (1, 12, True, 1), (7, 1, True, 7)),
    ],
)
def test_a_place_moves_the_rank(rank, place, is_finished, after):
    assert league.rank_after(rank, place, is_finished=is_finished) == after


def test_only_matches_at_the_players_own_rank_count():
    played = [(1, 1), (1, 1), (7, 1), (2, 2), (3, 12)]
    assert (
        league.standing(LeagueGame(league.level(rank), place, True) for rank, place in played) == 2
    )


def test_a_match_has_prey_and_threats_from_the_start():
    world = rules.start(options("league"), seed=1)
    own, *others = radius(world.balls.mass)
    assert (sum(outsizes(own, np.array(others))), sum(outsizes(np.array(others), own))) == (3, 3)
    assert rules.result(world, 0).figures["place"] == 7
