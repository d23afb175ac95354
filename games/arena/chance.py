"""Many random numbers at once, since a new world needs tens of thousands."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.rng import MAX_SEED, STRIDE, Rng

Bits: TypeAlias = NDArray[np.uint64]

_FEW = 32  # up to here, one at a time is quicker


def draw_bits(rng: Rng, count: int) -> Bits:
    """What so many calls of `rng.bits` would give."""
    if count <= _FEW:
        return np.array([rng.bits() for _ in range(count)], np.uint64)
    states: Any = np.arange(count, dtype=np.uint64) * STRIDE + rng.state
    rng.state = (rng.state + count * STRIDE) & MAX_SEED
    return np.asarray(Rng(states).bits())
