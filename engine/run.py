"""One game being played: steps it, asks its bots, and logs every command."""

import operator
import os
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import cached_property
from hashlib import blake2b
from typing import Any, Generic, TypeAlias

from engine import __version__
from engine.log import Chunk, Log
from engine.problem import ArcadeError, cause
from engine.recording import (
    DIGEST_SECONDS,
    MAX_CHUNKS,
    MAX_CLOCK_MS,
    MAX_FILE_BYTES,
    MAX_HOURS,
    MAX_REASONS,
    MAX_UNPACKED_BYTES,
    WORD,
    Handover,
    Header,
    Recording,
    check_log,
    identify,
    parse,
)
from engine.seats import BuiltInBots, Seating, seats_for_people
from games.modes import Mode
from games.protocol import (
    BOT,
    CUSTOM,
    PERSON,
    AnyGame,
    Controller,
    Event,
    Game,
    Occupant,
    Options,
    Order,
    Result,
    Seat,
    State,
)
from games.rng import MAX_SEED

_FULL = 0.95
"""The share of a file's limit at which a game has to end."""


def new_id() -> str:
    return os.urandom(16).hex()


def fresh_seed() -> int:
    # 48 bits survive JavaScript and spreadsheets, where a seed may be copied to.
    return int.from_bytes(os.urandom(6))


class Position(Generic[Options, State]):
    """A game at some tick, whether it is being played or watched."""

    def __init__(
        self,
        game: Game[Options, State, Any],
        options: Options,
        seed: int,
        state: State | None = None,
    ) -> None:
        if not 0 <= seed <= MAX_SEED:
            raise ValueError(f"seed: {seed} is not from 0 to {MAX_SEED}")
        self.game = game
        self.options = options
        self.seed = seed
        self.state = game.rules.start(options, seed) if state is None else state
        self.tick = 0
        self.viewer: Seat = 0
        """The seat whose view this is. Screens, sounds and results follow it."""
        self._seats = range(game.seats(options))
        self._seating = Seating.of_people(self._seats[: game.humans(options)])

    @property
    def occupants(self) -> Mapping[Seat, Occupant]:
        """Who has each seat now, but for the plain built-in bots."""
        return self._seating.at(self.tick)

    def occupant(self, seat: Seat) -> Occupant:
        return self.occupants.get(seat, BOT)

    @cached_property
    def mode(self) -> Mode:
        return self.game.mode_of(self.options)

    @cached_property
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
        result = self.game.rules.result(self.state, seat)
        details = result.details | self.game.details(self.state, self.occupants)
        return result.model_copy(update={"details": details})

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

    def _take_seats(self, header: Header) -> None:
        self.viewer = header.viewer
        if header.handovers is not None:
            self._seating = Seating(header.handovers)


def restored(game: Game[Options, State, Any], options: Options, snapshot: bytes) -> State:
    model = parse(game.snapshot_model, snapshot)
    try:
        return game.rules.restore(options, model)
    except ValueError as error:
        raise ArcadeError("damaged", cause=cause(error)) from error


