"""What reaches the hero board, and what it shows."""

import pytest

from scenes.places import Heroes, records_of
from scenes.snake.setup.screen import SnakeSetup
from tests.scenes.snake.games import finish, go_to, new, score_and_crash, steer_well


@pytest.fixture
def player(arcade):
    return arcade(new(size="small", speed=4), games=["snake"], name="Ada")


def eat(player, meals):
    steer_well(player, until=lambda: player.run.state.solo.meals >= meals)


def test_one_stray_tab_only_warns_and_a_second_hands_over(player):
    eat(player, 1)
    player.press("tab")
    assert (player.run.unranked, player.run.occupant(0).kind) == ((), "person")
    player.press("tab")
    assert (player.run.unranked, player.run.occupant(0).kind) == (("autopilot",), "autopilot")


def test_a_score_counts_when_its_game_is_given_up_and_the_row_shows_how_it_was_made(player):
    eat(player, 13)
    score = player.run.state.solo.score
    player.press("f2")
    go_to(player, Heroes("snake", "classic/small"))
    texts = player.texts()
    row = texts[texts.index("Speed") :]
    assert {f"{score:,}", "4", "13"} <= set(row[: row.index("2")])


def test_beating_the_ghost_does_not_claim_a_new_best(player):
    score_and_crash(player, meals=1)
    best = player.run.result().score
    player.choose("snake.race")
    eat(player, 5)
    finish(player)
    assert player.sees("snake.ghost-ahead", count=player.run.result().score - best)
    assert player.store.results.best("snake", "classic/small").score == best


def test_the_campaigns_records_are_its_stars(arcade):
    player = arcade(new("campaign"), games=["snake"])
    player.choose(records_of(player.run)[0])
    assert isinstance(player.scene, SnakeSetup)
    assert player.scene.choices.mode == "campaign"
