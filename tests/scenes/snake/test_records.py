"""What reaches the hero board, and what it shows."""

import pytest

from engine.store import expiry, history
from games.scores import stopwatch
from scenes.places import Heroes, records_of
from scenes.snake import text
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
    assert {f"{score:,}", "4", "13"} <= set(texts[texts.index("Speed") :])


def test_beating_the_ghost_does_not_claim_a_new_best(player):
    score_and_crash(player, meals=1)
    best = player.run.result().score
    player.choose("play.race")
    eat(player, 5)
    finish(player)
    assert player.sees("snake.ghost-ahead", margin=f"{player.run.result().score - best} points")
    assert player.store.results.best("snake", "classic/small").score == best


def test_the_campaigns_records_are_its_stars(arcade):
    player = arcade(new("campaign"), games=["snake"])
    player.choose(records_of(player.run)[0])
    assert player.scene.way.name == "campaign"


def attack(player, **values):
    go_to(player, new("time-attack", size="small", speed=5, **values))
    score_and_crash(player, meals=25)
    return player.run.result()


def test_a_time_attack_shows_splits_against_the_best_and_has_a_board(player):
    best = attack(player)
    assert (player.scene.entry.ranked, player.run.level) == (True, "time-attack/small/25/5")
    assert stopwatch(best.score) in player.texts()
    player.press("f2")
    eat(player, 5)
    split = player.run.state.splits[0] * 1000 // 60
    difference = text.difference(split, best.details["splits_ms"][0])
    assert {difference, f"5 apples   {difference}", stopwatch(best.score)} <= set(player.texts())
    player.press("f2")
    go_to(player, Heroes("snake", "time-attack/small/25/5"))
    assert {"Time attack · Small · 25 apples · Speed 5", f"{stopwatch(best.score)} s"} <= set(
        player.texts()
    )
    player.choose("common.play-level")
    assert player.run.level == "time-attack/small/25/5"


@pytest.mark.parametrize(
    ("time", "best", "shown", "difference"),
    [
        (9500, 9916, "9.50", "−0.41"),
        (62_350, 1016, "1:02.35", "+1:01.34"),
        (16, 16, "0.01", "+0.00"),
    ],
)
def test_times_are_in_hundredths(time, best, shown, difference):
    assert (stopwatch(time), text.difference(time, best)) == (shown, difference)


def test_another_speed_is_another_time_attack_and_only_before_the_start(player):
    go_to(player, new("time-attack"))
    player.press("equals")
    assert player.run.level == "time-attack/normal/25/4"
    player.press("up", "equals")
    player.frames(3)
    assert (player.run.level, player.run.state.speed, player.run.tick > 0) == (
        "time-attack/normal/25/4",
        4,
        True,
    )


def test_a_custom_set_up_keeps_a_best_and_a_ghost_of_its_own(player):
    custom = new("keys", size="small", speed=5, foods=3, rules="winged")
    go_to(player, custom)
    score_and_crash(player, meals=3)
    best = player.run
    assert player.sees("play.race")
    player.choose("play.set-up")
    assert player.sees("home.best", score=best.result().score)
    player.choose("home.race")
    assert (player.run.seed, player.scene.stage.ghost.state.options) == (best.seed, best.options)
    go_to(player, new("keys", size="small", foods=2, rules="winged"))
    assert player.scene.stage.best is None


def test_a_campaign_level_shows_its_best_time_whatever_the_stars(player):
    times = []
    for _ in range(3):
        go_to(player, new("campaign"))
        score_and_crash(player, meals=99)
        times.append(player.run.result().figures["time_ms"])
    player.press("f2")
    assert f"{stopwatch(min(times))} s" in player.texts()
    player.press("escape")
    player.choose("play.set-up")
    player.pick("step 1")
    assert player.sees("home.best", score=stopwatch(min(times)))


def test_the_results_buttons_keep_their_labels_beside_a_busy_hero_board(player):
    for meals in (1, 2, 3):
        player.press("f2")
        score_and_crash(player, meals)
    assert player.sees("common.watch")


def test_details_say_how_much_of_the_board_was_covered(arcade):
    player = arcade(new(width=5, height=4, start_length=2, speed=5), games=["snake"])
    score_and_crash(player, meals=3)
    player.choose("play.details")
    texts, length = player.texts(), len(player.run.state.solo.body)
    assert texts[texts.index("Covered") - 1] == f"{5 * length}%"
    assert player.sees("common.watch")


@pytest.mark.parametrize("foods", [1, 5])
def test_a_restarted_time_attack_counts_for_the_goal_it_passed_as_one_game(arcade, foods):
    values = {"size": "small", "speed": 5, "foods": foods}
    player = arcade(new("time-attack", goal=100, **values), games=["snake"], name="Ada")
    run, store = player.run, player.context.store
    steer_well(player, until=lambda: run.state.solo.meals == 26)
    player.press("r")
    assert player.run is not run
    to_25, to_50 = (store.results.best_with(run.game, each) for each in run.options.shorter)
    assert (to_25.score, to_50) == (run.state.laps[24].clock * 1000 // 60, None)
    assert store.results.board("snake", "time-attack/small/25/5") == [to_25] * (foods == 1)
    assert player.scene.stage.splits == {25: to_25.score}
    assert player.scene.cabinet.race(player.context, to_25).options.goal == 25
    (game,) = history.played(store.results, "snake")
    assert (game.figures["apples"], game.outcome) == (26, "unfinished")

    assert expiry.ordinary_replays(store.results) == {}

    ben = store.players.add("Ben")
    store.reassign(history.entry_of(store.results, game), "Ben", ben.id)
    assert [row.name for row in store.results.select("1")] == ["Ben", "Ben"]


@pytest.mark.parametrize("way_out", ["play.leave", "play.restart", "play.set-up"])
def test_a_time_attack_left_through_the_menu_counts_for_the_goal_it_passed(arcade, way_out):
    player = arcade(new("time-attack", goal=50, size="small", speed=5), games=["snake"], name="Ada")
    run, results = player.run, player.context.store.results
    eat(player, 25)
    player.press("escape")
    player.choose(way_out)
    if way_out == "play.set-up":
        player.choose("home.play")
    (to_25,) = results.board("snake", "time-attack/small/25/5")
    assert to_25.score == run.state.laps[24].clock * 1000 // 60
    assert len(history.played(results, "snake")) == 1
