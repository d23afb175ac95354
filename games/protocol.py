"""What a game must be: a pure function of its options, its seed and the commands it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Annotated, Any, Generic, Literal, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from pydantic import Field, JsonValue

from games.ladders import Ladder
from games.model import Model as Model
from games.modes import Mode
from games.options import Values, one_of
from games.scores import Figures
from games.setups import CUSTOM as CUSTOM
from games.setups import Setup, setup
from games.text import Name
from games.trophies import Trophy

Seat: TypeAlias = int
Command: TypeAlias = tuple[int, ...]
"""Signed 32-bit integers. Live play uses exactly the value that is logged."""
Order: TypeAlias = tuple[Seat, Command]
Event: TypeAlias = object
"""A game's own record of something that happened. Events drive sound and effects, never rules."""
Outcome: TypeAlias = Literal["won", "lost", "finished", "unfinished"]


class Result(Model):
    """How a seat has done."""

    outcome: Outcome
    score: int | None
    """The figure that the hero board shows."""
    figures: dict[str, int | float | None] = Field(default={})
    """Numbers for the statistics and the command line."""
    details: dict[str, JsonValue] = Field(default={})
    """Anything else that the command line prints."""


_Label: TypeAlias = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$")]


class Occupant(Model):
    """Who has a seat. The rules never know: it changes only names, looks and who gives commands."""

    kind: Literal["person", "autopilot", "bot", "script"] = "person"
    """An autopilot is a built-in bot in a seat that is still a person's. A script is a bot file."""
    name: Name | None = None
    look: dict[_Label, Annotated[str, Field(pattern=r"^[^:,\[]{1,16}$")]] = Field(
        default={}, max_length=4
    )
    """For games that show one: `colour`, `flag` and `skin`. Any value may be one they lack."""
    player: _Label | None = None
    """The id of the person's profile, on the machine that they played at."""
    level: _Label | None = None
    """For a built-in bot, one of `Game.bot_levels` in place of what the options say."""

    @property
    def is_person(self) -> bool:
        """Whether the seat is a person's, even while the autopilot plays it."""
        return self.kind in ("person", "autopilot")

    @property
    def is_built_in(self) -> bool:
        """Whether the game's own bots give the seat's commands."""
        return self.kind in ("bot", "autopilot")


# Not validated, which would build the model before the first frame.
PERSON = Occupant.model_construct(kind="person")
BOT = Occupant.model_construct(kind="bot")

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


class Search(Protocol):
    """Work that is going on in the background."""

    @property
    def done(self) -> bool: ...

    def result(self) -> Any: ...

    def cancel(self) -> None: ...


Background: TypeAlias = Callable[[Callable[[Callable[[], bool]], Any]], Search]
"""Starts `work(cancelled)` in the background."""


class Dealer(Protocol[_Seen]):
    """Supplies what the rules leave to chance, such as Minesweeper's mines, as commands."""

    def deal(self, state: _Seen, orders: Sequence[Order], clock_ms: int) -> Sequence[Order]:
        """Called before every tick. Returns its orders, with a deal wherever one is due.

        While a search is going on, it may hold orders back for a later tick.
        """

    def close(self) -> None: ...


class Library(Protocol):
    """Where a game's maps and levels come from."""

    def read(self, path: str) -> bytes: ...

    def names(self, folder: str) -> list[str]: ...


class BoardFile(NamedTuple):
    """A board, a level or a map that a player has brought."""

    name: str
    """The file's name, or nothing for pasted text."""
    data: bytes


class Script(NamedTuple, Generic[Options]):
    """A game read from another program's replay: its orders, each with its tick, in time order."""

    options: Options
    orders: Sequence[tuple[int, Order]]
    unranked: tuple[str, ...] = ()
    """What the file says about how it was played."""


class Credits(NamedTuple):
    """Who played a game in another program, and when, as far as its file says."""

    name: str = ""
    began_us: int = 0
    """Since 1970."""
    is_local_time: bool = False


