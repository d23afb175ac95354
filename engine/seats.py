"""Who has had which seat, and the built-in bots that play the seats that are theirs."""

import contextlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from engine.recording import MAX_HANDOVERS, Handover
from games.protocol import BOT, PERSON, Controller, Game, Occupant, Options, Order, Seat, State


def seats_for_people(count: int, seats: int, viewer: Seat) -> list[Seat]:
    """The viewer's seat, and then the first ones."""
    return [viewer, *(seat for seat in range(seats) if seat != viewer)][:count]


class Seating:
    """Every change of hands in one game, in order of time. A seat starts as a bot's."""

    def __init__(self, handovers: Iterable[Handover]) -> None:
        self.handovers = list(handovers)
        self._occupants: dict[Seat, Occupant] = {}
        self._applied = 0

    @staticmethod
    def of_people(seats: Iterable[Seat]) -> "Seating":
        return Seating(Handover(0, seat, PERSON) for seat in seats)

    def at(self, tick: int) -> Mapping[Seat, Occupant]:
        """Every occupant but the plain bots. It is the same object until a seat changes hands."""
        count = bisect_right(self.handovers, tick, key=lambda handover: handover.tick)
        if count != self._applied:
            latest = {seat: occupant for _, seat, occupant in self.handovers[:count]}
            self._occupants = {seat: latest[seat] for seat in sorted(latest) if latest[seat] != BOT}
            self._applied = count
        return self._occupants

    def add(self, new: Handover) -> None:
        """It replaces an earlier handover of the same seat in the same tick."""
        kept = [old for old in self.handovers if (old.tick, old.seat) != (new.tick, new.seat)]
        self._keep([*kept, new])

    def prepend(self, earlier: Iterable[Handover]) -> None:
        merged = {(each.tick, each.seat): each for each in (*earlier, *self.handovers)}
        self._keep(sorted(merged.values(), key=lambda each: each.tick))

    def latest(self) -> list[Handover]:
        """Each seat's last."""
        last = {each.seat: each for each in self.handovers}
        return sorted(last.values(), key=lambda each: each.tick)

    def _keep(self, handovers: list[Handover]) -> None:
        """With more than a file holds, the shortest stays are forgotten, a tenth at a time."""
        if (excess := len(handovers) - MAX_HANDOVERS) > 0:
            stays, last = [], dict[Seat, int]()
            for place, (tick, seat, _) in enumerate(handovers):
                if seat in last:
                    stays.append((tick - handovers[last[seat]].tick, -last[seat]))
                last[seat] = place
            forgotten = {-place for _, place in sorted(stays)[: excess + MAX_HANDOVERS // 10]}
            handovers = [each for place, each in enumerate(handovers) if place not in forgotten]
        self.handovers, self._applied = handovers, -1


class BuiltInBots(Generic[Options, State]):
    """One of the game's controllers for each level of bot that has a seat."""

    def __init__(
        self,
        game: Game[Options, State, Any],
        options: Options,
        seed: int,
        occupants: Mapping[Seat, Occupant],
        memory: bytes = b"",
    ) -> None:
        self._game = game
        by_level: defaultdict[str | None, list[Seat]] = defaultdict(list)
        for seat in range(game.seats(options)):
            if (occupant := occupants.get(seat, BOT)).is_built_in:
                by_level[occupant.level].append(seat)
        self.have_every_seat = sum(map(len, by_level.values())) == game.seats(options)
        self._teams: list[tuple[list[Seat], Controller[Any]]] = []
        for level, seats in by_level.items():
            chosen = options if level is None else game.with_bot_level(options, level)
            bots = None
            if memory and len(by_level) == 1:
                with contextlib.suppress(ValueError):  # fresh bots play on instead
                    bots = game.bots(chosen, seed, seats, memory)
            self._teams.append((seats, bots or game.bots(chosen, seed, seats)))

    def of(self, seat: Seat) -> Controller[Any] | None:
        return next((bots for seats, bots in self._teams if seat in seats), None)

    def decide(self, state: State) -> Sequence[Order]:
        orders: list[Order] = []
        for seats, bots in self._teams:
            orders += bots.decide(self._game.rules.view(state, seats))
        return orders

    def memory(self) -> bytes:
        """A save has room for one controller's. Bots of several levels start afresh."""
        return self._teams[0][1].memory() if len(self._teams) == 1 else b""
