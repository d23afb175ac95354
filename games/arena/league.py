"""The league: short matches that move a player through the ranks, against a field to match."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from games.scores import Scored

PLAYERS = 12
MINUTES = 2
TUNING = {"start_mass": 60, "share_area": 330_000}
"""Heavier and closer than usual, so that a short match has no quiet start."""
PROMOTED = 3
"""So many of the first places go up a rank."""
RELEGATED = 4
"""So many of the last places go down."""


class Rank(NamedTuple):
    name: str
    field: tuple[Literal["easy", "normal", "hard", "master"], ...]
    """The bots' levels, dealt in turn."""
    map: str


RANKS = (
    Rank("plankton", ("easy",), "meadow"),
    Rank("shrimp", ("easy", "normal"), "petri"),
    Rank("pufferfish", ("normal",), "thicket"),
    Rank("octopus", ("normal", "hard"), "reef"),
    Rank("dolphin", ("hard",), "channel"),
    Rank("shark", ("hard", "master"), "petri"),
    Rank("whale", ("master",), "meadow"),
)


class LeagueGame(NamedTuple):
    level: str
    place: int
    is_finished: bool


class _Result(Scored, Protocol):
    @property
    def level(self) -> str: ...

    @property
    def unranked(self) -> Sequence[str]: ...


def matches(history: Iterable[_Result]) -> list[LeagueGame]:
    levels = {level(rank) for rank in range(1, len(RANKS) + 1)}
    return [
        LeagueGame(row.level, int(row.figures.get("place") or 0), row.outcome != "unfinished")
        for row in history
        if row.level in levels and not row.unranked
    ]


def level(rank: int) -> str:
    """Ranks are counted from 1."""
    return f"league/{RANKS[rank - 1].name}"


def rank_after(rank: int, place: int, *, is_finished: bool) -> int:
    """Giving a match up never earns a promotion, and never escapes a relegation."""
    if place > PLAYERS - RELEGATED:
        return max(rank - 1, 1)
    return min(rank + 1, len(RANKS)) if is_finished and place <= PROMOTED else rank


def standing(matches: Iterable[LeagueGame]) -> int:
    """The rank that a history leads to. A match counts only at the rank that the player had."""
    rank = 1
    for played_at, place, is_finished in matches:
        if played_at == level(rank):
            rank = rank_after(rank, place, is_finished=is_finished)
    return rank
