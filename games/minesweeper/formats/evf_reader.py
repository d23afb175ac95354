"""Reading EVF 2, 3 and 4 replays. Only the board and the mouse are read: the rules say the rest."""

import struct
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from games.errors import InputError
from games.minesweeper import rules
from games.minesweeper.commands import FINE, OUTSIDE, Action, Point, cell_at
from games.minesweeper.mouse import Mouse
from games.minesweeper.options import Options, checked_board, checked_grid
from games.protocol import Command, Credits, Order, Script

MAX_BYTES = 8 << 20
MAX_HOURS = 5

END, PAUSE = 0, 255
NO_QUESTION_MARKS = 0x80
_TRANSCODED = 0x08
_RECURSIVE_MODES = range(11, 17)
_EARLY_FLAG, _OTHER_BUTTON_DOWN, _LEFT, _RIGHT, _MIDDLE = range(8, 13)
_ENDINGS, _CELL_CHANGES, _NUMBER_METRIC, _TEXT_METRIC = range(81, 100), range(100, 200), 200, 201
_ENCODINGS = ("gbk", "gb2312", "big5", "shift-jis", "cp932", "latin-1", "iso-8859-1")
"""Of a name that was taken over from another format. Any other is UTF-8."""
_MOUSE_STEP = struct.Struct(">Bhh")
_LONGEST_WAIT_MS = 60_000
"""A longer rest is shortened for the viewer. It stays whole on the game's clock."""


class _Event(NamedTuple):
    code: int
    ms: int
    pixel: Point


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise InputError("minesweeper.cause.evf-cut")
        return self._data[self._at - size : self._at]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size))

    def texts(self, count: int) -> list[bytes]:
        """Each ends in a zero byte."""
        found = []
        for _ in range(count):
            end = self._data.find(0, self._at)
            found.append(self.take((len(self._data) if end < 0 else end) + 1 - self._at)[:-1])
        return found


class _Header(NamedTuple):
    version: int
    settings: int
    cell_size: int
    options: Options
    credits: Credits


def read_credits(data: bytes) -> Credits:
    """Who played an EVF game, and when. Raises ValueError as `read_evf` does."""
    return _header(_Reader(data)).credits


def read_evf(data: bytes, path_ms: int = 0) -> Script[Options]:
    """Raises ValueError, saying what is wrong with the file.

    With `path_ms`, the pointer's path keeps only one point in that many milliseconds.
    """
    if len(data) > MAX_BYTES:
        raise InputError("minesweeper.cause.too-large", limit=MAX_BYTES >> 20)
    file = _Reader(data)
    version, settings, cell_size, options, _ = _header(file)
    events = list(_events_3(file) if version < 4 else _events_4(file))
    if max((event.ms for event in events), default=0) > MAX_HOURS * 3_600_000:
        raise InputError("minesweeper.cause.evf-long", hours=MAX_HOURS)
    if path_ms:
        events = _thinned(events, path_ms)
    commands = list(_commands(events, options, cell_size))
    # Programs that have no question marks often leave this bit as if they did.
    if not settings & NO_QUESTION_MARKS and not _finishes(options, commands):
        with_marks = [(Action.HABITS, 0, 0, 1), *commands]
        commands = with_marks if _finishes(options, with_marks) else commands
    return Script(options, list(_timed(commands)))


