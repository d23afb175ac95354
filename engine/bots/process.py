"""Bot files in their seats. Each runs in a process of its own, so that it can harm only itself."""

import contextlib
import ctypes
import multiprocessing.util
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

import psutil

from engine import processes
from engine.bots import child, line
from engine.bots.botfile import UNRANKED, BotFile
from engine.problem import ArcadeError
from engine.run import AnyRun
from engine.session import AnySession
from games.protocol import Order, Seat

Report: TypeAlias = Callable[[ArcadeError], object]

_WATCH_SECONDS = 0.05
_START_ALLOWANCE = 6
"""A file's top level may take so many times as long as a `decide`, to load a model."""
_MOST_IDLE = 8


class Limits(NamedTuple):
    seconds: float = 10
    """For one `decide`."""
    megabytes: int = 2048


class _Process:
    """It is kept for the same bot's next game, since starting one takes a third of a second."""

    def __init__(self, file: BotFile, limits: Limits) -> None:
        self.file, self.limits, self.allowance = file, limits, 1
        self.broken: ArcadeError | None = None
        self.is_idle = False
        self._beat = processes.SPAWN.RawValue(ctypes.c_uint32)
        ours, theirs = line.open_pipes()
        self._child = processes.start(child.serve, theirs, self._beat, daemon=True)
        for pipe in theirs:
            pipe.close()
        self.line = line.Line(ours)
        self._stopped = threading.Event()
        # Also at exit, where a pool's worker runs no `atexit`.
        self.stop = multiprocessing.util.Finalize(None, self._stop, exitpriority=0)
        threading.Thread(target=self._watch, daemon=True).start()

    def _stop(self) -> None:
        self.line.close()
        if self.is_idle:  # it ends by itself, as a bot that saves what it has learnt needs to
            self._child.join(self.limits.seconds)
        self._stopped.set()
        processes.end(self._child)

    def _watch(self) -> None:
        """It counts its own looks and not the clock, so a machine's sleep is nobody's fault."""
        (seconds, megabytes), path = self.limits, self.file.path
        beat, looks = 0, 0
        with contextlib.suppress(psutil.Error):
            watched = psutil.Process(self._child.pid)
            while not (self.broken or self._stopped.wait(_WATCH_SECONDS)):
                is_same_thought = self._beat.value == beat and beat % 2
                beat, looks = self._beat.value, looks + 1 if is_same_thought else 0
                if watched.memory_info().rss > megabytes << 20:
                    self.broken = ArcadeError("bots.memory", path=path, limit=megabytes)
                elif looks * _WATCH_SECONDS >= (allowed := seconds * self.allowance):
                    self.broken = ArcadeError("bots.too-slow", path=path, limit=f"{allowed:g}")
            if self.broken:
                processes.end_descendants(watched.pid)
                watched.kill()


_idle: list[_Process] = []


class Views:
    """Those of one game's bot files. They are made together, which is far quicker in the arena."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        self.seats, self._tick, self._made = list(seats), 0, dict[Seat, object]()

    def take(self, run: AnyRun, seat: Seat) -> object:
        if run.tick != self._tick or seat not in self._made:
            views = run.game.bot_views(run.state, self.seats)
            self._tick, self._made = run.tick, dict(zip(self.seats, views, strict=True))
        return self._made.pop(seat)


class SeatedBot:
    """A bot file in one seat of one game. It is a session's `Source`."""

    def __init__(
        self, file: BotFile, run: AnyRun, seat: Seat, views: Views, report: Report, limits: Limits
    ) -> None:
        """`report` is told of each fault the first time that it occurs."""
        self.file, self._seat, self._views, self._report = file, seat, views, report
        self.has_started = self.has_forfeited = False
        self.faults = self.thoughts = 0
        self.think_seconds = 0.0
        self._reported: set[object] = set()
        self._tick = 0
        """The one that the bot's copy of the game stands at."""
        kept = next((each for each in _idle if (each.file, each.limits) == (file, limits)), None)
        if kept:
            _idle.remove(kept)
        self._process = kept or _Process(file, limits)
        self._process.is_idle, self._process.allowance = False, _START_ALLOWANCE
        self._send(child.Start(file, run.game.id, run.options, run.seed, seat))

    def orders(self, run: AnyRun) -> Sequence[Order]:
        """Waits for the answer."""
        if not self.has_started:
            self.receive()
        self.ask(run)
        orders = self.receive()
        return () if len(orders) == 1 and run.game.is_redundant(run.state, *orders[0]) else orders

    def ask(self, run: AnyRun, *, may_have_changed: bool = False) -> None:
        """`may_have_changed` is for a game whose past ticks can be played again differently."""
        if self.has_forfeited:
            return
        steps, self._tick = run.tick - self._tick, run.tick
        news: object
        if not run.game.bot_files_play_along:
            news = self._views.take(run, self._seat)
        elif may_have_changed or steps not in (0, 1):
            news = run.snapshot()
        else:
            news = run.last_orders if steps else None
        # With no window there is no clock, and the ticks stand for the time.
        self._send((news, run.clock_ms or run.elapsed_ms))

    def has_answered(self, within: float = 0) -> bool:
        try:
            return self.has_forfeited or self._process.line.has_message(within)
        except OSError:  # as Windows says that the other end has gone
            return True

    def receive(self) -> Sequence[Order]:
        if self.has_forfeited:
            return ()
        answer: child.Answer
        try:
            answer = self._process.line.receive()
        except line.GONE:
            died = self._process.broken or ArcadeError("bots.died", path=self.file.path)
            waited = self._process.limits.seconds * (died.kind == "bots.too-slow")
            self._process.broken, answer = died, (None, waited, [died])
        (commands, seconds, faults), self.is_asked = answer, False
        self.has_forfeited = commands is None
        if self.has_started:
            self.thoughts, self.think_seconds = self.thoughts + 1, self.think_seconds + seconds
            self.faults += bool(faults) and not self.has_forfeited
        elif not self.has_forfeited:
            self.has_started, self._process.allowance = True, 1
        for fault in faults:
            place = (fault.kind, fault.values["path"], fault.values.get("line"))
            if place not in self._reported:
                self._reported.add(place)
                self._report(fault)
        return [(self._seat, command) for command in commands or ()]

    def close(self) -> None:
        if self.is_asked or self._process.broken:
            self._process.stop()
        else:
            self._process.is_idle = True
            _idle.append(self._process)
        while len(_idle) > _MOST_IDLE:
            threading.Thread(target=_idle.pop(0).stop).start()

    def _send(self, message: child.Start | child.Question) -> None:
        self.is_asked = True
        try:
            self._process.line.send(message)
        except OSError:  # it has died, which `receive` will say
            return


Bot = TypeVar("Bot", bound=SeatedBot)


def seat_bots(
    kind: type[Bot],
    session: AnySession,
    files: Mapping[Seat, BotFile],
    report: Report,
    limits: Limits,
) -> list[Bot]:
    """Give seats to bot files, which unranks the game."""
    run, views, bots = session.run, Views(files), []
    if len(files) > (seats := run.game.seats(run.options)):
        raise ArcadeError("bots.too-many", count=len(files), seats=seats)
    for seat, file in files.items():
        bots.append(kind(file, run, seat, views, report, limits))
        session.hand_over(seat, file.occupant, bots[-1])
        run.unrank(UNRANKED)
    return bots
