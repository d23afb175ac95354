from datetime import date

import pygame
import pytest

from engine.run import Run
from engine.ticker import SECOND
from games.snake import commands
from games.snake.grid import DOWN, LEFT, RIGHT, UP
from games.snake.state import Phase
from scenes.places import NewGame, Resume
from scenes.records.daily import Daily
from scenes.snake import text
from scenes.snake.camera import Camera
from tests.scenes.snake.games import finish, go_to, new, score_and_crash, steer_well


@pytest.fixture
def snake(arcade):
    def start(preset="classic", player=None, **values):
        return arcade(new(preset, **values), games=["snake"], **(player or {}))

    return start


def first(player):
    return player.run.state.snakes[0]


def board_pixels(player, cell):
    camera = Camera.fitting(player.run.state.grid, player.scene.stage.field.rect)
    return player.context.canvas.surface.subsurface(camera.square(cell)).copy()


def eyes_are_towards(player):
    """The two white eyes lie side by side, across the way that the head looks."""
    image = board_pixels(player, first(player).head)
    spots = [(x, y) for x in range(image.width) for y in range(image.height)]
    xs, ys = zip(*(spot for spot in spots if min(image.get_at(spot)[:3]) > 235), strict=True)
    return "up or down" if max(xs) - min(xs) > max(ys) - min(ys) else "left or right"


@pytest.mark.parametrize("key", ["up", "w", "pad-up"])
def test_the_game_waits_for_a_key_and_the_opposite_one_is_not_it(snake, key):
    player = snake()
    player.press("left", "a")
    player.wait(1)
    assert player.run.tick == 0
    assert player.sees("snake.about.classic")
    player.press(key)
    player.frames(2)
    assert first(player).headings[0] == UP


def test_two_keys_within_one_frame_make_two_turns(snake):
    player = snake()
    player.press("right")
    player.frames(2)
    player.press("up", "left")
    player.until(lambda: first(player).steps == 3)
    assert list(first(player).headings)[:3] == [LEFT, UP, RIGHT]


def test_the_head_looks_on_the_very_next_frame_even_if_no_tick_falls_in_it(snake):
    player = snake(size="small", speed=1, seed=1)
    player.press("right")
    player.until(lambda: first(player).steps and first(player).progress >= 4500)
    assert eyes_are_towards(player) == "left or right"
    tick = player.run.tick
    player.key("up", True)
    player.app.frame(1)
    assert (player.run.tick, eyes_are_towards(player)) == (tick, "up or down")


def test_space_starts_pauses_and_resumes_and_keys_in_a_pause_do_not_steer(snake):
    player = snake(speed=1)
    player.press("space")
    player.wait(0.3)
    player.press("space")
    steps = first(player).steps
    player.press("up")
    player.wait(1)
    assert (steps, first(player).steps) == (2, 2)
    player.press("space")
    player.until(lambda: first(player).steps == 4)
    assert set(first(player).headings) == {RIGHT}


def test_in_the_countdown_after_a_pause_the_last_key_counts(snake):
    player = snake(speed=1)
    player.press("space")
    player.wait(0.1)
    player.press("space")
    player.press("space")
    player.press("up", "right", "down")
    player.until(lambda: first(player).steps == 3)
    assert list(first(player).headings)[:3] == [DOWN, DOWN, RIGHT]


def test_a_three_second_stall_causes_no_burst_of_moves(snake):
    player = snake(speed=5)
    player.press("right")
    steps = first(player).steps
    player.app.frame(3 * SECOND)
    assert first(player).steps - steps <= 1


def test_resizing_the_window_changes_nothing_in_the_game(snake):
    digests = []
    for sizes in ([(800, 600)] * 3, [(1400, 700), (801, 1000), (800, 600)]):
        player = snake(seed=5)
        player.press("up")
        for size in sizes:
            player.resize(size)
            player.frames(5)
        digests.append((player.run.tick, player.run.digest()))
    assert digests[0] == digests[1]


def test_the_game_is_the_same_at_any_frame_rate(snake):
    digests = set()
    for fps in (30, 60, 144):
        player = snake(seed=5, width=6, height=6, speed=5, player={"fps": fps})
        player.press("tab")
        player.until(lambda player=player: player.run.is_over)
        digests.add(player.run.digest())
    assert len(digests) == 1


def test_eating_the_last_free_cell_shows_and_records_a_win(snake):
    player = snake(width=4, height=4, start_length=15)
    player.press("right")
    finish(player)
    assert player.sees("snake.you-win")
    player.store.writer.settle()
    assert player.store.results.select("run = ?", player.run.id)[0].outcome == "won"


