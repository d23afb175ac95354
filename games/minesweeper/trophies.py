"""Minesweeper's trophies, from the easiest to the hardest."""

from games.minesweeper.options import LEVELS, STARTS
from games.trophies import Bound, Trophy

_STARTS = sorted(STARTS, key="no-guess".__ne__)  # the kindest is the one that a trophy starts


def _at(*sizes: str) -> tuple[tuple[str, ...]]:
    return (tuple(f"{size}/{start}" for size in sizes for start in _STARTS),)


TROPHIES = (
    Trophy("first-win", _at(*LEVELS)),
    Trophy("intermediate", _at("intermediate")),
    Trophy("daily", (("daily",),), unranked=("daily",)),
    Trophy("race", (tuple(f"race/{size}" for size in LEVELS),)),
    Trophy("quick", _at("beginner"), Bound("score", most=14_999)),
    Trophy("no-flags", _at("intermediate", "expert"), Bound("flags", most=0)),
    Trophy("expert", _at("expert")),
    Trophy("hundred-wins", _at(*LEVELS), needed=100),
    Trophy("efficient", _at("intermediate", "expert"), Bound("efficiency", least=1)),
    Trophy("sub-100", _at("expert"), Bound("score", most=99_999)),
)
