"""What a host and its guests say to each other as JSON. See docs/developers/rooms.md."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter

from engine.log import Chunk
from engine.recording import Digest, Handover, Id, Word
from games.catalog import GAMES, TOGETHER
from games.protocol import Model, Occupant
from games.text import Name, printable

PROTOCOL = 2
MOST_MEMBERS = 150
"""Players and spectators."""
MOST_TEAMS = 10
SILENCE_SECONDS = 6
"""Each side speaks at least once a second, so a connection that is silent this long is dead."""
SEAT_KEPT_SECONDS = 60
WAITING_SECONDS = 600
"""How long a lobby waits for someone who has dropped out, and they for its owner's room."""
MOST_ROUNDS = 8
MAX_TEXT = 256 << 10
BOARD_PART_BYTES = 2 << 10

Phrase: TypeAlias = Literal["hello", "oops", "good-game", "again"]
PHRASES: tuple[Phrase, ...] = get_args(Phrase)
News: TypeAlias = Literal["joined", "dropped", "returned", "left", "removed"]
Reason: TypeAlias = Literal[
    "wrong-code", "too-many-guesses", "code-locked", "old-invitation", "tampered",
    "full", "replaced", "removed", "closed", "broke-rules",
]  # fmt: skip
Count: TypeAlias = Annotated[int, Field(ge=0, lt=2**31)]
Team: TypeAlias = Annotated[int, Field(ge=0, lt=MOST_TEAMS)]
Short: TypeAlias = Annotated[str, Field(max_length=64)]
Chosen: TypeAlias = Annotated[str, Field(max_length=120), AfterValidator(printable)]
Value: TypeAlias = Annotated[str, Field(pattern=r"^[\w.,-]{0,40}$")]


def _known_round(text: str) -> str:
    game, _, name = text.partition(".")
    if game not in TOGETHER or name not in TOGETHER[game].rounds:
        raise ValueError("no such round")
    return text


RoundName: TypeAlias = Annotated[Short, AfterValidator(_known_round)]
"""`<game>.<name>`."""
Rounds: TypeAlias = Annotated[tuple[RoundName, ...], Field(min_length=1, max_length=MOST_ROUNDS)]
Place: TypeAlias = Annotated[int, Field(ge=1, le=MOST_MEMBERS)]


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
    is_ready: bool = False
    sits_out_next: bool = False
    """The next match has too few seats, and it is someone else's turn."""


class Placing(Model):
    """Equals share a place."""

    member: Count
    occupant: Occupant
    place: Place
    points: tuple[Count | None, ...] = Field(default=(), max_length=MOST_ROUNDS)
    """In a cup: for each round so far, or None if they missed it."""

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))


class Cup(Model):
    id: Id
    rounds: Rounds
    played: Count = 0
    standings: tuple[Placing, ...] = Field(default=(), max_length=MOST_MEMBERS)

    @property
    def is_over(self) -> bool:
        return self.played >= len(self.rounds)


class Ticket(Model):
    """What a guest keeps, to come back to a room and to its seat there."""

    room: Short
    token: Id


# In the clear. A refusal can be too.


class Greeting(Model):
    model_config = ConfigDict(extra="ignore")

    versions: Versions
    room: Short = ""
    nonce: Short = ""


class Knock(Model):
    versions: Versions
    proofs: tuple[Short, ...] = Field(max_length=2)
    """Of the long keys that the guest holds."""
    has_code: bool


class Offer(Model):
    type: Literal["offer"] = "offer"
    proof: Count | None
    """Which of the guest's keys is the password. With none, it is the code."""
    share: str = Field(max_length=66)


# From the host.


class Welcome(Model):
    type: Literal["welcome"] = "welcome"
    member: Count
    token: Id


class Refusal(Model):
    type: Literal["refusal"] = "refusal"
    reason: Reason


class Access(Model):
    """What lets others in. After a removal only the owner is told, and those who come later."""

    type: Literal["access"] = "access"
    code: Value = ""
    key: Id | None = None


class Guessing(Model):
    """Tells the owner of the last hour's wrong codes."""

    type: Literal["guessing"] = "guessing"
    count: Count
    is_locked: bool


class Lobby(Model):
    type: Literal["lobby"] = "lobby"
    setup: RoomSetup
    teams: int = Field(ge=0, le=MOST_TEAMS)
    members: tuple[MemberInfo, ...] = Field(max_length=MOST_MEMBERS)
    has_owner: bool = True
    awaited: Count = 0
    """In a room without an owner, how many more players it waits for."""
    is_playing: bool = False
    offers_cup: bool = False
    """Whether the owner has chosen a cup of `rounds`, and not a match of `setup`."""
    rounds: Rounds | None = None
    cup: Cup | None = None
    """The one that is under way, or else the last."""

    @property
    def is_in_cup(self) -> bool:
        return self.cup is not None and not self.cup.is_over


class Report(Model):
    """How the last match ended, for those who were there at its end."""

    type: Literal["report"] = "report"
    id: Id
    setup: RoomSetup
    seed: Annotated[int, Field(ge=0, lt=2**64)]
    placings: tuple[Placing, ...] = Field(max_length=MOST_MEMBERS)
    round: RoundName | None = None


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


class Past(Model):
    """All that happened from the tick `since` to just before `until`."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    type: Literal["past"] = "past"
    match: Count
    since: Count
    until: Count
    chunks: tuple[Chunk, ...]
    handovers: tuple[Handover, ...]


class Pong(Model):
    type: Literal["pong"] = "pong"
    number: Count


# From a guest.


class Hello(Model):
    occupant: Occupant
    watches: bool = False
    key: Id | None = None
    """The invitation's, which counts even when a seat's token was the password."""
    is_reconnecting: bool = False
    """If so, a connection that the member still has is a dead one. If not, another window's."""


class Ping(Model):
    type: Literal["ping"] = "ping"
    number: Count
    last_ms: Count | None = None


class Request(Model):
    type: Literal[
        "resync", "sit-out", "leave", "start", "stop",
        "ready", "not-ready", "start-cup", "end-cup",
    ]  # fmt: skip


class Recall(Model):
    """Asks for a `Past`."""

    type: Literal["recall"] = "recall"
    match: Count
    since: Count
    until: Count


class Choose(Model):
    type: Literal["choose"] = "choose"
    setup: RoomSetup


class ChooseCup(Model):
    type: Literal["choose-cup"] = "choose-cup"
    rounds: Rounds
    is_chosen: bool = True


class BoardPart(Model):
    """A piece of the owner's own level or map, for the `Choose` that follows."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    type: Literal["board-part"] = "board-part"
    name: Chosen
    offset: Count
    data: bytes = Field(max_length=BOARD_PART_BYTES)


class Dress(Model):
    """Another name or look."""

    type: Literal["dress"] = "dress"
    occupant: Occupant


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


FromHost: TypeAlias = (
    Offer
    | Welcome
    | Refusal
    | Access
    | Guessing
    | Lobby
    | Report
    | Said
    | Seated
    | Ended
    | Past
    | Pong
)
FromGuest: TypeAlias = (
    Ping | Request | Recall | BoardPart | Dress | Choose | ChooseCup | Remove | Prefer | Say
)
_FROM_HOST = TypeAdapter[FromHost](Annotated[FromHost, Field(discriminator="type")])
FROM_GUEST = TypeAdapter[FromGuest](Annotated[FromGuest, Field(discriminator="type")])


def from_host(text: str | bytes) -> FromHost:
    """Raises ValueError."""
    if len(text) > MAX_TEXT:
        raise ValueError("too long")
    return _FROM_HOST.validate_json(text)
