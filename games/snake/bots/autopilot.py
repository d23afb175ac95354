"""The autopilot: plans a path to each meal, and follows it while the board stays as it was.

While the snake lies on the one-way `streets` it is safe, and a `beam` search looks only for speed.
Elsewhere it plays for `survival`, and steers onto the streets if there are any. When it stops
growing it first takes the shortest path, then risks, and at last gives up, so `sim` always ends.
"""

from collections import deque
from collections.abc import Sequence
from typing import Annotated, TypeAlias

from pydantic import Field

from games.protocol import Model, Order
from games.rng import Rng, derive
from games.snake import commands
from games.snake.bots.beam import Beam
from games.snake.bots.paths import Situation, opening_times, shortest, useful_pushes
from games.snake.bots.streets import Streets, both_streets, has_streets, make_streets
from games.snake.bots.survival import path_to_food, path_to_push, step_to_safety
from games.snake.grid import Cell, Direction
from games.snake.options import MAX_SIDE, Options
from games.snake.state import Phase, Snake, State
from games.snake.things import NOTHING

# Patience, in steps for each cell of the board since the snake was last at a new greatest length.
_PATIENCE_WITH_BEAM = 2
_PATIENCE_WITH_CARE = 4
_PATIENCE = 10

_MAX_CELLS = MAX_SIDE**2
_Count: TypeAlias = Annotated[int, Field(ge=0, lt=2**53)]
_Cells: TypeAlias = Annotated[tuple[_Count, ...], Field(max_length=_MAX_CELLS)]


class _Memory(Model):
    """A search is not stored. It is run again from where it began, and comes out the same."""

    longest: _Count
    grew_at: _Count
    expected: _Cells
    route: _Cells
    search: tuple[bool, _Cells, _Cells, _Cells] | None
    searched_steps: int = Field(ge=0, le=_MAX_CELLS)


class Autopilot:
    """A controller for a lone snake. It can take over at any tick."""

    def __init__(self, options: Options, seed: int, memory: bytes | None = None) -> None:
        self._grid = options.grid
        self._seed = seed
        self._longest = 0
        self._grew_at = 0
        self._expected: tuple[int, ...] = ()
        """What the board will look like at the next step, if the plan still holds."""
        self._route: deque[Cell] = deque()
        self._beam: Beam | None = None
        self._streets = both_streets(self._grid)
        if memory is not None:
            self._recall(_Memory.model_validate_json(memory))

    def decide(self, view: State) -> Sequence[Order]:
        snake = view.solo
        if view.is_over or not view.is_due(snake):
            return []
        way = self._choose(view, snake)
        if view.phase == Phase.WAITING or way != snake.aim or len(snake.turns) > 1:
            return [(snake.seat, commands.aim(way))]
        return []

    def planned_path(self) -> list[Cell]:
        """The cells that the head is expected to enter next."""
        return self._beam.ahead() if self._beam else list(self._route)

    def memory(self) -> bytes:
        search = None
        if self._beam:
            origin = self._beam.situation
            search = (self._beam.streets.clockwise, origin.body, origin.food, origin.poison)
        memory = _Memory(
            longest=self._longest,
            grew_at=self._grew_at,
            expected=self._expected,
            route=tuple(self._route),
            search=search,
            searched_steps=self._beam.taken if self._beam else 0,
        )
        return memory.model_dump_json().encode()

    def _recall(self, memory: _Memory) -> None:
        self._longest, self._grew_at = memory.longest, memory.grew_at
        self._expected, self._route = memory.expected, deque(memory.route)
        if max(memory.route, default=0) not in self._grid.cells:
            raise ValueError("the autopilot's route leaves the board")
        if memory.search is not None:
            clockwise, body, food, poison = memory.search
            if not (has_streets(self._grid) and body and max(body + food) in self._grid.cells):
                raise ValueError("the autopilot's search does not fit the board")
            origin = Situation(body, Direction.RIGHT, food, poison, portals=(), rocks=())
            self._beam = Beam(self._grid, make_streets(self._grid, clockwise), origin)
            for _ in range(memory.searched_steps):
                next(self._beam, None)

    def _choose(self, state: State, snake: Snake) -> Direction:
        if len(snake.body) > self._longest:
            self._longest, self._grew_at = len(snake.body), snake.steps
        board = (len(snake.body), len(state.rocks), *state.foods, *state.boxes, *state.crates)
        cell = self._follow() if self._expected == (snake.steps, snake.head, *board) else None
        if cell not in self._grid.neighbours[snake.head]:
            self._plan(state, snake)
            cell = self._follow()
        if cell is None:  # trapped, or out of patience: turning and turning ends the game
            return snake.headings[0].clockwise
        self._expected = (snake.steps + 1, cell, *board)
        return self._grid.direction(snake.head, cell)

    def _follow(self) -> Cell | None:
        if self._beam:
            return next(self._beam, None)
        return self._route.popleft() if self._route else None

    def _plan(self, state: State, snake: Snake) -> None:
        grid, situation = self._grid, Situation.of(state, snake)
        hunger = (snake.steps - self._grew_at) / len(grid.cells)
        streets = self._nearest_streets(state, snake)
        self._beam, self._route = None, deque()
        if streets and streets.kept(snake.body, snake.headings) == len(snake.body):
            if hunger < _PATIENCE_WITH_BEAM:
                self._beam = Beam(grid, streets, situation)
            elif hunger < _PATIENCE or not (situation.poison or "winged" in state.options.rules):
                opens = opening_times(grid, [situation.body], ())
                self._route += shortest(streets.exits, opens, snake.head, situation.food)
        elif hunger < _PATIENCE or "peaceful" in state.options.rules:
            # Keeping to the streets where it can, a tangled snake soon lies wholly on them.
            careful = hunger < _PATIENCE_WITH_CARE
            exits = streets.exits if streets and hunger < 1 else grid.neighbours
            liked = streets.exits[snake.head] if streets and hunger < 1 else ()
            rng = Rng(derive(self._seed, "autopilot", snake.steps))
            self._route += (
                path_to_food(grid, situation, exits, careful)
                or path_to_push(grid, situation, useful_pushes(state))
                or step_to_safety(grid, situation, liked, rng)
            )

    def _nearest_streets(self, state: State, snake: Snake) -> Streets | None:
        """The streets that the snake has kept to for longest, in a game where they hold."""
        broken = state.rocks or {"walls", "portal", "keys", "crates"} & set(state.options.rules)
        if broken or state.options.things != NOTHING or not self._streets:
            return None
        return max(self._streets, key=lambda streets: streets.kept(snake.body, snake.headings))
