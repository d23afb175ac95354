"""What a player can know of a game."""

from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter

from games.protocol import Seat
from games.rng import Rng
from games.snake.state import Snake, State

# A bot file gets a copy on every tick, and `dataclasses.replace` takes five times as long.
_STATE_FIELDS = attrgetter(*(field.name for field in fields(State)))
_SNAKE_FIELDS = attrgetter(*(field.name for field in fields(Snake)))


def seen_from(state: State, seats: Sequence[Seat]) -> State:
    """A copy without the dice, the turns that rivals have queued, or what lies in the dark.

    It has a generator of its own, so a bot can step it to look ahead, and meets made-up food.
    """
    seen = State(*_STATE_FIELDS(state))
    seen.rng, seen.snakes = Rng(0), [Snake(*_SNAKE_FIELDS(snake)) for snake in state.snakes]
    for snake in seen.snakes:
        snake.body, snake.headings = snake.body.copy(), snake.headings.copy()
        snake.turns = snake.turns.copy() if snake.seat in seats else []
    seen.taken, seen.rocks, seen.foods = state.taken.copy(), state.rocks.copy(), state.foods.copy()
    seen.boxes, seen.crates = state.boxes.copy(), state.crates.copy()
    seen.flights, seen.splits = state.flights.copy(), state.splits.copy()
    seen.laps, seen.moves = state.laps.copy(), state.moves.copy()
    for rule in state.rules:
        rule.conceal(seen, seats)
    return seen
