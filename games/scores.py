"""What a mode's score means: how it is found, how it is shown, and which way is better."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

Translate: TypeAlias = Callable[..., str]
Figures: TypeAlias = Mapping[str, float | None]


class Scored(Protocol):
    """A result, whether it is fresh from the rules or stored."""

    @property
    def outcome(self) -> str: ...

    @property
    def score(self) -> int | None: ...

    @property
    def figures(self) -> Figures: ...


def as_number(t: Translate, number: int) -> str:
    return f"{number:,}"


def as_seconds(t: Translate, ms: int) -> str:
    return t("common.unit.seconds", seconds=f"{ms / 1000:.3f}")


def stopwatch(ms: int) -> str:
    """In hundredths, such as 9.50 or 1:02.35."""
    minutes, hundredths = divmod(ms // 10, 6000)
    return f"{minutes}:{hundredths / 100:05.2f}" if minutes else f"{hundredths / 100:.2f}"


def as_stopwatch(t: Translate, ms: int) -> str:
    return stopwatch(ms) if ms >= 60_000 else t("common.unit.seconds", seconds=stopwatch(ms))


def as_place(t: Translate, place: int) -> str:
    return f"#{place}"


def as_stars(t: Translate, stars: int) -> str:
    return t("common.unit.stars", count=stars)


def if_ended(result: Scored) -> int | None:
    return result.score if result.score and result.outcome != "unfinished" else None


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    name: str = "score"
    """It is called by the text `<game>.<name>`."""
    unit: str = "points"
    show: Callable[[Translate, int], str] = as_number
    lowest_is_best: bool = False
    of: Callable[[Scored], int | None] = lambda result: result.score
    """None for a game that has none, such as a race that did not get to its goal."""
    merit: Callable[[Scored], int | None] = if_ended
    """What a result is ranked by, highest first, or None if it does not rank. It is stored."""
    limits: Callable[[Any], tuple[float, float]] = lambda options: (0, float("inf"))
    """The least and the most that a game with these options can score."""
    can_be_lost: bool = True
    """False where nearly every game ends in a crash, however good its score."""

    def worth(self, result: Scored) -> float:
        """Higher is better, and having no score is worst."""
        if (value := self.of(result)) is None:
            return float("-inf")
        return -value if self.lowest_is_best else value

    def order(self, result: Scored) -> tuple[int, float]:
        """Among results that rank, the best has the highest."""
        return self.merit(result) or 0, self.worth(result)


POINTS = Score()
