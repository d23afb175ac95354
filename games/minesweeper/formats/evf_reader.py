"""Reading EVF 2, 3 and 4 replays."""

import struct
from collections.abc import Iterable, Iterator

from games.errors import InputError
from games.minesweeper.commands import Action
from games.minesweeper.formats.evf_modes import CHEAT, KNOWN_BOARD, RECURSIVE
from games.minesweeper.formats.video import MouseEvent, Video
from games.minesweeper.mouse import Mouse
from games.minesweeper.options import checked_board, checked_grid
from games.protocol import Credits

END, PAUSE = 0, 255
NO_QUESTION_MARKS = 0x80
COMPLETED, _FAIR, _TRANSCODED = 0x80, 0x20, 0x08
_EARLY_FLAG, _OTHER_BUTTON_DOWN, _LEFT, _RIGHT, _MIDDLE = range(8, 13)
_ENDINGS, _CELL_CHANGES, _NUMBER_METRIC, _TEXT_METRIC = range(81, 100), range(100, 200), 200, 201
_ENCODINGS = ("gbk", "gb2312", "big5", "shift-jis", "cp932", "latin-1", "iso-8859-1")
"""Of a name that was taken over from another format. Any other is UTF-8."""
_METASWEEPER = ("元", "Metasweeper")
"""It calls a win fair unless it gave help. Converters leave that bit off for any game."""
_MOUSE_STEP = struct.Struct(">Bhh")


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


def read_evf(data: bytes) -> Video:
    """Raises ValueError, saying what is wrong with the file."""
    file = _Reader(data)
    if (version := file.number(1)) not in (2, 3, 4):
        raise InputError("minesweeper.cause.evf-version", version=version)
    summary, settings = file.number(1), file.number(1) if version > 2 else 0
    height, width, count, cell_size, mode, _ = struct.unpack(">2BHB2H", file.take(9))  # and 3BV
    grid, stated_ms = checked_grid(width, height), file.number(3 if version < 4 else 4)
    if not cell_size:
        raise InputError("minesweeper.cause.evf-cells")
    program, credits = _credits_3(file) if version < 4 else _credits_4(file, summary)
    bits = "".join(f"{byte:08b}" for byte in file.take((grid.size + 7) // 8))
    mines = [cell for cell in range(grid.size) if bits[cell] == "1"]
    if len(mines) != count:
        raise InputError("minesweeper.cause.wrong-count", stated=count, mines=len(mines))
    is_unfair = summary & (COMPLETED | _FAIR) == COMPLETED and program.startswith(_METASWEEPER)
    return Video(
        board=checked_board(grid, mines),
        cell_size=cell_size,
        events=_with_actions(_events_3(file) if version < 4 else _events_4(file)),
        credits=credits,
        program=program,
        mode=CHEAT if is_unfair and mode != KNOWN_BOARD and mode not in RECURSIVE else mode,
        stated_ms=stated_ms,
        may_have_marks=not settings & NO_QUESTION_MARKS,
    )


def _credits_3(file: _Reader) -> tuple[str, Credits]:
    program, name, _, _, began, *_ = file.texts(8)
    began_us = int(began[:20]) if began.isdigit() else 0
    return program.decode(errors="replace"), Credits(name.decode(errors="replace"), began_us)


def _credits_4(file: _Reader, summary: int) -> tuple[str, Credits]:
    began_us, _ = struct.unpack(">2x2Q", file.take(18))  # after a country
    program, *transcoding = file.texts(3 if summary & _TRANSCODED else 1)
    encoding = transcoding[1].decode("latin-1").lower() if transcoding else ""
    name, _, _ = file.texts(3)  # one draft gives each a length, and no real file does
    file.take(file.number(2))  # the device
    player = name.decode(encoding if encoding in _ENCODINGS else "utf-8", "replace")
    return program.decode(errors="replace"), Credits(player, began_us)


def _events_3(file: _Reader) -> Iterator[MouseEvent]:
    while (code := file.number(1)) not in (END, PAUSE):
        yield MouseEvent(code, file.number(3), (file.number(2), file.number(2)))
    if code == END:
        file.take(32)  # a checksum that only the recording program can check


def _events_4(file: _Reader) -> Iterator[MouseEvent]:
    file.texts(file.number(2))  # the names of its own metrics
    ms = x = y = 0
    while (code := file.number(1)) != END:
        if code < _ENDINGS[0] or _TEXT_METRIC < code < PAUSE:
            waited, dx, dy = _MOUSE_STEP.unpack(file.take(_MOUSE_STEP.size))
            ms, x, y = ms + waited, x + dx, y + dy
            yield MouseEvent(code, ms, (x, y))
            continue
        ms += file.number(2 if code == PAUSE else 1)
        if code in (_NUMBER_METRIC, _TEXT_METRIC):
            file.take(10 if code == _NUMBER_METRIC else 2)
            file.texts(code == _TEXT_METRIC)
        elif code in _CELL_CHANGES:
            file.take(2)  # a column and a row
    file.take(file.number(2))  # the checksum


def _with_actions(events: Iterable[MouseEvent]) -> Iterator[MouseEvent]:
    mouse = Mouse()
    for event in events:
        if event.action == Action.MOVE:
            yield event
        else:
            mouse.handle(action := _action(event.action, mouse))
            yield event._replace(action=action)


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
