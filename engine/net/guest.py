"""Being in a room: its lobby, its chat and its match. The host's own window is a guest too."""

import time
from collections import deque

from engine.net import packets
from engine.net.invitation import Invitation
from engine.net.link import Incoming, Link
from engine.net.messages import (
    Access,
    Ended,
    FromGuest,
    Guessing,
    Hello,
    Lobby,
    MemberInfo,
    Past,
    Report,
    Said,
    Seated,
    Ticket,
    Welcome,
)
from engine.net.plan import room_modes
from engine.net.remote import RemoteSession
from engine.problem import ArcadeError
from games.protocol import Occupant
from games.setups import OWN_BOARD

_READING_SECONDS = 0.02
"""The most of a frame that reading may take, however much a host sends."""


class Guest:
    def __init__(
        self,
        invitation: Invitation,
        occupant: Occupant,
        *,
        watches: bool = False,
        ticket: Ticket | None = None,
    ) -> None:
        """Starts to connect."""
        hello = Hello(occupant=occupant.model_copy(update={"player": None}), watches=watches)
        self.link = Link(invitation, hello, ticket)
        self.access = Access()
        self.lobby: Lobby | None = None
        self.session: RemoteSession | None = None
        """The match that is on, or the last one."""
        self.reports: deque[Report] = deque(maxlen=20)
        """Those that have yet to be kept."""
        self.said: deque[Said | Guessing] = deque(maxlen=20)
        """What has been said, and not yet shown."""
        self.failure: ArcadeError | None = None
        """Why it is no longer in the room."""
        self.id: int | None = None

    @property
    def me(self) -> MemberInfo | None:
        members = self.lobby.members if self.lobby else ()
        return next((member for member in members if member.id == self.id), None)

    def tell(self, message: FromGuest) -> None:
        self.link.send(message.model_dump_json())

    def poll(self) -> None:
        """Take in what the host has sent. It stops at a new match, so that each one is seen."""
        until, session = time.perf_counter() + _READING_SECONDS, self.session
        while not self.failure and self.session is session and time.perf_counter() < until:
            failure = self.link.failure
            if (message := self.link.take()) is None:
                self.failure = failure
                if session:
                    session.keep_up()
                return
            try:
                self._read(message)
            except (ValueError, ArcadeError):
                self.failure = ArcadeError("together.problem.broken-host")
                self.close()

    def close(self) -> None:
        self.link.close()

    def _read(self, incoming: Incoming) -> None:
        match message := packets.unpack(incoming) if isinstance(incoming, bytes) else incoming:
            case Welcome():
                self.id = message.member
            case Lobby():
                setup = message.setup
                if (mode := room_modes(setup.game).get(setup.preset)) is None:
                    raise ValueError("a game that no room plays")
                mode.read({key: text for key, text in setup.values.items() if key != OWN_BOARD})
                self.lobby, session = message, self.session
                if session and not (
                    message.is_playing or session.was_told_the_end or session.has_ended
                ):
                    session.drain()  # it ended while the connection was down
            case Report():
                if message.setup.preset not in room_modes(message.setup.game):
                    raise ValueError("a game that no room plays")
                self.reports.append(message)
            case Access():
                self.access = message
            case Said() | Guessing():
                self.said.append(message)
            case packets.Snapshot() if not (self.session and self.session.is_of(message)):
                self.session = RemoteSession(message, self.link.send)
            case packets.Snapshot() | packets.Tick() | Seated() | Ended() | Past() if self.session:
                self.session.receive(message)
