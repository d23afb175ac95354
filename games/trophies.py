"""Trophies: feats that can be told from a player's results, so that nothing else is stored."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from games.ladders import Ladder
from games.modes import Mode
from games.setups import Setup

ANY_LEVEL: tuple[str, ...] = ()
WON = ("won",)
ENDED = ("won", "lost", "finished")
EVEN_GIVEN_UP = (*ENDED, "unfinished")


class Bound(NamedTuple):
    """What a result's `score`, or one of its figures, must be."""

    figure: str
    least: float = -inf
    most: float = inf


class Trophy(NamedTuple):
    name: str
    """It is called by the text `trophies.<game>.<name>`, and `...-how` says how to earn it."""
    parts: tuple[tuple[str, ...], ...]
    """Each is done by a result at any one of its levels."""
    bound: Bound | None = None
    outcomes: tuple[str, ...] = WON
    needed: int = 1
    """How many parts must be done or, if there is only one, how many times."""
    unranked: tuple[str, ...] = ()
    """The result has exactly these reasons for being unranked, so no help of any kind passes."""
    start: Setup | str | None = None
    """A game, or a tab of the home screen. By default, the first level of the next part."""


def boards_of(modes: Iterable[Mode]) -> tuple[str, ...]:
    return tuple(board for mode in modes for board in mode.boards())


def steps_of(ladder: Ladder) -> tuple[tuple[str, ...], ...]:
    return tuple(step.levels for step in ladder.steps)
