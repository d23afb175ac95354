import time

from engine.run import Run
from engine.store.store import Store
from games.catalog import GAMES
from games.minesweeper.grid import members
from scenes.places import NewGame
from tests.scenes.minesweeper.sweeping import spot
from tests.support.desktop import eventually
from tests.support.player import Player

LEFT, RIGHT = 1, 3


def test_a_game_is_swept_with_keys_and_mouse_onto_the_hero_board(desktop, tmp_path):
    layout = Player(tmp_path / "layout", NewGame("minesweeper"), games=["minesweeper"])
    spots = [spot(layout, cell) for cell in range(81)]
    layout.close()

    desktop.start("play", "minesweeper")
    desktop.press("Left", "space", "p")
    store = Store(desktop.folder, GAMES)
    save = eventually(store.saves.all)[0]
    board = Run.load(store.saves.read(save.path), GAMES).state.board
    store.close()
    desktop.press("p")
    time.sleep(0.2)
    desktop.click(*spots[members(board.mines)[0]], RIGHT)
    while safe := members(board.covered & ~board.mines):
        desktop.click(*spots[safe[0]], LEFT)
        board.uncover(board.reach(1 << safe[0]))

    (hero,) = desktop.sign_the_board("minesweeper", "Ada")
    assert (hero["board"], hero["rank"]) == ("beginner/opening", 1)
    assert desktop.stop() == (0, "")
