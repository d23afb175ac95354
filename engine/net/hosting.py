"""A window's own room, in a child process: on Windows, dragging a window stops its program."""

import contextlib
import multiprocessing
import os
import sys
from multiprocessing.connection import Connection
from pathlib import Path

from engine import performance, processes
from engine.net.address import Address, confined_to, listen
from engine.net.invitation import Invitation
from engine.net.keys import Keys
from engine.net.messages import RoomSetup
from engine.net.saved import RoomFile
from engine.net.server import Server
from engine.problem import ArcadeError


class Hosting:
    def __init__(self, setup: RoomSetup, path: Path) -> None:
        """The room is saved at `path`, and `setup` is for when none has been."""
        self.keys, self.port = Keys(), 0
        """Both are known once it is ready."""
        self._pipe, theirs = multiprocessing.Pipe()
        self._process = processes.start(_host, theirs, setup, path, daemon=False)
        theirs.close()

    @property
    def owners_invitation(self) -> Invitation:
        own_address = Address(confined_to() or "127.0.0.1", self.port)
        return Invitation((own_address.url,), self.keys.owner or "")

    def is_ready(self) -> bool:
        """Raises ArcadeError if the room could not be opened."""
        try:
            if not self.port and self._pipe.poll():
                answer = self._pipe.recv()
                if isinstance(answer, ArcadeError):
                    raise answer
                self.port, self.keys = answer
        except (EOFError, OSError) as error:
            raise ArcadeError("together.problem.host-gone") from error
        return bool(self.port)

    def close(self) -> None:
        """The room tells its guests and ends. After a crash or a kill, they wait for it."""
        if sys.exception() is None:
            with contextlib.suppress(OSError):
                self._pipe.send(None)
        self._pipe.close()


def _host(pipe: Connection, setup: RoomSetup, path: Path) -> None:
    def must_stop() -> bool:
        try:
            if pipe.poll():
                pipe.recv()
                file.save(room, port, is_closed=True)
                return True
        except (EOFError, OSError):  # the window has died
            file.save(room, port)
            os._exit(0)  # with no goodbye, so that the guests wait
        file.keep_up(room, port)
        return False

    performance.keep_freed_memory()
    file = RoomFile(path)
    # The pipe breaks if the player has changed their mind.
    with contextlib.closing(file), contextlib.suppress(BrokenPipeError):
        try:
            room, port = file.open_room(setup)
            try:
                listener = listen(Address("0.0.0.0", port))
            except ArcadeError:  # another room has that port
                listener = listen(Address("0.0.0.0", 0))
        except ArcadeError as error:
            pipe.send(error)
            return
        server = Server(room)  # it loads every game, which a guest would not wait for
        port = listener.getsockname()[1]
        pipe.send((port, room.keys))
        server.run(listener, must_stop)
