"""The rules of Minesweeper. They use no randomness: the mines arrive as a command.

The mode chooses between two sets of them: `solo`, and `race.rules` for a race or co-op.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from games.minesweeper import solo
from games.minesweeper.commands import TICK_RATE
from games.minesweeper.options import ModeName, Options
from games.minesweeper.race import rules as race
from games.minesweeper.snapshot import Snapshot
from games.minesweeper.state import State
from games.minesweeper.view import View as View
from games.protocol import Event, Order, Result, Seat

rules_version = 2
tick_rate = TICK_RATE


class _Rules(Protocol):
    """Each takes the kind of state that it starts."""

    def start(self, options: Options, seed: int, /) -> State: ...
    def step(self, state: Any, orders: Sequence[Order], /) -> list[Event]: ...
    def view(self, state: Any, seats: Sequence[Seat], /) -> View: ...
    def has_result(self, state: Any, seat: Seat, /) -> bool: ...
    def result(self, state: Any, seat: Seat, /) -> Result: ...
    def fingerprint(self, state: Any, /) -> Iterable[int | bytes]: ...
    def snapshot(self, state: Any, /) -> Snapshot: ...
    def restore(self, options: Options, stored: Snapshot, /) -> State: ...


_RULES: Mapping[ModeName, _Rules] = {"solo": solo, "race": race, "co-op": race}


def start(options: Options, seed: int) -> State:
    return _RULES[options.mode].start(options, seed)


def step(state: State, orders: Sequence[Order]) -> list[Event]:
    return _RULES[state.options.mode].step(state, orders)


def view(state: State, seats: Sequence[Seat]) -> View:
    return _RULES[state.options.mode].view(state, seats)


def is_over(state: State) -> bool:
    return state.is_over


def has_result(state: State, seat: Seat) -> bool:
    return _RULES[state.options.mode].has_result(state, seat)


def result(state: State, seat: Seat) -> Result:
    return _RULES[state.options.mode].result(state, seat)


def fingerprint(state: State) -> Iterable[int | bytes]:
    return _RULES[state.options.mode].fingerprint(state)


def snapshot(state: State) -> Snapshot:
    return _RULES[state.options.mode].snapshot(state)


def restore(options: Options, snapshot: Snapshot) -> State:
    return _RULES[options.mode].restore(options, snapshot)
