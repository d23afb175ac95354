"""A bot file's own process.

A question holds the bot's view. But sending Snake's takes three times as long as playing its tick,
so there this process plays along, and a question holds only the last tick's orders.
"""

import atexit
import contextlib
import ctypes
import multiprocessing
import operator
import os
import re
import reprlib
import sys
import time
import traceback
from collections.abc import Sequence
from importlib.machinery import PathFinder
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from engine import processes
from engine.bots.botfile import BotFile, fault
from engine.bots.line import GONE, Line, Pipes
from engine.problem import ArcadeError
from games.catalog import GAMES
from games.protocol import Command, Model, Seat

MAX_COMMANDS = 100
"""In one tick."""
_SEQUENCES = (list, tuple)
_OUR_PACKAGES = ("assets", "engine", "games", "scenes")


class Start(NamedTuple):
    file: BotFile
    game: str
    options: Model
    seed: int
    seat: Seat


Question = tuple[Any, int]
"""A view, or what has happened as a tick's orders, a snapshot or None; and the game's clock."""
Answer = tuple[Sequence[Command] | None, float, Sequence[ArcadeError]]
"""The commands, or None if the bot is out; the seconds that it took; and what went wrong."""


def serve(pipes: Pipes, beat: ctypes.c_uint32) -> None:
    """`beat` goes up by one as the bot's code is entered and left, for whoever times it."""
    multiprocessing.current_process().daemon = False  # so that a bot may start processes too
    processes.end_with_parent()
    atexit.register(processes.end_descendants, os.getpid())
    sys.stdout = sys.stderr  # its prints must not spoil `--json`
    if sys.stderr:
        os.dup2(2, 1)
    bot, line = None, Line(pipes)
    while True:
        try:
            message = line.receive()
        except GONE:
            return
        if isinstance(message, Start):
            if bot:
                bot.unload()
            bot = _Bot(message)
            work = bot.load
        else:
            assert bot is not None
            bot.follow(*message)
            work = bot.decide
        beat.value += 1
        began = time.perf_counter()
        commands, faults = work()
        answer: Answer = (commands, time.perf_counter() - began, faults)
        beat.value += 1
        line.send(answer)


