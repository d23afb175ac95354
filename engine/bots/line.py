"""The two pipes between a game and a bot file's process. They take turns to speak."""

import pickle
import sys
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any

GONE = (EOFError, OSError, pickle.UnpicklingError)
"""What is raised once the other end has closed, perhaps half way through a message."""


def open_pipes() -> tuple[tuple[Connection, Connection], tuple[Connection, Connection]]:
    """For each of two lines, the pipe that it reads and the one that it writes."""
    (questions, ask), (answers, answer) = Pipe(duplex=False), Pipe(duplex=False)
    return (answers, ask), (questions, answer)


class Line:
    """A tick of Snake is a fifth quicker through files, but Windows' pipes are not files."""

    def __init__(self, incoming: Connection, outgoing: Connection) -> None:
        self._pipes, self.poll = (incoming, outgoing), incoming.poll
        if sys.platform == "win32":
            self.send, self.receive = outgoing.send, incoming.recv
        else:
            self._reader = open(incoming.fileno(), "rb", closefd=False)  # noqa: SIM115
            self._writer = open(outgoing.fileno(), "wb", closefd=False)  # noqa: SIM115

    def send(self, message: object) -> None:
        self._writer.write(pickle.dumps(message))
        self._writer.flush()

    def receive(self) -> Any:
        return pickle.load(self._reader)

    def close(self) -> None:
        for pipe in self._pipes:
            pipe.close()
