"""The ticks that a host has announced, and a forecast of those that may still change.

In a game with rollback, a tick is confirmed only some time after it is announced, so that a late
command can still be played where it was meant. In the others, announcing a tick confirms it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from engine.log import Row
from engine.run import AnyRun
from games.protocol import Event, Order


class Timeline:
    def __init__(self, run: AnyRun, window: int, head: int = 0) -> None:
        self.run = run
        """The confirmed game."""
        self.window = window
        self.head = max(head, run.tick)
        """The next tick to be announced."""
        self._planned: defaultdict[int, list[Order]] = defaultdict(list)
        self._forecast: Any = None
        """A state some ticks past the confirmed one, or None if it must be made afresh."""
        self._assumed: dict[int, tuple[list[Order], Sequence[Event]]] = {}
        """The orders and events of each unconfirmed tick that the forecast has played."""

    def plan(self, orders: Iterable[Row]) -> None:
        """Each order comes with how many ticks before the head it is played."""
        for late, order in orders:
            self._planned[self.head - late].append(order)

    def unconfirmed(self) -> list[Row]:
        """What `plan` needs to make another timeline like this one."""
        ticks = range(self.run.tick, self.head)
        return [(self.head - tick, order) for tick in ticks for order in self._planned[tick]]

    def announce(self, orders: Iterable[Row]) -> Sequence[Event]:
        """Add a tick. Returns the events of the one that this confirms, if any."""
        self.plan(orders)
        self.head += 1
        if self.head - self.run.tick <= self.window:
            return ()
        final = self._planned.pop(self.run.tick, [])
        if self._assumed.pop(self.run.tick, (None, ()))[0] != final:
            self._forecast = None
        self.run.make_room_in_log()
        return self.run.play(final)

    def forecast(self, tick: int, guesses: Iterable[Row] = ()) -> tuple[Any, list[Event]]:
        """The state at a tick, by the orders known so far, and the events not yet reported.

        `guesses` are orders with their ticks, which the host has yet to announce. If any order
        differs from what was assumed before, the forecast rolls back to the confirmed game.
        """
        run, rules = self.run, self.run.game.rules
        wanted = {at: list(self._planned.get(at, ())) for at in range(run.tick, tick)}
        for at, order in guesses:
            wanted.get(max(at, run.tick), []).append(order)
        reported: list[Event] = []
        if self._forecast is None or any(
            wanted.get(at) != orders for at, (orders, _) in self._assumed.items()
        ):
            reported = [event for _, events in self._assumed.values() for event in events]
            self._forecast = rules.restore(run.options, rules.snapshot(run.state))
            self._assumed = {}
        new: list[Event] = []
        for at in range(run.tick + len(self._assumed), tick):
            events = rules.step(self._forecast, wanted[at])
            self._assumed[at] = (wanted[at], events)
            new += [event for event in events if event not in reported]
        return self._forecast, new
