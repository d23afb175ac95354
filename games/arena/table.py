"""Many things of one kind, kept as one array for each attribute."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from games.arena.geometry import Integers, Mask

_LIVE_TYPES = {"c": np.complex128, "i": np.int64, "u": np.int64}


def column(stored: str, low: float, high: float) -> Any:
    """An array, with its little-endian type in a snapshot and the range that one may hold."""
    live = _LIVE_TYPES[np.dtype(stored).kind]
    return field(
        default_factory=lambda: np.empty(0, live),
        metadata={"stored": np.dtype(stored), "range": (low, high)},
    )


@dataclass(eq=False)
class Table:
    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def copy(self) -> Self:
        return type(self)(**{name: values.copy() for name, values in vars(self).items()})

    def add(self, count: int, **values: ArrayLike) -> None:
        """Append rows. A column that is not given gets zeros."""
        for name, old in vars(self).items():
            grown = np.empty(len(old) + count, old.dtype)
            grown[: len(old)] = old
            grown[len(old) :] = values.get(name, 0)
            setattr(self, name, grown)

    def keep(self, rows: Mask | Integers | slice) -> None:
        for name, old in vars(self).items():
            setattr(self, name, old[rows])

    def remove(self, rows: Integers | list[int]) -> None:
        if len(rows):
            gone = np.zeros(len(self), np.bool_)
            gone[rows] = True
            self.keep(~gone)

    def pack(self) -> dict[str, bytes]:
        # Adding zero turns -0.0 into 0.0, whose sign is the one thing that machines may differ on.
        return {
            each.name: (getattr(self, each.name) + 0).astype(each.metadata["stored"]).tobytes()
            for each in fields(self)
        }

    @classmethod
    def unpack(cls, packed: Mapping[str, bytes]) -> Self:
        """Raises ValueError unless the columns are all there, of one length and in range."""
        table, kind = cls(), cls.__name__.lower()
        if packed.keys() != vars(table).keys():
            raise ValueError(f"{kind}: the columns must be {', '.join(vars(table))}")
        for each in fields(cls):
            stored = np.frombuffer(packed[each.name], each.metadata["stored"])
            low, high = each.metadata["range"]
            parts = (stored.real, stored.imag) if stored.dtype.kind == "c" else (stored,)
            if not all(((part >= low) & (part <= high)).all() for part in parts):
                raise ValueError(f"{kind}: {each.name} is out of range")
            setattr(table, each.name, stored.astype(getattr(table, each.name).dtype))
        if len({len(values) for values in vars(table).values()}) != 1:
            raise ValueError(f"{kind}: the columns differ in length")
        return table
