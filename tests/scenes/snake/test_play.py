"""A game on the play screen, from its start to its end."""

from datetime import date

import pytest

from engine.ticker import SECOND
from games.snake.state import Phase
from scenes.places import NewGame
from scenes.records.daily import Daily
from scenes.snake.camera import Camera
from tests.scenes.snake.games import (
    board_pixels,
    finish,
    first,
    go_to,
    new,
    steer_well,
)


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


@pytest.mark.parametrize("size", [(800, 600), (1032, 645)])
def test_the_board_stays_put_at_a_first_death(snake, size):
    player = snake(speed=5, player={"size": size})
    before = player.scene.stage.field.rect.copy()
    player.press("up")
    finish(player)
    assert player.scene.stage.field.rect == before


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
