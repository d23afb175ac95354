"""One game being played: steps it, asks its bots, and logs every command."""

import contextlib
import os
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
    Header,
    Recording,
    check_log,
    identify,
    parse,
)
from games.protocol import CUSTOM, AnyGame, Event, Game, Options, Order, Result, Seat, State


def new_id() -> str:
    return os.urandom(16).hex()


def fresh_seed() -> int:
    # 48 bits survive JavaScript and spreadsheets, where a seed may be copied to.
    return int.from_bytes(os.urandom(6))


class Position(Generic[Options, State]):
    """A game at some tick, whether it is being played or watched."""

    def __init__(self, game: Game[Options, State, Any], options: Options, seed: int) -> None:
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
    def digest_interval(self) -> int:
        return DIGEST_SECONDS * self.game.rules.tick_rate

    def result(self, seat: Seat = 0) -> Result:
        return self.game.rules.result(self.state, seat)

    def digest(self) -> str:
        digest = blake2b(digest_size=8)
        for value in self.game.rules.fingerprint(self.state):
            if isinstance(value, bytes):
                digest.update(b"%d:%b" % (len(value), value))
            else:
                digest.update(b"%d," % value)
        return digest.hexdigest()

    def snapshot(self) -> bytes:
        return self.game.rules.snapshot(self.state).model_dump_json().encode()

    def restore(self, tick: int, snapshot: bytes) -> None:
        model = parse(self.game.snapshot_model, snapshot)
        try:
            self.state = self.game.rules.restore(self.options, model)
        except ValueError as error:
            raise ArcadeError("damaged", cause=cause(error)) from error
        self.tick = tick


class Run(Position[Options, State]):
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
        """Real time in play. Unlike the ticks, it goes on through a stall."""
        self.daily: date | None = None
        self.unranked: tuple[str, ...] = (CUSTOM,) if self.level == CUSTOM else ()
        """Why the run does not rank, as keys under `unranked` in its game's texts or `play`'s."""
        self._log = Log()
        self._digests: list[str] = []
        first_bot = game.humans(options) if humans is None else humans
        self._bot_seats = range(first_bot, game.seats(options))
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
        """Play one tick, with the people's orders and then the bots'."""
        rules = self.game.rules
        if self._bots is not None:
            orders = [*orders, *self._bots.decide(rules.view(self.state, self._bot_seats))]
        events = rules.step(self.state, orders)
        self._log.append(self.tick, orders)
        self.tick += 1
        if self.tick % self.digest_interval == 0:
            self._digests.append(self.digest())
        return events

    def unrank(self, reason: str) -> None:
        if reason not in self.unranked:
            self.unranked += (reason,)

    def replay(self) -> Recording:
        return Recording(self._header(None), self._log.chunks())

    def save(self, name: str | None = None) -> Recording:
        memory = self._bots.memory() if self._bots is not None else b""
        return Recording(self._header(name), self._log.chunks(), self.snapshot(), memory)

    @staticmethod
    def load(save: Recording, games: Mapping[str, AnyGame], humans: int | None = None) -> "AnyRun":
        """Go on from a save. Raises ArcadeError if it does not hold a sound game."""
        header = save.header
        game, options = identify(header, games)
        check_log(save, game.seats(options))
        run = Run(game, options, header.seed, humans=humans)
        run.restore(header.ticks, save.snapshot)
        if run.digest() != header.digest:
            raise ArcadeError("edited")
        run.id, run.clock_ms = header.run, header.clock_ms
        run.daily, run.unranked = header.daily, header.unranked
        run._log, run._digests = Log(save.log), list(header.digests)
        if run._bots is not None and save.bots and header.release == __version__:
            with contextlib.suppress(ValueError):  # the fresh bots play on instead
                run._bots = game.bots(options, header.seed, run._bot_seats, save.bots)
        return run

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
            clock_ms=min(self.clock_ms, MAX_CLOCK_MS),
            unranked=self.unranked[-MAX_REASONS:],
            daily=self.daily,
            digests=tuple(self._digests),
            digest=self.digest(),
        )


AnyRun: TypeAlias = Run[Any, Any]