class Filing(NamedTuple):
    """A game from another program, as the history keeps it."""

    script: Script[Any]
    key: bytes
    """The same for the same game in any format."""
    result: Result
    level: str
    likeness: Figures
    """For a file that this program wrote, the figures that the game's own result would share."""


class Importer(Protocol):
    """What a game adds to `read_foreign`, so that other programs' replays can join the history.

    Its texts are `<id>.problem.unreadable`, `.no-library` and `.not-foreign`.
    """

    CONVERTED: tuple[str, ...]
    """The suffixes of the files that `convert` turns into what `read_foreign` takes."""

    def convert(self, suffix: str, data: bytes) -> bytes:
        """Runs in a child process, so it may crash or hang."""

    def is_text_replay(self, start: bytes) -> bool:
        """Whether a `.txt` file that starts so is a replay."""

    def credits(self, suffix: str, data: bytes) -> Credits: ...

    def filing(self, data: bytes) -> Filing:
        """Raises ValueError, saying what is wrong with the file."""

    def key(self, state: Any) -> bytes:
        """That of a `Filing` of this game."""


class OldResult(NamedTuple):
    """A stored result that does not say its set-up, as none did before format 3."""

    level: str
    rules_version: int
    tick: int
    score: int | None
    merit: int | None
    figures: Figures


