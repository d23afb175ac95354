"""A fixed timestep on integer nanoseconds, so that a game plays the same at any frame rate."""

SECOND = 1_000_000_000
LONGEST_FRAME = SECOND // 10
"""A longer frame was a stall, and the game does not catch up on it."""


class Ticker:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._owed = 0  # nanoseconds times the rate, so that a tick costs exactly SECOND

    def advance(self, elapsed: int, *, speed: float = 1, eager: bool = False) -> int:
        """How many ticks are due after `elapsed` more nanoseconds.

        An eager call takes the next tick early, so that input need not wait for it.
        """
        if elapsed > LONGEST_FRAME:
            elapsed = -(-SECOND // self._rate)
        self._owed += int(elapsed * speed) * self._rate
        due = max(self._owed // SECOND, 0)
        if eager and self._owed >= 0:
            due = max(due, 1)
        self._owed -= due * SECOND
        return due

    @property
    def blend(self) -> float:
        """How far the present lies between the last tick and the next, from 0 to 1."""
        return max(self._owed, 0) / SECOND
