"""What a game must be: a pure function of its options, its seed and the commands it is given."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetCoreSchemaHandler, JsonValue

Seat: TypeAlias = int
Command: TypeAlias = tuple[int, ...]
"""Signed 32-bit integers. Live play uses exactly the value that is logged."""
Order: TypeAlias = tuple[Seat, Command]
Event: TypeAlias = object
"""A game's own record of something that happened. Events drive sound and effects, never rules."""
Outcome: TypeAlias = Literal["won", "lost", "finished", "unfinished"]

CUSTOM = "custom"
"""The level of every set-up that is not a standard one."""
NAME_LENGTH = 16


class Model(BaseModel):
    """The base of everything that is stored or read."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
        defer_build=True,  # a model that is not used costs nothing at start-up
    )

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        """Stop at a list's first bad item: a file may hold a million, and errors take memory."""
        schema = handler(source)
        parts: list[Any] = [schema]
        for part in parts:
            if isinstance(part, dict):
                if part.get("type") in ("tuple", "list"):
                    part["fail_fast"] = True
                parts += part.values()
            elif isinstance(part, list):
                parts += part
        return schema


def characters(text: str) -> list[str]:
    """Split text as a reader would: an accented letter, a flag or a family emoji is one."""
    found: list[str] = []
    for char in text:
        last = found[-1] if found else ""
        ends_flag = len(last) == 1 and all("\U0001f1e6" <= c <= "\U0001f1ff" for c in last + char)
        modifies = (
            unicodedata.category(char) in ("Mn", "Mc", "Me")
            or char == "\u200d"
            or "\U0001f3fb" <= char <= "\U0001f3ff"
            or "\U000e0020" <= char <= "\U000e007f"
        )
        if last and (ends_flag or modifies or last.endswith("\u200d")):
            found[-1] += char
        else:
            found.append(char)
    return found


def printable(text: str) -> str:
    """Text without control codes, invisible characters or endless stacks of accents."""
    spaced = "".join(" " if char.isspace() else char for char in text)
    sound = "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs"))
    return "".join(
        character[:12]
        for character in characters(unicodedata.normalize("NFC", sound))
        if unicodedata.category(character[0]) not in ("Cf", "Mn", "Me")
    )


def clean_name(text: str) -> str:
    name = " ".join(printable(text).split())
    if not 1 <= len(characters(name)) <= NAME_LENGTH:
        raise ValueError(f"a name has 1 to {NAME_LENGTH} characters")
    return name


Name: TypeAlias = Annotated[str, Field(max_length=400), AfterValidator(clean_name)]


class Result(Model):
    """How a seat has done."""

    outcome: Outcome
    score: int | None
    """The figure that the hero board shows."""
    figures: dict[str, int | float | None] = {}
    """Numbers for the statistics and the command line."""
    details: dict[str, JsonValue] = {}
    """Anything else that the command line prints."""


Options = TypeVar("Options", bound=Model)
State = TypeVar("State")
View = TypeVar("View")
_Options = TypeVar("_Options", bound=Model, contravariant=True)
_Shown = TypeVar("_Shown", covariant=True)
_Seen = TypeVar("_Seen", contravariant=True)


class Rules(Protocol[_Options, State, _Shown]):
    """The rules of a game. A module with these names is enough."""

    rules_version: int
    tick_rate: int

    def start(self, options: _Options, seed: int) -> State: ...

    def step(self, state: State, orders: Sequence[Order]) -> Sequence[Event]:
        """Play one tick. Orders may come from a file, so one that makes no sense is ignored."""

    def view(self, state: State, seats: Sequence[Seat]) -> _Shown:
        """What the players in these seats can see. Asked for on every tick, so keep it cheap."""

    def is_over(self, state: State) -> bool: ...

    def result(self, state: State, seat: Seat) -> Result:
        """How the seat stands; the outcome is `unfinished` while it is still playing."""

    def fingerprint(self, state: State) -> Iterable[int | bytes]:
        """The values that a digest covers."""

    def snapshot(self, state: State) -> Model:
        """A copy of the state that shares nothing with it."""

    def restore(self, options: _Options, snapshot: Any) -> State:
        """The state again. Raises ValueError if the snapshot breaks one of the rules."""


class Controller(Protocol[_Seen]):
    """Gives the commands of one seat or of many."""

    def decide(self, view: _Seen) -> Sequence[Order]:
        """Called once before every tick."""

    def memory(self) -> bytes:
        """What `Game.bots` needs to go on exactly as this controller would."""


class Library(Protocol):
    """Where a game's maps and levels come from."""

    def read(self, path: str) -> bytes: ...

    def names(self, folder: str) -> list[str]: ...


class Script(NamedTuple, Generic[Options]):
    """A game read from another program's replay: its orders, each with its tick, in time order."""

    options: Options
    orders: Sequence[tuple[int, Order]]


class Game(ABC, Generic[Options, State, View]):
    """A game's entry in the catalog: its rules, and what the arcade needs to know around them."""

    id: str
    rules: Rules[Options, State, View]
    options_model: type[Options]
    snapshot_model: type[Model]
    presets: tuple[str, ...]
    """The first is the default."""
    boards: tuple[str, ...]
    """The levels that have a hero board. A slash parts the choices: `expert/no-guess`."""
    foreign_suffixes: tuple[str, ...] = ()
    """The kinds of file that `read_foreign` reads."""

    @abstractmethod
    def configure(self, preset: str, values: Mapping[str, str], library: Library) -> Options:
        """A preset's options, changed by `--set` values. Raises ValueError, naming the key."""

    @abstractmethod
    def level(self, options: Options) -> str:
        """What these options' results are filed under: a board, another name, or `CUSTOM`."""

    @abstractmethod
    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Controller[View]:
        """Bots for these seats, able to join at any tick. Raises ValueError for a bad memory."""

    @abstractmethod
    def daily(self, day: date, seed: int, library: Library) -> Options:
        """The day's challenge. Friends compare results, so a released recipe never changes."""

    def seats(self, options: Options) -> int:
        return 1

    def humans(self, options: Options) -> int:
        """How many seats people take. They take the first ones."""
        return 1

    def has_result(self, state: State, seat: Seat) -> bool:
        """Whether the seat has a result to record. In some games, play goes on after one."""
        return self.rules.is_over(state)

    def merit(self, level: str, result: Result) -> int | None:
        """What ranks a result, highest first, or None if it does not rank."""
        return result.score if result.score and result.outcome != "unfinished" else None

    def ending(self, options: Options) -> Command | None:
        """The command that finishes an endless game, or None if the game ends by itself."""
        return None

    def gauges(self, state: State) -> Mapping[str, int]:
        """Counts whose means `sim` reports."""
        return {}

    def read_foreign(self, data: bytes) -> Script[Options]:
        """Another program's replay. Raises ValueError, saying what is wrong with it."""
        raise ValueError(f"{self.id} reads no other program's replays")


AnyGame: TypeAlias = Game[Any, Any, Any]
