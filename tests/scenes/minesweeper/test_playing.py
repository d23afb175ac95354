"""A game from its deal to its end, and on to the next."""

import threading

import pygame

from engine.replay import Playback
from games.minesweeper import dealer, generator
from games.minesweeper.formats.boardfiles import read_board, read_position
from games.minesweeper.grid import has, members
from scenes.minesweeper.render import tiles
from scenes.minesweeper.render.tilemap import tiles_of
from tests.scenes.minesweeper.sweeping import lose, settle, spot, start, sweep, win


def test_the_first_click_opens_in_its_own_frame_and_starts_the_clock(sweeper):
    player = sweeper(fps=144)
    player.wait(3)
    sweep(player, (4, 4))
    assert has(player.run.state.board.zeros & ~player.run.state.board.covered, 40)
    player.wait(2.05)
    assert "2.0" in player.texts()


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
