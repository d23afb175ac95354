import threading
from types import SimpleNamespace

import pygame
import pytest

from engine.replay import Playback
from engine.shell.theme import load_theme
from games.minesweeper import dealer, generator
from games.minesweeper.formats.boardfiles import read_board, read_position
from games.minesweeper.grid import has, members
from games.minesweeper.options import fixed_board
from scenes.minesweeper.render import tiles
from scenes.minesweeper.render.tilemap import pressed, tiles_of
from scenes.places import NewGame
from tests.games.minesweeper.pictures import picture
from tests.scenes.minesweeper.sweeping import lose, settle, spot, start, sweep, win
from tests.support.audit import contrast


def test_the_first_click_opens_in_its_own_frame_and_starts_the_clock(sweeper):
    player = sweeper(fps=144)
    player.wait(3)
    sweep(player, (4, 4))
    assert has(player.run.state.board.zeros & ~player.run.state.board.covered, 40)
    player.wait(2.05)
    assert "2.0" in player.texts()


def test_the_press_follows_the_pointer_and_opens_where_it_is_released(sweeper):
    player = sweeper(board=True)
    player.button(spot(player, (0, 2)), True)
    player.move(spot(player, (1, 2)))
    player.frames()
    assert pressed(player.run.state) == 1 << 15
    player.button(spot(player, (2, 2)), False)
    player.frames()
    assert picture(player.run.state)[2] == "##1####"


