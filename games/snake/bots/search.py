"""The search that solves a puzzle: A*, over positions that are cheap to copy and to compare.

It proves the ladder's pars, tells a maker whether a puzzle can be solved, and gives hints.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from games.snake import rules
from games.snake.bots.paths import NEVER
from games.snake.crates import pushes_to
from games.snake.grid import DIRECTIONS, OUTSIDE, Cell, Direction
from games.snake.options import Options
from games.snake.puzzle import MOST_MOVES
from games.snake.state import Kind

BUDGET = 120_000
"""Positions, or work that takes as long. Half as much again may go on any solution at all."""
_HASTE = 4
_CELLS_PER_POSITION = 20


class Position(NamedTuple):
    body: tuple[Cell, ...]
    headings: tuple[int, ...]
    """The head's alone, unless the snake swaps ends."""
    things: int
    """A bit for each cell that holds food or a key."""
    crates: tuple[Cell, ...]
    """OUTSIDE for one that has reached its mark."""


class Answer(NamedTuple):
    moves: tuple[Direction, ...] | None
    """A solution, from the puzzle's start."""
    is_sure: bool
    """If so no solution is shorter, or there is none at all. If not, the budget ran out."""


class Puzzle:
    """The rules of `games.snake.puzzle` again, at many times their speed."""

    def __init__(self, options: Options) -> None:
        state = rules.start(options, seed=0)
        self.grid, self.rocks = state.grid, frozenset(state.rocks)
        self.boxes, self.marks = state.boxes, [crate.mark for crate in state.crates.values()]
        self.keys = {key: box for box, key in state.boxes.items()}
        self.toadstools = frozenset(state.cells_with(Kind.POISON))
        self.portals = {at: food.twin for at, food in state.foods.items() if food.twin is not None}
        self._swaps_ends, self._bite = "twin" in options.rules, options.tuning.poison_segments
        self._wanted = ~sum(1 << cell for cell in self.toadstools)
        headings = tuple(state.solo.headings)
        self.start = Position(
            tuple(state.solo.body),
            headings if self._swaps_ends else headings[:1],
            sum(1 << cell for cell in (*state.foods, *self.keys)),
            tuple(state.crates),
        )

    def is_solved(self, position: Position) -> bool:
        return not position.things & self._wanted and max(position.crates, default=-1) < 0

    def goals(self, position: Position) -> list[Cell]:
        """The cells that the head has yet to visit. For a portal, either end will do."""
        bits = bin(position.things & self._wanted)[::-1]
        cells = [cell for cell, bit in enumerate(bits) if bit == "1"]
        marks = zip(position.crates, self.marks, strict=True)
        cells += [self.keys[cell] for cell in cells if cell in self.keys]
        return cells + [cell for pair in marks if pair[0] != OUTSIDE for cell in pair]

    def steps(self, position: Position) -> Iterator[tuple[Direction, Position]]:
        for way in DIRECTIONS:
            if (after := self.step(position, way)) is not None:
                yield way, after

    def step(self, position: Position, way: Direction) -> Position | None:
        body, headings, things, crates = position
        cell = self.grid.neighbours[body[0]][way]
        if way == headings[0] ^ 2 or self._is_solid(cell, things):
            return None
        if cell in body and cell != body[-1]:
            return None
        if cell in crates:
            end, which = self.grid.neighbours[cell][way], crates.index(cell)
            if self._is_solid(end, things) or things >> end & 1 or end in body or end in crates:
                return None
            if end == self.marks[which]:
                things, end = things | 1 << end, OUTSIDE
            crates = (*crates[:which], end, *crates[which + 1 :])
        length = len(body)
        if things >> cell & 1:
            things ^= 1 << cell
            if cell in self.keys:
                things |= 1 << self.keys[cell]
            elif cell in self.toadstools:
                length = max(1, length - self._bite)
            else:
                length += 1
                cell = self.portals.get(cell, cell)
                things &= ~(1 << cell)
        moved = (cell, *body[: length - 1])
        if not self._swaps_ends:
            return Position(moved, (way,), things, crates)
        headings = (way, *headings[: length - 1])
        if length > len(body):
            links = [heading ^ 2 for heading in headings[-2::-1]]
            return Position(moved[::-1], (*links, links[-1]), things, crates)
        return Position(moved, headings, things, crates)

    @property
    def walks(self) -> bool:
        """Whether the head gets everywhere by steps and portals, so that distances bound it."""
        return not self._swaps_ends

    def _is_solid(self, cell: Cell, things: int) -> bool:
        is_locked = cell in self.boxes and things >> self.boxes[cell] & 1 == 1
        return cell == OUTSIDE or cell in self.rocks or is_locked


