"""One game being played: steps it, asks its bots, and logs every command."""

import contextlib
import operator
import os
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from hashlib import blake2b
from typing import Any, Generic, TypeAlias

from engine import __version__
from engine.log import Log
from engine.problem import ArcadeError, cause
from engine.recording import (
    DIGEST_SECONDS,
    MAX_CLOCK_MS,
    MAX_FILE_BYTES,
    MAX_HOURS,
    MAX_REASONS,
    MAX_UNPACKED_BYTES,
    WORD,
    Header,
    Recording,
    check_log,
    identify,
    parse,
)
from games.protocol import CUSTOM, AnyGame, Event, Game, Options, Order, Result, Seat, State
from games.rng import MAX_SEED


def new_id() -> str:
    return os.urandom(16).hex()


def fresh_seed() -> int:
    # 48 bits survive JavaScript and spreadsheets, where a seed may be copied to.
    return int.from_bytes(os.urandom(6))


class Position(Generic[Options, State]):
    """A game at some tick, whether it is being played or watched."""

    def __init__(self, game: Game[Options, State, Any], options: Options, seed: int) -> None:
        if not 0 <= seed <= MAX_SEED:
            raise ValueError(f"seed: {seed} is not from 0 to {MAX_SEED}")
        self.game = game
        self.options = options
        self.seed = seed
        self.state = game.rules.start(options, seed)
        self.tick = 0

    @property
    def level(self) -> str:
        return self.game.level(self.options)

    @property
    def is_over(self) -> bool:
        return self.game.rules.is_over(self.state)

    @property
    def elapsed_ms(self) -> int:
        """The time that the ticks so far stand for."""
        return self.tick * 1000 // self.game.rules.tick_rate

    @property
    def digest_interval(self) -> int:
        return DIGEST_SECONDS * self.game.rules.tick_rate

    def result(self, seat: Seat = 0) -> Result:
        return self.game.rules.result(self.state, seat)

    def digest(self) -> str:
        """Sixteen hexadecimal digits that stand for the state, the same on every machine."""
        digest = blake2b(digest_size=8)
        for value in self.game.rules.fingerprint(self.state):
            if isinstance(value, bytes):
                digest.update(b"%d:%b" % (len(value), value))
            else:
                digest.update(b"%d," % value)
        return digest.hexdigest()

    def snapshot(self) -> bytes:
        return self.game.rules.snapshot(self.state).model_dump_json().encode()

    def _restore(self, tick: int, snapshot: bytes) -> None:
        model = parse(self.game.snapshot_model, snapshot)
        try:
            self.state = self.game.rules.restore(self.options, model)
        except ValueError as error:
            raise ArcadeError("damaged", cause=cause(error)) from error
        self.tick = tick


class Run(Position[Options, State]):
    """A game being played. It logs every order, so it can be saved or replayed at any tick."""

    def __init__(
        self,
        game: Game[Options, State, Any],
        options: Options,
        seed: int,
        *,
        humans: int | None = None,
    ) -> None:
        """Start a game. Bots take every seat after the `humans` first ones."""
        super().__init__(game, options, seed)
        self.id = new_id()
        self.replay_id = new_id()
        self.clock_ms = 0
        """Real time in play. Unlike the ticks, it goes on through a stall. 0 with no window."""
        self.daily: date | None = None
        self.unranked: tuple[str, ...] = (CUSTOM,) if self.level == CUSTOM else ()
        """Why the run does not rank, as keys under `unranked` in its game's texts or `play`'s."""
        self._log = Log()
        self._digests: list[str] = []
        self._seats = range(game.seats(options))
        first_bot = game.humans(options) if humans is None else humans
        self._bot_seats = self._seats[first_bot:]
        self._bots = game.bots(options, seed, self._bot_seats) if self._bot_seats else None

    @property
    def is_full(self) -> bool:
        """Whether the game has to end now, while its file is still within the limits."""
        used = max(
            self.tick / (MAX_HOURS * 3600 * self.game.rules.tick_rate),
            self._log.packed_bytes / MAX_FILE_BYTES,
            self._log.unpacked_bytes / MAX_UNPACKED_BYTES,
        )
        return used >= 0.95

    def step(self, orders: Sequence[Order] = ()) -> Sequence[Event]:
        """Play one tick, with these orders and then the bots'.

        Raises ValueError or TypeError, having changed nothing, for one that no replay could hold.
        """
        rules, orders = self.game.rules, [*map(self._as_logged, orders)]
        if self._bots is not None:
            orders = [*orders, *self._bots.decide(rules.view(self.state, self._bot_seats))]
        events = rules.step(self.state, orders)
        self._log.append(self.tick, orders)
        self.tick += 1
        if self.tick % self.digest_interval == 0:
            self._digests.append(self.digest())
        return events

    def unrank(self, reason: str) -> None:
        if not re.fullmatch(WORD, reason):
            raise ValueError(f"{reason!r} is not 1 to 40 small letters, digits, - or _")
        if reason not in self.unranked:
            self.unranked += (reason,)

    def replay(self) -> Recording:
        """The game so far, for `Playback`."""
        return Recording(self._header(None), self._log.chunks())

    def save(self, name: str | None = None) -> Recording:
        """The game so far, for `Run.load` as well as `Playback`."""
        memory = self._bots.memory() if self._bots is not None else b""
        return Recording(self._header(name), self._log.chunks(), self.snapshot(), memory)

    @staticmethod
    def load(save: Recording, games: Mapping[str, AnyGame], humans: int | None = None) -> "AnyRun":
        """Go on from a save. Raises ArcadeError if it does not hold a sound game."""
        header = save.header
        game, options = identify(header, games)
        if not save.snapshot:
            raise ArcadeError("not-a-save")
        check_log(save, game.seats(options))
        run = Run(game, options, header.seed, humans=humans)
        run._restore(header.ticks, save.snapshot)
        if run.digest() != header.digest:
            raise ArcadeError("edited")
        run.id, run.clock_ms = header.run, header.clock_ms
        run.daily, run.unranked = header.daily, header.unranked
        run._log, run._digests = Log(save.log), list(header.digests)
        if run._bots is not None and save.bots and header.release == __version__:
            with contextlib.suppress(ValueError):  # the fresh bots play on instead
                run._bots = game.bots(options, header.seed, run._bot_seats, save.bots)
        return run

    def _as_logged(self, order: Order) -> Order:
        seat, command = operator.index(order[0]), tuple(map(operator.index, order[1]))
        if seat not in self._seats:
            raise ValueError(f"seat {seat}: the seats are 0 to {self._seats[-1]}")
        if not all(-(2**31) <= number < 2**31 for number in command):
            raise ValueError("a command's numbers are signed 32-bit integers")
        return seat, command

    def _header(self, name: str | None) -> Header:
        return Header(
            game=self.game.id,
            rules_version=self.game.rules.rules_version,
            release=__version__,
            run=self.id,
            replay=self.replay_id,
            date=datetime.now().astimezone(),
            name=name,
            options=self.options.model_dump(mode="json"),
            seed=self.seed,
            ticks=self.tick,
            clock_ms=min(self.clock_ms or self.elapsed_ms, MAX_CLOCK_MS),
            unranked=self.unranked[-MAX_REASONS:],
            daily=self.daily,
            digests=tuple(self._digests),
            digest=self.digest(),
        )


AnyRun: TypeAlias = Run[Any, Any]
