"""The bot that plays a puzzle."""

from collections.abc import Sequence
from itertools import takewhile

from pydantic import Field

from games.protocol import Model, Order
from games.snake import commands
from games.snake.bots.search import Search
from games.snake.grid import Direction
from games.snake.puzzle import MOST_MOVES
from games.snake.state import State


class _Memory(Model):
    solution: tuple[Direction, ...] = Field(max_length=MOST_MOVES)


class Solver:
    """It can take over at any move, undoes what it must, and gives up if it finds no solution."""

    def __init__(self, memory: bytes | None = None) -> None:
        self._solution = _Memory.model_validate_json(memory).solution if memory else ()

    def decide(self, view: State) -> Sequence[Order]:
        if view.is_over or not view.is_due(view.solo):
            return []
        self._solution = self._solution or Search(view.options).solve(view.moves).moves or ()
        if wrong := wrong_moves(view.moves, self._solution):
            return [(0, commands.undo(wrong))]
        rest = self._solution[len(view.moves) :]
        return [(0, commands.aim(rest[0]) if rest else commands.FINISH)]

    def memory(self) -> bytes:
        return _Memory(solution=self._solution).model_dump_json().encode()


def wrong_moves(played: Sequence[Direction], solution: Sequence[Direction]) -> int:
    """How many must be undone to be back on a solution."""
    shared = takewhile(lambda ways: ways[0] == ways[1], zip(played, solution, strict=False))
    return len(played) - len(list(shared))
