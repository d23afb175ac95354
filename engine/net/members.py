"""The people in a room."""

import unicodedata
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Protocol

from engine.net.keys import Keys, new_key
from engine.net.messages import Access, MemberInfo, Reason, Recall
from engine.store.players import COLOURS
from games.protocol import Occupant, Seat
from games.text import NAME_LENGTH, characters
from games.together import Sent

_MOST_WAITING = 64
_MOST_REMEMBERED = 300
_CLEAR_BYTES = 16 << 10
_NAME_BYTES = 96
"""A replay keeps a name at each handover, and sixteen characters can take over a kilobyte."""
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕԁαβεζηικμνορτυχ01i|5", "abekmhopctyxljsdabezhlkmnoptyxollls"
)


class Peer(Protocol):
    """A guest's connection. Nothing here waits for the guest."""

    @property
    def backlog(self) -> int:
        """The bytes that it has yet to take."""

    def tell(self, data: str | bytes) -> None: ...

    def refuse(self, reason: Reason) -> None:
        """Say why, and close."""


@dataclass
class Score:
    """What stays with a person who leaves and comes back."""

    wins: int = 0
    points: dict[int, int] = field(default_factory=dict)
    """For each round of the cup that they have had."""
    turns_missed: int = 0

    def __add__(self, other: "Score") -> "Score":
        missed = max(self.turns_missed, other.turns_missed)
        return Score(self.wins + other.wins, other.points | self.points, missed)


@dataclass(eq=False)
class Member:
    id: int
    occupant: Occupant
    is_owner: bool = False
    watches: bool = False
    team: int | None = None
    score: Score = field(default_factory=Score)
    is_ready: bool = False
    ping_ms: int | None = None
    token: str = field(default_factory=new_key)
    """The password for coming back."""
    person: int = 0
    """The id of the first of this person's windows."""
    may_invite: bool = False
    peer: Peer | None = None
    dropped_at: float = 0
    spoke_at: float = -1
    seat: Seat | None = None
    waiting: deque[Sent] = field(default_factory=lambda: deque(maxlen=_MOST_WAITING))
    """Commands that have come faster than a person gives them."""
    is_in_step: bool = False
    """Whether it has the match's snapshot, and so is sent each tick."""
    sits_out: bool = False
    """Whether its machine has proved too slow for this match."""
    snapshot_at: float = -1
    recall: Recall | None = None
    recalled_at: float = -1

    @property
    def is_clear(self) -> bool:
        """A member with much still to take is sent nothing that can wait."""
        return self.peer is not None and self.peer.backlog < _CLEAR_BYTES

    def send(self, data: str | bytes) -> None:
        if self.peer:
            self.peer.tell(data)

    def tell_access(self, keys: Keys) -> None:
        access = Access(code=keys.code, key=keys.invitation)
        self.send((access if self.may_invite else Access()).model_dump_json())

    def info(self, *, sits_out_next: bool) -> MemberInfo:
        return MemberInfo(
            id=self.id,
            occupant=self.occupant,
            is_owner=self.is_owner,
            is_away=self.peer is None,
            watches=self.watches,
            team=self.team,
            wins=self.score.wins,
            is_ready=self.is_ready,
            sits_out_next=sits_out_next,
            ping_ms=self.ping_ms,
        )


