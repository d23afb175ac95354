"""A window's own room, in a child process: on Windows, dragging a window stops its program."""

import contextlib
import multiprocessing
import signal
from multiprocessing.connection import Connection

from engine import performance
from engine.net.address import PORT, Address, confined_to, listen
from engine.net.invitation import Invitation
from engine.net.keys import Keys, new_key
from engine.net.messages import RoomSetup
from engine.net.plan import Plan
from engine.net.room import Room, Schedule
from engine.net.server import Server
from engine.problem import ArcadeError


class Hosting:
    def __init__(self, setup: RoomSetup) -> None:
        self.keys, self.port = Keys(owner=new_key()), 0
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, setup, self.keys)
        self._process = context.Process(target=_host, args=arguments, name="room")
        self._process.start()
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
                self.port = answer
        except (EOFError, OSError) as error:
            raise ArcadeError("together.problem.host-gone") from error
        return bool(self.port)

    def close(self) -> None:
        """The room tells its guests and ends, as it does if this process is killed."""
        self._pipe.close()


def _host(pipe: Connection, setup: RoomSetup, keys: Keys) -> None:
    def is_orphaned() -> bool:
        try:
            return pipe.poll()  # only the pipe's end is ever there to read
        except OSError:
            return True

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is for the window
    performance.keep_freed_memory()
    with contextlib.suppress(BrokenPipeError):  # the player has changed their mind
        try:
            room = Room(Plan.of(setup), keys, Schedule())
            try:
                listener = listen(Address("0.0.0.0", PORT))
            except ArcadeError:  # another room has the usual port
                listener = listen(Address("0.0.0.0", 0))
        except ArcadeError as error:
            pipe.send(error)
            return
        server = Server(room)  # it loads every game, which a guest would not wait for
        pipe.send(listener.getsockname()[1])
        server.run(listener, is_orphaned)
