"""A game being played: the stage turns input into commands, and the host does the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias

from pygame import Rect

from engine.run import AnyRun, Run
from engine.session import Session
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.scene import Route
from engine.store.entry import Entry
from engine.widgets import Drawing, Row, Widget
from games.protocol import Command, Event, Options, Seat, State
from scenes.places import NewGame

RESULTS_WIDTH = 300
"""The results card's, in layout units. A game that keeps the room free need not move for it."""


class Figure(NamedTuple):
    """A number on the results card. A best one is starred."""

    label: str
    value: str
    is_best: bool = False
    tip: str = ""
    """What it means, for a term that a newcomer would not know."""


Feat: TypeAlias = Literal["best", "first", "promotion", "ladder"]


class Summary(NamedTuple):
    """What a game says on the results card. The card adds the score, the bests and the ladder."""

    headline: str
    detail: str = ""
    """What happened, and why."""
    figures: Sequence[Figure] = ()
    """For a result that no one figure sums up. They take the place of the score."""
    extras: Sequence[Widget] = ()
    """Such as a chart. One that cannot be clicked gives way when room is short."""
    again: tuple[str, Callable[[], object]] | None = None
    """The main button's text and action, if it is not to restart."""
    again_icon: str = "restart"
    lead: Figure | None = None
    """The one figure that matters, if that is not the mode's score."""
    details: Sequence[Figure] = ()
    """An expert's figures, which are behind Details."""
    offers: Sequence[Widget] = ()
    """The game's own buttons."""
    meter: Widget | None = None
    """A line with a bar, such as the way to the next division."""
    feat: Feat | None = None
    """Something to celebrate that the card cannot know of, such as a promotion."""


class Policy(NamedTuple):
    """What a play screen allows. The host enforces it, and a stage offers nothing else."""

    may_pause: bool = True
    """Whether time is this window's to stop or to hurry."""
    may_save: bool = True
    """If not, the game also leaves a waiting one alone."""
    may_restart: bool = True
    may_rank: bool = True
    """If not, there is no rank to lose, and nothing is said about one."""
    has_autopilot: bool = True

    def within(self, run: AnyRun) -> "Policy":
        """Less what the mode rules out. A daily is kept, and so is a game that came from a file."""
        is_saved = run.mode.is_saved or run.daily is not None or run.tick > 0
        is_piloted = run.occupant(run.viewer).kind == "autopilot"
        return self._replace(
            may_save=self.may_save and is_saved,
            has_autopilot=self.may_pause and (run.mode.has_autopilot or is_piloted),
        )


class Host(Protocol[Options, State]):
    """What a stage may ask of the screen that it stands in."""

    context: Context
    run: Run[Options, State]
    session: Session[Options, State]
    policy: Policy

    @property
    def speed(self) -> float:
        """Set it above 1 to fast-forward."""

    @speed.setter
    def speed(self, speed: float) -> None: ...

    @property
    def has_begun(self) -> bool: ...

    @property
    def is_paused(self) -> bool: ...

    @property
    def is_running(self) -> bool:
        """Whether ticks are passing: not before the start, in a pause or countdown, or after."""

    @property
    def blend(self) -> float:
        """How far to draw things from where they were a tick ago to where they are, 0 to 1."""

    @property
    def entry(self) -> Entry | None:
        """The result that the results card is showing."""

    @property
    def unranked_note(self) -> str:
        """Why the run does not rank, in words, or nothing if it does."""

    def begin(self) -> None:
        """Start the ticks. Until then the game waits."""

    def send(self, command: Command, seat: Seat | None = None) -> None:
        """Give a command to the next tick, by default for the viewer's seat.

        A finished game plays one more tick for it.
        """

    def unrank(self, reason: str) -> None:
        """`reason` is a word in lower case, such as `hint` for the text `<game>.unranked.hint`."""

    def may_unrank(self, reason: str) -> bool:
        """As `unrank`, for a key that may have been pressed by accident. Act only if it is True.

        While a game that can rank is under way, the first call only warns the player.
        """

    def pause(self) -> None: ...

    def resume(self) -> None: ...

    def restart(self, new: NewGame | None = None) -> None:
        """Give this game up for another; by default, one with the same options.

        A game under way asks first if something is at stake, or if `new` names a set-up.
        """

    def leave(self) -> None: ...

    def open_menu(self) -> None: ...

    def save_as(self) -> None: ...

    def go(self, route: Route) -> None:
        """A scene that is pushed pauses the game, and leaving it saves it."""

    def refresh(self, *, refocus: bool = False) -> None:
        """Have `Stage.build` called again."""


class Stage(ABC, Generic[Options, State]):
    """One game being played. Only `draw`, `handle` and `summary` are required."""

    moves_by_itself = True
    """If so it resumes after a countdown. If not, a command is played at once."""
    times_input = False
    """If so, `Devices.age` says when within a frame each input came."""
    lists_controls = False
    """If so, a first game has no strip of the main controls under it."""
    above_results = 0
    """The height of a bar that it keeps above the results card."""

    def __init__(self, host: Host[Options, State]) -> None:
        self.host = host
        self.context = host.context
        self.run = host.run
        self.field = Drawing(self.draw)
        """Where the game is drawn. The host centres its banners on it."""

    @abstractmethod
    def draw(self, canvas: Canvas, area: Rect) -> None: ...

    @abstractmethod
    def handle(self, event: Input) -> None:
        """Input that the chrome did not take. In a pause, only movement and releases arrive."""

    @abstractmethod
    def summary(self) -> Summary: ...

    def build(self, results: Widget | None) -> Widget:
        """The field with the game's chrome, and beside it the results card when there is one."""
        return Row(self.field, results, pad=12)

    @property
    def wants_results_row(self) -> bool:
        """Whether `build` is to be given the results as one low row, in place of the panel."""
        return False

    @property
    def window_size(self) -> tuple[int, int] | None:
        """In layout units, for a stage that the window should fit closely."""
        return None

    @property
    def toast_area(self) -> Rect:
        """Where a room's messages hide least. They stand at its foot."""
        return self.field.rect.inflate(0, -self.context.canvas.px(16))

    def prepare(self, canvas: Canvas) -> Iterator[float]:
        """Work to do before play, yielding how much is done. A loading screen shows it."""
        return iter(())

    def before_tick(self) -> None:
        """The moment to send a command that is held down, or a bot's."""

    def after_tick(self, events: Sequence[Event]) -> None: ...

    def update(self, seconds: float) -> None:
        """Called once a frame, for effects."""

    @property
    def is_moving(self) -> bool:
        """Whether the next frame would look different without any input."""
        return self.host.is_running

    @property
    def is_under_way(self) -> bool:
        """Whether there is enough of a game to save, or to record if it is given up."""
        return self.host.has_begun

    @property
    def stake(self) -> str | None:
        """The key of a text that says what giving this game up would cost, if anything."""
        return None

    def restart(self) -> None:
        """What the restart key and the buttons like it do."""
        self.host.restart()

    def close(self) -> None: ...


AnyHost: TypeAlias = Host[Any, Any]
AnyStage: TypeAlias = Stage[Any, Any]