class Run(Position[Options, State]):
    """A game being played. It logs every order, so it can be saved or replayed at any tick."""

    def __init__(
        self,
        game: Game[Options, State, Any],
        options: Options,
        seed: int,
        *,
        humans: int | None = None,
        viewer: Seat = 0,
        state: State | None = None,
    ) -> None:
        """Start a game. `humans` people take the viewer's seat and then the first ones."""
        super().__init__(game, options, seed, state)
        self.viewer = self._checked(viewer)
        self.id = new_id()
        self.replay_id = new_id()
        self.clock_ms = 0
        """Real time in play. Unlike the ticks, it goes on through a stall. 0 with no window."""
        self.pauses = 0
        """How often a session has stopped it in the middle of play."""
        self.daily: date | None = None
        self.unranked: tuple[str, ...] = (CUSTOM,) if self.level == CUSTOM else ()
        """Why the run does not rank, as keys under `unranked` in its game's texts or `play`'s."""
        self.last_orders: Sequence[Order] = ()
        """Those of the last tick, the bots' included."""
        self.log_start = 0
        """The tick from which it has the orders. Only in a room can that be later than 0."""
        self._log = Log()
        self._last_replay: Recording | None = None
        self._digests: list[str] = []
        people = game.humans(options) if humans is None else humans
        self._seating = Seating.of_people(seats_for_people(people, len(self._seats), viewer))
        self._bots = BuiltInBots(game, options, seed, self.occupants)

    @property
    def handovers(self) -> Sequence[Handover]:
        return self._seating.handovers

    @property
    def has_replay(self) -> bool:
        return self._last_replay is not None or not self.log_start

    @property
    def is_too_long(self) -> bool:
        return self.tick >= _FULL * MAX_HOURS * 3600 * self.game.rules.tick_rate

    @property
    def is_full(self) -> bool:
        """Whether the game has to end now, while its file is still within the limits."""
        return (
            self.is_too_long
            or self._log.packed_bytes >= _FULL * MAX_FILE_BYTES
            or self._log.unpacked_bytes >= _FULL * MAX_UNPACKED_BYTES
            or self._log.full_chunks >= _FULL * MAX_CHUNKS
        )

    @property
    def has_only_built_in_bots(self) -> bool:
        return self._bots.have_every_seat

    def step(self, orders: Sequence[Order] = ()) -> Sequence[Event]:
        """Play one tick, with these orders and then the bots'.

        Raises ValueError or TypeError, having changed nothing, for one that no replay could hold.
        """
        return self.play([*map(self._as_logged, orders), *self.ask_bots(self.state)])

    def ask_bots(self, state: State) -> Sequence[Order]:
        return self._bots.decide(state)

    def play(self, orders: Sequence[Order]) -> Sequence[Event]:
        """Play one tick with just these orders, as a host has put them together."""
        events, self.last_orders = self.game.rules.step(self.state, orders), orders
        if orders:
            self._log.append(self.tick, orders)
        self.tick += 1
        if self.tick % self.digest_interval == 0:
            self._digests.append(self.digest())
        return events

    def hand_over(self, seat: Seat, occupant: Occupant) -> None:
        """Give a seat to someone else, from the next tick on. Saves and replays keep that."""
        before = self.occupant(self._checked(seat))
        if occupant.level not in (None, *self.game.bot_levels):
            raise ValueError(f"level: {self.game.id} has no {occupant.level} bots")
        if occupant != before:
            self._seating.add(Handover(self.tick, seat, occupant))
        if (occupant.is_built_in, occupant.level) != (before.is_built_in, before.level):
            self._bots = BuiltInBots(self.game, self.options, self.seed, self.occupants)

    def bot(self, seat: Seat) -> Controller[Any] | None:
        """The built-in bots that are playing a seat, if any are."""
        return self._bots.of(seat)

    def unrank(self, reason: str) -> None:
        if not re.fullmatch(WORD, reason):
            raise ValueError(f"{reason!r} is not 1 to 40 small letters, digits, - or _")
        if reason not in self.unranked:
            self.unranked += (reason,)

    def replay(self) -> Recording:
        """The game so far, for `Playback`."""
        return self._last_replay or Recording(self._header(None), self.log())

    def log(self) -> tuple[Chunk, ...]:
        return self._log.chunks()

    def position(self) -> Recording:
        """A save without the past, so that it is no larger late in a game than early."""
        header = self._header(None).model_copy(update={"handovers": tuple(self._seating.latest())})
        return Recording(header, (), self.snapshot())

    def prepend(self, chunks: Sequence[Chunk], handovers: Sequence[Handover]) -> None:
        """Add all that happened before `log_start`."""
        self._log, self.log_start = Log((*chunks, *self.log())), 0
        self._seating.prepend(handovers)

    def make_room_in_log(self) -> None:
        """For a game that is to go on when it is full. Its replay then ends here."""
        if self.is_full:
            if not self.log_start:
                self._last_replay = self.replay()
            self._log, self.log_start = Log(), self.tick

    def save(self, name: str | None = None) -> Recording:
        """The game so far, for `Run.load` as well as `Playback`."""
        memory = self._bots.memory()
        return Recording(self._header(name), self._log.chunks(), self.snapshot(), memory)

    @staticmethod
    def load(save: Recording, games: Mapping[str, AnyGame], humans: int | None = None) -> "AnyRun":
        """Go on from a save. Raises ArcadeError if it does not hold a sound game.

        Everyone keeps their seat, unless `humans` says how many people play from here on.
        """
        header = save.header
        game, options = identify(header, games)
        if not save.snapshot:
            raise ArcadeError("not-a-save")
        check_log(save, game.seats(options))
        run = Run(game, options, header.seed, state=restored(game, options, save.snapshot))
        run.tick = header.ticks
        run._take_seats(header)
        if run.digest() != header.digest:
            raise ArcadeError("edited")
        run.id, run.clock_ms, run.pauses = header.run, header.clock_ms, header.pauses
        run.daily, run.unranked = header.daily, header.unranked
        run._log, run._digests = Log(save.log), list(header.digests)
        if humans is not None:
            run._seat_people(humans)
        memory = save.bots if header.release == __version__ else b""
        run._bots = BuiltInBots(game, options, header.seed, run.occupants, memory)
        return run

    def catch_up(self, other: "AnyRun") -> None:
        """Take the position, the log and the seats of another copy of this game."""
        self.state, self.tick, self._seating = other.state, other.tick, other._seating
        self._log, self._digests, self._bots = other._log, other._digests, other._bots
        self.log_start = other.log_start

    def _seat_people(self, count: int) -> None:
        people = seats_for_people(count, len(self._seats), self.viewer)
        for seat in self._seats:
            occupant = self.occupant(seat)
            if seat in people and occupant.kind != "person":
                self._seating.add(Handover(self.tick, seat, PERSON))
            elif seat not in people and occupant.kind != "bot":
                self._seating.add(Handover(self.tick, seat, BOT))

    def _checked(self, seat: Seat) -> Seat:
        if seat not in self._seats:
            raise ValueError(f"seat {seat}: the seats are 0 to {self._seats[-1]}")
        return seat

    def _as_logged(self, order: Order) -> Order:
        seat = self._checked(operator.index(order[0]))
        command = tuple(map(operator.index, order[1]))
        for number in command:
            if not -(2**31) <= number < 2**31:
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
            pauses=self.pauses,
            viewer=self.viewer,
            handovers=tuple(self._seating.handovers),
        )


AnyRun: TypeAlias = Run[Any, Any]
