"""What a level places on its floor, and the signs for it in a level's picture.

`*` is an apple and `!` a toadstool. The rest come in pairs: a key `k` and its box `b`, a crate `c`
and its mark `m`, and the two ends `p` of a portal. Further pairs have a digit: `k2` opens `b2`.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from games.errors import InputError
from games.snake.grid import Cell

APPLE, TOADSTOOL = "*", "!"
KEY, CRATE, PORTAL = "kb", "cm", "pp"
SIGN = r"[*!]|[kbcmp][2-9]?"
_NUMBERS = ("", *"23456789")
MAX_PAIRS = len(_NUMBERS)
"""Of each kind."""

Pairs: TypeAlias = tuple[tuple[Cell, Cell], ...]
_Where = TypeVar("_Where")


class Things(NamedTuple):
    apples: tuple[Cell, ...] = ()
    toadstools: tuple[Cell, ...] = ()
    keys: Pairs = ()
    crates: Pairs = ()
    portals: Pairs = ()

    @property
    def helpings(self) -> int:
        """The apples that there are to eat, since each pair comes to one."""
        return len(self.apples) + len(self.keys) + len(self.crates) + len(self.portals)


NOTHING = Things()


def pair_signs(kind: str) -> Iterator[tuple[str, str]]:
    return ((kind[0] + number, kind[1] + number) for number in _NUMBERS)


def unpaired(signs: Iterable[tuple[_Where, str]]) -> dict[_Where, str]:
    """Those that lack their other half, or have too many."""
    halves = {place: sign for place, sign in signs if sign not in (APPLE, TOADSTOOL)}
    for kind in (KEY, CRATE, PORTAL):
        for pair in pair_signs(kind):
            if sorted(sign for sign in halves.values() if sign in pair) == sorted(pair):
                halves = {place: sign for place, sign in halves.items() if sign not in pair}
    return halves


def check_pairs(signs: Iterable[tuple[Cell, str]]) -> None:
    if odd := unpaired(signs):
        raise InputError("snake.cause.unpaired", sign=next(iter(odd.values())))


def read_things(signs: Iterable[tuple[Cell, str]]) -> Things:
    """Half a pair is left out."""
    cells: dict[str, tuple[Cell, ...]] = {}
    for cell, sign in sorted(signs):
        cells[sign] = (*cells.get(sign, ()), cell)

    def pairs(kind: str) -> Pairs:
        found = (
            [cell for sign in dict.fromkeys(pair) for cell in cells.get(sign, ())]
            for pair in pair_signs(kind)
        )
        return tuple((ends[0], ends[1]) for ends in found if len(ends) == 2)

    return Things(cells.get(APPLE, ()), cells.get(TOADSTOOL, ()), *map(pairs, (KEY, CRATE, PORTAL)))
