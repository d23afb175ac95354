import pytest

import assets
from games.snake import commands, rules
from games.snake.entry import GAME
from games.snake.grid import UP
from tests.games.snake.pictures import bots_for, new_game, play, play_out


def finished(**values):
    game = new_game("time-attack", speed=5, **values)
    return play_out(game, bots_for(game))


@pytest.mark.parametrize(("goal", "apples"), [(25, 25), (50, 50), (100, 100), ("all", 114)])
def test_it_ends_at_its_goal_and_the_time_comes_from_the_ticks(goal, apples):
    game = finished(size="small", goal=goal)
    result, level = rules.result(game, 0), GAME.level(game.options)
    assert (result.outcome, result.figures["apples"]) == ("won", apples)
    assert (level, result.score) == (f"time-attack/small/{goal}/5", game.clock * 1000 // 60)
    assert level in GAME.boards
    assert GAME.mode("time-attack").score.merit(result) == -result.score


def test_a_split_is_taken_at_each_fifth_of_the_goal():
    game = new_game("time-attack", size="small", speed=5)
    bots, ticks = bots_for(game), []
    for meals in (5, 10, 15, 20):
        ticks.append(play_out(game, bots, until=lambda meals=meals: game.solo.meals == meals).clock)
    assert rules.result(play_out(game, bots), 0).details["splits_ms"] == [
        t * 1000 // 60 for t in ticks
    ]


def test_a_board_that_is_full_before_the_goal_is_won():
    assert rules.result(finished(width=4, height=4, goal=100), 0).outcome == "won"


def test_neither_a_sprint_nor_a_speed_key_changes_the_pace():
    game = new_game("time-attack", speed=2)
    rules.step(game, [(0, commands.sprint(True)), (0, commands.set_speed(5)), (0, commands.GO)])
    assert game.pace(game.solo) == 700


def test_a_crash_has_no_time_and_no_merit():
    game = new_game("time-attack")
    play(game, UP, steps=30)
    result = rules.result(game, 0)
    assert (result.outcome, result.score, GAME.mode_of(game.options).score.merit(result)) == (
        "lost",
        None,
        None,
    )


@pytest.mark.parametrize(
    ("preset", "key", "value"),
    [
        ("time-attack", "speed", "auto"),
        ("time-attack", "goal", "30"),
        ("time-attack", "rules", "rush"),
        ("classic", "goal", "25"),
    ],
)
def test_a_bad_value_is_refused_by_name(preset, key, value):
    with pytest.raises(ValueError, match=key):
        GAME.configure(preset, {key: value}, assets)


def test_results_share_a_set_up_only_if_they_can_be_compared():
    def setup(preset, **values):
        return rules.result(new_game(preset, **values), 0).details["setup"]

    same = [setup("wrap", rules="keys"), setup("keys", rules="wrap", speed=5, colour="pink")]
    others = [setup("wrap"), setup("wrap", foods=3), setup("wrap", width=23), setup("campaign")]
    others += [setup("time-attack", speed=speed, foods=3) for speed in (1, 2)]
    assert (len(set(same)), len({*same, *others})) == (1, 7)


def test_a_custom_time_attack_is_bettered_by_a_shorter_time():
    result = rules.result(finished(size="small", foods=3), 0)
    assert GAME.mode("time-attack").score.merit(result) == -result.score


def test_a_goal_that_is_passed_has_the_result_of_a_game_that_ends_there():
    passed = dict(rules.passed(finished(size="small", goal=100)))
    shorter = [finished(size="small", goal=goal) for goal in (25, 50)]
    assert passed == {game.options: rules.result(game, 0) for game in shorter}
