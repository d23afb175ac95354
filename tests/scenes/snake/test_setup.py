import pytest
from scenes.snake.setup.choices import Choices

import assets
from engine.replay import Playback
from engine.run import Run
from games.rng import Rng
from games.snake import commands
from games.snake.entry import GAME
from games.snake.grid import LEFT, UP
from games.snake.options import AUTO, MODES
from scenes.places import GameHome, Heroes
from scenes.snake.cabinet import CABINET
from scenes.snake.camera import Camera
from tests.scenes.snake.games import finish, go_to, mix_in, new, pick_mode, score_and_crash


def test_every_mode_is_explained_and_starts_a_standard_game(arcade):
    player = arcade(GameHome("snake"), games=["snake"])
    for mode in MODES:
        pick_mode(player, mode)
        assert player.sees(f"snake.about.{mode}")
        player.press("return")
        assert (player.run.options.mode, player.run.unranked) == (mode, ())
        player.press("escape")
        player.choose("play.set-up")


def test_peaceful_is_small_and_slow_and_other_modes_do_not_stay_so():
    choices = Choices()
    for mode, usual in (("peaceful", (12, 1)), ("classic", (22, AUTO))):
        choices.pick(mode)
        options = GAME.configure(mode, choices.setup().values, assets)
        assert options == GAME.configure(mode, {}, assets)
        assert (options.width, options.speed) == usual


def test_a_chosen_board_and_speed_carry_over_to_peaceful():
    choices = Choices(size="large", speed=3)
    choices.pick("peaceful")
    assert (choices.size, choices.speed) == ("large", 3)


def test_mixed_rules_make_an_unranked_game_and_are_remembered(arcade):
    player = arcade(GameHome("snake"), games=["snake"])
    pick_mode(player, "wrap")
    mix_in(player, "poison")
    assert player.sees("snake.custom-unranked")
    player.choose("snake.play")
    assert (player.run.options.rules, player.run.unranked) == (("wrap", "poison"), ("custom",))
    player = arcade(GameHome("snake"), games=["snake"])
    player.press("return")
    assert player.run.options.rules == ("wrap", "poison")


@pytest.mark.parametrize(
    "wish",
    [
        new("rush", width=9, height=33, foods=4, speed=2, colour="pink", rules="walls"),
        new("versus", humans=2, bots=1, skill="hard", size="large", foods=1),
        new("time-attack", goal="all", speed=5, rules="twin"),
        new("campaign", level=7, colour="rainbow"),
    ],
)
def test_the_screen_can_show_any_set_up_that_it_can_make(wish):
    options = GAME.configure(wish.setup.preset, wish.setup.values, assets)
    again = Choices.of(options).setup()
    assert GAME.configure(again.preset, again.values, assets) == options


def test_stars_are_kept_and_unlock_the_next_level(arcade):
    player = arcade(new("campaign", speed=5), games=["snake"])
    score_and_crash(player, meals=99)
    player.choose("snake.next-level")
    assert player.run.level == "campaign/2"
    player = arcade(GameHome("snake"), games=["snake"])
    assert {"1", "2"} == set(player.texts()) & {"1", "2", "3"}
    assert player.store.results.best("snake", "campaign/1").merit == 3


def test_a_level_finished_by_the_autopilot_earns_nothing(arcade):
    player = arcade(new("campaign", speed=5), games=["snake"])
    player.press("tab")
    finish(player)
    assert player.sees("snake.level-done")
    assert not player.sees("snake.next-level")
    player = arcade(GameHome("snake"), games=["snake"])
    assert "2" not in player.texts()


def test_the_timeline_marks_a_close_call_and_the_crash():
    run = Run(GAME, GAME.configure("classic", {"size": "small"}, assets), seed=1)
    snake = run.state.snakes[0]
    run.step([(0, commands.steer(UP))])
    while not snake.waited:
        run.step()
    run.step([(0, commands.steer(LEFT))])
    while not run.is_over:
        run.step()
    scout = Playback(run.replay(), {"snake": GAME})
    marker = CABINET.marker(scout)
    marks = [marker(scout.step()) for _ in range(scout.length)]
    assert list(filter(None, marks)) == ["close-call", "crash"]


def test_playing_another_size_from_its_hero_board_keeps_the_colour_and_the_speed(arcade):
    player = arcade(new(width=22, height=20, foods=3, colour="pink", speed=2), games=["snake"])
    go_to(player, Heroes("snake", "wrap/small"))
    player.choose("common.play-level")
    options = player.run.options
    assert (player.run.level, options.colour, options.speed) == ("wrap/small", "pink", 2)


def test_a_key_turns_a_mixed_in_rule_on_and_off_again(arcade):
    player = arcade(GameHome("snake"), games=["snake"])
    choices = player.scene.choices
    player.choose("snake.mix-in")
    player.press("space", "right", "space")
    assert choices.mixed_in == {"wrap", "walls"}
    player.press("space")
    assert choices.mixed_in == {"wrap"}


def test_a_surprise_is_a_few_rules_that_differ_each_time_and_go_with_the_next_pick():
    choices, rng, before = Choices(), Rng(1), set()
    for _ in range(50):
        choices.surprise(rng)
        setup = choices.setup()
        names = set(GAME.configure(setup.preset, setup.values, assets).rules)
        assert len(names) in (2, 3)
        assert not names & {"peaceful", *before}
        before = names
    choices.pick("classic")
    assert GAME.level(GAME.configure("classic", choices.setup().values, assets)) == "classic/normal"


def test_the_chosen_fruit_is_on_the_board_and_leaves_the_game_ranked(arcade):
    player = arcade(GameHome("snake"), games=["snake"])
    tip = player.context.t("snake.preference.fruit-orange")
    _colour, fruit = (widget for widget in player.scene.root.walk() if widget.tip == tip)
    player.click(fruit.rect.center)
    player.choose("snake.play")
    state, canvas = player.run.state, player.context.canvas
    centre = Camera.fitting(state.grid, player.scene.stage.field.rect).centre(*state.foods)
    assert canvas.surface.get_at(centre)[:3] == canvas.theme.palette("snake")["peel"]
    assert player.run.unranked == ()


def test_versus_is_named_for_its_bots_and_never_calls_a_size_normal(arcade):
    player = arcade(new("versus", skill="hard"), games=["snake"])
    assert "Versus · Hard bots" in player.texts()
    assert CABINET.level_name(player.context.t, "versus/normal") == "Versus · 22×20"


def test_a_time_attack_comes_back_as_it_was_last_run(arcade):
    player = arcade(new("time-attack", size="small", goal=50, speed=5), games=["snake"])
    score_and_crash(player, meals=1)
    go_to(player, new(size="large", speed=1))
    go_to(player, GameHome("snake"))
    pick_mode(player, "time-attack")
    player.press("return")
    assert player.run.level == "time-attack/small/50/5"
