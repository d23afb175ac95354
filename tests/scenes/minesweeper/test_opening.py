"""Boards and positions that are brought to the window."""

from games.minesweeper.boardfiles import board_mbf
from games.minesweeper.grid import Grid
from tests.games.minesweeper.foreign import avf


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
