"""Where a route can lead. `engine.cli.directory` knows which scene stands at each place.

Nothing compares or prints a place, and generating those methods would delay the first frame.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from engine.recording import Recording
from engine.run import AnyRun
from engine.shell.scene import Place
from engine.store.entry import Entry, category_of
from engine.store.save_folder import Save
from games.protocol import Model, Occupant, Seat
from games.setups import Setup


class Launcher(Place):
    pass


@dataclass(eq=False, repr=False)
class NewGame(Place):
    game: str
    setup: Setup | None = None
    """Remembered as the last set-up. Without it or `options`, the last one is used."""
    options: Model | None = None
    """For a game that no set-up describes. They are not remembered."""
    seed: int | None = None
    """A chosen seed makes the run unranked."""
    unranked: tuple[str, ...] = ()
    daily: date | None = None
    viewer: Seat = 0
    """The seat that the player takes."""
    people: Sequence[Occupant] = ()
    """For several at one screen: who takes the viewer's seat, and then the first ones."""
    seats: int = 0
    """How many are needed, where a game has only as many as are taken."""


@dataclass(eq=False, repr=False)
class Resume(Place):
    run: AnyRun


@dataclass(eq=False, repr=False)
class Load(Place):
    save: Save


@dataclass(eq=False, repr=False)
class GameHome(Place):
    game: str
    way: str | None = None
    """By default, the one that `setup` belongs to."""
    setup: Setup | None = None
    """By default, the last one."""


@dataclass(eq=False, repr=False)
class Help(Place):
    game: str


@dataclass(eq=False, repr=False)
class Heroes(Place):
    """One board or, without a level, who holds each."""

    game: str | None = None
    level: str | None = None
    tab: str = "records"


@dataclass(eq=False, repr=False)
class Saves(Place):
    game: str | None = None


@dataclass(eq=False, repr=False)
class Theatre(Place):
    path: Path
    entry: Entry | None = None
    """The result that the replay is being opened for."""
    recording: Recording | None = None
    """Given when it is at hand, since its file may not be written yet."""


@dataclass(eq=False, repr=False)
class Statistics(Place):
    game: str | None = None
    category: str | None = None
    tab: str = "progress"


class Players(Place):
    pass


@dataclass(eq=False, repr=False)
class Unwritten(Place):
    """Where a closing window stops, if the disk has not taken everything."""


@dataclass(eq=False, repr=False)
class Restore(Place):
    source: Path
    """A backup, or another data folder."""


@dataclass(eq=False, repr=False)
class Together(Place):
    """The rooms that there are or, with an address, the way into one."""

    address: str | None = None
    code: str = ""
    name: str | None = None
    watches: bool = False


class OwnRoom(Place):
    """Hosts a room, which is the last one if its program died."""


class Daily(Place):
    pass


@dataclass(eq=False, repr=False)
class Settings(Place):
    game: str | None = None


def home_of(run: AnyRun) -> GameHome:
    """A drill or a level of one's own is not remembered as the last set-up, so it is named."""
    is_a_step = run.mode.ladder and not run.mode.has_boards
    return GameHome(run.game.id, setup=run.game.setup(run.options) if is_a_step else None)


def records_of(run: AnyRun) -> tuple[str, str, Place]:
    """The text, the icon and the place for a button that leads to a game's records."""
    if run.daily:
        return "daily.title", "calendar", Daily()
    if run.level in run.game.boards:
        return "common.heroes", "trophy", Heroes(run.game.id, run.level)
    if run.mode.ladder and run.mode.ladder.step_at(run.level) is not None:
        home = GameHome(run.game.id, setup=run.game.setup(run.options))
        return f"home.way.{run.mode.ladder.name}", "star", home
    category = category_of(run.level, run.game.setup_key(run.options), run.game.setup(run.options))
    return "play.records", "chart", Statistics(run.game.id, category)