class Roster:
    """It iterates over those in the room, and remembers those who have left, who may come back."""

    def __init__(self, gone: Collection[Member] = (), expected: Collection[int] = ()) -> None:
        """`expected` has the people who were playing when the room's host died."""
        self._expected = {*expected}
        self._present: dict[int, Member] = {}
        self._gone = {member.id: member for member in gone}
        self._last_id = max(self._gone, default=0)

    def __iter__(self) -> Iterator[Member]:
        return iter(self._present.values())

    def __len__(self) -> int:
        return len(self._present)

    def __contains__(self, member: object) -> bool:
        return member in self._present.values()

    @property
    def known(self) -> list[Member]:
        return [*self, *self._gone.values()]

    @property
    def players(self) -> list[Member]:
        return [member for member in self if not member.watches]

    def tell(self, text: str) -> None:
        for member in self:
            member.send(text)

    def are_ready(self, since: float) -> bool:
        """Someone who has dropped out after `since` is waited for, as are the expected at first."""
        if self._expected and since < 0:
            return False
        awaited = [one for one in self.players if one.peer or one.dropped_at > since]
        return bool(awaited) and all(one.is_ready and one.peer for one in awaited)

    def next_up(self, seats: int) -> list[Member]:
        """Who has a seat in the next match: those who have missed the most turns."""
        return sorted(self.players, key=lambda one: (not one.peer, -one.score.turns_missed))[:seats]

    def add(self, wanted: Occupant, earlier: Member | None) -> Member:
        """`earlier` is who they were on another visit, or are in another window."""
        self._last_id += 1
        if earlier and (colour := earlier.occupant.look.get("colour")):
            wanted = wanted.model_copy(update={"look": {**wanted.look, "colour": colour}})
        occupant = self.told_apart(wanted)
        member = Member(self._last_id, occupant, person=self._last_id)
        if earlier:
            member.person, member.is_owner = earlier.person, earlier.is_owner
            member.may_invite = earlier.may_invite
        if earlier and self._gone.pop(earlier.id, None):
            member.token, member.score = earlier.token, earlier.score
        for namesake in self._gone.values():
            if namesake.occupant.name == occupant.name:  # a guest with no window keeps no token
                member.score, namesake.score = member.score + namesake.score, Score()
                self._expected.discard(namesake.person)
        self._present[member.id] = member
        self._expected.discard(member.person)
        return member

    def told_apart(self, wanted: Occupant, wearer: Member | None = None) -> Occupant:
        """With a name and a colour that nobody else here has."""
        others = [each.occupant for each in self if each is not wearer]
        name = distinct_name(_shortened(wanted.name), [each.name or "" for each in others])
        look = distinct_look(wanted.look, [each.look for each in others])
        kind = "script" if wanted.kind == "script" else "person"
        return Occupant.model_validate({"kind": kind, "name": name, "look": look})

    def leave(self, member: Member) -> None:
        self._gone[member.id] = self._present.pop(member.id)
        if len(self._gone) > _MOST_REMEMBERED:
            # A flood of visits must not push out the friends who were here before it.
            del self._gone[max(self._gone)]

    def forget(self, person: int) -> None:
        self._gone = {key: each for key, each in self._gone.items() if each.person != person}


def distinct_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if it could be mistaken for one that is taken."""
    shapes = {_shape(other) for other in taken}
    if _shape(name) not in shapes:
        return name
    stem = "".join(characters(name)[: NAME_LENGTH - 4]).rstrip()
    numbered = (f"{stem} {number}" for number in count(2))
    return next(each for each in numbered if _shape(each) not in shapes)


def distinct_look(look: dict[str, str], taken: Collection[dict[str, str]]) -> dict[str, str]:
    """With a colour of its own, while the colours last."""
    used = {other.get("colour") for other in taken}
    spare = [colour for colour in COLOURS if colour not in used]
    return look | {"colour": spare[0]} if spare and look.get("colour") not in spare else look


def _shortened(name: str | None) -> str:
    kept = characters(name or "Player")
    while len("".join(kept).encode()) > _NAME_BYTES:
        kept.pop()
    return "".join(kept)


@lru_cache(maxsize=512)
def _shape(name: str) -> str:
    """What is left without case, accents, spaces, and the letters that pass for Latin ones."""
    bare = unicodedata.normalize("NFKD", name).casefold()
    seen = (char for char in bare if unicodedata.category(char)[0] not in "MZC")
    return "".join(seen).translate(_LOOK_ALIKES).replace("rn", "m").replace("vv", "w")