class Game(ABC, Generic[Options, State, View]):
    """A game's entry in the catalog: its rules, and what the arcade needs to know around them."""

    id: str
    rules: Rules[Options, State, View]
    options_model: type[Options]
    snapshot_model: type[Model]
    modes: tuple[Mode, ...]
    """The first is the default."""
    trophies: tuple[Trophy, ...] = ()
    foreign_suffixes: tuple[str, ...] = ()
    """The kinds of file that `read_foreign` reads."""
    importer: Importer | None = None
    bot_levels: tuple[str, ...] = ()
    """The levels that `with_bot_level` takes, weakest first."""
    bot_files_play_along = False
    """If a tick costs less than sending a view, a bot file's process plays a copy of the game."""

    @abstractmethod
    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Controller[View]:
        """Bots for these seats, able to join at any tick. Raises ValueError for a bad memory."""

    @abstractmethod
    def daily(self, day: date, seed: int, library: Library) -> Options:
        """The day's challenge. Friends compare results, so a released recipe never changes."""

    def daily_recipe(self, day: date) -> int:
        """A new recipe applies from a date of its own on, so that past days stay as they were."""
        return 1

    def build(self, mode: Mode, values: Values, library: Library) -> Options:
        """The options that a mode's values make. Raises ValueError if they do not go together."""
        return self.options_model.model_validate(values)

    def describe(self, options: Options) -> tuple[str, Values]:
        """The other way: the mode's name, and its values. Any that is left out has its default."""
        return self.modes[0].name, dict(options)

    def upgrade(self, old: OldResult) -> tuple[Setup, Figures]:
        """An old result's set-up, as far as it can be told, and its figures as they are today."""
        return _setup_at(self, old.level), old.figures

    @cached_property
    def presets(self) -> tuple[str, ...]:
        return tuple(mode.name for mode in self.modes)

    @cached_property
    def boards(self) -> tuple[str, ...]:
        """The levels that have a hero board. A slash parts the choices: `expert/no-guess`."""
        return tuple(board for mode in self.modes for board in mode.boards())

    @cached_property
    def ladders(self) -> tuple[Ladder, ...]:
        return tuple({mode.ladder.name: mode.ladder for mode in self.modes if mode.ladder}.values())

    def __deepcopy__(self, memo: object) -> Self:
        """It holds no state, so copies of a run share it."""
        return self

    def mode(self, preset: str) -> Mode:
        return self.modes[self.presets.index(one_of("preset", preset, self.presets))]

    def mode_of(self, options: Options) -> Mode:
        return self.mode(self.describe(options)[0])

    def configure(self, preset: str, values: Mapping[str, str], library: Library) -> Options:
        """A preset's options, changed by `--set` values. Raises ValueError, naming the key."""
        mode = self.mode(preset)
        return self.build(mode, mode.read(values), library)

    def values(self, options: Options) -> dict[str, Any]:
        preset, values = self.describe(options)
        return self.mode(preset).complete(values)

    def setup(self, options: Options) -> Setup:
        return self.mode_of(options).setup(self.values(options))

    def level(self, options: Options) -> str:
        """What these options' results are filed under: a board, another name, or `CUSTOM`."""
        return self.mode_of(options).level(self.values(options))

    def setup_at(self, level: str) -> Setup:
        """The set-up that a level stands for, or an unknown one. Nothing else reads a level."""
        preset, *parts = level.split("/")
        found = self.mode(preset).setup_at(tuple(parts)) if preset in self.presets else None
        return found or setup(self.presets[0], custom="")

    def setup_key(self, options: Options) -> str | None:
        """The same for all custom games whose results can be compared, or None if none can."""
        free = {option.key for option in self.mode_of(options).options if option.is_free}
        return blake2b(options.model_dump_json(exclude=free).encode(), digest_size=8).hexdigest()

    def seats(self, options: Options) -> int:
        return 1

    def humans(self, options: Options) -> int:
        """How many seats people take. They take the first ones."""
        return 1

    def bot_views(self, state: State, seats: Sequence[Seat]) -> Sequence[Any]:
        """What each one's bot file is given. A game whose `view` reaches its state makes copies."""
        return [self.rules.view(state, [seat]) for seat in seats]

    def bot_command(self, options: Options, command: Command, clock_ms: int) -> Command | None:
        """What is played for a command of someone's own bot, or None if it may give none such."""
        return command

    def is_redundant(self, state: State, seat: Seat, command: Command) -> bool:
        """Whether it is sure to change nothing. Most bot files say the same on every tick."""
        return False

    def with_bot_level(self, options: Options, level: str) -> Options:
        """The options from which `bots` makes bots of one level. Raises ValueError for no level."""
        raise ValueError(f"{self.id}'s bots have no levels")

    def dealer(
        self, options: Options, seed: int, background: Background | None
    ) -> Dealer[State] | None:
        """Without `background`, the dealer finishes any search at once."""
        return None

    def details(self, state: State, occupants: Mapping[Seat, Occupant]) -> dict[str, JsonValue]:
        """More `Result.details`, which name people. A seat not listed is a plain bot's."""
        return {}

    def passed(self, state: State) -> Iterable[tuple[Options, Result]]:
        """Shorter games that this one finished on its way, for their hero boards and bests."""
        return ()

    def has_result(self, state: State, seat: Seat) -> bool:
        """Whether the seat has a result to record. In some games, play goes on after one."""
        return self.rules.is_over(state)

    def opening(self, options: Options) -> Command | None:
        """The command that starts a match which would wait for its first seat, a bot or not."""
        return None

    def ending(self, options: Options) -> Command | None:
        """The command that finishes an endless game, or None if the game ends by itself."""
        return None

    def old_autopilot(self, state: State, seat: Seat) -> Command | None:
        """If a format 1 state notes that the seat is on autopilot, the command that clears it."""
        return None

    def gauges(self, state: State) -> Mapping[str, int]:
        """Counts whose means `sim` reports."""
        return {}

    def board_kind(self, file: BoardFile) -> str | None:
        """What a file seems to be, even a faulty one, if it is this game's: `<id>.file.<kind>`."""
        return None

    def read_board(
        self, file: BoardFile, preset: str | None, values: Mapping[str, str], library: Library
    ) -> Options:
        """As `configure`, on a player's own board. Its level is `CUSTOM`, whatever it is called."""
        raise ValueError(f"{self.id} takes no board")

    def read_foreign(self, data: bytes) -> Script[Options]:
        """Another program's replay. Raises ValueError, saying what is wrong with it."""
        raise ValueError(f"{self.id} reads no other program's replays")


AnyGame: TypeAlias = Game[Any, Any, Any]


@lru_cache(1000)  # a long history asks for every row
def _setup_at(game: AnyGame, level: str) -> Setup:
    return game.setup_at(level)