class _Bot:
    """A bot file in one seat of one game, with a fresh copy of its module and its neighbours."""

    def __init__(self, start: Start) -> None:
        self._file, self._seat, self._options = start.file, start.seat, start.options
        self._game = GAMES[start.game]
        if self._game.bot_files_play_along:
            self._state = self._game.rules.start(start.options, start.seed)
        self._folder = str(start.file.path.absolute().parent)
        self._module = ModuleType("hero_arcade_bot")
        self._known = set(sys.modules)

    def load(self) -> tuple[Sequence[Command] | None, Sequence[ArcadeError]]:
        path, module = self._file.path, self._module
        failure: ArcadeError | None
        hidden = list(filter(self._is_hidden, _OUR_PACKAGES))
        sys.path.append(self._folder)  # last, so that a classmate's `random.py` hides nothing
        module.__file__ = str(path)
        sys.modules[module.__name__] = module  # where dataclasses and pickle look for it
        try:
            exec(compile(self._file.source, str(path), "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            failure = self._fault("bots.cannot-start", error)
        else:
            is_a_bot = callable(getattr(module, "decide", None))
            failure = None if is_a_bot else ArcadeError("bots.no-decide", path=path)
        wanted = (name for name in hidden if self._imports(name, failure))
        notes = [ArcadeError("bots.hidden", path=path, name=name) for name in wanted]
        return (None, [*notes, failure]) if failure else ((), notes)

    def unload(self) -> None:
        """Libraries stay loaded for the next game."""
        for name in [name for name in sys.modules.keys() - self._known if self._is_own(name)]:
            del sys.modules[name]
        if self._folder in sys.path:  # the last of them, since it may have been there already
            del sys.path[-1 - sys.path[::-1].index(self._folder)]

    def follow(self, news: Any, clock_ms: int) -> None:
        game, self._clock_ms = self._game, clock_ms
        if not game.bot_files_play_along:
            self._view = news
            return
        if isinstance(news, bytes):
            snapshot = game.snapshot_model.model_validate_json(news)
            self._state = game.rules.restore(self._options, snapshot)
        elif news is not None:
            game.rules.step(self._state, news)
        (self._view,) = game.bot_views(self._state, [self._seat])

    def decide(self) -> tuple[Sequence[Command] | None, Sequence[ArcadeError]]:
        """A fault costs the bot this tick's commands."""
        try:
            answer = self._module.decide(self._view, self._seat)
            if hasattr(answer, "__next__"):
                answer = list(islice(answer, MAX_COMMANDS + 1))
        except Exception as error:
            if isinstance(error, MemoryError):
                return None, [self._fault("bots.exited", error)]
            return (), [self._fault("bots.raised", error)]
        except BaseException as error:
            return None, [self._fault("bots.exited", error)]
        if (commands := _commands_in(answer)) is None:
            return (), [
                self._refusal("bots.nonsense", answer=reprlib.repr(answer), most=MAX_COMMANDS)
            ]
        played = []
        for command in commands:
            if not (timed := self._game.bot_command(self._options, command, self._clock_ms)):
                return (), [self._refusal("bots.no-such-command", command=reprlib.repr(command))]
            played.append(timed)
        return played, ()

    def _refusal(self, kind: str, **values: object) -> ArcadeError:
        """Blames the line of `def decide`: nothing tells which `return` an answer came from."""
        code, path = getattr(self._module.decide, "__code__", None), self._file.path
        line = code.co_firstlineno if code and code.co_filename == str(path) else 1
        return ArcadeError(kind, path=path, line=line, **values)

    def _fault(self, kind: str, error: BaseException) -> ArcadeError:
        """Blames the deepest line of the bot, or of a module beside it, that the error passed."""
        places = [(str(self._file.path), 1)]
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_globals is vars(self._module) or self._is_own_file(frame.f_globals):
                places.append((frame.f_code.co_filename, line))
        if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
            places.append((error.filename, error.lineno or 1))
        return fault(kind, *places[-1], error)

    def _is_own_file(self, names: dict[str, Any]) -> bool:
        name = str(names.get("__name__"))
        return name not in self._known and self._is_own(name)

    def _is_own(self, name: str) -> bool:
        """Whether a module, or its package, lies beside the bot."""
        top = name.partition(".")[0]
        beside = PathFinder.find_spec(top, [self._folder])
        if beside is None or top in _OUR_PACKAGES:
            return False
        loaded = getattr(sys.modules.get(top), "__spec__", beside)  # one that failed is gone
        return bool(loaded and loaded.origin == beside.origin)

    def _imports(self, name: str, failure: ArcadeError | None) -> bool:
        """Whether the bot or its helpers ask for that neighbour, which may be a classmate's."""
        own = (sys.modules[each] for each in sys.modules.keys() - self._known if self._is_own(each))
        paths = [getattr(module, "__file__", None) for module in own]
        paths += [failure.values["path"]] if failure else []
        sources = [self._file.source]
        for path in filter(None, paths):
            with contextlib.suppress(OSError):
                sources.append(Path(str(path)).read_bytes())
        # Beside a `games.py`, `games.snake` can only mean ours.
        end = r"\b" if Path(self._folder, name).is_dir() else r"(?![\w.])"
        statement = rf"\b(from|import)[ \t]+([\w. ]+, *)*{name}{end}".encode()
        return any(re.search(statement, source) for source in sources)

    def _is_hidden(self, name: str) -> bool:
        beside, ours = PathFinder.find_spec(name, [self._folder]), find_spec(name)
        return bool(beside and ours and beside.origin not in (None, ours.origin))


def _commands_in(answer: object) -> list[Command] | None:
    """A list of commands, one command, or None for none. Returns None for anything else."""
    if answer is None:
        return []
    if not isinstance(answer, _SEQUENCES) or len(answer) > MAX_COMMANDS:
        return None
    is_single = isinstance(answer, tuple) and answer and hasattr(answer[0], "__index__")
    commands = []
    for command in [answer] if is_single else answer:
        if not (isinstance(command, _SEQUENCES) and command):
            return None
        try:
            commands.append(whole := tuple(map(operator.index, command)))
        except TypeError:
            return None
        for number in whole:
            if not -(2**31) <= number < 2**31:
                return None
    return commands