def _header(file: _Reader) -> _Header:
    if (version := file.number(1)) not in (2, 3, 4):
        raise InputError("minesweeper.cause.evf-version", version=version)
    summary, settings = file.number(1), file.number(1) if version > 2 else 0
    height, width, count, cell_size, mode = struct.unpack(">2BHBH", file.take(7))
    grid = checked_grid(width, height)
    if mode in _RECURSIVE_MODES:
        raise InputError("minesweeper.cause.evf-mode", mode=mode)
    if not cell_size:
        raise InputError("minesweeper.cause.evf-cells")
    credits = _credits_3(file) if version < 4 else _credits_4(file, summary)
    bits = "".join(f"{byte:08b}" for byte in file.take((grid.size + 7) // 8))
    mines = [cell for cell in range(grid.size) if bits[cell] == "1"]
    if len(mines) != count:
        raise InputError("minesweeper.cause.wrong-count", stated=count, mines=len(mines))
    return _Header(version, settings, cell_size, checked_board(grid, mines), credits)


def _credits_3(file: _Reader) -> Credits:
    file.take(5)  # what it claims for 3BV and time
    _, name, _, _, began, *_ = file.texts(8)
    return Credits(name.decode(errors="replace"), int(began[:20]) if began.isdigit() else 0)


def _credits_4(file: _Reader, summary: int) -> Credits:
    began_us, _ = struct.unpack(">8x2Q", file.take(24))  # after the same claims and a country
    _, *transcoding = file.texts(3 if summary & _TRANSCODED else 1)  # the program comes first
    encoding = transcoding[1].decode("latin-1").lower() if transcoding else ""
    name, _, _ = file.texts(3)  # one draft gives each a length, and no real file does
    file.take(file.number(2))  # the device
    return Credits(
        name.decode(encoding if encoding in _ENCODINGS else "utf-8", "replace"), began_us
    )


def _events_3(file: _Reader) -> Iterator[_Event]:
    while (code := file.number(1)) not in (END, PAUSE):
        yield _Event(code, file.number(3), (file.number(2), file.number(2)))
    if code == END:
        file.take(32)  # a checksum that only the recording program can check


def _events_4(file: _Reader) -> Iterator[_Event]:
    file.texts(file.number(2))  # the names of its own metrics
    ms = x = y = 0
    while (code := file.number(1)) != END:
        if code < _ENDINGS[0] or _TEXT_METRIC < code < PAUSE:
            waited, dx, dy = _MOUSE_STEP.unpack(file.take(_MOUSE_STEP.size))
            ms, x, y = ms + waited, x + dx, y + dy
            yield _Event(code, ms, (x, y))
            continue
        ms += file.number(2 if code == PAUSE else 1)
        if code in (_NUMBER_METRIC, _TEXT_METRIC):
            file.take(10 if code == _NUMBER_METRIC else 2)
            file.texts(code == _TEXT_METRIC)
        elif code in _CELL_CHANGES:
            file.take(2)  # a column and a row
    file.take(file.number(2))  # the checksum


def _thinned(events: list[_Event], path_ms: int) -> list[_Event]:
    """Without the movements that another event follows in the same span of time."""
    kept = [
        event
        for event, following in pairwise(events)
        if event.code != Action.MOVE or event.ms // path_ms != following.ms // path_ms
    ]
    return kept + events[-1:]


def _commands(events: Iterable[_Event], options: Options, cell_size: int) -> Iterator[Command]:
    grid, mouse, latest = options.grid(), Mouse(), 0
    for code, ms, (x, y) in events:
        point = (x * FINE // cell_size, y * FINE // cell_size)
        action, latest = _action(code, mouse), max(latest, ms)
        if action != Action.MOVE:
            mouse.handle(action)
        yield (action, latest, *(OUTSIDE if cell_at(grid, point) is None else point))


def _action(code: int, mouse: Mouse) -> int:
    """Some codes leave it to the reader to know which buttons are down."""
    if code <= Action.MIDDLE_UP:
        return code
    meanings = {
        _EARLY_FLAG: Action.FLAG,
        _OTHER_BUTTON_DOWN: Action.RIGHT_DOWN if mouse.left else Action.LEFT_DOWN,
        _LEFT: Action.LEFT_UP if mouse.left else Action.LEFT_DOWN,
        _RIGHT: Action.RIGHT_UP if mouse.right else Action.RIGHT_DOWN,
        _MIDDLE: Action.MIDDLE_UP if mouse.middle else Action.MIDDLE_DOWN,
    }
    if code not in meanings:
        raise InputError("minesweeper.cause.evf-event", kind=code)
    return meanings[code]


def _finishes(options: Options, commands: list[Command]) -> bool:
    state = rules.start(options, 0)
    rules.step(state, [(0, command) for command in commands if command[0] != Action.MOVE])
    return state.is_over


def _timed(commands: list[Command]) -> Iterator[tuple[int, Order]]:
    watched = latest = 0
    for command in commands:
        watched += min(command[1] - latest, _LONGEST_WAIT_MS)
        latest = command[1]
        yield watched * rules.tick_rate // 1000, (0, command)
