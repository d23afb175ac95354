"""Lays the mines when the first click asks for them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from games.errors import InputError
from games.minesweeper import rules, solo
from games.minesweeper.commands import Action, deal
from games.minesweeper.generator import dealing_rng, generate
from games.minesweeper.grid import Cells
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import Background, Order, Search

_IMPATIENT_MS = 250
"""A press that has waited longer than this for the board was impatience, and not a move."""
_MOST_LAID_AT_ONCE = 1000
_PRESSES = (Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.MIDDLE_DOWN, Action.OPEN, Action.FLAG)


class _Pending(NamedTuple):
    search: Search
    asked_ms: int
    """By the session's clock."""


class Dealer:
    def __init__(self, options: Options, seed: int, background: Background | None) -> None:
        is_search = options.start == "no-guess" or options.bbbv
        is_quick = options.is_race or not (is_search or options.mines > _MOST_LAID_AT_ONCE)
        self._options, self._seed = options, seed
        self._background = None if is_quick else background
        self._pending: _Pending | None = None
        self._held: list[tuple[int, Order]] = []
        """The orders that came during the search, each after its time."""
        self.is_slow = False
        """Whether the search has gone on for long enough to be noticed."""
        self.refusal: ValueError | None = None
        """Why the last first click got no board."""

    def deal(self, state: State, orders: Sequence[Order], clock_ms: int) -> Sequence[Order]:
        if state.board.mines:
            return orders
        orders = [order for order in orders if order[1][:1] != (Action.DEAL,)]
        if self._pending:
            self._held += [(clock_ms, order) for order in orders]
            return self._await(self._pending, state, clock_ms)
        if not orders and state.awaiting_deal is None:
            return orders
        # A copy obeys at once, so that the deal can go in the first click's own tick.
        ahead, passed = rules.restore(self._options, rules.snapshot(state)), 0
        while ahead.awaiting_deal is None and passed < len(orders):
            solo.obey(ahead, orders[passed][1])
            passed += 1
        if ahead.awaiting_deal is None:
            return orders
        lay = partial(generate, self._options, ahead.awaiting_deal, dealing_rng(self._seed))
        if self._background is None:
            return [*orders[:passed], self._dealt(ahead.clock_ms, lay), *orders[passed:]]
        self._pending = _Pending(self._background(lay), clock_ms)
        self._held = [(clock_ms, order) for order in orders[passed:]]
        return orders[:passed]

    def close(self) -> None:
        if self._pending:
            self._pending.search.cancel()

    def _await(self, pending: _Pending, state: State, clock_ms: int) -> list[Order]:
        waited = clock_ms - pending.asked_ms
        if not pending.search.done:
            self.is_slow = waited > _IMPATIENT_MS
            return []
        self._pending, self.is_slow = None, False
        meant = [
            order
            for ms, order in self._held
            if clock_ms - ms <= _IMPATIENT_MS or not any(order[1][:1] == (p,) for p in _PRESSES)
        ]
        return [self._dealt(state.clock_ms + waited, pending.search.result), *meant]

    def _dealt(self, ms: int, lay: Callable[[], Cells]) -> Order:
        try:
            mines, self.refusal = lay(), None
        except InputError as error:
            mines, self.refusal = 0, error
        return 0, deal(ms, mines)  # a deal means the same from any seat
