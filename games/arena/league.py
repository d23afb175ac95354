"""The league: short matches that win or lose points, against a field that grows with the rank.

A standing follows from a player's results, in the order in which they were stored. Dates play no
part and a rank is never lost, so results that are added from elsewhere cannot lower one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from games.ladders import Placing

PLAYERS = 12
MINUTES = 2
TUNING = {"start_mass": 40}
"""Heavier than usual, for a quick start. A smaller world would leave more of the places to luck."""
POINTS = (150, 80, 50, 20, 10, 0, -10, -20, -30, -40, -50, -60)
"""For each place. Standings are worked out from these, so other numbers need a new `_SINCE`."""
DIVISIONS = ("III", "II", "I")
DIVISION_POINTS = 100
RANK_POINTS = len(DIVISIONS) * DIVISION_POINTS

_SINCE = 3
"""The first version of the rules with points. Before it, a place moved a player a whole rank."""
_PROMOTED, _RELEGATED = 3, 4
_FRIENDLY = frozenset({"seed", "taken-over", "bot", "together"})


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
    Rank("shark", ("hard", "master", "master", "master"), "meadow"),
    Rank("whale", ("master",), "meadow"),
)
LEVELS = {f"league/{rank.name}": number for number, rank in enumerate(RANKS, 1)}
"""What each rank's matches are filed under. Ranks are counted from 1."""


class Standing(NamedTuple):
    points: int = 0

    @staticmethod
    def at(rank: int) -> "Standing":
        return Standing((rank - 1) * RANK_POINTS)

    @property
    def rank(self) -> int:
        return min(self.points // RANK_POINTS + 1, len(RANKS))

    @property
    def name(self) -> str:
        return RANKS[self.rank - 1].name

    @property
    def division(self) -> str:
        """The top rank has none: its points go on."""
        is_top = self.rank == len(RANKS)
        return "" if is_top else DIVISIONS[self.points % RANK_POINTS // DIVISION_POINTS]

    @property
    def next(self) -> "Standing | None":
        """Where the next division begins."""
        start = (self.points // DIVISION_POINTS + 1) * DIVISION_POINTS
        return Standing(start) if self.division else None

    def after(self, rank: int, points: int) -> "Standing":
        """After a match at some rank. That is the player's own, unless it came from elsewhere.

        A win from one rank below counts, so that a merged history ends no lower than its parts.
        """
        if not (rank == self.rank or (points > 0 and rank >= self.rank - 1)):
            return self
        return max(Standing(self.points + points), Standing.at(self.rank))


def is_friendly(unranked: Sequence[str]) -> bool:
    """Whether a match was unranked from its very start, and so has nothing at stake."""
    return not _FRIENDLY.isdisjoint(unranked)


def counted_place(match: Placing) -> int:
    """A match that is given up or loses its ranking is a last place, so that neither ever helps."""
    return match.place if match.is_finished and not match.unranked else PLAYERS


def standing(history: Sequence[Placing]) -> Standing:
    taken = list(steps(history))
    return taken[-1].after if taken else Standing.at(_inherited_rank(history))


class Step(NamedTuple):
    match: Placing
    before: Standing
    after: Standing


def steps(history: Sequence[Placing]) -> Iterator[Step]:
    """Each match that was played for points, and what it did. A run has only its first result."""
    now, runs = Standing.at(_inherited_rank(history)), set()
    for match in history:
        is_for_points = match.rules_version >= _SINCE and not is_friendly(match.unranked)
        if is_for_points and match.run not in runs and 1 <= match.place <= PLAYERS:
            runs.add(match.run)
            before, now = now, now.after(LEVELS[match.level], POINTS[counted_place(match) - 1])
            yield Step(match, before, now)


def _old_moves(history: Sequence[Placing]) -> Iterator[tuple[Placing, int, int]]:
    """Each match from before points, with the rank that it was played at and that it led to."""
    for match in history:
        if match.rules_version < _SINCE and not match.unranked:
            before = after = LEVELS[match.level]
            if match.place > PLAYERS - _RELEGATED:
                after = max(before - 1, 1)
            elif match.is_finished and match.place <= _PROMOTED:
                after = min(before + 1, len(RANKS))
            yield match, before, after


def _inherited_rank(history: Sequence[Placing]) -> int:
    """The rank that matches from before points gave.

    Those played in this folder are followed one by one, as they were then. Since several histories
    may have been merged, any rank that was risen to more often than fallen from is held too. A
    stray promotion from someone else's history is worth only one rank.
    """
    own, rises, falls = 1, Counter[int](), Counter[int]()
    for match, before, after in _old_moves(history):
        if before == own and not match.is_brought:
            own = after
        if after != before:
            (rises if after > before else falls)[max(before, after)] += 1
    return max(own, min(max(rises - falls, default=1), 1 + len(rises)))
