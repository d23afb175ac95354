import pygame
import pytest
from pygame import Rect

import assets
from engine.replay import Playback
from engine.run import Run
from engine.shell.redraw import Redraw
from engine.widgets import Still
from games.snake import commands
from games.snake.entry import GAME
from games.snake.grid import LEFT, UP
from games.snake.modes import CAMPAIGN
from games.snake.options import AUTO, RULE_NAMES
from scenes.names import level_name
from scenes.places import GameHome, Heroes
from scenes.snake.cabinet import CABINET
from scenes.snake.camera import Camera
from tests.scenes.snake.games import finish, go_to, new, score_and_crash, toggle


@pytest.fixture
def home(arcade):
    return arcade(GameHome("snake"), games=["snake"])


def test_every_mode_and_rule_is_explained_and_starts_a_standard_game(home):
    def plays(mode):
        assert home.sees("snake.for-a-child" if mode == "peaceful" else f"snake.about.{mode}")
        home.choose("home.play")
        assert (home.run.options.mode, home.run.unranked) == (mode, ())
        home.press("escape")
        home.choose("play.set-up")

    for mode in ("time-attack", "peaceful", "classic"):
        home.choose(f"snake.level.{mode}")
        plays(mode)
    for rule in set(RULE_NAMES) - {"peaceful"}:
        toggle(home, rule)
        plays(rule)
        toggle(home, rule)


def test_peaceful_is_small_and_slow_and_other_modes_do_not_stay_so(home):
    for mode, usual in (("peaceful", (12, 1)), ("classic", (22, AUTO))):
        go_to(home, GameHome("snake"))
        home.choose(f"snake.level.{mode}")
        home.press("return")
        assert home.run.options == GAME.configure(mode, {}, assets)
        assert (home.run.options.width, home.run.options.speed) == usual


def test_peaceful_is_gentle_whatever_was_chosen_before_and_can_then_be_changed(home):
    home.set("size", "Large")
    home.set("speed", "5")
    toggle(home, "poison")
    home.choose("snake.level.peaceful")
    home.set("speed", "2")
    home.press("return")
    assert (home.run.options.width, home.run.options.speed) == (12, 2)
    assert home.run.options.rules == ("peaceful",)


def test_peaceful_is_offered_as_a_mode_and_never_as_a_rule_beside_it(home):
    def tiles():
        return {widget.name for widget in home.scene.root.walk()} & {"rules wrap", "rules peaceful"}

    assert tiles() == {"rules wrap"}
    home.choose("snake.level.peaceful")
    home.choose("home.more")
    home.choose("home.none-chosen")
    assert tiles() == {"rules wrap"}


def test_the_time_attack_s_form_names_its_categories_as_the_game_does(home):
    assert not home.sees("snake.about.time-attack-foods")
    home.choose("snake.level.time-attack")
    assert home.sees("snake.about.time-attack-foods")
    home.set("foods", "3")
    home.choose("home.play")
    assert any(text.endswith("Three-apple") for text in home.texts())


def test_mixed_rules_make_an_unranked_game_and_are_remembered(arcade, home):
    toggle(home, "wrap", "poison")
    assert home.sees("home.no-board")
    home.press("return")
    assert (home.run.options.rules, home.run.unranked) == (("wrap", "poison"), ("custom",))
    player = arcade(GameHome("snake"), games=["snake"])
    player.press("return")
    assert player.run.options.rules == ("wrap", "poison")


@pytest.mark.parametrize(
    "wish",
    [
        new("rush", width=9, height=33, foods=4, speed=2, colour="pink", rules="walls"),
        new("versus", humans=2, bots=1, skill="hard", size="large", foods=1),
        new("versus", skill="easy"),
        new("wrap", rules="peaceful,twin"),
        new("classic", rules="peaceful,walls", size="large", speed=4),
        new("time-attack", goal="all", speed=5, rules="twin"),
        new("campaign", colour="rainbow"),
    ],
)
def test_the_screen_can_show_any_set_up_that_it_can_make(arcade, wish):
    player = arcade(wish, games=["snake"])
    options = player.run.options
    go_to(player, GameHome("snake"))
    player.press("return")
    assert dict(player.run.options) | {"mode": options.mode} == dict(options)


