"""What a host and its guests say to each other as JSON. docs/network.md describes the exchange."""

import hmac
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter

from engine.recording import Digest, Id, Word
from games.catalog import GAMES
from games.protocol import Model, Occupant
from games.text import Name, printable

PROTOCOL = 1
MOST_MEMBERS = 150
"""Players and spectators."""
SILENCE_SECONDS = 6
"""Each side speaks at least once a second, so a connection that is silent this long is dead."""
SEAT_KEPT_SECONDS = 60

Phrase: TypeAlias = Literal["hello", "ready", "wait", "good-game", "again", "oops", "thanks", "bye"]
PHRASES: tuple[Phrase, ...] = get_args(Phrase)
News: TypeAlias = Literal["joined", "dropped", "returned", "left", "removed"]
Reason: TypeAlias = Literal[
    "wrong-code", "too-many-guesses", "full", "seat-lost", "removed", "closed", "broke-rules"
]
Count: TypeAlias = Annotated[int, Field(ge=0, lt=2**31)]
Team: TypeAlias = Annotated[int, Field(ge=0, le=3)]
Short: TypeAlias = Annotated[str, Field(max_length=64)]
Chosen: TypeAlias = Annotated[str, Field(max_length=120), AfterValidator(printable)]
Value: TypeAlias = Annotated[str, Field(pattern=r"^[\w.,-]{0,40}$")]


class Versions(Model):
    """Later releases keep these two fields, so that any two can tell who must update."""

    model_config = ConfigDict(extra="ignore")

    protocol: int
    rules: dict[Word, int] = Field(max_length=50)

    @staticmethod
    def ours() -> "Versions":
        rules = {name: game.rules.rules_version for name, game in GAMES.items()}
        return Versions(protocol=PROTOCOL, rules=rules)

    def is_behind(self, other: "Versions") -> bool:
        if self.protocol != other.protocol:
            return self.protocol < other.protocol
        return any(self.rules.get(game, 0) < version for game, version in other.rules.items())


class RoomSetup(Model):
    game: Word
    preset: Word
    values: dict[Word, Chosen] = Field(default={}, max_length=40)


class MemberInfo(Model):
    id: Count
    occupant: Occupant
    is_owner: bool = False
    is_away: bool = False
    watches: bool = False
    team: Team | None = None
    wins: Count = 0
    ping_ms: Count | None = None


class Ticket(Model):
    """What a guest keeps, to come back to its seat."""

    url: str
    room: Short
    member: Count
    token: Id


# From the host.


class Greeting(Model):
    model_config = ConfigDict(extra="ignore")

    versions: Versions
    room: Short = ""
    nonce: Short = ""


class Welcome(Model):
    type: Literal["welcome"] = "welcome"
    member: Count
    token: Id


class Refusal(Model):
    type: Literal["refusal"] = "refusal"
    reason: Reason


class Lobby(Model):
    type: Literal["lobby"] = "lobby"
    code: Value
    setup: RoomSetup
    teams: int = Field(ge=0, le=4)
    members: tuple[MemberInfo, ...] = Field(max_length=MOST_MEMBERS)
    awaited: Count = 0
    """In a room without an owner, how many more players it waits for."""


class Said(Model):
    type: Literal["said"] = "said"
    name: Name
    phrase: Phrase | News


class Seated(Model):
    type: Literal["seated"] = "seated"
    seat: Count
    occupant: Occupant


class Ended(Model):
    type: Literal["ended"] = "ended"
    digest: Digest


class Pong(Model):
    type: Literal["pong"] = "pong"
    number: Count


# From a guest.


class Hello(Model):
    versions: Versions
    occupant: Occupant
    code: Short = ""
    watches: bool = False
    owner_key: Short = ""
    returning: tuple[Count, Short] | None = None
    """The member's id, and their `proof`. With a code too, only a seat that waits is taken."""


class Ping(Model):
    type: Literal["ping"] = "ping"
    number: Count
    last_ms: Count | None = None


class Request(Model):
    type: Literal["resync", "start", "stop"]


class Choose(Model):
    type: Literal["choose"] = "choose"
    setup: RoomSetup


class Remove(Model):
    type: Literal["remove"] = "remove"
    member: Count


class Prefer(Model):
    type: Literal["prefer"] = "prefer"
    team: Team | None
    watches: bool


class Say(Model):
    type: Literal["say"] = "say"
    phrase: Phrase


FromHost: TypeAlias = Welcome | Refusal | Lobby | Said | Seated | Ended | Pong
FromGuest: TypeAlias = Ping | Request | Choose | Remove | Prefer | Say
FROM_HOST = TypeAdapter[FromHost](Annotated[FromHost, Field(discriminator="type")])
FROM_GUEST = TypeAdapter[FromGuest](Annotated[FromGuest, Field(discriminator="type")])


def proof(token: str, nonce: str) -> str:
    """Shows that a guest holds its token without sending it, in case the server is another."""
    return hmac.new(token.encode(), nonce.encode(), "sha256").hexdigest()


def is_same_secret(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())
