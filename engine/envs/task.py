"""What turns a game into a task to be learnt: its observations, its actions and its rewards."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from gymnasium import Space
from numpy.typing import NDArray

from engine.bots.botfile import UNRANKED
from engine.run import Run
from games.protocol import Game, Occupant, Options, Seat, State

AGENT = Occupant(kind="script", name="Agent")


def choice(action: Any, count: int) -> int:
    """One of `count` actions, as any kind of whole number. Raises ValueError for anything else."""
    try:
        if 0 <= (number := operator.index(action)) < count:
            return number
    except TypeError:
        pass
    raise ValueError(f"action: {action!r} is not a whole number from 0 to {count - 1}")


class Task(ABC, Generic[Options, State]):
    """An agent sees only its seat's view. Rewards are the referee's, and may use the state."""

    max_steps: int
    steps_a_second: ClassVar[int]
    observation_space: Space[Any]
    action_space: Space[Any]
    run: Run[Options, State]

    def __init__(self, game: Game[Options, State, Any], options: Options) -> None:
        self.game, self.options = game, options

    @staticmethod
    @abstractmethod
    def defaults(agents: int) -> tuple[str, dict[str, object]]:
        """The preset and the values to use for this many agents, unless others are given."""

    def reset(self, seed: int, seats: Sequence[Seat]) -> None:
        self.run = Run(self.game, self.options, seed, humans=0)
        self.run.unrank(UNRANKED)
        for seat in seats:
            self.run.hand_over(seat, AGENT)

    @abstractmethod
    def act(self, actions: Mapping[Seat, Any]) -> None:
        """Play on to the moment of the next decision."""

    @abstractmethod
    def observe(self, seat: Seat) -> NDArray[Any]: ...

    @abstractmethod
    def earned(self, seat: Seat) -> float:
        """All of a seat's rewards so far. A step's reward is the change in this."""

    @abstractmethod
    def is_done(self, seat: Seat) -> bool: ...

    def info(self, seat: Seat) -> dict[str, Any]:
        """The score is what the mode says that it is."""
        result = self.game.rules.result(self.run.state, seat)
        return {"score": self.run.mode.score.of(result), **result.figures}
