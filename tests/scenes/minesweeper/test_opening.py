"""Boards and positions that are brought to the window."""

import pygame

from games.minesweeper.formats.mbf import board_mbf
from games.minesweeper.grid import Grid
from tests.scenes.minesweeper.sweeping import start, sweep
from tests.support.foreign import avf


def said(player):
    player.until(lambda: not player.scene.is_moving, seconds=0)
    return " ".join(player.texts())


def test_a_dropped_or_pasted_board_is_played_unranked(arcade, tmp_path):
    player = arcade(games=["minesweeper"])
    (tmp_path / "a.MBF").write_bytes(board_mbf(Grid(3, 2), 0b100000))
    player.drop(tmp_path / "a.MBF")
    assert (player.run.options.layout, player.run.unranked) == ((5,), ("custom",))
    player.paste("||💣||||1||||0||\n||1||||1||0")
    assert player.run.options.layout == (0,)


def test_a_pasted_position_asks_for_its_mines_and_then_gets_a_hint(arcade):
    player = arcade(games=["minesweeper"])
    player.paste("1 1 ?\n? ? ?")
    assert "How many mines" in said(player)
    player.type("5")
    assert "5 mines cannot lie under 4 covered cells" in said(player)
    player.press("backspace")
    player.type("1")
    assert "circled 1" in said(player)


def test_a_dropped_folder_of_replays_is_imported_when_the_player_agrees(arcade, tmp_path):
    (folder := tmp_path / "old").mkdir()
    (folder / "a.avf").write_bytes(avf([(6, 3, 0), (0, 0, 120)], "Ada"))
    (folder / "b.evf").write_bytes(b"\4")
    player = arcade(games=["minesweeper"])
    player.drop(folder)
    assert "Import 2 replays" in said(player)
    assert not player.store.results.select("true")
    player.press("return")
    assert "1 imported, 0 already there, 1 refused. b.evf: " in said(player)
    assert [entry.name for entry in player.store.results.select("true")] == ["Ada"]


def test_files_that_are_dropped_together_are_imported_or_else_the_first_opens(arcade, tmp_path):
    player = arcade(games=["minesweeper"])
    for names in (["a.avf", "b.evf", "c.rmv"], ["board.txt", "other.txt"]):
        for name in names:
            (tmp_path / name).write_text("*..\n...")
            player.post(pygame.DROPFILE, file=str(tmp_path / name))
        player.frames(2)
        if names[0] == "a.avf":
            assert "Import 3 replays" in said(player)
    assert player.run.options.layout == (0,)
    assert player.sees("open.only-first", name="board.txt")


def test_a_pasted_board_asks_over_the_game_in_play_which_cancel_returns_to(sweeper):
    player = sweeper()
    start(player, "expert")
    sweep(player, (4, 4))
    player.wait(13.5)
    playing = player.scene
    player.paste("*..\n...")
    assert any("0:13" in text for text in player.texts())
    player.press("escape")
    assert player.scene is playing
    player.paste("*..\n...")
    player.choose("play.waiting-yes")
    assert player.run.options.layout == (0,)


def test_a_position_can_be_pasted_over_one_that_asks_for_its_mines(arcade):
    player = arcade(games=["minesweeper"])
    player.paste("01##\n01##")
    player.paste("3x2x1\n01#\n01#")
    assert not player.sees("minesweeper.position.count")
    assert "1" in player.texts()
