"""Shortest paths on a board whose snakes move out of the way as time passes."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from games.snake.crates import pushes_to
from games.snake.grid import DIRECTIONS, OUTSIDE, Cell, Direction, Grid
from games.snake.state import Kind, Snake, State

NEVER = 1 << 30
Exits: TypeAlias = Sequence[Sequence[Cell]]
"""For each cell, the cells that may come next. OUTSIDE among them is passed over."""


class Situation(NamedTuple):
    """All that a lone snake's plan depends on."""

    body: tuple[Cell, ...]
    heading: Direction
    food: tuple[Cell, ...]
    poison: tuple[Cell, ...]
    portals: tuple[tuple[Cell, Cell], ...]
    rocks: tuple[Cell, ...]
    """With the boxes and the crates."""
    keys: tuple[Cell, ...] = ()
    swaps_ends: bool = False

    @staticmethod
    def of(state: State, snake: Snake) -> "Situation":
        foods = state.foods.items()
        return Situation(
            tuple(snake.body),
            snake.headings[0],
            tuple(cell for cell, food in foods if food.kind != Kind.POISON),
            tuple(state.cells_with(Kind.POISON)),
            tuple((cell, food.twin) for cell, food in foods if food.twin is not None),
            tuple(sorted(state.solids)),
            tuple(state.boxes.values()),
            "twin" in state.options.rules,
        )


class Push(NamedTuple):
    """Three cells in a line."""

    head: Cell
    crate: Cell
    end: Cell


def useful_pushes(state: State) -> list[Push]:
    """Those that bring a crate nearer to its mark, unless a snake is in the way by then."""
    found = []
    for cell, crate in state.crates.items():
        pushes = pushes_to(state.grid, frozenset(state.rocks), crate.mark)
        sides = state.grid.neighbours[cell]
        for way in DIRECTIONS:
            head, end = sides[way.opposite], sides[way]
            is_free = state.is_clear(end) or end in state.taken
            if is_free and head != OUTSIDE and pushes.get(end, NEVER) < pushes.get(cell, 0):
                found.append(Push(head, cell, end))
    return found


def opening_times(grid: Grid, bodies: Sequence[Sequence[Cell]], shut: Sequence[Cell]) -> list[int]:
    """The first step on which each cell can be entered: 0 if it is free, 1 for a tail, and so on.

    The list has one more entry, so that OUTSIDE is an index too.
    """
    opens = [0] * len(grid.cells) + [NEVER]
    for body in bodies:
        for step, cell in enumerate(reversed(body), 1):
            opens[cell] = step
    for cell in shut:
        opens[cell] = NEVER
    return opens


def spread(
    exits: Exits, opens: Sequence[int], start: Cell, behind: Cell = OUTSIDE
) -> Iterator[Mapping[Cell, Cell]]:
    """The cells that are first reached on step 1, 2, and so on, each with the cell before it."""
    seen = {start}
    layer = {start: start}
    step = 0
    while layer:
        step += 1
        last, layer = layer, {}
        for cell in last:
            for ahead in exits[cell]:
                if opens[ahead] <= step and ahead not in seen and (step > 1 or ahead != behind):
                    seen.add(ahead)
                    layer[ahead] = cell
        if layer:
            yield layer


def shortest(
    exits: Exits, opens: Sequence[int], start: Cell, goals: Container[Cell], behind: Cell = OUTSIDE
) -> list[Cell]:
    """The cells from just after `start` to the nearest goal, or none if no goal is reached."""
    came_from: dict[Cell, Cell] = {}
    for layer in spread(exits, opens, start, behind):
        came_from.update(layer)
        for cell in layer:
            if cell in goals:
                path = [cell]
                while came_from[path[-1]] != start:
                    path.append(came_from[path[-1]])
                return path[::-1]
    return []
