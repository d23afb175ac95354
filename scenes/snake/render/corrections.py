"""Eases the jump when a rollback shows that a snake had turned.

The head goes back along the path that was guessed, as far as the fork, and on along the true one.
"""

from typing import NamedTuple

from games.protocol import Seat
from games.snake.state import Phase, Snake, State

SECONDS = 0.1


class _Fork(NamedTuple):
    guess: Snake
    back: int
    """Cells from the guessed head to the fork."""
    on: int
    """Cells from the fork to the true head."""
    found: float


class Corrections:
    def __init__(self) -> None:
        self._state: State | None = None
        self._forks: dict[Seat, _Fork] = {}
        self._now = 0.0

    def after_tick(self, state: State) -> None:
        """A rollback replaces the state, where a tick only changes it."""
        before, self._state = self._state, state
        if before is None or before is state or state.phase != Phase.PLAYING:
            return
        for guess, snake in zip(before.snakes, state.snakes, strict=True):
            fork = next((cell for cell in guess.body if cell in snake.body), None)
            if fork is not None and fork != guess.head and before.round == state.round:
                back, on = guess.body.index(fork), snake.body.index(fork)
                self._forks[snake.seat] = _Fork(guess, back, on, self._now)

    def update(self, seconds: float) -> None:
        self._now += seconds

    def shown(self, snake: Snake, glide: float) -> tuple[Snake, float]:
        """The snake to draw, and by how many cells its head is held back."""
        fork = self._forks.get(snake.seat)
        if fork is None or (share := (self._now - fork.found) / SECONDS) >= 1:
            return snake, 0
        back, on = fork.back - 1 + glide, max(fork.on - 1 + glide, 0)
        gone = share * (back + on)
        return (fork.guess, gone) if gone < back else (snake, back + on - gone)
