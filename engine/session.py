"""A run in real time: its clock, its pauses, its queue of orders and its seats' results.

The play screen, the launcher's demos, `sim` and a room all drive a game through a session.
"""

import time
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import ceil
from typing import Any, Generic, Protocol, TypeAlias

from engine.run import AnyRun, Run
from engine.ticker import SECOND, Ticker
from games.protocol import (
    Background,
    Command,
    Event,
    Occupant,
    Options,
    Order,
    Result,
    Seat,
    State,
)

_BEAT = SECOND * 2 // 5
_COUNTDOWN_BEATS = 3
_FAST_FORWARD_SECONDS = 0.012
"""The most of a frame that fast-forwarding may take."""


class Phase(Enum):
    WAITING = auto()
    PLAYING = auto()
    PAUSED = auto()
    COUNTDOWN = auto()


class Source(Protocol):
    """Gives one seat's commands, as a bot file does."""

    def orders(self, run: AnyRun) -> Sequence[Order]: ...


class Session(Generic[Options, State]):
    is_remote = False
    """Whether a room runs the game, so that commands are played some ticks after they are sent."""

    def __init__(self, run: Run[Options, State], background: Background | None = None) -> None:
        """`background` runs the dealer's long searches. Without it, a tick waits for them."""
        self.run = run
        self.speed: float = 1
        self.moves_by_itself = True
        """If so the game resumes after a countdown. If not, an order is played at once."""
        self.dealer = run.game.dealer(run.options, run.seed, background)
        self.results: dict[Seat, Result] = {}
        """The viewer's and those of `seats`, for as long as each has one."""
        self.is_mid_tick = False
        """Still set after an exception in a tick, which may have left the state half changed."""
        self._ticker = Ticker(run.game.rules.tick_rate)
        self._orders: list[Order] = []
        self._sources: dict[Seat, Source] = {}
        self._clock = run.clock_ms * 1_000_000
        self._countdown = 0
        self._paused_at = run.tick
        self._collect_results()
        self.phase = Phase.WAITING
        if run.tick:  # a loaded game waits in a pause, unless it stands between two lives
            self.phase = Phase.PLAYING if self._are_all_out else Phase.PAUSED
            self._upgrade_autopilot()

    @property
    def seats(self) -> Sequence[Seat]:
        """Those of the people at this window, the viewer's first."""
        theirs = [seat for seat, occupant in self.run.occupants.items() if occupant.is_person]
        return sorted(theirs, key=lambda seat: seat != self.run.viewer)

    @property
    def has_begun(self) -> bool:
        return self.phase is not Phase.WAITING

    @property
    def is_paused(self) -> bool:
        return self.phase is Phase.PAUSED

    @property
    def is_running(self) -> bool:
        return self.phase is Phase.PLAYING and not self.run.is_over

    @property
    def has_orders(self) -> bool:
        return bool(self._orders)

    @property
    def countdown(self) -> int:
        """The number to show before the game moves again, or 0."""
        if self.phase is not Phase.COUNTDOWN:
            return 0
        return ceil(self._countdown / _BEAT)

    @property
    def blend(self) -> float:
        """How far the present lies between the last tick and the next, from 0 to 1."""
        return 1 if self.run.is_over else self._ticker.blend

    @property
    def unconfirmed(self) -> Sequence[tuple[int, Command]]:
        """In a remote game, the viewer's commands that the state lacks, and their likely ticks."""
        return ()

    @property
    def lead(self) -> float:
        """How many ticks ahead of the picture a command that is sent now will be played."""
        return 0

    def begin(self) -> None:
        if self.phase is Phase.WAITING:
            self.phase = Phase.PLAYING

    def pause(self) -> None:
        if self.phase in (Phase.PLAYING, Phase.COUNTDOWN) and not self._are_all_out:
            self.run.pauses += self.run.tick != self._paused_at
            self.phase, self._paused_at = Phase.PAUSED, self.run.tick

    def resume(self, *, at_once: bool = False) -> None:
        if at_once or (self.is_paused and not self.moves_by_itself):
            self.phase = Phase.PLAYING
        elif self.is_paused:
            self.phase, self._countdown = Phase.COUNTDOWN, _COUNTDOWN_BEATS * _BEAT

    def send(self, seat: Seat, command: Command) -> None:
        """Queue a command for the next tick."""
        self._orders.append((seat, command))

    def hand_over(self, seat: Seat, occupant: Occupant, source: Source | None = None) -> None:
        """Give a seat to someone else, from the next tick on.

        Its commands then come from `source` if there is one, from the game's own bots if the
        occupant is one of those, and otherwise from `send`.
        """
        self.run.hand_over(seat, occupant)
        self._sources.pop(seat, None)
        if source is not None:
            self._sources[seat] = source

    def keep_time(self, elapsed: int) -> None:
        """Move the play clock on. Unlike the ticks, it counts a stall in full."""
        if self.is_running:
            self._clock += elapsed
            self.run.clock_ms = self._clock // 1_000_000

    def clock_ms_before(self, age: int) -> int:
        """The play clock as it stood `age` nanoseconds ago, if it has been running since."""
        return max(self._clock - age, 0) // 1_000_000 if self.is_running else self.run.clock_ms

    def due_ticks(self, elapsed: int) -> Iterator[None]:
        """Yields once for each `step` that is due, `elapsed` nanoseconds after the last call."""
        if self.phase is Phase.COUNTDOWN:
            self._countdown -= min(elapsed, _BEAT)
            if self._countdown <= 0:
                self.phase = Phase.PLAYING
        elif self.is_running:
            eager = self.has_orders and not self.moves_by_itself
            until = time.perf_counter() + _FAST_FORWARD_SECONDS
            for _ in range(self._ticker.advance(elapsed, speed=self.speed, eager=eager)):
                yield
                if not self.is_running or (self.speed > 1 and time.perf_counter() > until):
                    return
        elif self.has_orders and self.run.is_over:  # such as an undo
            yield

    def step(self) -> Sequence[Event]:
        """Play one tick, and note who has a result after it."""
        events = self.play_tick()
        self._collect_results()
        return events

    def play_tick(self) -> Sequence[Event]:
        """With the queued orders, the sources' and the built-in bots'."""
        run, orders, self._orders = self.run, self._orders, []
        for source in self._sources.values():
            orders += source.orders(run)
        # Built-in bots that play alone deal for themselves, as they do in a bare run.
        if self.dealer and not run.has_only_built_in_bots:
            orders = [*self.dealer.deal(run.state, orders, run.clock_ms)]
        self.is_mid_tick = True
        events = run.step(orders)
        self.is_mid_tick = False
        return events

    def close(self) -> None:
        if self.dealer:
            self.dealer.close()

    @property
    def _are_all_out(self) -> bool:
        return all(seat in self.results for seat in (self.run.viewer, *self.seats))

    def _upgrade_autopilot(self) -> None:
        """A format 1 save has it in the state, where later ones have a handover."""
        run, seat = self.run, self.run.viewer
        if list(self.seats) == [seat] and (clear := run.game.old_autopilot(run.state, seat)):
            pilot = {"kind": "autopilot", "level": run.game.bot_levels[-1]}
            run.hand_over(seat, run.occupant(seat).model_copy(update=pilot))
            self.send(seat, clear)

    def _collect_results(self) -> None:
        run = self.run
        for seat in (run.viewer, *self.seats):
            if not run.game.has_result(run.state, seat):
                self.results.pop(seat, None)
            elif seat not in self.results:
                self.results[seat] = run.result(seat)


AnySession: TypeAlias = Session[Any, Any]
