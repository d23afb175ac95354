"""Another program's replay, whatever its format: a board and a mouse. The rules say the rest."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, starmap
from math import dist, fsum
from typing import NamedTuple

from games.errors import InputError
from games.minesweeper import rules
from games.minesweeper.commands import FINE, OUTSIDE, Action, Point, cell_at
from games.minesweeper.formats.evf_modes import read_mode
from games.minesweeper.options import Options, most_mines
from games.minesweeper.state import State
from games.protocol import Command, Credits, Order, Script

MAX_BYTES = 8 << 20
MAX_HOURS = 5
PROGRAM = "Hero Arcade"

_LONGEST_WAIT_MS = 60_000
"""A longer rest is shortened for the viewer. It stays whole on the game's clock."""
_CLOCK_STEP_MS = 10
"""Some programs count in hundredths."""


class MouseEvent(NamedTuple):
    action: int
    ms: int
    pixel: Point


class Video(NamedTuple):
    board: Options
    cell_size: int
    events: Iterator[MouseEvent]
    """They are read only when asked for, and may raise ValueError then."""
    credits: Credits
    program: str
    mode: int
    """As EVF numbers them."""
    stated_ms: int
    may_have_marks: bool
    left_chords: bool = False


def script_of(video: Video) -> Script[Options]:
    """Raises ValueError, saying what is wrong with the file."""
    start, reasons = read_mode(video.mode)
    board, commands = video.board, list(_commands(video))
    if board.mines <= most_mines(board.width, board.height, start):
        board = board.model_copy(update={"start": start})
    if commands and commands[-1][1] > MAX_HOURS * 3_600_000:
        raise InputError("minesweeper.cause.evf-long", hours=MAX_HOURS)
    habits = (video.left_chords, _uses_marks(video, commands))
    if any(habits):
        commands.insert(0, (Action.HABITS, 0, *map(int, habits)))
    return Script(board, list(_timed(commands)), reasons)


def thinned(events: list[MouseEvent], path_ms: int) -> list[MouseEvent]:
    """Without the movements that another event follows in the same span of time."""
    kept = [
        event
        for event, following in pairwise(events)
        if event.action != Action.MOVE or event.ms // path_ms != following.ms // path_ms
    ]
    return kept + events[-1:]


def path_length(video: Video, events: Iterable[MouseEvent]) -> float:
    """As `State.path`, but from the file's own pixels, which a command would have rounded."""
    size = video.cell_size
    width, height = video.board.width * size, video.board.height * size
    on_board = [(x, y) for _, _, (x, y) in events if 0 <= x < width and 0 <= y < height]
    return fsum(starmap(dist, pairwise(on_board))) * FINE / size


def _commands(video: Video) -> Iterator[Command]:
    grid, size, latest = video.board.grid(), video.cell_size, 0
    for action, ms, (x, y) in video.events:
        point, latest = (x * FINE // size, y * FINE // size), max(latest, ms)
        yield (action, latest, *(OUTSIDE if cell_at(grid, point) is None else point))


def _uses_marks(video: Video, commands: list[Command]) -> bool:
    """Programs and converters often state this wrongly, so the game is played both ways."""
    presses = [(0, command) for command in commands if command[0] != Action.MOVE]

    def played(marks: int) -> State:
        state = rules.start(video.board, 0)
        rules.step(state, [(0, (Action.HABITS, 0, video.left_chords, marks)), *presses])
        return state

    def fit(state: State) -> tuple[bool, bool, bool]:
        is_on_time = state.is_over and abs(state.time_ms() - video.stated_ms) < _CLOCK_STEP_MS
        return is_on_time, is_on_time and state.is_won, state.is_over and video.may_have_marks

    without = fit(played(0))
    return not all(without[:2]) and fit(played(1)) > without


def _timed(commands: Iterable[Command]) -> Iterator[tuple[int, Order]]:
    watched = latest = 0
    for command in commands:
        watched += min(command[1] - latest, _LONGEST_WAIT_MS)
        latest = command[1]
        yield watched * rules.tick_rate // 1000, (0, command)
