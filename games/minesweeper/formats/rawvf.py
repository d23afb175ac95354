"""Reading RAWVF, the text format into which the community's converters turn every other."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime

from games.errors import InputError
from games.minesweeper.commands import Action
from games.minesweeper.formats.evf_modes import CHEAT, DENSITY, KNOWN_BOARD, STANDARD
from games.minesweeper.formats.video import MouseEvent, Video
from games.minesweeper.options import Options, checked_board, checked_grid
from games.protocol import Credits
from games.text import decode_text

_ACTIONS = {
    "mv": Action.MOVE,
    "lc": Action.LEFT_DOWN,
    "lr": Action.LEFT_UP,
    "rc": Action.RIGHT_DOWN,
    "rr": Action.RIGHT_UP,
    "mc": Action.MIDDLE_DOWN,
    "mr": Action.MIDDLE_UP,
    "sc": Action.MIDDLE_DOWN,  # the left button with Shift, which chords
}
_MODES = {"classic": STANDARD, "density": DENSITY, "upk": KNOWN_BOARD}
_OTHER_RULES = ("superflag", "nono", "elmartechnique")
_SECONDS = r"(-?\d{1,7}(?:[.,]\d+)?)"
_EVENT = re.compile(rf"{_SECONDS}\s+({'|'.join(_ACTIONS)})\b")
_PIXEL = re.compile(r"\(\s*(-?\d{1,6})\s+(-?\d{1,6})\s*\)")
_WALL_CLOCKS = ("%d.%m.%Y.%H:%M:%S:%f", "%Y-%m-%d %H:%M:%S")


def is_rawvf(data: bytes) -> bool:
    return b"rawvf_version" in data[:200].replace(b"\0", b"").lower()


def read_rawvf(data: bytes) -> Video:
    """Raises ValueError, saying what is wrong with the file."""
    lines = [line.strip() for line in decode_text(data).split("\n")]
    lowered = [line.lower() for line in lines]
    if "board:" not in lowered or "events:" not in lowered[lowered.index("board:") :]:
        raise InputError("minesweeper.cause.rawvf-parts")
    board_at = lowered.index("board:")
    events_at = lowered.index("events:", board_at)
    pairs = (line.partition(":") for line in lines[:board_at])
    fields = {key.strip().lower(): value.strip() for key, _, value in pairs}
    switched_on = {key for key, value in fields.items() if value.lower() == "on"}
    if rule := next((key for key in _OTHER_RULES if key in switched_on), None):
        raise InputError("minesweeper.cause.rawvf-rule", rule=rule)
    stated = re.fullmatch(_SECONDS, fields.get("time", ""))
    return Video(
        board=_board(
            ["".join(row.split()) for row in lines[board_at + 1 : events_at] if row], fields
        ),
        cell_size=_number(fields, "squaresize") or 16,
        events=_events(enumerate(lowered[events_at + 1 :], events_at + 2)),
        credits=_credits(fields.get("player", ""), fields.get("timestamp", "")),
        program=fields.get("program", ""),
        mode=_MODES.get(fields.get("mode", "classic").lower(), CHEAT),
        stated_ms=_ms(stated[1]) if stated else 0,
        may_have_marks="marks" in switched_on,
        left_chords="superclick" in switched_on,
    )


def _board(rows: list[str], fields: dict[str, str]) -> Options:
    width = _number(fields, "width") or max(map(len, rows), default=0)
    grid = checked_grid(width, _number(fields, "height") or len(rows))
    if list(map(len, rows)) != [grid.width] * grid.height:
        raise InputError("minesweeper.cause.rawvf-board", width=grid.width, height=grid.height)
    mines = [cell for cell, sign in enumerate("".join(rows)) if sign == "*"]
    if (stated := _number(fields, "mines")) not in (0, len(mines)):
        raise InputError("minesweeper.cause.wrong-count", stated=stated, mines=len(mines))
    return checked_board(grid, mines)


def _events(lines: Iterable[tuple[int, str]]) -> Iterator[MouseEvent]:
    """Other lines tell what the board did, which the rules work out for themselves."""
    has_shift = False
    for number, line in lines:
        if not (event := _EVENT.match(line)):
            continue
        if not (pixel := _PIXEL.search(line)):
            raise InputError("minesweeper.cause.rawvf-event", line=number)
        kind = "mr" if event[2] == "lr" and has_shift else event[2]
        has_shift = kind == "sc" or (has_shift and kind not in ("mr", "lc"))
        yield MouseEvent(_ACTIONS[kind], _ms(event[1]), (int(pixel[1]), int(pixel[2])))


def _credits(name: str, timestamp: str) -> Credits:
    """Each converter writes the time as its program did."""
    if re.fullmatch("[0-9]{9,10}", timestamp):
        return Credits(name, int(timestamp) * 1_000_000)
    for form in _WALL_CLOCKS:
        with suppress(ValueError):
            began = datetime.strptime(timestamp, form).replace(tzinfo=UTC)
            return Credits(name, round(began.timestamp() * 1e6), is_local_time=True)
    return Credits(name)


def _number(fields: dict[str, str], key: str) -> int:
    return int(fields[key]) if re.fullmatch("[0-9]{1,5}", fields.get(key, "")) else 0


def _ms(seconds: str) -> int:
    return round(1000 * float(seconds.replace(",", ".")))
