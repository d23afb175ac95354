"""The exercises of each lesson of the course."""

from collections.abc import Callable

from games.minesweeper.grid import set_of
from games.minesweeper.solver.budget import never
from games.minesweeper.solver.patterns import PATTERNS
from games.minesweeper.trainer.drills import Skill, drill, whole_board
from games.minesweeper.trainer.exercise import Exercise
from games.minesweeper.trainer.lessons import lessons
from games.protocol import Library
from games.rng import Rng

_POSITIONS = 6
_PLAIN = 3


def length(skill: Skill) -> int:
    """A lesson is short positions, and for most skills a whole board after them."""
    return _POSITIONS + (skill not in ("guessing", "clicking"))


def exercise(
    skill: Skill, index: int, rng: Rng, library: Library, cancelled: Callable[[], bool] = never
) -> Exercise:
    if index < _POSITIONS:
        return drill(skill, rng, is_plain=index < _PLAIN, cancelled=cancelled)
    if board := lessons(library).get(skill):
        grid = board.grid()
        mines = set_of(board.layout or ())
        return Exercise("clear", grid, mines, grid.everything, first=board.marked)
    return whole_board(next(pattern for pattern in PATTERNS if pattern == skill), rng, cancelled)
