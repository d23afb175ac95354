"""The small fixed boards that end the first lessons of the course."""

import tomllib

from games.minesweeper.formats.boardfiles import read_board
from games.minesweeper.options import LESSON, Options
from games.protocol import Library


def lessons(library: Library) -> dict[str, Options]:
    found = {}
    for name, lesson in tomllib.loads(library.read("minesweeper/lessons.toml").decode()).items():
        board = read_board(lesson["board"].encode())
        marked = board.grid().cell(*lesson["first"])
        found[name] = board.model_copy(update={"marked": marked, "occasion": LESSON + name})
    return found
