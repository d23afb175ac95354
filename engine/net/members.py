"""The people in a room."""

import secrets
import unicodedata
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from engine.net.messages import MemberInfo, Reason
from engine.store.players import COLOURS
from games.protocol import Occupant, Seat
from games.text import NAME_LENGTH, characters
from games.together import Sent

_MOST_WAITING = 64
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕԁαβεζηικμνορτυχ01i|5", "abekmhopctyxljsdabezhlkmnoptyxollls"
)


class Peer(Protocol):
    """A guest's connection. Nothing here waits for the guest."""

    @property
    def backlog(self) -> int:
        """The bytes that it has yet to take."""

    def send(self, data: str | bytes) -> None: ...

    def refuse(self, reason: Reason) -> None:
        """Say why, and close."""


@dataclass(eq=False)
class Member:
    id: int
    occupant: Occupant
    is_owner: bool = False
    watches: bool = False
    team: int | None = None
    wins: int = 0
    ping_ms: int | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    """Whoever holds it can come back to the member's seat."""
    peer: Peer | None = None
    dropped_at: float = 0
    spoke_at: float = -1
    seat: Seat | None = None
    waiting: deque[Sent] = field(default_factory=lambda: deque(maxlen=_MOST_WAITING))
    """Commands that have come faster than a person gives them."""
    is_in_step: bool = False
    """Whether it has the match's snapshot, and so is sent each tick."""
    snapshot_at: float = -1

    def send(self, data: str | bytes) -> None:
        if self.peer:
            self.peer.send(data)

    def info(self) -> MemberInfo:
        return MemberInfo(
            id=self.id,
            occupant=self.occupant,
            is_owner=self.is_owner,
            is_away=self.peer is None,
            watches=self.watches,
            team=self.team,
            wins=self.wins,
            ping_ms=self.ping_ms,
        )


def distinct_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if it could be mistaken for one that is taken."""
    shapes = {_shape(other) for other in taken}
    if _shape(name) not in shapes:
        return name
    stem = "".join(characters(name)[: NAME_LENGTH - 4]).rstrip()
    numbered = (f"{stem} {number}" for number in count(2))
    return next(each for each in numbered if _shape(each) not in shapes)


def distinct_look(look: dict[str, str], taken: Collection[dict[str, str]]) -> dict[str, str]:
    """With another colour if someone has this one, while the colours last."""
    used = {other.get("colour") for other in taken}
    spare = [colour for colour in COLOURS if colour not in used]
    return look | {"colour": spare[0]} if spare and look.get("colour", "") in used else look


def _shape(name: str) -> str:
    """What is left without case, accents, spaces, and the letters that pass for Latin ones."""
    bare = unicodedata.normalize("NFKD", name).casefold()
    seen = (char for char in bare if unicodedata.category(char)[0] not in "MZC")
    return "".join(seen).translate(_LOOK_ALIKES).replace("rn", "m").replace("vv", "w")
