"""Live counters, racing a replay, exporting one, and the compact and classic windows."""

from datetime import date

import pytest

from engine.files.opener import read_replay
from engine.replay import Playback
from games.minesweeper.grid import members
from scenes.minesweeper import text
from scenes.minesweeper.cabinet import CABINET
from scenes.minesweeper.hud.gauges import Face
from scenes.minesweeper.render import tiles
from scenes.places import NewGame
from tests.scenes.minesweeper.sweeping import (
    lose,
    settle,
    spot,
    start,
    start_match,
    sweep,
    win,
)
from tests.support.foreign import MINES, avf


def begun(sweeper, preset="intermediate", **preferences):
    player = sweeper(name="Ada/李")
    for key, value in preferences.items():
        player.context.prefer(f"minesweeper.{key.replace('_', '-')}", value)
    start(player, preset)
    sweep(player, (4, 4))
    settle(player)
    return player


def watch(player):
    player.move((0, 0))
    player.choose("common.watch")


def test_fair_counters_keep_the_rank_and_the_boards_3bv_to_themselves(sweeper):
    player = begun(sweeper, counters="fair")
    assert player.sees("minesweeper.figure.efficiency")
    assert not player.sees("minesweeper.figure.estimate")
    assert not any(line.startswith("1/") for line in player.texts())
    win(player)
    assert player.scene.entry.ranked


def test_all_the_counters_estimate_the_time_and_unrank_the_game(sweeper):
    player = begun(sweeper, counters="all")
    total, tenths = player.run.state.board.bbbv()[1], player.run.clock_ms // 100
    assert {f"1/{total}", f"{total * tenths / 10:.1f}"} <= set(player.texts())
    assert player.run.unranked == ("counters",)


def test_turning_all_the_counters_on_in_a_pause_unranks_the_game(sweeper):
    player = begun(sweeper)
    player.press("escape")
    player.context.prefer("minesweeper.counters", "all")
    player.press("escape")
    assert player.run.unranked == ("counters",)


def test_the_counters_never_cost_the_daily_its_rank(arcade):
    player = arcade(NewGame("minesweeper", daily=date.today()), games=["minesweeper"])
    player.context.prefer("minesweeper.counters", "all")
    sweep(player, player.run.options.marked)
    assert player.run.unranked == ("daily",)
    assert not player.sees("minesweeper.figure.estimate")
    win(player)
    player.move((0, 0))
    player.choose("daily.copy")
    assert "Minesweeper" in player.context.toasts.showing


def test_a_replay_is_raced_on_its_board_again_and_again(sweeper):
    player = begun(sweeper)
    player.wait(3)
    win(player)
    mines, best = player.run.state.board.mines, player.scene.entry.score
    watch(player)
    player.choose("minesweeper.theatre.counters")
    assert player.sees("minesweeper.figure.estimate")
    player.choose("minesweeper.ghost.start")
    assert player.sees("minesweeper.ghost.to-beat", time=f"{best / 1000:.3f} s")
    sweep(player, (4, 4))
    sweep(player, members(player.run.state.board.covered & player.run.state.board.lone_numbers)[0])
    assert any(line.endswith("s ahead") for line in player.texts())
    win(player)
    lead = f"{(best - player.scene.entry.score) / 1000:.3f} s"
    assert player.sees("minesweeper.ghost.won", name="Ada/李", time=lead)
    player.press("f2")
    sweep(player, (4, 4))
    player.wait(best / 1000 + 2)
    assert (player.run.state.board.mines, player.run.unranked) == (mines, ("race",))
    assert player.sees("minesweeper.ghost.behind", seconds="2.0")


def test_a_friends_lost_avf_game_shows_their_name_and_can_be_raced(sweeper, tmp_path):
    (path := tmp_path / "lost.avf").write_bytes(avf([(6, 3, 0), (0, 0, 120)], "无名氏"))
    player = sweeper()
    player.drop(path)
    assert any(line.startswith("无名氏") for line in player.texts())
    player.choose("minesweeper.ghost.start")
    assert player.run.options.layout == tuple(sorted(8 * y + x for x, y in MINES))
    sweep(player, (6, 3))
    player.wait(2)
    assert any(line.startswith("无名氏 stopped at") for line in player.texts())


