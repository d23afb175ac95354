"""Putting food out, and eating it."""

from collections.abc import Callable

from games.rng import Rng
from games.snake.events import Ate
from games.snake.grid import OUTSIDE, Cell
from games.snake.state import Crate, Food, Kind, Rule, Snake, State
from games.snake.things import Things

_FIRST_TRIES = 8
_CLEAR_AHEAD = 5


def pick_cell(state: State, suits: Callable[[Cell], bool] | None = None) -> Cell | None:
    """Any empty cell that suits, each as likely as the next, or None if there is none.

    A pick takes one number from the game's stream and tries the whole board first. So two games
    on one seed get their food in the same places, except where a snake is in the way.
    """

    def fits(cell: Cell) -> bool:
        return state.is_empty(cell) and (suits is None or suits(cell))

    rng = Rng(state.rng.bits())
    for _ in range(_FIRST_TRIES):
        if fits(cell := rng.choice(state.grid.cells)):
            return cell
    cells = [cell for cell in state.grid.cells if cell not in state.taken and fits(cell)]
    return rng.choice(cells) if cells else None


def helpings(state: State) -> int:
    """How much food is out. A portal's two ends are one helping, and so is a box or a crate."""
    apples = sum(
        food.kind == Kind.APPLE and (food.twin is None or cell < food.twin)
        for cell, food in state.foods.items()
    )
    return apples + len(state.boxes) + len(state.crates)


def place_things(state: State, things: Things) -> None:
    state.foods = dict.fromkeys(things.apples, Food(Kind.APPLE, state.clock))
    state.foods |= dict.fromkeys(things.toadstools, Food(Kind.POISON, state.clock))
    for ends in things.portals:
        for cell, twin in (ends, ends[::-1]):
            state.foods[cell] = Food(Kind.APPLE, state.clock, twin)
    state.boxes = {box: key for key, box in things.keys}
    state.crates = {cell: Crate(mark, state.clock) for cell, mark in things.crates}


def restock(state: State) -> None:
    """Put out as much food as the game should have, or as much as there is room for."""
    if state.options.is_puzzle:
        return
    for _ in range(state.options.foods - helpings(state)):
        serve(state)


def serve(state: State, cell: Cell | None = None, after: Rule | None = None) -> None:
    """Put out one helping, in the way of the first rule that has one, or else as a plain apple.

    A rule hands a helping on to those `after` it: a crate gives a key, and its box a portal.
    """
    first = state.rules.index(after) + 1 if after else 0
    if any(rule.serve(state, cell) for rule in state.rules[first:]):
        return
    if cell is None:
        cell = pick_cell(state)
    if cell is None:  # on a crowded board, anything else gives way to an apple
        cell = next(iter(state.cells_with(Kind.POISON) + state.cells_with(Kind.BONUS)), None)
    if cell is not None:
        state.foods[cell] = Food(Kind.APPLE, state.clock)


def in_the_way(state: State) -> set[Cell]:
    """The cells where something harmful would appear too late to be avoided."""
    cells: set[Cell] = set()
    for snake in state.living:
        for near in state.grid.around(snake.head):
            cells |= state.grid.around(near)
        for direction in (snake.facing, *snake.turns):
            cells.update(state.grid.ahead(snake.head, direction, _CLEAR_AHEAD))
    return cells


def pick_harmless_cell(state: State, but: Cell | None = None) -> Cell | None:
    """A cell for something solid. It touches nothing else that is, so it can be walked round.

    Nor does it leave a dead end, where food would be bait.
    """
    neighbours, solids, banned = state.grid.neighbours, state.solids, {*in_the_way(state), but}

    def is_harmless(cell: Cell) -> bool:
        return solids.isdisjoint(state.grid.around(cell)) and all(
            len(set(neighbours[side]) - solids - {cell, OUTSIDE}) >= 2
            for side in neighbours[cell]
            if side != OUTSIDE
        )

    return pick_cell(state, lambda cell: cell not in banned and is_harmless(cell))


def eat(state: State, snake: Snake, food: Food) -> Ate:
    """Score the food that a snake's head has just reached."""
    state.foods.pop(snake.head, None)
    state.flights.pop(snake.head, None)
    if food.twin is not None:
        for cell in [cell for cell, other in state.foods.items() if other.twin == snake.head]:
            del state.foods[cell]
            state.flights.pop(cell, None)
    if food.kind == Kind.POISON:
        tuning = state.options.tuning
        lost = shorten(state, snake, tuning.poison_segments)
        # A segment costs the most it can have earned, so growing it again gains nothing.
        points = -min(snake.score, lost * tuning.food_points)
        snake.combo = 0
    else:
        points = state.value(food)
        for rule in state.rules:
            points = rule.worth(state, snake, points)
        snake.meals += 1
        snake.last_meal = state.clock
    snake.score += points
    return Ate(snake.seat, snake.head, snake.facing, food, points, snake.combo)


def shorten(state: State, snake: Snake, segments: int) -> int:
    """Take segments off the tail, never the head, and say how many went."""
    lost = min(segments, len(snake.body) - 1)
    for _ in range(lost):
        state.drop_tail(snake)
    return lost