class Search:
    """One question's worth of work."""

    def __init__(
        self, options: Options, cancelled: Callable[[], bool] = lambda: False, budget: int = BUDGET
    ) -> None:
        self.puzzle = puzzle = Puzzle(options)
        self._cancelled, self._budget, self._spent = cancelled, budget, 0
        self._pushes = [pushes_to(puzzle.grid, puzzle.rocks, mark) for mark in puzzle.marks]
        self._distances: dict[Cell, list[int]] = {}
        self._bounds: dict[tuple[int, tuple[Cell, ...]], tuple[list[list[int]], int]] = {}
        self._is_hasty = False
        """If so it puts progress before the count of moves, and may miss the shortest solution."""
        self._lost: set[Position] = set()

    def solve(self, played: Sequence[Direction] = ()) -> Answer:
        """The shortest solution that keeps as many of the moves played as any can."""
        line = [self.puzzle.start]
        for way in played:
            line.append(self.puzzle.step(line[-1], way) or line[-1])
        for is_hasty in (False, True):
            self._is_hasty = is_hasty
            self._bounds.clear()
            while line and (answer := self._from(line[-1])) == (None, True):
                line.pop()
            if not line:
                return Answer(None, is_sure=True)
            if answer.moves is not None:
                moves = (*played[: len(line) - 1], *answer.moves)
                return Answer(moves if len(moves) < MOST_MOVES else None, not self._is_hasty)
        return Answer(None, is_sure=False)

    def _from(self, start: Position) -> Answer:
        weight = _HASTE if self._is_hasty else 1
        puzzle, cost = self.puzzle, 1 + len(start.body) // _CELLS_PER_POSITION
        routes: dict[Position, tuple[int, Position, Direction]] = {start: (0, start, Direction.UP)}
        queue = [(0, 0, start)]
        while queue:
            if self._is_spent():
                return Answer(None, is_sure=False)
            _, minus_moves, position = heappop(queue)
            if -minus_moves > routes[position][0]:
                continue
            if puzzle.is_solved(position):
                ways = []
                while position != start:
                    _, position, way = routes[position]
                    ways.append(way)
                return Answer(tuple(reversed(ways)), is_sure=True)
            moves = 1 - minus_moves
            for way, after in puzzle.steps(position):
                if after in self._lost or (after in routes and routes[after][0] <= moves):
                    continue
                self._spent += cost
                if (estimate := self._estimate(after)) < NEVER:
                    routes[after] = (moves, position, way)
                    heappush(queue, (moves + weight * estimate, -moves, after))
        self._lost.update(routes)
        return Answer(None, is_sure=True)

    def _is_spent(self) -> bool:
        limit = self._budget * 3 // 2 if self._is_hasty else self._budget
        return self._spent >= limit or self._cancelled()

    def _estimate(self, position: Position) -> int:
        """The way to the nearest goal and the shortest tree that joins all, so never too high."""
        if (bound := self._bounds.get(key := position[2:])) is None:
            bound = self._bounds[key] = self._bound(position)
        distances, rest = bound
        return rest + min([each[position.body[0]] for each in distances], default=0)

    def _bound(self, position: Position) -> tuple[list[list[int]], int]:
        crates = zip(position.crates, self._pushes, strict=True)
        pushes = sum(table.get(crate, NEVER) for crate, table in crates if crate != OUTSIDE)
        if pushes >= NEVER:
            return [], NEVER
        portals = self.puzzle.portals
        goals = [cell for cell in self.puzzle.goals(position) if portals.get(cell, cell) >= cell]
        self._spent += len(goals) ** 2 // _CELLS_PER_POSITION
        if not goals or not (self.puzzle.walks or self._is_hasty) or self._is_spent():
            return [], len(goals)
        distances = [self._distances_to(goal) for goal in goals]
        if self._is_hasty:
            span = self.puzzle.grid.width + self.puzzle.grid.height
            return distances, span * (len(goals) + pushes)
        gaps, tree = {goal: distances[0][goal] for goal in goals[1:]}, 0
        while gaps:
            tree += gaps.pop(nearest := min(gaps, key=gaps.__getitem__))
            onward = self._distances[nearest]
            gaps = {goal: min(gap, onward[goal]) for goal, gap in gaps.items()}
        return distances, tree

    def _distances_to(self, goal: Cell) -> list[int]:
        """With only the rocks in the way, and as if every portal stayed open."""
        if goal not in self._distances:
            puzzle, queue = self.puzzle, deque([(goal, 0)])
            found = self._distances[goal] = [NEVER] * len(puzzle.grid.cells)
            self._spent += len(found) // 2
            while queue:
                cell, distance = queue.popleft()
                if cell != OUTSIDE and cell not in puzzle.rocks and distance < found[cell]:
                    found[cell] = distance
                    queue.extend((side, distance + 1) for side in puzzle.grid.neighbours[cell])
                    if cell in puzzle.portals:
                        queue.appendleft((puzzle.portals[cell], distance))
        return self._distances[goal]
