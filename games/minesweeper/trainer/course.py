"""The course: its lessons in order, and the exercises of each."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from games.minesweeper.grid import set_of
from games.minesweeper.options import LEVELS
from games.minesweeper.solver.budget import never
from games.minesweeper.solver.patterns import PATTERNS
from games.minesweeper.trainer.drills import Skill, drill, whole_board
from games.minesweeper.trainer.exercise import Exercise
from games.minesweeper.trainer.lessons import lessons
from games.protocol import Library
from games.rng import Rng


class Part(NamedTuple):
    lessons: tuple[Skill, ...]
    level: str
    """A part ends with winning a real game at this level."""


PARTS = (
    Part(("numbers", "chords", "one-one", "one-two", "counting"), "beginner"),
    Part(("reduction", "one-two-one", "one-two-two-one", "walls", "corners"), "intermediate"),
    Part(("chains", "endgame", "guessing", "clicking"), "expert"),
)
SKILLS = tuple(skill for part in PARTS for skill in part.lessons)
COURSE = tuple(stop for part in PARTS for stop in (*part.lessons, part.level))
"""The lessons and the games to win, which are called its stops."""

_POSITIONS = 6
_PLAIN = 3


def next_stop(done: Collection[str], after: str | None = None) -> str | None:
    """The first stop that is not done, from the one after `after` round to it."""
    start = COURSE.index(after) + 1 if after else 0
    return next((stop for stop in COURSE[start:] + COURSE[:start] if stop not in done), None)


def is_game(stop: str) -> bool:
    return stop in LEVELS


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
