"""Someone's own bot: a Python file that defines `decide(view, seat)`.

It is the user's code, with the user's rights. So only a name on the command line ever leads here.
"""

import contextlib
import operator
import reprlib
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib.machinery import PathFinder
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from engine.problem import ArcadeError, cause, shortened
from engine.run import AnyRun
from engine.session import AnySession
from engine.store import files
from games.protocol import Command, Occupant, Order, Seat
from games.text import NAME_LENGTH, characters, printable

UNRANKED = "bot"
MAX_BYTES = 16 << 20
MAX_COMMANDS = 100
"""In one tick."""

Report: TypeAlias = Callable[[ArcadeError], object]


class BotFile:
    def __init__(self, path: Path) -> None:
        """Reads the file, and runs none of it yet. Raises ArcadeError, naming a fault's line."""
        self.path = path
        try:
            self.code = compile(files.read(path, MAX_BYTES), str(path), "exec", dont_inherit=True)
        except OSError as error:
            raise ArcadeError("unreadable", path=path, cause=cause(error)) from error
        except (SyntaxError, ValueError) as error:
            raise self.fault("bots.cannot-start", error) from error

    @property
    def occupant(self) -> Occupant:
        name = "".join(characters(printable(self.path.name).strip())[:NAME_LENGTH])
        return Occupant(kind="script", name=name or None)

    def fault(self, kind: str, error: BaseException) -> ArcadeError:
        """Blames the deepest line of this file that the error passed through."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self.path)]
        line = lines[-1] if lines else getattr(error, "lineno", None) or 1
        said = shortened(
            f"{type(error).__name__}: {getattr(error, 'msg', error)}".removesuffix(": ")
        )
        return ArcadeError(kind, path=self.path, line=line, error=said)


class _Neighbours:
    """The modules that lie beside a bot file. They can be imported only inside `with` this.

    So each seat has its own copies, and two people's bots may each have a `helpers.py`.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = str(folder)
        self._modules: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        sys.path.append(self._folder)  # last, so that none can hide one of ours
        sys.modules.update(self._modules)
        self._count = len(sys.modules)

    def __exit__(self, *_: object) -> None:
        if len(sys.modules) > self._count:
            new = list(sys.modules)[self._count :]
            own = {*self._modules, *filter(self._is_beside, new)}
            self._modules |= {n: sys.modules[n] for n in new if n.partition(".")[0] in own}
        for name in self._modules:
            sys.modules.pop(name, None)
        if self._folder in sys.path:  # the last of them, since it may have been there already
            del sys.path[-1 - sys.path[::-1].index(self._folder)]

    def _is_beside(self, name: str) -> bool:
        beside = PathFinder.find_spec(name, [self._folder])
        imported = getattr(sys.modules[name], "__spec__", None)
        return bool(beside and imported and beside.origin == imported.origin)


class SeatedBot:
    """A bot file in one seat, with a copy of the module all to itself. It is a `Controller`."""

    def __init__(self, file: BotFile, run: AnyRun, seat: Seat, report: Report) -> None:
        """Runs the file's top level. Raises ArcadeError if that fails, or defines no `decide`."""
        self._file, self._run, self._seat, self._report = file, run, seat, report
        self._reported: set[tuple[str, object]] = set()
        self._neighbours = _Neighbours(file.path.absolute().parent)
        module = ModuleType(f"hero_arcade_bot_{seat}")
        module.__file__ = str(file.path)
        sys.modules[module.__name__] = module  # where dataclasses and pickle look for it
        try:
            with self._neighbours, contextlib.redirect_stdout(sys.stderr):
                exec(file.code, vars(module))
        except (Exception, SystemExit) as error:
            raise file.fault("bots.cannot-start", error) from error
        if not callable(decide := getattr(module, "decide", None)):
            raise ArcadeError("bots.no-decide", path=file.path)
        self._decide: Callable[[Any, Seat], Any] = decide

    def decide(self, view: Any) -> Sequence[Order]:
        """A fault costs the bot this tick's commands, and is reported the first time it occurs."""
        try:
            # Its prints must not spoil `--json`.
            with self._neighbours, contextlib.redirect_stdout(sys.stderr):
                answer = self._decide(view, self._seat)
                if hasattr(answer, "__next__"):
                    answer = list(islice(answer, MAX_COMMANDS + 1))
        except (Exception, SystemExit) as error:
            self._complain(self._file.fault("bots.raised", error))
            return ()
        if (commands := _commands_in(answer)) is None:
            self._refuse("bots.nonsense", answer=reprlib.repr(answer), most=MAX_COMMANDS)
            return ()
        run, orders = self._run, []
        for command in commands:
            # With no window there is no clock, and the ticks stand for the time.
            if not (played := run.game.bot_command(command, run.clock_ms or run.elapsed_ms)):
                self._refuse("bots.no-such-command", command=reprlib.repr(command))
                return ()
            orders.append((self._seat, played))
        return orders

    def memory(self) -> bytes:
        """Its globals are its memory, and no save holds those."""
        return b""

    def _refuse(self, kind: str, **values: object) -> None:
        """Blames the line of `def decide`: nothing tells which `return` an answer came from."""
        code, path = getattr(self._decide, "__code__", None), self._file.path
        line = code.co_firstlineno if code and code.co_filename == str(path) else 1
        self._complain(ArcadeError(kind, path=path, line=line, **values))

    def _complain(self, fault: ArcadeError) -> None:
        if (place := (fault.kind, fault.values["line"])) not in self._reported:
            self._reported.add(place)
            self._report(fault)


def seat_bot(session: AnySession, seat: Seat, file: BotFile, report: Report) -> None:
    """Give a seat to a bot file, which unranks the game. Raises ArcadeError if it cannot start."""
    session.hand_over(seat, file.occupant, SeatedBot(file, session.run, seat, report))
    session.run.unrank(UNRANKED)


def seat_bots(session: AnySession, bots: Sequence[BotFile], report: Report) -> None:
    """As `seat_bot`, for the first seats."""
    if len(bots) > (seats := session.run.game.seats(session.run.options)):
        raise ArcadeError("bots.too-many", count=len(bots), seats=seats)
    for seat, file in enumerate(bots):
        seat_bot(session, seat, file, report)


def _commands_in(answer: object) -> list[Command] | None:
    """A list of commands, one command, or None for none. Returns None for anything else."""
    if answer is None:
        return []
    if not isinstance(answer, list | tuple) or len(answer) > MAX_COMMANDS:
        return None
    is_single = isinstance(answer, tuple) and answer and hasattr(answer[0], "__index__")
    commands = [answer] if is_single else answer
    if not all(isinstance(command, list | tuple) and command for command in commands):
        return None
    try:
        whole = [tuple(map(operator.index, command)) for command in commands]
    except TypeError:
        return None
    return whole if all(-(2**31) <= number < 2**31 for each in whole for number in each) else None
