"""SplitMix64. Neither `random` nor NumPy promises the same stream in its next version."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

MAX_SEED = 2**64 - 1
STRIDE = 0x9E3779B97F4A7C15
"""What each draw adds to the state."""


@dataclass(slots=True)
class Rng:
    """A stream of random numbers whose whole state is one integer."""

    state: int

    def bits(self) -> int:
        """The next 64 bits."""
        self.state = mixed = (self.state + STRIDE) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & MAX_SEED
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MAX_SEED
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        return (self.bits() * limit) >> 64

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self.bits() >> 11) / (1 << 53)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def derive(*parts: int | str) -> int:
    """The seed of a separate stream, such as `derive(seed, "bot", seat)`."""
    return int.from_bytes(blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest())
