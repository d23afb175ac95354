"""Ladders: steps that a player takes one after another, such as a campaign's levels."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from games.setups import Setup

MOST_STARS = 3


class Step(NamedTuple):
    name: str
    levels: tuple[str, ...]
    """A win at one of these levels takes the step, and so does a note under such a key."""
    setup: Setup | None
    """None for a step that is no game, such as a lesson."""


class Ladder(NamedTuple):
    name: str
    steps: tuple[Step, ...]
    most_stars: int = MOST_STARS
    """For one step, as the figure `stars` of its result. With 0, a step is just done or not."""
    is_locked: bool = False
    """Whether a step opens only once the one before it is taken."""
    counts: Callable[[Collection[str]], bool] = lambda unranked: not unranked
    """Whether a win counts, given the reasons why it is unranked."""

    def step_at(self, level: str) -> int | None:
        return next((at for at, step in enumerate(self.steps) if level in step.levels), None)


class Progress(NamedTuple):
    """How far one player has come."""

    ladder: Ladder
    earned: Sequence[int]
    """For each step its stars, or 1 where there are none to earn. 0 until it is taken."""

    @property
    def done(self) -> int:
        return sum(map(bool, self.earned))

    @property
    def total(self) -> int:
        return len(self.earned)

    @property
    def stars(self) -> int | None:
        return sum(self.earned) if self.ladder.most_stars else None

    @property
    def next(self) -> int | None:
        """The first step that is not taken or, after those, the first that lacks a star."""
        lacking = [at for at, held in enumerate(self.earned) if held < self.ladder.most_stars]
        return self.earned.index(0) if 0 in self.earned else next(iter(lacking), None)

    def after(self, step: int) -> int | None:
        """The first step that is not taken, from the one after this round to it."""
        order = (at % self.total for at in range(step + 1, step + 1 + self.total))
        return next((at for at in order if not self.earned[at]), None)

    def is_open(self, step: int) -> bool:
        return not self.ladder.is_locked or step == 0 or any(self.earned[step - 1 :])


class Placing(NamedTuple):
    """The part of a result that a league needs."""

    run: str
    level: str
    place: int
    is_finished: bool
    unranked: Sequence[str]
    rules_version: int
    is_brought: bool = False
    """Restored from another folder."""
