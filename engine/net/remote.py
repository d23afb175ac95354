"""A match as a guest follows it: the host's ticks, played through the same rules."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from engine.log import Row
from engine.net import packets
from engine.net.history import History
from engine.net.messages import Ended, Past, Request, Seated
from engine.net.packets import Snapshot, Tick
from engine.net.playout import Playout
from engine.net.timeline import Timeline
from engine.run import AnyRun, Run, new_id
from engine.session import Session, Source
from engine.store import entry
from engine.ticker import SECOND
from games.catalog import GAMES, TOGETHER
from games.protocol import Command, Event, Occupant, Seat
from games.together import Sent

_CATCH_UP_SECONDS = 0.02
"""The most of a frame that catching up may take."""
_MOST_SECONDS_BEHIND = 5
"""Further behind, it skips to a new snapshot, since a slow machine might never catch up."""
_MOST_SKIPS, _SKIPS_SECONDS = 2, 120
"""A machine that needs more than these, though it works flat out, is too slow for the match."""
_FLAT_OUT_FRAMES = 10
"""So many frames in a row that end with ticks due. A window that only froze has fewer."""
_MOST_QUEUED = 60_000
_LOST_SECONDS = 2
"""A command that has not come back by then was dropped."""


class RemoteSession(Session[Any, Any]):
    """It and `receive` raise ValueError or ArcadeError for what no honest host sends."""

    is_remote = True

    def __init__(self, snapshot: Snapshot, send: Callable[[str | bytes], None]) -> None:
        self.match, self.seat, self._send = snapshot.match, snapshot.seat, send
        self.confirmed = self._load(snapshot)
        """The game as the host has settled it. With rollback, `run` is a forecast beyond it."""
        self._together = TOGETHER[self.confirmed.game.id]
        self._window = self._together.rollback_ticks
        self.has_ended = self.was_told_the_end = self.is_too_slow = False
        self._history = History(self.confirmed, self.match)
        self._frames_behind = 0
        self._skipped_at: list[int] = []
        super().__init__(self._load(snapshot) if self._window else self.confirmed)
        self.resyncs = 0
        """A resync follows a digest that differs, or falling too far behind."""
        self.dealer = None
        self._rate = self.run.game.rules.tick_rate
        self._queue: deque[Tick | Seated | Ended] = deque()
        self._unconfirmed: list[Sent] = []
        self._round_trip = 2.0
        """In ticks, from showing one tick to the one that a command sent then is played in."""
        self._start_from(snapshot)
        self.resume(at_once=True)

    @property
    def seats(self) -> Sequence[Seat]:
        return () if self.seat is None else (self.seat,)

    @property
    def is_running(self) -> bool:
        return not (self.has_ended or self.confirmed.is_over)

    @property
    def is_waiting(self) -> bool:
        """Whether the first tick has yet to come."""
        return self._arrived == 0 and not self.has_ended

    @property
    def is_stalled(self) -> bool:
        return self.is_running and self._playout.has_run_dry

    @property
    def blend(self) -> float:
        return max(0, min(self._playout.now - self.run.tick, 1)) if self.is_running else 1

    @property
    def unconfirmed(self) -> Sequence[tuple[int, Command]]:
        ahead = round(self._round_trip)
        return () if self._window else [(tick + ahead, one) for tick, one in self._unconfirmed]

    @property
    def lead(self) -> float:
        if self._window or self.seat is None or self.is_waiting or not self.is_running:
            return 0
        stalled = max(self._playout.now - self.run.tick - 1, 0)
        return min(self._round_trip + stalled, self._rate)

    def keep_time(self, elapsed: int) -> None:
        super().keep_time(elapsed)
        self.confirmed.clock_ms = self.run.clock_ms

    def hand_over(self, seat: Seat, occupant: Occupant, source: Source | None = None) -> None:
        """Only the host can."""

    def send(self, seat: Seat, command: Command) -> None:
        if seat == self.seat and self.is_running and self._together.allows(command):
            sent = Sent(self.run.tick if self._window else int(self._playout.now), command)
            self._unconfirmed.append(sent)
            self._send(packets.pack_command(self.match, sent))

    def is_of(self, snapshot: Snapshot) -> bool:
        header, run = snapshot.save.header, self.confirmed
        same = (self.match, self.seat, run.game.id, run.seed)
        return (snapshot.match, snapshot.seat, header.game, header.seed) == same

    def receive(self, message: Snapshot | Tick | Seated | Ended | Past) -> None:
        if isinstance(message, Past):
            self._history.add(message)
            return
        if self.is_too_slow:
            return
        if isinstance(message, Snapshot):
            self._history.set_aside()
            for run in {self.confirmed, self.run}:
                run.catch_up(self._load(message, like=run))
            self._history.join_up()
            self._start_from(message)
            return
        if self.was_told_the_end:
            return
        self.was_told_the_end = isinstance(message, Ended)
        if self._wants_snapshot:
            self.has_ended = self.was_told_the_end
            self._collect_results()
            return
        if isinstance(message, Tick):
            self._check(message.orders, min(self._arrived, self._window))
            self._arrived += 1
        elif isinstance(message, Seated):
            self._check([(0, (message.seat, ()))], 0)
        self._queue.append(message)
        if len(self._queue) > _MOST_QUEUED:
            raise ValueError("ticks come faster than time passes")

    def keep_up(self) -> None:
        """Called when all that has arrived has been received."""
        behind = self._arrived - self._timeline.head
        if behind > _MOST_SECONDS_BEHIND * self._rate and self._queue and not self.was_told_the_end:
            self._skip()
        elif not self._wants_snapshot and (question := self._history.next_question()):
            self._send(question.model_dump_json())

    def _resync(self) -> None:
        self.resyncs += 1
        self._wants_snapshot = True
        self.has_ended = self.was_told_the_end
        self._queue.clear()
        self._send(Request(type="resync").model_dump_json())

    def due_ticks(self, elapsed: int) -> Iterator[None]:
        if self._arrived:
            self._playout.advance(elapsed / SECOND, self._arrived)
        until = time.perf_counter() + _CATCH_UP_SECONDS
        while self._is_due() and time.perf_counter() < until:
            yield
        self._frames_behind = self._frames_behind + 1 if self._is_due() else 0

    def step(self) -> Sequence[Event]:
        """Show one more tick, or the end."""
        run, confirmed, events = self.run, self.confirmed, list[Event]()
        shown = run.tick + 1
        # With rollback it reads ahead, to hear of late commands as soon as it can.
        while self._queue and (confirmed.tick < shown - bool(self._window) or not self._ticks_next):
            events += self._apply(self._queue.popleft())
        if self._window and self.is_running:
            guesses = [(tick, (run.viewer, command)) for tick, command in self._unconfirmed]
            (run.state, events), run.tick = self._timeline.forecast(shown, guesses), shown
        elif self._window:  # the forecast has shown the last events already
            run.state, run.tick, events = confirmed.state, confirmed.tick, []
        stale = confirmed.tick - _LOST_SECONDS * self._rate
        self._unconfirmed = [sent for sent in self._unconfirmed if sent.tick > stale]
        self._collect_results()
        return events

    def drain(self) -> None:
        """Play everything that has arrived, since nothing more will."""
        while self._queue:
            self._apply(self._queue.popleft())
        self.has_ended = True
        self.step()

    @property
    def _ticks_next(self) -> bool:
        return isinstance(self._queue[0], Tick)

    def _skip(self) -> None:
        recent = self._arrived - _SKIPS_SECONDS * self._rate
        self._skipped_at = [tick for tick in self._skipped_at if tick > recent]
        if self._frames_behind >= _FLAT_OUT_FRAMES:
            self._skipped_at.append(self._arrived)
        if len(self._skipped_at) <= _MOST_SKIPS:
            self._resync()
            return
        self.is_too_slow = True
        self._queue.clear()
        self._send(Request(type="sit-out").model_dump_json())
        self.drain()

    def _is_due(self) -> bool:
        if self.has_ended or self._wants_snapshot:
            return False
        if self.was_told_the_end and (len(self._queue) == 1 or self.run.tick >= self._arrived):
            return True
        reach = self._playout.now if self._window else min(self._playout.now, self._arrived)
        return self.run.tick + 1 <= reach

    def _apply(self, message: Tick | Seated | Ended) -> Sequence[Event]:
        events: Sequence[Event] = ()
        if isinstance(message, Seated):
            for run in {self.confirmed, self.run}:
                with contextlib.suppress(ValueError):  # names decide nothing, so play goes on
                    run.hand_over(message.seat, message.occupant)
            return events
        if isinstance(message, Tick):
            self._recognise(message.orders)
            events = self._timeline.announce(message.orders)
        differs = message.digest is not None and message.digest != self.confirmed.digest()
        if isinstance(message, Ended):
            self.has_ended = True
            self.resyncs += differs
        elif differs:
            self._resync()
        return events

    def _recognise(self, orders: Sequence[Row]) -> None:
        """Our own commands come back in order, less those that a later one replaced."""
        for _, (seat, command) in orders:
            sent = [each.command for each in self._unconfirmed] if seat == self.seat else []
            if command in sent:
                place = sent.index(command)
                took = self._timeline.head - self._unconfirmed[place].tick
                # Slowly, and by a tick at the most, so that one stall does not move the picture.
                self._round_trip += max(-1, min(took - self._round_trip, 1)) / 4
                del self._unconfirmed[: place + 1]

    def _check(self, orders: Sequence[Row], open_ticks: int) -> None:
        seats = self.run.game.seats(self.run.options)
        if any(late > open_ticks or seat >= seats for late, (seat, _) in orders):
            raise ValueError("an order for a seat or a tick that there is not")

    def _start_from(self, snapshot: Snapshot) -> None:
        if snapshot.head - self.confirmed.tick != min(snapshot.head, self._window):
            raise ValueError("a snapshot's head is out of reach")
        self._check(snapshot.orders, snapshot.head - self.confirmed.tick)
        self._timeline = Timeline(self.confirmed, self._window, snapshot.head)
        self._timeline.plan(snapshot.orders)
        self._arrived, self._wants_snapshot = snapshot.head, False
        self._playout = Playout(self._rate, snapshot.head)
        self._queue.clear()
        self._unconfirmed.clear()
        self._collect_results()

    def _load(self, snapshot: Snapshot, like: AnyRun | None = None) -> AnyRun:
        run = Run.load(snapshot.save, GAMES)
        if (like and run.options != like.options) or (self.seat or 0) >= run.game.seats(
            run.options
        ):
            raise ValueError("a snapshot of another game")
        people = [seat for seat, occupant in run.occupants.items() if occupant.is_person]
        run.viewer = min(people, default=0) if self.seat is None else self.seat
        run.id, run.unranked, run.daily, run.clock_ms = new_id(), (entry.TOGETHER,), None, 0
        run.log_start = run.tick
        return run

    def _collect_results(self) -> None:
        """From the confirmed game: a forecast's result may yet be taken back."""
        run = self.confirmed
        is_out = run.is_over if self.seat is None else run.game.has_result(run.state, self.seat)
        if not (is_out or self.has_ended):
            self.results.clear()
        elif not self.results:
            self.results[run.viewer] = run.result(run.viewer)