def test_a_flag_and_a_one_and_a_half_click_in_one_frame_each_act_in_their_own_place(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    player.button(spot(player, (3, 2)), True, "right")
    player.button(spot(player, (3, 1)), True)
    player.button(spot(player, (3, 1)), False)
    player.button((1, 1), False, "right")
    player.frames()
    assert picture(player.run.state)[2] == "##1F1##"


@pytest.mark.parametrize(
    ("up", "down", "open_", "flag"),
    [
        ("up", "down", "space", "f"),
        ("w", "s", "return", "f"),
        ("pad-up", "pad-down", "pad-a", "pad-x"),
    ],
)
def test_keys_and_gamepads_open_flag_and_chord(sweeper, up, down, open_, flag):
    player = sweeper(board=True)
    player.press(up, up, up, open_, down, down, flag, up, open_)
    assert picture(player.run.state)[:3] == [".......", "1111111", "##1F1##"]


def test_a_key_acts_on_the_pointer_or_the_cursor_whichever_moved_last(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    player.move(spot(player, (0, 2)))
    player.press("f", "right", "space")
    player.move(spot(player, (5, 2)))
    player.press("space")
    assert picture(player.run.state)[2] == "F1###1#"


def test_with_no_cell_lit_a_key_only_shows_the_cursor(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    player.move(spot(player, (0, 2)))
    player.move((1, 300))
    for expected in ("#######", "F######"):
        player.press("f")
        assert picture(player.run.state)[2] == expected


def test_swapped_one_button_starts_flags_and_chords(sweeper):
    player = sweeper(board=True)
    player.press("q")
    assert "Q swaps them back" in " ".join(player.texts())
    for cell in [(3, 0), (3, 2), (3, 1)]:
        sweep(player, cell)
    sweep(player, (1, 2), button="right")
    assert picture(player.run.state)[2] == "#11F1##"


def test_settings_turn_question_marks_on_and_left_chords_off(sweeper):
    choices = {"minesweeper.question-marks": True, "minesweeper.left-chord": False}
    player = sweeper(board=True, preferences=choices)
    sweep(player, (3, 0))
    sweep(player, (3, 2), (0, 2), (0, 2), button="right")
    sweep(player, (3, 1))
    assert picture(player.run.state)[2] == "?##F###"


def test_a_pause_hides_the_field_stops_the_clock_and_drops_a_held_button(sweeper):
    player = sweeper(board=True)
    view = player.scene.stage.camera.rect(7)
    covered = player.context.canvas.surface.subsurface(view).copy()
    sweep(player, (3, 0))
    player.button(spot(player, (0, 2)), True)
    player.press("p")
    player.wait(5)
    shown = player.context.canvas.surface.subsurface(view)
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(covered, "RGB")
    player.press("p")
    player.button(spot(player, (0, 2)), False)
    player.frames()
    assert not player.run.is_over
    assert player.run.state.time_ms(player.run.clock_ms) < 100


def test_a_loss_shows_every_mine_the_fatal_one_and_wrong_flags(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    sweep(player, (1, 2), (3, 2), button="right")
    sweep(player, (0, 2))
    face = tiles_of(player.run.state)
    expected = [tiles.BLAST, tiles.WRONG_FLAG, tiles.FLAG, tiles.MINE, tiles.MINE]
    assert [face[cell] for cell in (14, 15, 17, 20, 29)] == expected


def test_a_win_ranks_by_milliseconds_marks_bests_and_replays(sweeper):
    player = sweeper(name="Ada")
    for wait, bests in [(1, {"3BV/s", "Efficiency"}), (2, {"Efficiency"})]:
        start(player, "intermediate")
        sweep(player, (8, 8))
        player.wait(wait)
        win(player)
        assert {one.label for one in player.scene.stage.summary().details if one.is_best} == bests
        player.store.writer.settle()
    board = player.store.results.board("minesweeper", "intermediate/opening")
    assert [entry.score for entry in board] == [1516, 2516]
    Playback(player.run.replay(), player.context.games).verify()


def test_the_face_and_the_level_choice_work_at_any_moment(sweeper):
    player = sweeper()
    start(player, "intermediate", start="safe")
    sweep(player, (4, 4))
    player.click(next(w for w in player.scene.root.walk() if "F2" in w.tip).rect.center)
    assert (player.run.level, player.run.state.moves) == ("intermediate/safe", [])
    player.choose("minesweeper.level.expert")
    assert player.run.level == "expert/safe"


def test_a_retry_is_the_same_board_unranked_and_the_next_game_is_fresh(sweeper):
    player = sweeper()
    start(player, "expert")
    sweep(player, (4, 4))
    mines = player.run.state.board.mines
    lose(player)
    player.press("r")
    assert (player.run.state.board.mines, player.run.unranked) == (mines, ("retry",))
    assert player.sees("minesweeper.status.marked")
    player.press("f2")
    assert (player.run.level, player.run.unranked) == ("expert/opening", ())


def test_a_slow_deal_leaves_the_window_alive_and_the_clock_at_zero(sweeper, monkeypatch):
    found = threading.Event()
    monkeypatch.setattr(dealer, "generate", lambda *a: found.wait() and generator.generate(*a))
    player = sweeper()
    start(player, "expert", start="no-guess")
    sweep(player, (4, 4))
    sweep(player, (20, 10))
    player.wait(2)
    assert player.sees("minesweeper.status.dealing")
    found.set()
    player.until(lambda: player.run.state.moves, seconds=0)
    assert len(player.run.state.moves) == 1
    assert player.run.state.time_ms(player.run.clock_ms) < 50


def test_when_no_board_is_found_the_player_is_told_and_may_try_again(sweeper, monkeypatch):
    monkeypatch.setattr(generator, "BUDGET", 50_000)
    player = sweeper()
    start(player, width=5, height=2, mines=1, start="no-guess")
    sweep(player, (2, 0))
    settle(player)
    assert player.sees("minesweeper.status.not-found")
    assert (player.run.state.board.mines, player.run.state.awaiting_deal) == (0, None)


def test_a_large_board_zooms_at_the_pointer_and_pans_without_chording(sweeper):
    player = sweeper()
    start(player, width=200, height=200, mines=6000)
    camera, here = player.scene.stage.camera, (200, 200)
    player.click(here)
    cell, size = camera.cell(here), camera.size
    player.scroll(2)
    player.frames()
    assert (camera.size > size, camera.cell(here)) == (True, cell)
    player.button(here, True, "middle")
    for x in (300, 300 + 3 * camera.size):
        player.move((x, 200))
    player.button((500, 200), False, "middle")
    player.frames()
    assert (camera.cell(here), player.run.state.clicks.double) == (cell - 3, 0)
    player.press(*["down"] * 30, mod=pygame.KMOD_SHIFT)
    assert camera.view.contains(camera.rect(player.scene.stage.controls.cursor))


def test_a_chosen_cell_size_holds_on_every_level_and_the_results_leave_the_board_in_place(sweeper):
    player = sweeper(size=(1600, 900))
    start(player, "expert")
    player.press("minus")
    player.press("minus")
    assert player.scene.stage.camera.size == 24
    start(player)
    sweep(player, (4, 4))
    board = player.scene.stage.camera.board.copy()
    lose(player)
    assert (player.scene.stage.camera.board.x, board.width) == (board.x, 9 * 24)
    for _ in range(3):
        player.press("equals")
    assert player.context.preference("minesweeper.cell-size", "") == "fit"


def test_every_cell_in_sight_shows_its_own_tile_when_rows_are_alike_and_cut_off(arcade):
    new = NewGame("minesweeper", options=fixed_board(200, 200, [20_100, 20_102]))
    player = arcade(new, games=["minesweeper"], reduced_motion=True)
    field, surface = player.scene.stage.board, player.context.canvas.surface
    sweep(player, 20_101)
    player.move((0, 0))
    field.camera.pan((0, 7))
    player.frames()
    face, camera = tiles_of(player.run.state), field.camera
    for cell in members(camera.in_sight()):
        if camera.view.contains(rect := camera.rect(cell)):
            shown = pygame.image.tobytes(surface.subsurface(rect), "RGB")
            assert shown == pygame.image.tobytes(field.tiles[face[cell]], "RGB")


def test_a_large_board_opens_with_its_marked_cell_in_sight(arcade):
    corner = NewGame("minesweeper", options=fixed_board(200, 200, [0], marked=39_999))
    camera = arcade(corner, games=["minesweeper"]).scene.stage.camera
    assert camera.view.contains(camera.rect(39_999))


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_has_no_ripple(sweeper, reduced):
    player = sweeper(board=True, reduced_motion=reduced)
    sweep(player, (3, 0))
    assert player.scene.stage.board.is_moving != reduced


def test_a_custom_set_up_names_what_is_out_of_range(sweeper):
    player = sweeper()
    player.choose("play.set-up")
    player.choose("home.more")
    player.set("mines", "100")
    assert any(text.startswith("Mines") and "80" in text for text in player.texts())
    player.press("backspace", "backspace")
    assert "9×9, one mine" in player.texts()
    player.press("return")
    assert (player.run.options.mines, player.run.unranked) == (1, ("custom",))


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
@pytest.mark.parametrize("colour_blind", [False, True])
@pytest.mark.parametrize("is_classic", [False, True])
def test_what_is_written_on_a_tile_stands_out(theme, colour_blind, is_classic):
    colours = tiles.Tiles(20, load_theme(theme, colour_blind), is_classic).colours
    pairs = [(str(number), "open") for number in range(1, 9)]
    pairs += [
        ("ink", "covered"),
        ("mine", "covered"),
        ("ink", "doomed"),
        ("on_badge", "safe"),
        ("on_badge", "risky"),
    ]
    assert [pair for pair in pairs if contrast(*map(colours.get, pair)) < 4.5] == []


@pytest.mark.parametrize("size", [(800, 600), (1032, 645), (1920, 1080)])
@pytest.mark.parametrize("preset", ["beginner", "intermediate", "expert"])
def test_the_board_stays_where_it_is_and_uncovered_when_a_game_ends(sweeper, size, preset):
    player = sweeper(size=size)
    start(player, preset)
    sweep(player, (4, 4))
    board = player.scene.stage.camera.board.copy()
    lose(player)
    assert player.sees("minesweeper.result.lost")
    assert player.scene.stage.camera.board == board
    assert not [w for w in player.scene.root.walk() if w.interactive and w.rect.colliderect(board)]


def test_a_position_is_copied_after_a_warning_and_a_finished_board_at_once(sweeper):
    player = sweeper()
    start(player)
    sweep(player, (4, 4))
    board = player.run.state.board
    for unranked in [(), ("copied",)]:
        player.press("c", mod=pygame.KMOD_LCTRL)
        assert player.run.unranked == unranked
    seen = board.position()
    assert read_position(pygame.scrap.get_text().encode())[1:] == seen[1:]
    lose(player)
    player.press("c", mod=pygame.KMOD_LCTRL)
    assert read_board(pygame.scrap.get_text().encode()).layout == tuple(members(board.mines))
    player.press("c")
    player.choose("minesweeper.share.position")
    assert read_position(pygame.scrap.get_text().encode())[1:] == seen[1:]


def test_keys_choose_the_level_and_the_first_is_the_small_one_last_played(sweeper):
    player = sweeper()
    for small in ("beginner", "tournament"):
        start(player, small, start="safe")
        for key, level in [("3", "expert"), ("2", "intermediate"), ("1", small)]:
            player.press(key)
            assert player.run.level == f"{level}/safe"


def test_a_click_on_a_number_can_flag_neighbours_that_must_be_mines(sweeper):
    player = sweeper(board=True, preferences={"minesweeper.flag-around": True})
    sweep(player, (3, 0), (1, 2))
    sweep(player, (1, 1))
    assert picture(player.run.state)[2] == "#1#####"
    sweep(player, (0, 1))
    assert picture(player.run.state)[2] == "F1#####"


@pytest.mark.parametrize(("seconds", "row"), [(0.2, "#1#####"), (0.5, "#F#####")])
def test_a_long_press_can_flag(sweeper, seconds, row):
    player = sweeper(board=True, preferences={"minesweeper.long-press": True})
    sweep(player, (3, 0))
    player.button(spot(player, (1, 2)), True)
    player.wait(seconds)
    player.button(spot(player, (1, 2)), False)
    player.frames()
    assert picture(player.run.state)[2] == row
    assert player.run.state.clicks.total == 2


def test_a_press_that_a_pause_cuts_short_is_no_click(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    state = player.run.state
    player.button(spot(player, (1, 2)), True)
    player.press("p")
    player.button(spot(player, (1, 2)), False)
    player.frames(2)
    player.press("p")
    sweep(player, (2, 2))
    assert (picture(state)[2], state.clicks.total) == ("##1####", 2)


def test_the_classic_skin_shows_an_opening_at_once(sweeper):
    for skin, is_fading in (("modern", True), ("classic", False)):
        player = sweeper()
        player.context.prefer("minesweeper.skin", skin)
        start(player)
        sweep(player, (4, 4))
        assert player.scene.stage.board.is_moving == is_fading


def test_clicks_within_one_frame_keep_the_times_at_which_they_came(sweeper, monkeypatch):
    player = sweeper(board=True)
    clicks, now = {3_000_000: (0, 1), 9_000_000: (1, 1), 14_000_000: (2, 1)}, 0

    def sleep(seconds):
        nonlocal now
        now += round(seconds * 1e9)
        if cell := clicks.pop(now, None):
            for down in (True, False):
                player.button(spot(player, cell), down)

    clock = SimpleNamespace(sleep=sleep, perf_counter_ns=lambda: now)
    monkeypatch.setattr("engine.shell.app.time", clock)
    player.app._wait_until(16_000_000)
    player.frames()
    assert [move.ms for move in player.run.state.moves] == [0, 6, 11]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("is_classic", [False, True])
def test_small_covered_cells_stand_apart_from_their_neighbours(theme, is_classic):
    for size in range(4, 9):
        tile = tiles.Tiles(size, load_theme(theme, False), is_classic)[tiles.COVERED]
        assert tile.get_at((0, 0)) != tile.get_at((size - 1, size - 1))