def open_levels(player):
    return [w.name for w in player.scene.root.walk() if w.name.startswith("step") and w.interactive]


def test_a_locked_level_can_be_looked_at_but_not_played(home):
    home.pick("way campaign")
    home.pick("locked 7")
    home.press("return")
    assert home.sees("home.locked", number=6)


def test_stars_are_kept_and_unlock_the_next_level(arcade):
    player = arcade(new("campaign"), games=["snake"])
    score_and_crash(player, meals=99)
    player.choose("play.next-step")
    assert player.run.level == "campaign/2"
    player = arcade(GameHome("snake"), games=["snake"])
    assert open_levels(player) == ["step 1", "step 2"]
    assert player.store.results.best("snake", "campaign/1").merit == 3


def test_a_speed_that_is_too_fast_for_the_next_level_stays_behind(arcade):
    player = arcade(new("campaign", level=13, speed=4, colour="pink"), games=["snake"])
    player.scene.go(CABINET.step_route(player.context, CAMPAIGN, 13))
    player.frames(2)
    options = player.run.options
    assert (player.run.level, options.speed, options.colour) == ("campaign/14", 3, "pink")


def test_a_level_finished_by_the_autopilot_earns_nothing(arcade):
    player = arcade(new("campaign"), games=["snake"])
    player.press("tab")
    finish(player)
    assert player.sees("snake.level-done")
    assert not player.sees("play.next-step")
    player = arcade(GameHome("snake"), games=["snake"])
    assert open_levels(player) == ["step 1"]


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


def test_a_key_turns_a_rule_on_and_off_again(home):
    selection = home.scene.way.selection
    toggle(home, "wrap")
    home.press("right", "space")
    assert selection.values["rules"] == ("wrap", "walls")
    home.press("space")
    assert selection.values["rules"] == ("wrap",)


def test_a_surprise_is_a_few_rules_that_differ_each_time(home):
    before = set()
    for _ in range(12):
        home.choose("home.surprise")
        names = set(home.scene.way.selection.options().rules)
        assert len(names) in (2, 3)
        assert not names & {"peaceful", *before}
        before = names


def test_the_chosen_fruit_is_on_the_board_and_leaves_the_game_ranked(arcade):
    player = arcade(GameHome("snake"), games=["snake"])
    tip = player.context.t("snake.preference.fruit-orange")
    _colour, fruit = (widget for widget in player.scene.root.walk() if widget.tip == tip)
    player.click(fruit.rect.center)
    player.choose("home.play")
    state, canvas = player.run.state, player.context.canvas
    centre = Camera.fitting(state.grid, player.scene.stage.field.rect).centre(*state.foods)
    assert canvas.surface.get_at(centre)[:3] == canvas.theme.palette("snake")["peel"]
    assert player.run.unranked == ()


def test_versus_is_named_for_its_bots_and_never_calls_a_size_normal(arcade):
    player = arcade(new("versus", skill="hard"), games=["snake"])
    assert "Versus · Hard bots · 22×20" in player.texts()
    assert level_name(player.context.t, GAME, "versus/normal") == "Versus · 22×20"


def test_a_time_attack_comes_back_as_it_was_last_run(arcade):
    player = arcade(new("time-attack", size="small", goal=50, speed=5), games=["snake"])
    score_and_crash(player, meals=1)
    go_to(player, new(size="large", speed=1))
    go_to(player, GameHome("snake"))
    player.choose("snake.level.time-attack")
    player.press("return")
    assert player.run.level == "time-attack/small/50/5"


def test_a_rule_that_moves_to_another_tile_never_shows_that_tile_s_old_picture(home, monkeypatch):
    def picture():
        (tile,) = (each for each in home.scene.root.walk() if each.name == "rules keys")
        still = next(each for each in tile.walk() if isinstance(each, Still))
        part = Rect(still.rect.topleft, (80, 30))
        return pygame.image.tobytes(home.context.canvas.surface.subsurface(part), "RGB")

    home.frames(10)
    before = picture()
    monkeypatch.setattr(Redraw, "may_take_long", lambda _: False)
    home.choose("snake.level.time-attack")
    home.frames(2)
    assert picture() == before
