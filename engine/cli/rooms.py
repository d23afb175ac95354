"""`serve` and `join --headless`: a room, and a guest in one, with no window."""

import asyncio
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from engine import performance
from engine.bots.botfile import BotFile
from engine.bots.live import LiveBot
from engine.bots.process import Limits
from engine.cli.output import fault_printer, print_rows
from engine.files.opener import board_for
from engine.net.address import Address, listen, room_url
from engine.net.guest import Guest
from engine.net.plan import Plan, new_code, tidy_code
from engine.net.remote import RemoteSession
from engine.net.room import Room, Schedule
from engine.net.server import Server
from engine.problem import ArcadeError, cause
from engine.recording import encode
from engine.run import AnyRun
from engine.store import files
from engine.store.replays import SUFFIX
from games.catalog import GAMES, TOGETHER
from games.protocol import Controller, Occupant, Order
from games.text import clean_name

_POLL_SECONDS = 0.005


def serve(arguments: Namespace) -> None:
    performance.keep_freed_memory()
    board = arguments.board and board_for(GAMES[arguments.game], arguments.board, GAMES)
    plan = Plan.make(arguments.game, arguments.preset, dict(arguments.set), board)
    if arguments.people > (most := TOGETHER[arguments.game].most_people):
        raise ArcadeError("together.problem.too-many-people", most=most)
    code = new_code() if arguments.code is None else arguments.code
    if not (tidy_code(code).isalnum() and code.isascii() and len(code) <= 32):
        raise ArcadeError("together.problem.bad-code")
    listener = listen(Address.parse(arguments.listen))
    recorder = _Recorder(arguments, plan.setup.preset)
    schedule = Schedule(arguments.people, arguments.ticks, arguments.seed)
    room = Room(plan, tidy_code(code), schedule, log=_log, keep=recorder.keep)
    server = Server(room)  # it loads every game, which a guest who is invited must not wait for
    must_stop = _on_signals()
    _report(arguments, address=str(Address(*listener.getsockname()[:2])), code=code)
    asyncio.run(server.run(listener, must_stop))


def join(arguments: Namespace) -> int:
    room_url(arguments.address)  # a bad argument is refused before a window opens
    try:
        name = None if arguments.name is None else clean_name(arguments.name)
    except ValueError as error:
        raise ArcadeError("together.problem.bad-name", cause=cause(error)) from error
    if arguments.headless:
        return _join_headless(arguments, name)
    if arguments.bot:
        raise ArcadeError("together.problem.bot-needs-headless")
    from engine.cli import windowed
    from scenes.places import Together

    return windowed.visit(
        arguments, Together(arguments.address, arguments.code, name, arguments.watch)
    )


class _Recorder:
    def __init__(self, arguments: Namespace, preset: str) -> None:
        self._arguments, self._preset = arguments, preset

    def keep(self, run: AnyRun, cpu_seconds: float) -> None:
        arguments = self._arguments
        if arguments.record:
            path = arguments.record / f"{run.game.id}-{self._preset}-{run.seed}{SUFFIX}"
            try:
                files.write(path, encode(run.replay()))
            except OSError as error:  # the next round matters more to those in the room
                _log("not recorded", f"{path}: {cause(error)}")
        tick_ms = round(1000 * cpu_seconds / run.tick, 4) if run.tick else None
        _report(arguments, ticks=run.tick, digest=run.digest(), tick_ms=tick_ms)


def _join_headless(arguments: Namespace, name: str | None) -> int:
    performance.keep_freed_memory()
    file = BotFile.read(arguments.bot) if arguments.bot else None
    if file:
        file.check_syntax()
    occupant = file.occupant if file else Occupant()
    occupant = occupant.model_copy(update={"name": name or occupant.name})
    guest = Guest(arguments.address, arguments.code, occupant, watches=arguments.watch)
    try:
        while guest.session is None:
            guest.poll()
            if guest.failure:
                raise guest.failure
            time.sleep(_POLL_SECONDS)
        session = guest.session
        run, seat = session.run, session.seat
        bot: Controller[Any] | LiveBot | None = None
        if seat is not None and file:
            bot = LiveBot(file, run, seat, fault_printer(arguments), Limits())
        elif seat is not None:
            bot = run.game.bots(run.options, run.seed, [seat])
        play_out(guest, session, bot)
    finally:
        guest.close()
    if guest.failure and not session.was_told_the_end:
        raise guest.failure
    _report(
        arguments,
        seat=seat,
        ticks=session.confirmed.tick,
        digest=session.confirmed.digest(),
        resyncs=session.resyncs,
        bytes_in=guest.link.bytes_in,
    )
    return 0


def play_out(guest: Guest, session: RemoteSession, bot: Controller[Any] | LiveBot | None) -> None:
    """Let a bot play a guest's seat until the match ends."""
    last, run = time.perf_counter_ns(), session.run
    while not session.has_ended:
        time.sleep(_POLL_SECONDS)
        guest.poll()
        if guest.failure or guest.session is not session:
            session.drain()
        before, last = last, time.perf_counter_ns()
        for _ in session.due_ticks(last - before):
            orders: Sequence[Order] = ()
            if isinstance(bot, LiveBot):
                bot.holds_up(run, may_have_changed=True)  # a room waits for nobody
                orders = bot.orders(run)
            elif bot and session.seat is not None:
                orders = bot.decide(run.game.rules.view(run.state, [session.seat]))
            for order in orders:
                session.send(*order)
            session.step()


def _on_signals() -> Callable[[], bool]:
    """Returns whether the program has been asked to stop."""
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: received.append(number))
    return lambda: bool(received)


def _report(arguments: Namespace, **row: object) -> None:
    print_rows([row], as_json=arguments.json)
    sys.stdout.flush()  # a script waits for this line while the room goes on


def _log(what: str, about: str) -> None:
    """A name is one line of printable text, so it cannot forge another."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    print(f"{now} {what}: {about}", file=sys.stderr, flush=True)
