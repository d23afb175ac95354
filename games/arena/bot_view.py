"""The view that someone's own bot is given: a copy of what one seat could know, and no more.

It goes to the bot's process on every tick. So all seats look at once, which costs little more than
one does, and arrays are held as bytes, which are pickled in a tenth of the time.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.arena.geometry import Integers, Mask
from games.arena.view import (
    Leaders,
    Seats,
    SeenBalls,
    SeenSignals,
    SeenViruses,
    Sight,
    Things,
    View,
    extent,
)
from games.arena.world import World

_Bytes: TypeAlias = tuple[bytes, str]
"""An array, and its type."""

_ALL_IN_SIGHT = 1e9
_OF_WATCHERS = ("seats", "centre", "mass", "spread", "heading", "may_merge")
_GROUPS: dict[str, Any] = {
    **dict.fromkeys(("own", "rivals", "teammates"), SeenBalls),
    **dict.fromkeys(("spores", "particles"), Things),
    "viruses": SeenViruses,
    "signals": SeenSignals,
}


class _Seen(NamedTuple):
    """One watcher's part of a `Sight`."""

    columns: dict[str, _Bytes]
    groups: dict[str, list[_Bytes]]
    """Without their `watcher`."""
    extent: complex


class BotView:
    """It answers as a `View` does, from what was seen when it was made."""

    def __init__(self, live: View, known: dict[str, _Bytes], seat: int, seen: _Seen | None) -> None:
        vars(self).update({key: item for key, item in vars(live).items() if key[0] != "_"})
        self._known, self._seat, self._seen = known, seat, seen
        self._rank, self._minimap = int(live.rank([seat])[0]), live.minimap(seat)

    @property
    def leaders(self) -> Leaders:
        return Leaders(_array(self._known["leaders"]), _array(self._known["masses"]))

    @property
    def team_masses(self) -> Integers:
        return _array(self._known["team_masses"])

    def rank(self, seats: Seats) -> Integers:
        return np.full(self._count_own(seats), self._rank)

    def minimap(self, seat: int) -> dict[int, complex]:
        self._count_own([seat])
        return dict(self._minimap)

    def is_alive(self, seats: Seats) -> Mask:
        return _array(self._known["is_alive"])[np.asarray(seats, np.int64)]

    def ticks_since_death(self, seats: Seats) -> Integers:
        return _array(self._known["since_death"])[np.asarray(seats, np.int64)]

    def look(self, seats: Seats, grazing_range: float = 300) -> Sight:
        if self._count_own(seats) != 1 or (seen := self._seen) is None:
            raise ValueError("a player can look only from its own seat, while it is alive")
        parts: dict[str, Any] = {name: _array(each) for name, each in seen.columns.items()}
        groups = {name: [*map(_array, columns)] for name, columns in seen.groups.items()}
        (places,) = groups["particles"]
        offset, reach = places - parts["centre"], seen.extent + grazing_range * (1 + 1j)
        near = (abs(offset.real) <= reach.real) & (abs(offset.imag) <= reach.imag)
        groups["particles"] = [places[near]]
        for name, columns in groups.items():
            parts[name] = _GROUPS[name](np.zeros(len(columns[0]), np.int64), *columns)
        return Sight(**parts)

    def _count_own(self, seats: Seats) -> int:
        if any(seat != self._seat for seat in seats):
            raise ValueError("a player can look only from its own seat")
        return len(seats)


def bot_views(world: World, seats: Sequence[int]) -> list[BotView]:
    live, everyone = View(world, seats), np.arange(world.options.players)
    leaders, is_alive = live.leaders, live.is_alive(everyone)
    known = {
        "leaders": _bytes(leaders.seats),
        "masses": _bytes(leaders.mass),
        "team_masses": _bytes(live.team_masses),
        "is_alive": _bytes(is_alive),
        "since_death": _bytes(live.ticks_since_death(everyone)),
    }
    living = [seat for seat in seats if is_alive[seat]]
    seen = dict(zip(living, _parted(world, live.look(living, _ALL_IN_SIGHT)), strict=True))
    return [BotView(live, known, seat, seen.get(seat)) for seat in seats]


def _parted(world: World, sight: Sight) -> Iterator[_Seen]:
    watchers = np.arange(len(sight) + 1)
    starts = {
        name: getattr(sight, name).watcher.searchsorted(watchers).tolist() for name in _GROUPS
    }
    for watcher, reach in enumerate(extent(world)[sight.seats].tolist()):
        row, rows = slice(watcher, watcher + 1), {}
        for name, each in starts.items():
            rows[name] = slice(each[watcher], each[watcher + 1])
        columns = {name: _bytes(getattr(sight, name)[row]) for name in _OF_WATCHERS}
        columns["largest"] = _bytes(sight.largest[row] - rows["own"].start)
        columns["merge_ticks"] = _bytes(sight.merge_ticks[rows["own"]])
        groups = {}
        for name, kind in _GROUPS.items():
            things, own = getattr(sight, name), rows[name]
            groups[name] = [_bytes(getattr(things, each)[own]) for each in kind.__match_args__[1:]]
        yield _Seen(columns, groups, reach)


def _bytes(array: NDArray[Any]) -> _Bytes:
    return array.tobytes(), array.dtype.char


def _array(held: _Bytes) -> NDArray[Any]:
    return np.frombuffer(*held).copy()
