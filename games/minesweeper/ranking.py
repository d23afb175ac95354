"""The three levels of the world ranking, and what the community counts on them."""

from collections.abc import Mapping
from math import log
from types import MappingProxyType
from typing import NamedTuple


class RankingLevel(NamedTuple):
    least_bbbv: int
    """An easier board does not count."""
    stnb_factor: int


RANKING_LEVELS = MappingProxyType(
    {
        "tournament": RankingLevel(2, 36),
        "intermediate": RankingLevel(30, 162),
        "expert": RankingLevel(100, 435),
    }
)


def least_bbbv(size_name: str) -> int:
    ranking = RANKING_LEVELS.get(size_name)
    return ranking.least_bbbv if ranking else 0


def stnb(size_name: str | None, bbbv: int, ms: int) -> float | None:
    """A win's speed, on one scale for the three levels."""
    if (level := RANKING_LEVELS.get(size_name or "")) is None or not ms:
        return None
    return round(float(level.stnb_factor * bbbv / (ms / 1000) ** 1.7), 3)


def ios(bbbv: int, ms: int) -> float | None:
    """The index of speed, which has no meaning for a second or less."""
    return round(log(bbbv) / log(ms / 1000), 3) if ms > 1000 else None


def is_nf(figures: Mapping[str, float | None]) -> bool:
    return figures.get("flags") == 0
