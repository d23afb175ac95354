"""What the arcade needs from a game's screens: its entry in `scenes.catalog`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeAlias

from pygame import Rect

from engine.language import Translator
from engine.replay import Playback
from engine.run import Position
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.keymap import Action
from engine.shell.scene import Scene
from engine.store.entry import Entry
from engine.store.results import Figures
from engine.store.settings import Setup
from engine.widgets import Screen, Widget
from games.protocol import CUSTOM, BoardFile, Event, Occupant, Options, Outcome, State
from scenes.stage import Figure, Host, Stage


class Picture(ABC):
    """State to pixels, for a game that is watched: a launcher's demo, or a replay."""

    @abstractmethod
    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None: ...

    def after_tick(self, events: Sequence[Event]) -> None: ...

    def update(self, seconds: float) -> None:
        """Called once a frame, for effects."""

    def jumped(self) -> None:
        """The position has been moved to another tick, and its state is a new object."""

    @property
    def is_moving(self) -> bool:
        """Whether it changes even while the replay is paused."""
        return False

    def tools(self) -> Sequence[Widget]:
        """The game's own controls in the theatre."""
        return ()

    def handle(self, event: Input) -> None:
        """Input that the theatre had no use for."""

    def close(self) -> None: ...


class Preference(NamedTuple):
    """One of a game's own settings. Read it with `Context.preference`."""

    key: str
    """Such as `minesweeper.skin`. Its name is the text `minesweeper.preference.skin`."""
    default: bool | str
    choices: tuple[str, ...] = ()
    """For a text value. Their names are `minesweeper.preference.skin-<choice>`."""


class Control(NamedTuple):
    """A line of the help screen."""

    keys: str
    does: str

    @staticmethod
    def of(context: Context, action: Action, *, every: bool = False) -> "Control":
        """An action's first key, or every one, as it is bound now: none, if the device has none."""
        keys = context.keys.label(action, every=every) if context.keys.has(action) else ""
        return Control(keys, context.t(action.id))


class Statistic(NamedTuple):
    """A key of `Result.figures` that players care about. Its name is `<game>.figure.<key>`."""

    key: str
    show: Callable[[float], str] = "{:,.0f}".format
    lowest_is_best: bool = False
    wins_only: bool = False


class BoardFilter(NamedTuple):
    """Narrows a hero board down. Its name is the text `<game>.filter.<key>`."""

    key: str
    allows: Callable[[Figures], bool]


class StatisticsTab(ABC):
    """A game's own tab in the statistics."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def build(self) -> Widget: ...

    def update(self) -> bool:
        """Called once a frame while it is on show. Returns whether to build it again."""
        return False

    @property
    def is_busy(self) -> bool:
        """Whether it changes without any input."""
        return False


Sketch: TypeAlias = Callable[[Canvas, Rect], None]
"""Draws a picture that stands still."""
Marker: TypeAlias = Callable[[Sequence[Event]], str | None]
"""Told each tick's events, names the moment if it matters: a key under `<game>.mark`."""


class Cabinet(ABC, Generic[Options, State]):
    """A game's screens. Only `stage` and `demo` are required."""

    id: str
    actions: tuple[Action, ...] = ()
    preferences: tuple[Preference, ...] = ()
    statistics: tuple[Statistic, ...] = ()
    marks: Mapping[str, str] = MappingProxyType({})
    """The icon of each kind of moment that `marker` names."""
    level_keys: tuple[str, ...] = ()
    """A board's level is a preset and then the values of these `--set` keys, or of the first few,
    parted by slashes."""
    board_filters: tuple[BoardFilter, ...] = ()
    saving_unranks = False
    """For a game in which going back to a save would be cheating."""

    @abstractmethod
    def stage(self, host: Host[Options, State]) -> Stage[Options, State]: ...

    @abstractmethod
    def demo(self, context: Context, position: Position[Options, State]) -> Picture:
        """For the launcher's card: small, silent and cheap."""

    def theatre(self, context: Context, playback: Playback) -> Picture:
        return self.demo(context, playback)

    def preview(self, context: Context, position: Position[Options, State]) -> Picture:
        """For a game that can still be played: it must show only what the viewer could see."""
        return self.demo(context, position)

    def demo_setup(self) -> Setup | None:
        """What the bots play on the launcher; by default, the first preset."""
        return None

    def setup_screen(self, context: Context, last: Setup) -> Scene | None:
        """A screen that ends with `Home(NewGame(...))`, or None for a list of the presets."""
        return None

    def file_screen(self, context: Context, kind: str, file: BoardFile) -> Scene | None:
        """For a kind of file that is shown and not played. Raises ValueError for a faulty one."""
        return None

    def import_screen(self, context: Context, paths: Sequence[Path] = ()) -> Scene | None:
        """For a game with `foreign_suffixes`: brings other programs' replays into the history."""
        return None

    def is_saved(self, options: Options) -> bool:
        """If not, its stage is never under way, and it leaves a waiting game alone."""
        return True

    def personalise(self, context: Context, options: Options) -> Options:
        """Put the player's preferences, such as a nickname, into a new game's options."""
        return options

    def dress(self, context: Context, person: Occupant) -> Occupant:
        """Add to the look of someone who takes a seat, from their own preferences for this game."""
        return person

    def marker(self, scout: Playback) -> Marker:
        """For the theatre's timeline. `scout` plays the replay through once."""
        return lambda events: None

    def controls(self, context: Context) -> Sequence[Control]:
        """For the help screen, most important first: a first game shows the first few."""
        return [Control.of(context, action, every=True) for action in self.actions]

    def sketches(self, context: Context) -> Sequence[Sketch]:
        """For the help screen: a small picture beside each paragraph of `<game>.rules`."""
        return ()

    def level_name(self, t: Translator, level: str) -> str:
        """Each part of a level is named by the text `<game>.level.<part>`."""
        if level == CUSTOM:
            return t("common.custom")
        keys = {f"{self.id}.level.{part}": part for part in level.split("/")}
        return " · ".join(t(key) if t.has(key) else part for key, part in keys.items())

    def part_name(self, t: Translator, index: int, part: str) -> str:
        """One part of a level on its own, as the hero board's pickers show it."""
        return self.level_name(t, part)

    def game_name(self, t: Translator, level: str, options: Options) -> str:
        """What one game is called in the theatre and the pause menu."""
        return self.level_name(t, level)

    def describe_daily(self, t: Translator, options: Options) -> str:
        """A line or two on what the day's challenge is."""
        return t(f"{self.id}.tagline")

    def score_name(self, t: Translator, level: str) -> str:
        return t(f"{self.id}.score")

    def show_score(self, t: Translator, level: str, score: int) -> str:
        return f"{score:,}"

    def show_unscored(self, t: Translator, outcome: Outcome, figures: Figures) -> str:
        """What the history shows in place of a score, for a game that has none."""
        return "—"

    def is_for_score(self, level: str) -> bool:
        """Whether nearly every game ends in a loss, so that the history calls it finished."""
        return False

    def hero_figures(self, t: Translator, entry: Entry) -> Sequence[Figure]:
        """What a rival would want to know: up to three short columns, alike for a whole board."""
        return ()

    def board_note(self, context: Context, level: str, only: BoardFilter | None) -> str:
        """A line under a hero board, such as the player's standing over several levels."""
        return ""

    def records_screen(self, context: Context, level: str) -> Scene | None:
        """For a level that has no hero board. None opens its statistics."""
        return None

    def statistics_tab(self, screen: Screen) -> StatisticsTab | None:
        return None


AnyCabinet: TypeAlias = Cabinet[Any, Any]
