"""Playing a recording back: stepping, checking its digests, seeking and taking over."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from engine import log
from engine.problem import ArcadeError
from engine.recording import MAX_HOURS, Recording, check_log, identify
from engine.run import AnyRun, Position, Run, new_id, restored
from games.protocol import AnyGame, Event, Order, Script

KEYFRAME_SECONDS = 3
KEYFRAME_BYTES = 48 << 20


class Playback(Position[Any, Any]):
    """A recording at some tick. It reads the bots' commands from the log, and never runs a bot."""

    _next: log.Row | None

    def __init__(self, recording: Recording, games: Mapping[str, AnyGame]) -> None:
        game, options = identify(recording.header, games)
        super().__init__(game, options, recording.header.seed)
        self.recording = recording
        self.length = recording.header.ticks
        self._take_seats(recording.header)
        check_log(recording, len(self._seats))
        self._read_log()

    @property
    def at_end(self) -> bool:
        return self.tick >= self.length

    def step(self) -> Sequence[Event]:
        """Play one tick. Raises ArcadeError where the game departs from the recorded one."""
        orders = []
        while self._next is not None and self._next[0] <= self.tick:
            if self._next[1][0] in self._seats:
                orders.append(self._next[1])
            self._next = next(self._rows, None)
        events = self.game.rules.step(self.state, orders)
        self.tick += 1
        self._check()
        return events

    def orders(self) -> Iterator[tuple[int, Order]]:
        """Every order of the game, each after the number of ticks played when it was given."""
        return log.rows(self.recording.log)

    def play_to(self, tick: int) -> None:
        """Play on to a tick, or to the end if that comes first."""
        while self.tick < min(tick, self.length):
            self.step()

    def verify(self) -> None:
        """Play to the end. Raises ArcadeError unless every digest is reproduced."""
        self.play_to(self.length)
        self._check()

    def restore(self, tick: int, snapshot: bytes) -> None:
        self.state, self.tick = restored(self.game, self.options, snapshot), tick
        self._read_log()

    def take_over(self) -> AnyRun:
        """A new, unranked run that goes on from this very position."""
        header = self.recording.header
        handovers = [each for each in self._seating.handovers if each.tick <= self.tick]
        cut = header.model_copy(
            update={
                "run": new_id(),
                "ticks": self.tick,
                "clock_ms": self.elapsed_ms,
                "unranked": ("taken-over",),
                "daily": None,
                "pauses": 0,
                "digests": header.digests[: self.tick // self.digest_interval],
                "digest": self.digest(),
                "handovers": tuple(handovers),
            }
        )
        save = Recording(cut, log.between(self.recording.log, 0, self.tick), self.snapshot())
        return Run.load(save, {self.game.id: self.game}, self.game.humans(self.options))

    def _read_log(self) -> None:
        self._rows = log.rows(self.recording.log, self.tick)
        self._next = next(self._rows, None)

    def _check(self) -> None:
        header = self.recording.header
        passed, since = divmod(self.tick, self.digest_interval)
        departs = passed and not since and self.digest() != header.digests[passed - 1]
        if departs or (self.at_end and self.digest() != header.digest):
            raise ArcadeError("diverged", tick=self.tick)


class Index:
    """Snapshots along a recording, so that a seek replays only a few seconds."""

    def __init__(self, recording: Recording, games: Mapping[str, AnyGame]) -> None:
        self.scout = Playback(recording, games)
        """Runs ahead of the viewer, once."""
        self.size = 0
        self._interval = KEYFRAME_SECONDS * self.scout.game.rules.tick_rate
        self._keyframes: list[tuple[int, bytes]] = []
        self._keep()

    def step(self) -> Sequence[Event]:
        """Index one more tick."""
        events = self.scout.step()
        if self.scout.tick % self._interval == 0:
            self._keep()
        return events

    def approach(self, playback: Playback, tick: int) -> None:
        """Put a playback at the nearest known position that is not after `tick`."""
        nearest = bisect_right(self._keyframes, tick, key=lambda keyframe: keyframe[0]) - 1
        start, packed = self._keyframes[nearest]
        if not start <= playback.tick <= tick:
            playback.restore(start, zlib.decompress(packed))

    def _keep(self) -> None:
        packed = zlib.compress(self.scout.snapshot(), 1)
        self._keyframes.append((self.scout.tick, packed))
        self.size += len(packed)
        if self.size > KEYFRAME_BYTES:  # slower seeks, rather than memory without bound
            self._interval *= 2
            self._keyframes = [frame for frame in self._keyframes if frame[0] % self._interval == 0]
            self.size = sum(len(packed) for _, packed in self._keyframes)


def record(game: AnyGame, script: Script[Any]) -> Recording:
    """Play another program's replay through our own rules."""
    if script.orders and script.orders[-1][0] >= MAX_HOURS * 3600 * game.rules.tick_rate:
        raise ArcadeError("too-long", limit=MAX_HOURS)
    run = Run(game, script.options, seed=0, humans=game.seats(script.options))
    run.unranked = script.unranked or run.unranked
    for tick, rows in groupby(script.orders, key=lambda row: row[0]):
        while run.tick < tick:
            run.step()
        run.step([order for _, order in rows])
    return run.replay()
