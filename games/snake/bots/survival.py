"""Playing for survival, where the streets promise nothing: eat only if a way out is left."""

from collections.abc import Sequence
from itertools import pairwise

from games.rng import Rng
from games.snake.bots.paths import Exits, Push, Situation, opening_times, shortest, spread
from games.snake.grid import DIRECTIONS, OUTSIDE, Cell, Grid

_FOODS_TRIED = 2
_DAWDLE_WORK = 200
_LONG_ENOUGH = 100
"""A walk of this many steps counts as a way out, however long the snake."""


def path_to_food(grid: Grid, situation: Situation, exits: Exits, careful: bool) -> list[Cell]:
    """A path to a near meal or key. A careful one avoids poison, and leaves a way out."""
    goals = {*situation.food, *situation.keys}
    shut = [*situation.rocks, *(situation.poison if careful else ())]
    for _ in range(_FOODS_TRIED):
        opens = opening_times(grid, [situation.body], shut)
        path = shortest(exits, opens, situation.body[0], goals, _behind(grid, situation))
        if not path or not careful or _prospects(grid, _after(grid, situation, path), 1)[0]:
            return path
        goals.remove(path[-1])
        shut.append(path[-1])
    return []


def path_to_push(grid: Grid, situation: Situation, pushes: Sequence[Push]) -> list[Cell]:
    """A path that ends with one of these pushes, and leaves a way out afterwards."""
    head, behind = situation.body[0], _behind(grid, situation)
    options = []
    for push in pushes:
        shut = [*situation.rocks, *situation.poison, *situation.food, *situation.keys, push.end]
        opens = opening_times(grid, [situation.body], shut)
        path = (
            [] if head == push.head else shortest(grid.neighbours, opens, head, [push.head], behind)
        )
        if path or (head == push.head and push.crate != behind):
            options.append(([*path, push.crate], push))
    for path, push in sorted(options, key=lambda option: len(option[0]))[:_FOODS_TRIED]:
        rocks = tuple(push.end if cell == push.crate else cell for cell in situation.rocks)
        after = _after(grid, situation, path)._replace(rocks=rocks)
        is_blocked = push.end in situation.body[: max(0, len(situation.body) - len(path) + 1)]
        if not is_blocked and _prospects(grid, after, 1)[0]:
            return path
    return []


def step_to_safety(grid: Grid, situation: Situation, liked: Sequence[Cell], rng: Rng) -> list[Cell]:
    """One step that keeps the tail in reach or, failing that, the most room."""
    opens = opening_times(grid, [situation.body], situation.rocks)
    sides = grid.neighbours[situation.body[0]]
    steps = [
        sides[way]
        for way in DIRECTIONS
        if way != situation.heading.opposite and opens[sides[way]] <= 1
    ]
    rng.shuffle(steps)  # so that going round in circles sooner or later turns up something new

    def merit(cell: Cell) -> tuple[int, ...]:
        after = _after(grid, situation, [cell])
        if _prospects(grid, after, 1)[0]:
            return 2, cell not in situation.poison, cell in liked
        return _prospects(grid, after, 0)

    return [max(steps, key=merit)] if steps else []


def _behind(grid: Grid, situation: Situation) -> Cell:
    return grid.neighbours[situation.body[0]][situation.heading.opposite]


def _after(grid: Grid, situation: Situation, path: Sequence[Cell]) -> Situation:
    """The situation once a path has been taken, not counting food that is yet to appear."""
    end = path[-1]
    landing = dict(situation.portals).get(end, end)
    trail = (landing, *reversed(path[:-1]), *situation.body)
    body = trail[: len(situation.body) + (end in situation.food)]
    heading = grid.direction(trail[1], end)
    if situation.swaps_ends and end in situation.food:
        body = body[::-1]
        if body[0] in grid.neighbours[body[1]]:  # not so where the tail lay in a portal
            heading = grid.direction(body[1], body[0])
    food = tuple(cell for cell in situation.food if cell not in (end, landing))
    return situation._replace(body=body, heading=heading, food=food)


def _prospects(grid: Grid, situation: Situation, margin: int) -> tuple[bool, int]:
    """Whether the snake can get onto its own trail, and follow that for ever.

    If not, also how many cells it can reach. It must be able to grow by `margin` on the way.
    """
    body = situation.body
    if len(set(body)) + len(situation.rocks) == len(grid.cells):
        return True, 0
    # Food is in the way: eating it would hold the tail back, or throw the head elsewhere.
    grown = [*body, *[OUTSIDE] * margin]
    opens = opening_times(grid, [grown], [*situation.rocks, *situation.food, OUTSIDE])
    trail = {body[0]}
    for cell, behind in pairwise(body):
        if behind not in grid.neighbours[cell]:  # a portal, which has closed since
            break
        trail.add(behind)
    behind, room = _behind(grid, situation), 0
    for layer in spread(grid.neighbours, opens, body[0], behind):
        room += len(layer)
        if not trail.isdisjoint(layer):
            return True, 0
        if room > len(body):
            break
    return _can_dawdle(grid, opens, [behind, body[0]], trail, min(len(body), _LONG_ENOUGH)), room


def _can_dawdle(
    grid: Grid, opens: list[int], start: list[Cell], trail: set[Cell], enough: int
) -> bool:
    """Whether some winding walk from the end of `start` lasts until the trail opens.

    Hugging whatever is shut wastes the least room, so those steps are tried first.
    """
    walk = dict.fromkeys(start)

    def onward(cell: Cell) -> list[Cell]:
        step = len(walk) - 1
        return [side for side in grid.neighbours[cell] if opens[side] <= step and side not in walk]

    untried = [onward(start[-1])]
    for _ in range(_DAWDLE_WORK):
        if not untried:
            break
        if not untried[-1]:
            untried.pop()
            walk.popitem()
            continue
        cell = untried[-1].pop()
        if cell in trail or len(untried) > enough:
            return True
        walk[cell] = None
        untried.append(sorted(onward(cell), key=lambda side: -len(onward(side))))
    return False
