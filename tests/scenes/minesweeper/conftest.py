import pytest

from games.minesweeper.formats.boardfiles import read_board
from scenes.places import NewGame

WALL = """
    . . . . . . .
    . . . . . . .
    * . . * . . *
    . . . . . . .
    . * . . . . .
"""


@pytest.fixture
def sweeper(arcade):
    """Opens Minesweeper: by default on Beginner, or with `board=True` on WALL."""

    def open_game(board=False, **options):
        new = NewGame("minesweeper", options=read_board(WALL.encode()) if board else None)
        return arcade(new, games=["minesweeper"], **options)

    return open_game