def test_a_seat_of_a_recorded_race_can_be_raced(sweeper):
    player = sweeper()
    race, own = start_match(player, players=2, pace=50)
    player.wait(1)
    sweep(player, race.first)
    player.wait(1)
    sweep(player, *members(own.board.covered & ~own.board.mines))
    player.wait(1)
    watch(player)
    player.choose("minesweeper.ghost.start")
    rival = player.run.options.rival
    assert len(rival.times) == race.board.bbbv()[1]
    assert rival.time_ms == pytest.approx(1000, abs=50)


def test_a_game_is_saved_as_evf_under_a_name_that_says_what_it_is(sweeper):
    player = begun(sweeper)
    win(player)
    entry = player.scene.entry
    player.press("c")
    player.choose("minesweeper.share.evf")
    [path] = (player.store.folder / "exports").iterdir()
    figures = f"{entry.score / 1000:.3f}s_3BV{entry.figures['bbbv']}"
    assert path.name == f"intermediate_{figures}_Ada-李_{entry.date:%Y-%m-%d}.evf"
    playback = Playback(read_replay(path, player.context.games), player.context.games)
    playback.verify()
    assert (playback.result().score, playback.occupant(0).name) == (entry.score, "Ada/李")


def test_the_home_screen_asks_for_a_practice_board_by_its_3bv(sweeper):
    player = sweeper()
    player.choose("play.set-up")
    player.choose("home.more")
    player.set("bbbv", "10-20")
    player.press("return")
    sweep(player, (4, 4))
    settle(player)
    assert player.run.options.bbbv == (10, 20)
    assert 10 <= player.run.state.board.bbbv()[1] <= 20
    assert player.run.unranked


@pytest.mark.parametrize("skin", ["modern", "classic"])
@pytest.mark.parametrize("size", [16, 24, 48])
def test_the_compact_window_fits_the_board_and_is_played_like_any_other(sweeper, skin, size):
    player = begun(sweeper, "beginner", skin=skin, cell_size=str(size))
    player.press("z")
    area, camera = player.context.canvas.area, player.scene.stage.camera
    assert camera.size == size
    assert area.contains(camera.board)
    assert area.width <= max(camera.board.width + 48, 282)
    lose(player)
    assert (player.context.canvas.area, player.run.state.is_lost) == (area, True)
    face = next(widget for widget in player.scene.root.walk() if isinstance(widget, Face))
    assert face.rect.bottom < camera.board.top
    player.click(face.rect.center)
    assert (player.context.canvas.area, player.run.state.moves) == (area, [])


def test_the_compact_window_makes_room_for_the_coach_until_the_next_game(sweeper):
    player = begun(sweeper, "beginner", compact=True)
    small = player.context.canvas.area.size
    player.press("h")
    assert player.context.canvas.area.size == (800, 600)
    player.press("f2")
    assert player.context.canvas.area.size == small


@pytest.mark.parametrize("kind", [tiles.ODDS + 88, tiles.FAR_ODDS + 88])
def test_odds_are_legible_on_the_smallest_cells(sweeper, kind):
    kit = tiles.tiles_for(sweeper().context, 16)
    ink = sum(kit.colours["ink"])
    rows = {
        y for x in range(16) for y in range(16) if sum(kit[kind].get_at((x, y))[:3]) > 0.7 * ink
    }
    assert len(rows) >= 7


def test_a_zoomed_board_is_dragged_in_the_theatre(sweeper):
    player = sweeper()
    start(player, width=100, height=80, mines=1500)
    sweep(player, (50, 40))
    settle(player)
    sweep(player, members(player.run.state.board.mines & player.scene.stage.camera.in_sight())[50])
    player.wait(1)
    player.press("escape")  # beside so large a board, the results are one row
    watch(player)
    player.press("space")
    player.move((400, 300))
    player.scroll(6)
    player.frames()
    camera = player.scene.replayer.picture._view.camera
    before = camera.board.copy()
    player.button((400, 300), True)
    player.move((370, 320))
    player.frames()
    assert camera.board == before.move(-30, 20)


def test_a_win_is_as_efficient_in_the_results_as_in_the_statistics():
    [shown] = [each.show for each in CABINET.statistics if each.key == "efficiency"]
    assert shown(round(155 / 208, 3)) == text.efficiency(155 / 208) == "75%"


def test_the_cell_under_the_pointer_gets_a_ring_once_keys_act_on_it(sweeper):
    player = begun(sweeper)
    controls, (first, second, *_) = (
        player.scene.stage.controls,
        members(player.run.state.board.mines),
    )
    player.move(spot(player, first))
    player.press("f")
    player.move(spot(player, second))
    player.frames()
    assert controls.ringed == second
    sweep(player, second, button="right")
    assert controls.ringed is None
