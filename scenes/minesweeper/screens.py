"""Which screens show a game: those for one player, or those of a race or co-op."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.replay import Playback
from engine.shell.context import Context
from games.minesweeper.options import ModeName, Options
from games.minesweeper.state import State
from scenes.cabinet import Marker, Picture
from scenes.minesweeper.coach.marker import GuessMarker
from scenes.minesweeper.picture.race import RacePicture, mark_mines
from scenes.minesweeper.picture.theatre import TheatrePicture
from scenes.minesweeper.race.stage import RaceStage
from scenes.minesweeper.stage import MinesweeperStage
from scenes.stage import Host, Stage


class Screens(NamedTuple):
    stage: Callable[[Host[Options, State]], Stage[Options, State]]
    theatre: Callable[[Context, Playback], Picture]
    marker: Callable[[Playback], Marker]


_SOLO = Screens(MinesweeperStage, TheatrePicture, GuessMarker)
_RACE = Screens(RaceStage, RacePicture, lambda scout: mark_mines)
SCREENS: Mapping[ModeName, Screens] = {"solo": _SOLO, "race": _RACE, "co-op": _RACE}
