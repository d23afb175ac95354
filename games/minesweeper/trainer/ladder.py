"""The course, as a ladder: its lessons in order, and the games to win between them."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from games.ladders import Ladder, Step
from games.minesweeper.options import LESSON, STARTS
from games.setups import setup

if TYPE_CHECKING:  # the launcher needs the ladder, and not the solver behind the drills
    from games.minesweeper.trainer.drills import Skill

_NOT_ONES_OWN_WIN = frozenset({"undo", "imported", "bot", "taken-over"})


class Part(NamedTuple):
    lessons: tuple["Skill", ...]
    level: str
    """A part ends with winning a real game at this level."""


PARTS = (
    Part(("numbers", "chords", "one-one", "one-two", "counting"), "beginner"),
    Part(("reduction", "one-two-one", "one-two-two-one", "walls", "corners"), "intermediate"),
    Part(("chains", "endgame", "guessing", "clicking"), "expert"),
)
SKILLS = tuple(skill for part in PARTS for skill in part.lessons)


def _steps(part: Part) -> Iterator[Step]:
    yield from (Step(skill, (LESSON + skill,), None) for skill in part.lessons)
    levels = tuple(f"{part.level}/{start}" for start in STARTS)
    yield Step(part.level, levels, setup(part.level, start="no-guess"))


def _is_own_win(unranked: Collection[str]) -> bool:
    """The coach's help is part of learning."""
    return _NOT_ONES_OWN_WIN.isdisjoint(unranked)


COURSE = Ladder(
    "course",
    tuple(step for part in PARTS for step in _steps(part)),
    most_stars=0,
    counts=_is_own_win,
)
