"""Playing for survival, where the streets promise nothing: eat only if a way out is left."""

from collections.abc import Sequence

from games.rng import Rng
from games.snake.bots.paths import Exits, Situation, opening_times, shortest, spread
from games.snake.grid import DIRECTIONS, Cell, Grid

_FOODS_TRIED = 2


def path_to_food(grid: Grid, situation: Situation, exits: Exits, careful: bool) -> list[Cell]:
    """A path to a near meal. A careful one avoids poison, and leaves a way out afterwards."""
    goals = set(situation.food)
    shut = [*situation.rocks, *(situation.poison if careful else ())]
    for _ in range(_FOODS_TRIED):
        opens = opening_times(grid, [situation.body], shut)
        path = shortest(exits, opens, situation.body[0], goals, _behind(grid, situation))
        if not path or not careful or _prospects(grid, _after(grid, situation, path))[0]:
            return path
        goals.remove(path[-1])
        shut.append(path[-1])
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

    def merit(cell: Cell) -> tuple[bool, bool, bool, int]:
        escapes, room = _prospects(grid, _after(grid, situation, [cell]))
        return escapes, escapes and cell not in situation.poison, escapes and cell in liked, room

    return [max(steps, key=merit)] if steps else []


def _behind(grid: Grid, situation: Situation) -> Cell:
    return grid.neighbours[situation.body[0]][situation.heading.opposite]


def _after(grid: Grid, situation: Situation, path: Sequence[Cell]) -> Situation:
    """The situation once a path has been taken, not counting food that is yet to appear."""
    end = path[-1]
    landing = dict(situation.portals).get(end, end)
    trail = (landing, *reversed(path[:-1]), *situation.body)
    return situation._replace(
        body=trail[: len(situation.body) + (end in situation.food)],
        heading=grid.direction(trail[1], end),
        food=tuple(cell for cell in situation.food if cell not in (end, landing)),
    )


def _prospects(grid: Grid, situation: Situation) -> tuple[bool, int]:
    """Whether the snake can get onto its own trail, and follow that for ever.

    If not, also how many cells it can reach.
    """
    body = situation.body
    if len(body) + len(situation.rocks) == len(grid.cells):
        return True, 0
    # Food is in the way: eating it would hold the tail back, or throw the head elsewhere.
    opens = opening_times(grid, [body], [*situation.rocks, *situation.food])
    trail = set(body)
    room = 0
    for step, layer in enumerate(spread(grid.neighbours, opens, body[0], _behind(grid, situation))):
        if step >= len(body) or not trail.isdisjoint(layer):
            return True, 0
        room += len(layer)
    return False, room
