"""When a guest shows each tick: a little after it arrives, so that uneven arrival does not show."""

_LEAST_BUFFER, _MOST_BUFFER = 0.015, 0.135
"""In seconds. The most is four of the arena's ticks."""
_BUFFER_DECAY = 0.004
"""Of a second, each second."""
_SLOWEST, _FASTEST = 0.95, 1.25
_JUMP = 0.4
"""Further behind than this many seconds, the clock jumps instead of hurrying."""
_FREE_RUN = 0.5
"""For how many seconds the clock runs on past the last tick that has arrived."""


class Playout:
    def __init__(self, rate: int, tick: int) -> None:
        self.now: float = tick
        """In ticks. A whole tick before it is due to be shown."""
        self.has_run_dry = False
        self._rate = rate
        self._buffer = 2 * _LEAST_BUFFER

    def advance(self, seconds: float, arrived: int) -> None:
        """`arrived` is the tick that the host's messages reach to."""
        rate = self._rate
        if self.now >= arrived + 1:  # a tick is due that has not come
            self._buffer = min(self._buffer + seconds / 2, _MOST_BUFFER)
        else:
            self._buffer = max(self._buffer - seconds * _BUFFER_DECAY, _LEAST_BUFFER)
        aim = arrived + 0.5 - self._buffer * rate
        behind = (aim - self.now) / rate - seconds
        if behind > _JUMP:
            self.now = aim
        else:
            self.now += seconds * rate * max(_SLOWEST, min(1 + behind, _FASTEST))
        self.has_run_dry = self.now >= arrived + _FREE_RUN * rate
        self.now = min(self.now, arrived + _FREE_RUN * rate)
