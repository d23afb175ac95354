"""What a player can know of a game."""

from collections.abc import Sequence
from dataclasses import replace

from games.protocol import Seat
from games.rng import Rng
from games.snake.state import State


def seen_from(state: State, seats: Sequence[Seat]) -> State:
    """A copy without the dice, the turns that rivals have queued, or what lies in the dark.

    It has a generator of its own, so a bot can step it to look ahead, and meets made-up food.
    """
    seen = replace(
        state,
        rng=Rng(0),
        snakes=[
            replace(
                snake,
                body=snake.body.copy(),
                headings=snake.headings.copy(),
                turns=snake.turns.copy() if snake.seat in seats else [],
            )
            for snake in state.snakes
        ],
        taken=state.taken.copy(),
        rocks=state.rocks.copy(),
        foods=state.foods.copy(),
        boxes=state.boxes.copy(),
        crates=state.crates.copy(),
        flights=state.flights.copy(),
        splits=state.splits.copy(),
        laps=state.laps.copy(),
        moves=state.moves.copy(),
    )
    for rule in state.rules:
        rule.conceal(seen, seats)
    return seen