def test_after_the_size_changes_the_first_game_is_drawn_on_its_own_grid(snake):
    player = snake(size="large")
    go_to(player, new(size="small"))
    palette, state = player.context.canvas.theme.palette("snake"), player.run.state
    for cell, colour in ((*state.foods, "apple"), (first(player).head, "green")):
        image = board_pixels(player, cell)
        assert image.get_at((image.width // 2, image.height // 2))[:3] == palette[colour]


def test_death_says_and_shows_what_was_hit_and_try_again_keeps_the_speed(snake):
    player = snake(size="small")
    player.press("equals", "equals", "equals", "minus")
    player.press("up")
    finish(player)
    assert player.sees("snake.crash.wall")
    camera = Camera.fitting(player.run.state.grid, player.scene.stage.field.rect)
    spot = (camera.square(first(player).head).left, camera.top - camera.wall // 2)
    canvas = player.context.canvas
    assert canvas.surface.get_at(spot)[:3] == canvas.theme.palette("snake")["crash"]
    player.choose("play.again")
    assert (player.run.tick, player.run.state.speed) == (0, 3)


@pytest.mark.parametrize(
    ("speed", "key", "becomes"),
    [("auto", "equals", 2), ("auto", "minus", 1), (1, "minus", 1), (5, "equals", 5), (3, "0", 0)],
)
def test_the_speed_keys_do_what_they_say(snake, speed, key, becomes):
    player = snake(speed=speed)
    player.press(key, "right")
    player.frames(2)
    assert player.run.state.speed == becomes


def test_the_best_score_follows_a_ranked_game_past_it(snake):
    player = snake(size="small", speed=5)
    steer_well(player, until=lambda: first(player).meals >= 3)
    assert list(player.texts()).count(str(first(player).score)) == 2


def test_a_ranked_game_counts_its_apples_and_a_first_game_lists_its_keys_once(snake):
    player = snake(size="small", speed=5)
    steer_well(player, until=lambda: first(player).meals == 3)
    texts = player.texts()
    assert texts[texts.index("Apples") - 1] == "3"
    assert texts.count("Steer") == 1


def test_the_start_banner_hides_no_apple(snake):
    player = snake()
    red = player.context.canvas.theme.palette("snake")["apple"]
    for seed in range(12):
        go_to(player, new("wrap", seed=seed, size="small", foods=5, rules="walls,poison,twin"))
        assert player.sees("snake.press-to-start", keys="↑←↓→ / WASD")
        for cell in player.run.state.foods:
            image = board_pixels(player, cell)
            assert image.get_at(image.get_rect().center)[:3] == red


def test_a_filled_board_is_celebrated_for_a_moment(snake):
    player = snake(width=4, height=4, start_length=15)
    player.press("right")
    finish(player)
    assert player.sees("snake.board-filled")
    player.wait(2)
    assert player.scene.is_moving
    player.wait(1)
    assert not player.scene.is_moving


def test_bots_hurry_through_a_round_that_the_player_is_out_of(snake):
    player = snake("versus", bots=2, size="small", speed=3, seed=1)
    player.press("space")
    player.until(lambda: first(player).crash)
    assert player.scene.speed == 1
    player.wait(1.1)
    assert player.scene.speed == 3
    player.until(lambda: player.run.state.phase == Phase.INTERVAL)
    assert player.scene.speed == 1


@pytest.mark.parametrize("key", ["lshift", "rshift", "q", "slash"])
def test_a_sprint_lasts_while_its_key_is_held_and_not_after_a_menu(snake, key):
    player = snake("wrap")
    player.press("up")
    sprints = []
    for down in (True, False, True):
        player.key(key, down)
        player.frames(2)
        sprints.append(first(player).sprinting)
    player.press("escape")
    player.key(key, False)
    player.press("escape")
    player.wait(1.5)
    assert [*sprints, first(player).sprinting] == [True, False, True, False]


def test_two_players_have_their_own_keys_sprints_and_gamepads(snake):
    player = snake("versus", humans=2, speed=1)
    player.press("space")
    player.until(lambda: player.run.state.phase == Phase.PLAYING)
    one, two = player.run.state.snakes
    player.key("lshift", True)
    player.press("down", "w")
    player.wait(0.3)
    assert [(each.facing, each.sprinting) for each in (one, two)] == [(DOWN, False), (UP, True)]
    player.pad("left", True, instance=0)
    player.pad("a", True, instance=0)
    player.pad("right", True, instance=1)
    player.wait(0.3)
    assert (one.facing, one.sprinting, two.facing) == (LEFT, True, RIGHT)


def test_tab_hands_the_snake_over_and_back_and_the_game_stays_unranked(snake):
    player = snake(size="small")
    player.press("tab")
    player.press("f", "f")
    player.until(lambda: first(player).meals >= 10)
    assert (player.scene.speed, player.run.unranked) == (16, ("autopilot",))
    player.press("tab")
    assert player.scene.speed == 1
    finish(player)
    assert (player.scene.entry.outcome, player.scene.entry.ranked) == ("lost", False)


def test_alt_tab_is_not_a_call_for_the_autopilot(snake):
    player = snake()
    player.press("tab", mod=pygame.KMOD_LALT)
    assert player.run.unranked == ()
    player.press("tab")
    assert player.run.unranked == ("autopilot",)


def test_ctrl_s_does_not_turn_the_snake(snake):
    player = snake(speed=1)
    player.press("right")
    player.press("s", mod=pygame.KMOD_LCTRL)
    player.until(lambda: first(player).steps == 3)
    assert set(first(player).headings) == {RIGHT}


@pytest.mark.parametrize("size", [(800, 600), (1032, 645)])
def test_the_board_stays_put_at_a_first_death(snake, size):
    player = snake(speed=5, player={"size": size})
    before = player.scene.stage.field.rect.copy()
    player.press("up")
    finish(player)
    assert player.scene.stage.field.rect == before


def test_the_autopilots_path_can_be_shown_and_hidden(snake):
    player = snake(seed=1, speed=1)
    player.press("tab")
    player.frames(2)
    cell = player.scene.stage.controls.planned_path[-3]
    palette = player.context.canvas.theme.palette("snake")
    is_bare = []
    for _ in range(2):
        image = board_pixels(player, cell)
        middle = image.get_at(image.get_rect().center)[:3]
        is_bare.append(middle in (palette["floor"], palette["floor_alternate"]))
        player.press("v")
    assert is_bare == [False, True]


def test_a_game_saved_on_autopilot_goes_on_exactly_as_if_it_had_never_stopped(snake):
    endings = []
    for is_reloaded in (False, True):
        player = snake(width=8, height=8, speed=5, seed=3)
        player.press("tab")
        if is_reloaded:
            player.wait(3)
            go_to(player, Resume(Run.load(player.run.save(), player.context.games)))
            player.press("p")
        player.until(lambda player=player: player.run.is_over)
        endings.append((player.run.result().outcome, player.run.digest()))
    assert endings[0] == endings[1]
    assert endings[0][0] == "won"


def test_a_format_1_save_on_autopilot_resumes_on_autopilot_and_can_be_taken_back(snake):
    player = snake(size="small", speed=5, seed=3)
    old = Run(player.run.game, player.run.options, seed=3)
    old.step([(0, commands.pilot(True)), (0, commands.GO)])
    assert "Autopilot" in dict(text.status(player.context.t, old))
    go_to(player, Resume(old))
    player.press("p")
    player.until(lambda: first(player).meals == 3)
    player.press("tab")
    assert "Autopilot" not in dict(text.status(player.context.t, player.run))
    finish(player)
    assert first(player).meals < 6


def test_the_ghost_replays_the_best_run_on_its_seed_also_after_loading(snake):
    player = snake(size="small", speed=5, player={"name": "Ada"})
    score_and_crash(player, meals=4)
    best = player.run
    player.choose("play.race")
    assert (player.run.seed, player.run.unranked) == (best.seed, ("ghost",))
    player.press("minus", "minus", "minus", "minus", "up")
    player.wait(0.3)
    go_to(player, Resume(player.run))
    ghost = player.scene.stage.ghost.state
    assert ghost.clock == player.run.state.clock > 0
    player.press("p")
    finish(player)
    assert [entry.score for entry in player.store.results.board("snake", best.level)] == [
        best.result().score
    ]
    player.press("f2")
    assert (player.run.tick, player.run.seed) == (0, best.seed)


def test_a_best_run_whose_replay_is_gone_cannot_be_raced_and_says_so(snake):
    player = snake(size="small", speed=5, player={"name": "Ada"})
    score_and_crash(player)
    player.store.writer.settle()
    player.store.replays.path(player.run.replay_id).unlink()
    before = set(player.texts())
    player.choose("play.race")
    assert player.run.is_over
    assert set(player.texts()) - before


def test_a_still_game_is_not_redrawn(snake):
    player = snake(size="small", speed=5)
    assert not player.scene.is_moving
    player.press("up")
    finish(player)
    assert not player.scene.is_moving


def test_leaving_the_daily_challenge_by_the_panel_leads_back_to_the_challenges(arcade):
    player = arcade(NewGame("snake", daily=date.today()), games=["snake"])
    player.choose("play.leave")
    assert isinstance(player.scene, Daily)
