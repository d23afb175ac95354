"""Choosing, among the safe paths along the streets, one that keeps later food near.

The shortest path is a poor choice: it cuts off patches of free cells, and food that lands in one
must wait for the tail. A path cuts off a patch exactly when it takes an untouched junction and
comes alongside a block that the snake already touches. That is cheap to check, so a beam search
can weigh thousands of paths for each meal.
"""

from collections.abc import Iterator
from typing import TypeAlias

from games.snake.bots.paths import NEVER, Situation, opening_times, shortest
from games.snake.bots.streets import Streets
from games.snake.grid import Cell, Grid

WIDTH = 64
WORK_PER_STEP = 700
"""Paths extended before the snake moves on. A long search continues over its next steps."""

# Costs, in steps.
_JUNCTION_COST = 0.5  # a snake that lies along itself touches few junctions
_CUT_COST = 0.2  # for each step that a patch stays cut off after the meal
_POISON_COST = 60
_SLACK = 8  # how much later than the earliest arrival a guiding path may arrive

_Path: TypeAlias = tuple[float, float, Cell, int, int]
"""Its promise, its cost beyond its length, its end, its cells and its choices, as bit masks."""


class Beam:
    """A search for the next meal, which gives out its path a step at a time."""

    def __init__(self, grid: Grid, streets: Streets, situation: Situation) -> None:
        self.streets = streets
        self.situation = situation
        self._opens = opens = opening_times(grid, [situation.body], ())
        self._room = max(1, len(grid.cells) - len(situation.body))
        self._direct = shortest(streets.exits, opens, situation.body[0], situation.food)
        self._soonest = len(self._direct)
        self._distances = self._distances_to_food()
        self._block_opens = [0] * streets.block_count
        for cell in reversed(situation.body):
            for block in streets.blocks[cell]:
                self._block_opens[block] = opens[cell]

        self._paths: list[_Path] = [(0, 0, situation.body[0], 0, 0)] if self._soonest else []
        self._depth = 0
        self._best_total: float = NEVER
        self._best = (0, 0)  # the length and the choices of the best path that reaches food
        self.taken = 0
        self._cell = situation.body[0]

    def __iter__(self) -> Iterator[Cell]:
        return self

    def __next__(self) -> Cell:
        work = 0
        while self._paths and work < WORK_PER_STEP:
            work += len(self._paths)
            self._extend()
        length, choices = self._leader()
        if self.taken < length:
            choice = choices >> self.taken & 1
        elif self.taken == 0 and self._direct:  # every path ran into itself
            choice = self.streets.exits[self._cell].index(self._direct[0])
        else:
            raise StopIteration
        self._paths = [path for path in self._paths if path[4] >> self.taken & 1 == choice]
        if self._best[0] <= self.taken or self._best[1] >> self.taken & 1 != choice:
            self._best_total, self._best = NEVER, (0, 0)
        self.taken += 1
        self._cell = self.streets.exits[self._cell][choice]
        return self._cell

    def ahead(self) -> list[Cell]:
        """The rest of the path that leads so far."""
        length, choices = self._leader()
        cells = [self._cell]
        for step in range(self.taken, length):
            cells.append(self.streets.exits[cells[-1]][choices >> step & 1])
        return cells[1:]

    def _leader(self) -> tuple[int, int]:
        """A finished path is followed only once nothing unfinished promises more."""
        return (self._depth, self._paths[0][4]) if self._paths else self._best

    def _distances_to_food(self) -> list[int]:
        """Steps to the food from each cell, through cells that will be open by then."""
        opens, entrances = self._opens, self.streets.entrances
        distances = [len(opens)] * len(opens)
        layer, distance = list(self.situation.food), 0
        for cell in layer:
            distances[cell] = 0
        while layer:
            distance += 1
            in_time = max(0, self._soonest + _SLACK - distance)
            last, layer = layer, []
            for cell in last:
                for before in entrances[cell]:
                    if distances[before] > distance and opens[before] <= in_time:
                        distances[before] = distance
                        layer.append(before)
        return distances

    def _extend(self) -> None:
        """Make every path a step longer, and keep the most promising: at most one to a cell."""
        self._depth = step = self._depth + 1
        moves, opens, distances = self.streets.moves, self._opens, self._distances
        poison, wait = self.situation.poison, self._soonest - step
        longer: dict[Cell, _Path] = {}
        for _, cost_so_far, end, cells, choices in self._paths:
            for choice, cell, bit, other, other_bit, block, block_bits in moves[end]:
                if opens[cell] > step or cells & bit:
                    continue
                cost, distance = cost_so_far, distances[cell]
                if opens[other] < step and not cells & other_bit:
                    cost += _JUNCTION_COST
                    if cells & block_bits:
                        cost += self._cut_cost(step + len(self.situation.body) - 4, cell)
                    elif self._block_opens[block] > step:
                        cost += self._cut_cost(self._block_opens[block], cell)
                if cell in poison:
                    cost += _POISON_COST
                promise = cost + (distance if distance > wait else wait) + distance / 100
                if distance == 0:
                    if step + cost < self._best_total:
                        self._best_total = step + cost
                        self._best = (step, choices | choice << step - 1)
                elif cell not in longer or promise < longer[cell][0]:
                    longer[cell] = (promise, cost, cell, cells | bit, choices | choice << step - 1)
        limit = self._best_total - step
        self._paths = sorted(path for path in longer.values() if path[0] < limit)[:WIDTH]

    def _cut_cost(self, heals: int, cell: Cell) -> float:
        """A patch costs nothing if it heals before the meal, and more the less room there is."""
        distance = self._distances[cell] % len(self._distances)  # out of reach counts as nothing
        life = heals - max(self._soonest, self._depth + distance)
        return life * (_CUT_COST + life / self._room) if life > 0 else 0
