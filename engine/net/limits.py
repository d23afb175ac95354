"""How often something may happen. Times are in seconds, on any one clock."""

from collections import deque

MOST_GUESSES, _HOUR = 1_000, 3_600
_MOST_FROM_ONE, _MINUTE = 10, 60
"""So that one address cannot use up the room's."""


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, each_second: float) -> None:
        self._burst, self._each_second = burst, each_second
        self._left: float = burst
        self._asked_at = 0.0

    def spend(self, now: float) -> bool:
        earned, self._asked_at = (now - self._asked_at) * self._each_second, now
        self._left = min(self._left + earned, self._burst)
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Guesses:
    """The wrong codes of the last hour."""

    def __init__(self) -> None:
        self._made: deque[tuple[float, str]] = deque(maxlen=MOST_GUESSES)

    def add(self, origin: str, now: float) -> None:
        self._made.append((now, origin))

    def count(self, now: float) -> int:
        while self._made and self._made[0][0] <= now - _HOUR:
            self._made.popleft()
        return len(self._made)

    def are_too_many_from(self, origin: str, now: float) -> bool:
        recent = sum(who == origin and at > now - _MINUTE for at, who in self._made)
        return recent >= _MOST_FROM_ONE
