"""Putting food out, and eating it."""

from collections.abc import Callable

from games.rng import Rng
from games.snake.events import Ate
from games.snake.grid import Cell
from games.snake.state import Food, Kind, Snake, State

_FIRST_TRIES = 8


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
    """How much food is out. The two ends of a portal are one helping."""
    return sum(
        food.kind == Kind.APPLE and (food.twin is None or cell < food.twin)
        for cell, food in state.foods.items()
    )


def restock(state: State) -> None:
    """Put out as much food as the game should have, or as much as there is room for."""
    for _ in range(state.options.foods - helpings(state)):
        if any(rule.serve(state) for rule in state.rules):
            continue
        cell = pick_cell(state)
        if cell is None:  # on a crowded board, anything else gives way to an apple
            cell = next(iter(state.cells_with(Kind.POISON) + state.cells_with(Kind.BONUS)), None)
        if cell is not None:
            state.foods[cell] = Food(Kind.APPLE, state.clock)


def eat(state: State, snake: Snake, food: Food) -> Ate:
    """Score the food that a snake's head has just reached."""
    state.foods.pop(snake.head, None)
    if food.twin is not None:
        for cell in [cell for cell, other in state.foods.items() if other.twin == snake.head]:
            del state.foods[cell]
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
        snake.vacated = snake.body.pop()
        snake.headings.pop()
        state.taken.remove(snake.vacated)
    return lost
