"""`serve` and `join --headless`: a room, and a guest in one, with no window."""

import contextlib
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from engine import performance
from engine.bots.botfile import BotFile
from engine.bots.live import LiveBot
from engine.bots.process import Limits, Views
from engine.cli.arguments import translator
from engine.cli.output import fault_printer, print_rows
from engine.files.opener import board_for
from engine.net.address import EVERYWHERE, Address, listen, room_url
from engine.net.guest import Guest
from engine.net.interfaces import own_interfaces
from engine.net.invitation import Invitation
from engine.net.keys import Keys, new_code, new_key, tidy_code
from engine.net.messages import Request
from engine.net.plan import Plan, Schedule
from engine.net.remote import RemoteSession
from engine.net.room import Room
from engine.net.router import Answer, PortMapping
from engine.net.server import Server
from engine.problem import ArcadeError, cause
from engine.recording import encode
from engine.run import AnyRun
from engine.store import files
from engine.store.replays import SUFFIX
from games.catalog import GAMES
from games.protocol import Controller, Occupant, Order
from games.text import clean_name

_POLL_SECONDS = 0.005


def serve(arguments: Namespace) -> None:
    performance.keep_freed_memory()
    board = arguments.board and board_for(GAMES[arguments.game], arguments.board, GAMES)
    plan = Plan.make(arguments.game, arguments.preset, dict(arguments.set), board)
    if arguments.people > (most := plan.most_people):
        raise ArcadeError("together.problem.too-many-people", most=most)
    code = new_code() if arguments.code is None else arguments.code
    if not (tidy_code(code).isalnum() and tidy_code(code).isascii() and len(code) <= 32):
        raise ArcadeError("together.problem.bad-code")
    public = [room_url(arguments.public)] if arguments.public else []
    wanted = Address.parse(arguments.listen or ("0.0.0.0" if arguments.internet else "127.0.0.1"))
    listener = listen(wanted)
    bound = Address(*listener.getsockname()[:2])
    only = None if bound.host in EVERYWHERE else bound.host
    keys = Keys(code=tidy_code(code), owner=new_key() if arguments.owned else None)
    schedule = Schedule(arguments.people, arguments.ticks, arguments.seed)
    room = Room(plan, keys, schedule, log=_log, keep=partial(_keep, arguments))
    server = Server(room)  # it loads every game, which a guest who is invited must not wait for
    must_stop = _on_signals()
    with contextlib.ExitStack() as stack:
        more: dict[str, object] = {}
        if arguments.internet:
            answer = stack.enter_context(contextlib.closing(PortMapping(bound.port, only))).wait()
            public += [answer.address.url] if answer.address else []
            more["router"] = "refused" if answer.verdict == "shared" else answer.verdict
            _explain(arguments, answer)
        hosts = [only] if only else [str(each.ip) for each in own_interfaces()]
        urls = tuple(dict.fromkeys([*public, *(Address(host, bound.port).url for host in hosts)]))
        if keys.owner:
            more["owner_invitation"] = str(Invitation(urls, keys.owner))
        address = Address(only or wanted.host, bound.port)
        invitation = Invitation(urls, keys.invitation)
        _report(arguments, address=str(address), code=code, invitation=str(invitation), **more)
        is_only_here = only == wanted.host and not (arguments.listen or public)
        if is_only_here and not (arguments.internet or arguments.json):
            print(translator(arguments)("together.only-here"), file=sys.stderr)
        server.run(listener, must_stop)


def join(arguments: Namespace) -> int:
    invitation = Invitation.typed(arguments.address, arguments.code)  # before a window opens
    if not (invitation.key or tidy_code(invitation.code)):
        raise ArcadeError("together.problem.needs-code")
    try:
        name = None if arguments.name is None else clean_name(arguments.name)
    except ValueError as error:
        raise ArcadeError("together.problem.bad-name", cause=cause(error)) from error
    if arguments.headless:
        return _join_headless(arguments, invitation, name)
    if arguments.bot:
        raise ArcadeError("together.problem.bot-needs-headless")
    from engine.cli import windowed
    from scenes.places import Together

    return windowed.visit(
        arguments, Together(arguments.address, arguments.code, name, arguments.watch)
    )


def _keep(arguments: Namespace, run: AnyRun, preset: str, cpu_seconds: float) -> None:
    if arguments.record:
        path = arguments.record / f"{run.game.id}-{preset}-{run.seed}{SUFFIX}"
        try:
            files.write(path, encode(run.replay()))
        except OSError as error:  # the next round matters more to those in the room
            _log("not recorded", f"{path}: {cause(error)}")
    tick_ms = round(1000 * cpu_seconds / run.tick, 4) if run.tick else None
    _report(arguments, ticks=run.tick, digest=run.digest(), tick_ms=tick_ms)


def _explain(arguments: Namespace, answer: Answer) -> None:
    if not answer.address:
        t, ways = translator(arguments), ("swap", "vpn", "serve")
        keys = (answer.verdict, "instead", *(f"way.{way}" for way in ways))
        print(*(t(f"together.router.{key}") for key in keys), sep="\n", file=sys.stderr)


def _join_headless(arguments: Namespace, invitation: Invitation, name: str | None) -> int:
    performance.keep_freed_memory()
    file = BotFile.read(arguments.bot) if arguments.bot else None
    if file:
        file.check_syntax()
    occupant = file.occupant if file else Occupant()
    occupant = occupant.model_copy(update={"name": name or occupant.name})
    guest = Guest(invitation, occupant, watches=arguments.watch)
    with contextlib.closing(guest):
        played = None
        while played is None or (guest.lobby and guest.lobby.is_in_cup):
            if not (session := _next_match(guest, played)):
                break
            _play(arguments, guest, played := session, file)
    return 0


def _next_match(guest: Guest, played: RemoteSession | None) -> RemoteSession | None:
    """None if the cup ends first. A bot is always ready."""
    told = None
    while guest.session is played:
        guest.poll()
        if guest.failure:
            raise guest.failure
        if (lobby := guest.lobby) and lobby is not told and not lobby.is_playing:
            if played and not lobby.is_in_cup:
                return None
            if lobby.is_in_cup and guest.me and not guest.me.is_ready:
                guest.tell(Request(type="ready"))
            told = lobby
        time.sleep(_POLL_SECONDS)
    return guest.session


def _play(arguments: Namespace, guest: Guest, session: RemoteSession, file: BotFile | None) -> None:
    run, seat = session.run, session.seat
    bot: Controller[Any] | LiveBot | None = None
    if seat is not None and file:
        bot = LiveBot(file, run, seat, Views([seat]), fault_printer(arguments), Limits())
    elif seat is not None:
        bot = run.game.bots(run.options, run.seed, [seat])
    try:
        _play_out(guest, session, bot)
    finally:
        if isinstance(bot, LiveBot):
            bot.close()
    if session.is_too_slow:
        raise ArcadeError("together.problem.too-slow")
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


def _play_out(guest: Guest, session: RemoteSession, bot: Controller[Any] | LiveBot | None) -> None:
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
    lines = [name for name in row if name.endswith("invitation") and not arguments.json]
    print_rows([{name: row[name] for name in row if name not in lines}], as_json=arguments.json)
    for name in lines:  # too long for a table
        print(f"{name}: {row[name]}")
    sys.stdout.flush()  # a script waits for this line while the room goes on


def _log(what: str, about: str) -> None:
    """A name is one line of printable text, so it cannot forge another."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    print(f"{now} {what}: {about}", file=sys.stderr, flush=True)
