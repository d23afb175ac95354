"""What the arcade needs from a game's screens: its entry in `scenes.catalog`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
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
from engine.shell.scene import Home, Route, Scene
from engine.store.entry import Entry
from engine.store.players import Player
from engine.widgets import Button, Screen, Widget
from games.ladders import Ladder
from games.protocol import BoardFile, Event, Occupant, Options, Outcome, State
from games.scores import Figures
from games.setups import Setup
from scenes.places import NewGame
from scenes.setups import with_own_choices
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
    inputs: tuple[str, ...] = ()
    """It is hinted at until the player has used one of these: a key, `mouse-left`, `mouse-right`,
    `mouse-both`, `move` or `wheel`."""

    @staticmethod
    def of(context: Context, action: Action, *, every: bool = False) -> "Control":
        """An action's first key, or every one, as it is bound now: none, if the device has none."""
        keys = context.keys.label(action, every=every) if context.keys.has(action) else ""
        return Control(keys, context.t(action.id), context.keys.in_hand(action))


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


class Ranking(NamedTuple):
    """A hero board of players and not of results, such as a league's."""

    title: str
    rows: Sequence[tuple[Player, str]]
    """The best first, each with how they stand."""
    setup: Setup
    """The game that moves a player in it."""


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


class Page(NamedTuple):
    """What one way to play puts on a game's home screen."""

    picture: Widget
    details: Sequence[Widget | None]
    main: Button
    """Play, or whatever stands for it."""
    standing: Widget | None = None
    """Right above that: the best to beat, or what is wrong."""


class Way(ABC):
    """One of a game's few ways to be played: a tab of its home screen."""

    name: str
    """It is called by the text `home.way.<name>`."""
    icon: str
    is_moving = False

    def __init__(self, screen: Screen, game: str) -> None:
        self.screen, self.context, self.game = screen, screen.context, screen.context.games[game]

    @abstractmethod
    def build(self) -> Page: ...

    def show(self, setup: Setup) -> bool:
        """Start from a set-up. Returns False, having done nothing, for one of another way."""
        return False

    def enter(self) -> None:
        """It comes on show, perhaps after a game."""

    def update(self, elapsed: int) -> None: ...


class NextStep(NamedTuple):
    """A line of progress on the launcher, and where it leads."""

    text: str
    done: float
    """From 0 to 1."""
    route: Callable[[], Route]


class Cabinet(ABC, Generic[Options, State]):
    """A game's screens. Only `stage` and `demo` are required."""

    id: str
    actions: tuple[Action, ...] = ()
    preferences: tuple[Preference, ...] = ()
    statistics: tuple[Statistic, ...] = ()
    marks: Mapping[str, str] = MappingProxyType({})
    """The icon of each kind of moment that `marker` names."""
    board_filters: tuple[BoardFilter, ...] = ()
    shares_a_screen = False
    """Whether its way `together` seats several people at this screen."""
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

    def ways(self, screen: Screen) -> Sequence[Way]:
        """For the home screen. With none, it offers the game's modes and ladders as they are."""
        return ()

    def value_sketch(self, context: Context, key: str, value: str) -> Sketch | None:
        """A picture for each value of an option, or for none of them."""
        return None

    def next_step(self, context: Context) -> NextStep | None:
        """By default, on the first ladder that is not finished."""
        ladders = context.games[self.id].ladders
        found = [context.store.progress(self.id, ladder) for ladder in ladders]
        for progress in sorted(found, key=lambda each: each.done == each.total):
            ladder, (done, total) = progress.ladder, (progress.done, progress.total)
            text = context.t(
                "home.progress", name=context.t(f"home.way.{ladder.name}"), done=done, total=total
            )
            step = total - 1 if progress.next is None else progress.next
            return NextStep(text, done / total, partial(self.step_route, context, ladder, step))
        return None

    def step_route(self, context: Context, ladder: Ladder, step: int) -> Route:
        setup = ladder.steps[step].setup
        return Home(NewGame(self.id, setup and with_own_choices(context, self.id, setup)))

    def has_ghost(self, entry: Entry) -> bool:
        """Whether a result is of a kind that can be raced."""
        return False

    def race(self, context: Context, entry: Entry) -> NewGame | None:
        """A game against a result's ghost, if it has one. An unreadable replay is reported."""
        return None

    def file_screen(self, context: Context, kind: str, file: BoardFile) -> Scene | None:
        """For a kind of file that is shown and not played. Raises ValueError for a faulty one."""
        return None

    def import_screen(self, context: Context, paths: Sequence[Path] = ()) -> Scene | None:
        """For a game with `foreign_suffixes`: brings other programs' replays into the history."""
        return None

    def personalise(self, context: Context, options: Options, seats: int = 0) -> Options:
        """Put the player's preferences or progress, such as a rank, into a new game's options."""
        return options

    def dress(self, context: Context, person: Occupant, *, is_alone: bool = False) -> Occupant:
        """Add to the look of someone who takes a seat, from their own preferences for this game."""
        return person

    def marker(self, scout: Playback) -> Marker:
        """For the theatre's timeline. `scout` plays the replay through once."""
        return lambda events: None

    def controls(self, context: Context) -> Sequence[Control]:
        """For the help screen, most important first: the first few are hinted at in play."""
        return [Control.of(context, action, every=True) for action in self.actions]

    def sketches(self, context: Context) -> Sequence[Sketch]:
        """For the help screen: a small picture beside each paragraph of `<game>.rules`."""
        return ()

    def describe_daily(self, t: Translator, options: Options) -> str:
        """A line or two on what the day's challenge is."""
        return t(f"{self.id}.tagline")

    def show_unscored(self, t: Translator, outcome: Outcome, figures: Figures) -> str:
        """What the history shows in place of a score, for a game that has none."""
        return "—"

    def hero_figures(self, t: Translator, entry: Entry) -> Sequence[Figure]:
        """What a rival would want to know: up to three short columns, alike for a whole board."""
        return ()

    def board_note(self, context: Context, level: str, only: BoardFilter | None) -> str:
        """A line under a hero board, such as the player's standing over several levels."""
        return ""

    def rankings(self, context: Context) -> Sequence[Ranking]:
        return ()

    def statistics_tab(self, screen: Screen) -> StatisticsTab | None:
        return None


AnyCabinet: TypeAlias = Cabinet[Any, Any]
