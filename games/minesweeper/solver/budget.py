"""A limit on a search. It counts work and not time, so a search repeats exactly."""

from collections.abc import Callable
from dataclasses import dataclass

SECOND = 1_000_000
"""A unit of work is about a microsecond on a laptop."""


class ExhaustedError(Exception):
    """The search has used up its budget."""


class CancelledError(Exception):
    """Nobody is waiting for the answer any more."""


def never() -> bool:
    return False


@dataclass(slots=True)
class Budget:
    work: int
    cancelled: Callable[[], bool] = never

    def spend(self, work: int) -> None:
        if self.cancelled():
            raise CancelledError
        self.work -= work
        if self.work < 0:
            raise ExhaustedError
