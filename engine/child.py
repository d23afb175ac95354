"""A child process for work that may crash or hang, such as a native library's parser."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, ParamSpec, Self, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class ChildDiedError(Exception):
    """The child crashed, or was stopped for taking too long."""


class Child:
    """It starts at the first call, and again after a death. Use it from one thread."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._pipe: Any = None
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pipe = None
        self._cleanup.close()

    def call(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Returns or raises what `work` does, which has to be a module's own function."""
        if self._pipe is None:
            self._start()
        answer: tuple[T, Exception | None] | None = None
        with suppress(EOFError, OSError):
            self._pipe.send((work, args, kwargs))
            answer = self._pipe.recv() if self._pipe.poll(self._seconds) else None
        if answer is None:
            self.__exit__()
            raise ChildDiedError
        if answer[1] is not None:
            raise answer[1]
        return answer[0]

    def _start(self) -> None:
        # Spawning is all that Windows has, and a fork would copy the window and its threads.
        context, cleanup = multiprocessing.get_context("spawn"), self._cleanup
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, folder), daemon=True)
        process.start()
        theirs.close()
        for step in (self._pipe.close, process.join, process.kill):  # undone last first
            cleanup.callback(step)


def _serve(pipe: Any, folder: str) -> None:
    """Whatever a crash writes goes to a scratch folder, and whatever it prints goes nowhere."""
    os.chdir(folder)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            work, args, kwargs = pipe.recv()
            try:
                pipe.send((work(*args, **kwargs), None))
            except Exception as error:
                pipe.send((None, error))
