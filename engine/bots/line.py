"""The two pipes between a game and a bot file's process. They take turns to speak."""

import contextlib
import pickle
import sys
from multiprocessing import Pipe
from typing import Any, TypeAlias

GONE = (EOFError, OSError, pickle.UnpicklingError)
"""What is raised once the other end has closed, perhaps half way through a message."""

Pipes: TypeAlias = tuple[Any, Any]
"""The one that a line reads, and the one that it writes."""


def open_pipes() -> tuple[Pipes, Pipes]:
    (questions, ask), (answers, answer) = Pipe(duplex=False), Pipe(duplex=False)
    return (answers, ask), (questions, answer)


class Line:
    """A tick of Snake is a tenth quicker through files, but Windows' pipes are not files."""

    def __init__(self, pipes: Pipes) -> None:
        self._incoming, self._outgoing = pipes
        if sys.platform != "win32":
            self._reader = open(self._incoming.fileno(), "rb", closefd=False)  # noqa: SIM115
            self._writer = open(self._outgoing.fileno(), "wb", closefd=False)  # noqa: SIM115

    def send(self, message: object) -> None:
        if sys.platform == "win32":
            self._outgoing.send(message)
        else:
            self._writer.write(pickle.dumps(message))
            self._writer.flush()

    def has_message(self, within: float) -> bool:
        return bool(self._incoming.poll(within))

    def receive(self) -> Any:
        if sys.platform == "win32":
            return self._incoming.recv()
        return pickle.load(self._reader)

    def close(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):  # first, or what it holds would go to a later file
                self._writer.close()
        self._incoming.close()
        self._outgoing.close()
